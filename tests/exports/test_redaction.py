import pytest

from webgenre.documents import Validator, Vocabulary
from webgenre.exports import redact as redact_document
from webgenre.exports import redact_text
from webgenre.exports.result import serialised
from webgenre.model.documents import parse_xml
from webgenre.ontology import load_ontology

ONTOLOGY = load_ontology()
HOMEPAGE = """<html lang="de"><title>Ada Roe, ada.roe@uni.example</title>
    <meta name="description" content="Anruf unter 0641 99-12345">
    <script type="application/ld+json">{"@type": "Person", "telephone": "5550199", "email": "roe"}</script>
    <h1>Prof. Dr. Ada Roe</h1>
    <p>Tel.: <a href="tel:+496419912345">0641 99-12345</a><br>Fax: 0641 99-12349<br>ada.roe [at] uni.example</p>
    <p><a href="mailto:office@uni.example">Sekretariat</a> <img src="/mail.php?to=ada.roe%40uni.example"
       alt="ada.roe (at) uni (dot) example" width="200" height="100"></p>"""


def redact(xml):
    return serialised(redact_document(parse_xml(xml), ONTOLOGY))


def test_a_converted_page_keeps_no_address_or_number_and_stays_valid(convert, parse):
    page = convert(HOMEPAGE, genre="academicHomepage", url="https://uni.example/?who=ada.roe@uni.example")
    redacted = redact(page.result.xml)
    for secret in ("ada.roe", "office@", "12345", "12349", "5550199", ">roe<"):
        assert secret in page.result.xml
        assert secret not in redacted
    assert "Ada Roe" in redacted
    assert Validator(Vocabulary.of(load_ontology(), "academicHomepage")).reasons(parse(redacted)) == []
    assert redact(redacted) == redacted


def test_a_users_typed_values_and_attributes_stay_valid(convert, ontology, parse):
    own = ontology("""
        ex:Pager a owl:Class ; rdfs:subClassOf wg:Field ; wg:element "pager" ;
            wg:rule [ wg:match "//b" ; wg:value "@title" ; wg:datatype wg:phoneNumber ;
                wg:attribute [ wg:name "deputy" ; wg:value "'+496419954321'" ; wg:datatype wg:phoneNumber ;
                               wg:required true ],
                    [ wg:name "owner" ; wg:value "'ada@uni.example'" ; wg:datatype wg:emailAddress ] ] .""")
    redacted = redact(convert("<p>Beep <b title='+496419912345'>345</b></p>", own, genre="page").result.xml)
    assert "<pager" in redacted
    assert not any(secret in redacted for secret in ("345", "54321", "ada@"))
    assert Validator(Vocabulary.of(load_ontology([own]), "page")).reasons(parse(redacted)) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Write to ada@uni.example.", "Write to EMAIL_REDACTED."),
        ("ada (at) uni (dot) example", "EMAIL_REDACTED"),
        ("почта: ада@пример.example", "почта: EMAIL_REDACTED"),
        ("Ben Poe, poe@cs, room 4", "Ben Poe, EMAIL_REDACTED, room 4"),
        ("E-Mail: ada § uni.example (sic)", "E-Mail: EMAIL_REDACTED (sic)"),
        ("Ask ada.roe_nospam_uni.example.", "Ask EMAIL_REDACTED."),
        ("{cat,dan}@uni.example", "EMAIL_REDACTED,EMAIL_REDACTED"),
        ("ada [arobase] uni.example", "EMAIL_REDACTED"),
        ("ada arroba uni punto es", "EMAIL_REDACTED"),
        ("/ada@uni.example.jpg", "/EMAIL_REDACTED"),
        ("ada&#64;uni.example", "EMAIL_REDACTED"),
        ("mailto:ada?subject=Hi", "mailto:EMAIL_REDACTED?subject=Hi"),
        ("https://uni.example/a%20b?to=ada%2540uni.example&x=1", "https://uni.example/a%20b?to=EMAIL_REDACTED&x=1"),
        ("/cdn-cgi/l/email-protection#0a6b6e6b4a7f", "/cdn-cgi/l/email-protection#EMAIL_REDACTED"),
        ("https://chat.example/send?phone=496419912345", "https://chat.example/send?phone=PHONE_REDACTED"),
        ("sms:%2B496419912345", "sms:PHONE_REDACTED"),
        ("the value '+496419912345' is wrong", "the value 'PHONE_REDACTED' is wrong"),
        ("Call (607) 555-0142 today", "Call PHONE_REDACTED today"),
    ],
)
def test_addresses_and_numbers_are_masked_in_any_text(text, expected):
    assert redact_text(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Look at uni.example on 2021-05-03T10:15:00+02:00",
        "ISBN 978-3-16-148410-0, pp. 950-1010, doi:10.5555/0641-9912345",
        "E-Mail: see www.uni.example/contact",
        "https://cdn.example/library@3.5.1/logo@2x.png",
        "https://news.example/2021/05/0123456789.html",
        "",
    ],
)
def test_other_numbers_and_names_are_left_alone(text):
    assert redact_text(text) == text


def test_a_marked_detail_is_found_again_where_it_would_pass_unnoticed(genre_xml):
    marked = '<email value="ada@uni.example">ada@uni.example</email> <phone value="+496419912345">0641 99-12345</phone>'
    repeats = (
        'Ask ada at uni.example or dial 9912345. <image src="/ada_at_uni_example.png"/> <link href="/496419912345"/>'
    )
    redacted = redact(genre_xml(f"<text><p>{marked}</p>\n<p>{repeats}</p></text>"))
    assert "Ask EMAIL_REDACTED or dial PHONE_REDACTED." in redacted
    assert 'src="/EMAIL_REDACTED.png"' in redacted
    assert 'href="/PHONE_REDACTED"' in redacted


def test_an_address_that_runs_across_elements_is_masked_once(genre_xml):
    redacted = redact(genre_xml('<text>To ada@<link href="/">uni.example, soon</link>.</text>'))
    assert '<text>To EMAIL_REDACTED<link href="/">, soon</link>.</text>' in redacted


def test_digits_that_cling_to_a_marked_number_go_with_it(genre_xml):
    assert "<phone>PHONE_REDACTED</phone>, daily" in redact(genre_xml("<text><phone>99-1</phone>-23, daily</text>"))


def test_the_words_of_a_mail_link_stay_unless_they_tell_the_address(genre_xml):
    links = '<email value="ada@uni.example">Ada Roe</email>\n<email value="bpoe@uni.example">bpoe</email>'
    redacted = redact(genre_xml(f"<text>{links}</text>"))
    assert '<email value="EMAIL@REDACTED">Ada Roe</email>\n<email>EMAIL_REDACTED</email>' in redacted


@pytest.mark.parametrize(
    "content",
    [
        "ada.roe<unseen> no spam </unseen>@uni.example",
        "See<unseen>ada (at) uni.example</unseen>/x",
        "ada.roe@<unseen>uni.example</unseen>",
    ],
)
def test_an_address_is_masked_in_and_around_unseen_text(genre_xml, content):
    assert "ada" not in redact(genre_xml(f"<text><p>{content}</p></text>")).replace("metadata", "")
