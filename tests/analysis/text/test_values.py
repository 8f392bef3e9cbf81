"""Values that would look right and be wrong, if the rest of the page were not read."""

import pytest

EMAILS = "//h:span[@h:Kind = 'email']/@h:Value"
PROSE = "<p>We counted the moths on forty nights, and this is what we found in all of the traps that we had set.</p>"
GERMAN = "<p>Wir haben die Falter in vierzig Nächten gezählt, und das ist es, was wir in den Fallen gefunden haben.</p>"


@pytest.mark.parametrize(
    ("page", "url", "wanted"),
    [
        ("<html lang=en-GB>", None, "2016-01-05"),
        ("<html lang=en_AU>", "https://blog.example/", "2016-01-05"),
        ("<html lang=en-US>", None, "2016-05-01"),
        ("<html lang=en>", None, "2016-05-01"),
        ("<html lang=en-US>", "https://www.example.ac.uk/", "2016-01-05"),
        ("<html lang=en-US><p>Changed on 25/1/2016</p>", None, "2016-01-05"),
        ("<html lang=en-GB><p>Changed on 1/25/2016</p>", None, "2016-05-01"),
        ("<p>Our centre has a programme on colour.</p>", None, "2016-01-05"),
        ("<p>Write to ada@example.ac.uk</p>", None, "2016-01-05"),
    ],
)
def test_the_order_of_day_and_month_is_the_pages_own(see, page, url, wanted):
    assert see(f"{page}{PROSE}<p>5/1/2016</p>", url)("//h:span[@h:Kind = 'date']/@h:Value")[-1] == wanted


@pytest.mark.parametrize(
    ("page", "wanted"),
    [
        ("<p>+39 (0)6 4991 0000</p>", ["+390649910000"]),
        ("<p>0039 (0)2 2399 0000</p>", ["+390223990000"]),
        ("<p>+34 (0)91 394 0000</p>", ["+34913940000"]),
        (f"{GERMAN}<p>Tel. 0721 608-40000</p>", ["+4972160840000"]),
        (f"{PROSE}<p>+49 721 608-40000<p>Fax 0721 608-40001", ["+4972160840000", "+4972160840001"]),
        (f"{PROSE}<p>(607) 555-0134<p>In London: +44 20 7946 0000", ["+16075550134", "+442079460000"]),
    ],
)
def test_a_number_on_an_edu_host_keeps_its_country_and_its_digits(see, page, wanted):
    assert see(page, "https://www.example.edu/")("//h:span[@h:Kind = 'phone']/@h:Value") == wanted


@pytest.mark.parametrize(
    ("pattern", "wanted"),
    [
        ("firstname.lastname@uni.example", "mara.fink"),
        ("first_name.last_name (at) uni.example", "mara.fink"),
        ("&lt;first name&gt;.&lt;last name&gt;@uni.example", "mara.fink"),
        ("first dot last at uni dot example", "mara.fink"),
        ("{firstname}_{lastname}@uni.example", "mara_fink"),
        ("name.surname@uni.example", "mara.fink"),
        ("my last name at uni.example", "fink"),
        ("f.lastname@uni.example", "m.fink"),
        ("Vorname.Name@uni.example", "mara.fink"),
        ("nom.prénom [arobase] uni.example", "fink.mara"),
        ("nombre.apellido@uni.example", "mara.fink"),
        ("nome.sobrenome@uni.example", "mara.fink"),
        ("nome.cognome@uni.example", "mara.fink"),
        ("voornaam.achternaam@uni.example", "mara.fink"),
        ("f@uni.example", "f"),
        ("tom.last@uni.example", "tom.last"),
    ],
)
def test_a_pattern_is_filled_in_from_the_owners_name(see, pattern, wanted):
    page = f"<title>Mara Fink</title><p>Advisor: Ben Poe</p><p>I work with Tom Quill on moths.</p><p>{pattern}</p>"
    assert see(page)(EMAILS) == [f"{wanted}@uni.example"]


@pytest.mark.parametrize(
    "entry", ["<div><h3>{}</h3><p>Postdoc</p><p>{}</p></div>", "<tr><td>{}<td>{}", "{}<br>{}<br>", "<li>{}, {}"]
)
def test_a_pattern_in_a_list_is_filled_in_from_its_entry(see, entry):
    people = ("Dr. Jürgen Roe", "Poe, Anna", "Tom van der Quill", "Peter B. Zoe")
    entries = "".join(entry.format(name, "vorname.nachname@uni.example") for name in people)
    page = f"<title>Mara Fink</title>{GERMAN}{'<table>' * ('<tr>' in entry)}{entries}"
    assert see(page)(EMAILS) == ["juergen.roe@uni.example", "anna.poe@uni.example", "peter.zoe@uni.example"]


@pytest.mark.parametrize(
    "page",
    [
        "<p>firstname.lastname@uni.example</p>",
        "<a href='mailto:firstname.lastname@uni.example'>Write</a>",
        "<ul><li>Ada Roe<li>Ben Poe</ul><p>All addresses: first.last@uni.example</p>",
        "<h1>Mara Fink</h1><p>username@uni.example</p>",
        "<h1>Mara Fink</h1><p>She came first at uni.example this year</p>",
    ],
)
def test_a_pattern_that_is_nobodys_has_no_value(see, page):
    assert not see(page)(f"{EMAILS} | //@h:Email")


@pytest.mark.parametrize(
    ("text", "users"),
    [
        ("{cat,dan}@uni.example", ["cat", "dan"]),
        ("Write to [cat.roe | dan] (at) uni.example", ["cat.roe", "dan"]),
        ("cat [arobase] uni [point] example", ["cat"]),
        ("Escribe a cat arroba uni punto example hoy", ["cat"]),
        ("Escreva para cat arroba uni.example hoje", ["cat"]),
        ("cat (chiocciola) uni.example", ["cat"]),
        ("cat apenstaartje uni punt example", ["cat"]),
        ("Je travaille chez uni.example depuis mai", []),
    ],
)
def test_grouped_and_disguised_addresses_are_found(see, text, users):
    assert see(f"<p>{text}</p>")(EMAILS) == [f"{user}@uni.example" for user in users]


@pytest.mark.parametrize(("word", "emails"), [("Recall@10", []), ("ada@uni.example", ["ada@uni.example"])])
def test_a_scrambled_word_reads_as_it_does_in_a_browser(see, word, emails):
    scrambled = bytes([7, *(byte ^ 7 for byte in word.encode())]).hex()
    page = see(f"<p>See <a href=/cdn-cgi/l/email-protection data-cfemail={scrambled}>[email protected]</a></p>")
    assert (page("//p"), page(f"{EMAILS} | //@h:Email")) == ([f"See {word}"], emails)
