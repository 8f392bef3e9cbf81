"""Contact fields, and whose they are."""

import pytest

URL = "https://www.uni.example.de/~roe/"


@pytest.mark.parametrize(
    "html",
    [
        "<p>Tel. 0641 99-12345 Fax 0641 99-12349</p>",
        "<p>0641 99-12349 (Fax), 0641 99-12345 (Büro)</p>",
        "<p>0641 99-12345 voice, 0641 99-12349 fax</p>",
        "<table><tr><th>Telefon<th>Fax<tr><td>0641 99-12345<td>0641 99-12349</table>",
        "<p><img src='t.gif' alt='Telefon'>0641 99-12345<br><img src='f.gif' alt='Fax'>0641 99-12349</p>",
    ],
)
def test_a_fax_is_told_by_its_label_wherever_that_stands(convert, html):
    page = convert(html, url=URL, genre="page")
    assert (page.values("phone"), page.values("fax")) == (["+496419912345"], ["+496419912349"])


def test_a_linked_address_is_marked_once(convert):
    page = convert("<p><a href='mailto:ada@uni.example'>ada@uni.example</a></p>", genre="page")
    assert page.values("email") == ["ada@uni.example"]


def test_an_address_spans_its_lines(convert):
    page = convert("<p>Institut<br>Ulmenweg 12<br>Haus B<br>35390 Beispielstadt</p>", url=URL, genre="page")
    assert page.texts("contact//address") == ["Ulmenweg 12 Haus B 35390 Beispielstadt"]
    assert page.texts("contact//*[self::street or self::postalCode or self::city]") == [
        "Ulmenweg 12",
        "35390",
        "Beispielstadt",
    ]


def test_rooms_and_hours_leave_out_their_labels(convert):
    page = convert("<p>Raum: B 12<br>Sprechstunde: Di 10-12 Uhr<br>ada@uni.example</p>", genre="page")
    assert (page.texts("contact//room"), page.texts("contact//officeHours")) == (["B 12"], ["Di 10-12 Uhr"])


def test_a_homepages_contact_is_its_owners(convert):
    page = convert(
        "<title>Ada Roe</title><h1>Ada Roe</h1><p>Tel.: 0641 99-12345<br>E-Mail: roe@uni.example</p>"
        "<p>Sekretariat:<br>Ben Poe<br>Tel.: 0641 99-12340<br>E-Mail: poe@uni.example</p>"
        "<hr><p>webmaster@uni.example</p>",
        url=URL,
        genre="academicHomepage",
    )
    assert (page.values("contact//email"), page.values("contact//phone")) == (["roe@uni.example"], ["+496419912345"])
    assert len(page.find("email")) == 3


def test_the_owners_address_is_a_contact_in_a_footer_too(convert):
    page = convert(
        "<h1>Ada Roe</h1><p>I study the grammar of web pages.</p><footer>roe@uni.example</footer>", genre="page"
    )
    assert page.values("contact//email") == ["roe@uni.example"]


def test_a_contact_page_keeps_its_parties_apart(convert):
    page = convert(
        "<h1>Contact</h1><h2>Sales</h2><p>sales@shop.example</p><h2>Webmaster</h2><p>web@shop.example</p>",
        genre="contactPage",
    )
    assert page.status == "valid"
    assert page.texts("contactPoint//name") == ["Sales", "Webmaster"]
    assert page.values("contactPoint//contact//email") == ["sales@shop.example", "web@shop.example"]
