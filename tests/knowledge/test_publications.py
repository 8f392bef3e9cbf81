"""References become records, whatever their style and markup."""

import pytest

STYLES = {
    "apa": (
        "Roe, A. B., & Poe, B. (1999a). Genres of the web. Journal of Examples, 12(3), 1901-1920.",
        ["Roe, A. B.", "Poe, B."],
    ),
    "mla": (
        "Roe, Ada, and Ben Poe. “Genres of the web.” Journal of Examples 12.3 (1999): 1-20.",
        ["Roe, Ada", "Ben Poe"],
    ),
    "ieee": (
        '[7] A. Roe, B. van Poe, and C.-D. Doe, "Genres of the web," Journal of Examples, vol. 12, pp. 1-20, 1999.',
        ["A. Roe", "B. van Poe", "C.-D. Doe"],
    ),
    "vancouver": (
        "3. Roe AB, Poe B, et al. Genres of the web. Journal of Examples. 1999;12:1-20.",
        ["Roe AB", "Poe B"],
    ),
    "german": (
        "Roe, Ada / Poe, Ben: Genres of the web, in: Journal of Examples 12 (1999), S. 1-20.",
        ["Roe, Ada", "Poe, Ben"],
    ),
    "commas": ("A. Roe and B. Poe, Genres of the web, Journal of Examples, 12, 1999.", ["A. Roe", "B. Poe"]),
    "fixed spaces": ("A.&nbsp;Roe. Genres of the web. Journal of Examples, 12, 1999.", ["A. Roe"]),
    "title first": ("<b>Genres of the web</b> (with B. Poe), <i>Journal of Examples</i>, 1999.", ["B. Poe"]),
    "typography alone": (
        "Ada B. Roe <a href='g.ps'>Genres of the web</a> <i>Journal of Examples</i> 1999",
        ["Ada B. Roe"],
    ),
    "card": ("<b>Genres of the web</b><br>A. Roe, B. Poe<br>Journal of Examples, 1999<br>PDF", ["A. Roe", "B. Poe"]),
    "card of two lines": (
        "<b>Genres of the web</b><br>A. Roe, B. Poe. Journal of Examples, 1999.",
        ["A. Roe", "B. Poe"],
    ),
}
FIRST = "Roe, A. (1991): Studien zur Textsorte. In: Zeitschrift für Beispiele 1, S. 1-20."
SECOND = "Poe, B. (1992): Wandel im Netz. In: Jahrbuch der Beispiele 2, S. 21-40."
LAYOUTS = {
    "list": "<ol><li>{}<li>{}</ol>",
    "paragraphs": "<p>{}</p><p>{}</p>",
    "breaks": "{}<br>{}",
    "table": "<table><tr><td>[1]<td>{}<tr><td>[2]<td>{}</table>",
    "definitions": "<dl><dt>[Roe]<dd>{}<dt>[Poe]<dd>{}</dl>",
    "after a rule": "<hr><div><p>{}</p></div><h3>1992</h3><div><p>{}</p></div>",
}


@pytest.fixture(scope="module")
def styled(harness):
    pages = [f"<h2>Publications</h2><ul><li>{reference}</li></ul>" for reference, _ in STYLES.values()]
    return dict(zip(STYLES, harness.convert_all(pages, genre="page"), strict=True))


@pytest.fixture(scope="module")
def laid_out(harness):
    pages = [
        f"<h2>Schriften</h2>{layout.format(FIRST, SECOND)}<h2>Lehre</h2><p>Logik</p>" for layout in LAYOUTS.values()
    ]
    return dict(zip(LAYOUTS, harness.convert_all(pages, genre="publicationList"), strict=True))


@pytest.mark.parametrize("style", STYLES)
def test_a_reference_is_split_into_its_parts(styled, style):
    parts = {name: styled[style].texts(f"publication//{name}") for name in ("author", "title", "year", "venue")}
    assert parts == {
        "author": STYLES[style][1],
        "title": ["Genres of the web"],
        "year": ["1999"],
        "venue": ["Journal of Examples"],
    }


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_list_holds_its_heading_and_its_references_and_no_more(laid_out, layout):
    document = laid_out[layout]
    assert document.status == "valid"
    assert document.texts("publications//publication//title") == ["Studien zur Textsorte", "Wandel im Netz"]
    [text] = document.texts("publications")
    assert text.startswith("Schriften")
    assert text.endswith("21-40.")


def test_cards_that_nothing_groups_are_told_apart_by_their_authors(convert):
    card = "<p>{}</p><p>A. Roe, B. Poe</p><p>Journal of Examples, {}</p>"
    cards = card.format("Genres of the web", 1999) + card.format("Modules of a genre", 2001)
    document = convert(f"<h2>Papers</h2>{cards}", genre="page")
    assert document.texts("publication//title") == ["Genres of the web", "Modules of a genre"]
    assert document.texts("publication//year") == ["1999", "2001"]


def test_a_doi_has_its_value(convert):
    document = convert(f"<p>{FIRST} https://doi.org/10.5555/beispiel.1</p>", genre="page")
    assert document.values("publication//doi") == ["10.5555/beispiel.1"]


def test_notes_on_the_list_and_on_the_page_are_no_references(convert):
    notes = "<p>Last updated 3 May 1999 by A. Roe</p><p>A. Roe, ada@uni.example, May 1999</p>"
    document = convert(f"<h2>Papers</h2><p>Here are my papers since 1991.</p><p>{FIRST}</p>{notes}", genre="page")
    assert document.texts("publication") == [FIRST]


def test_a_publication_list_with_one_reference_is_invalid(convert):
    document = convert(f"<h1>Schriften</h1><p>{FIRST}</p>", genre="publicationList")
    assert document.status == "invalid"
    assert "at least 2 <publication>" in document.messages[0]


def test_a_list_of_talks_may_give_only_their_titles(convert):
    talks = "<ul><li>Falter im Obstgarten zählen.<li>Vom Nutzen der Lampen</ul>"
    page = convert(f"<h1>Vorträge</h1>{talks}", genre="publicationList")
    assert (page.texts("talk//title"), page.status) == (
        ["Falter im Obstgarten zählen", "Vom Nutzen der Lampen"],
        "valid",
    )
    assert convert(f"<h1>Hobbys</h1>{talks}", genre="publicationList").status == "invalid"


def test_a_reading_list_is_marked_as_cited(convert):
    own = convert(f"<h1>Ada Roe</h1><h2>Publikationen</h2><p>{FIRST}</p><p>{FIRST}</p>", genre="page")
    assert [each.get("cited") for each in own.find("publication")] == [None, None]
    read = convert(f"<h1>Seminar: Textsorten</h1><h2>Literatur</h2><p>{FIRST}</p><p>{SECOND}</p>", genre="course")
    assert [each.get("cited") for each in read.find("publication")] == ["true", "true"]


def test_editors_stand_in_for_the_authors_of_their_book_but_not_of_its_chapters(convert):
    book = "Roe, A., & Poe, B. (Eds.) (2004). Genres of the web. Exampleton: Example Press."
    chapter = "“Modules of a genre”. In E. Doe (Ed.), <i>Handbook of Genres</i> (pp. 1-20). Example Press, 2005."
    document = convert(f"<h2>Publications</h2><ul><li>{book}<li>{chapter}</ul>", genre="page")
    assert document.texts("publication//editor") == ["Roe, A.", "Poe, B.", "E. Doe"]
    assert document.texts("publication//author") == document.texts("author/editor") == ["Roe, A.", "Poe, B."]
