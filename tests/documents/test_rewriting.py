import re

import pytest
import turbohtml
from hypothesis import given, settings
from hypothesis import strategies as st


@pytest.fixture
def plain(convert, ontology):
    """Converts with no module but links."""
    turtle = "[] wg:disables wg:Navigation , wg:Boilerplate , wg:Contact ."
    return lambda html: convert(html, ontology(turtle), genre="page")


def test_unclaimed_text_keeps_its_structure(plain):
    document = plain(
        "<div><h2>Moths</h2><p>They <b>fly</b>.</p><ol><li>One<ul><li>Inner</ul><li>Two</ol>"
        "<blockquote>Said.</blockquote>"
        "<table><tr><th colspan=2>Head<tr><td>a<td><tr><td>c<td>d</table><img src=m.jpg alt='A moth'></div>"
    )
    assert [child.tag for child in document.find("/*/text/*")] == ["heading", "p", "list", "quote", "table", "image"]
    assert document.texts("list[@ordered]/item/list/item") == ["Inner"]
    assert document.texts("row/cell") == ["Head", "a", "", "c", "d"]
    assert document.find("cell[@header]/@colspan") == ["2"]
    assert document.result.text() == "Moths\nThey fly.\nOne\nInner\nTwo\nSaid.\nHead\na\nc\td"


def test_a_listing_keeps_its_white_space(plain):
    code = "def f():\n\treturn 1  # <one>\n\n    pass"
    document = plain(f"<p>So:</p><pre><code>{code.replace('<', '&lt;')}</code></pre>")
    assert document.find("code")[0].text == code
    assert document.result.text() == f"So:\n{code}"


def test_a_layout_table_leaves_no_trace(plain):
    document = plain("<table><tr><td><p>Left side.<td><h1>Moths</h1><p>They fly.</table>")
    assert [child.tag for child in document.find("/*/text/*")] == ["p", "heading", "p"]


def test_a_list_inside_a_cell_keeps_its_items_apart(plain):
    assert plain("<table><tr><td>Days<td><ul><li>Tue</li><li>Thu</li></ul></table>").body_text == "Days Tue Thu"


TAGS = "a b br center dd div dl dt font h1 h3 li nav footer ol p pre span table td tr ul address blockquote x-y".split()
PHRASES = [
    "Welcome!", "Prof. Dr. Ada Roe", "Tel.: +49 641 99-12345", "ada [at] uni.example", "Publications",
    "Research interests:", "Roe, A. (1999): Moths. In: Journal 3, 1-9.", "Institut für Germanistik",
    "35390 Beispielstadt", "I teach logic. It",
    "1999-2003 Lecturer", "Last updated: 3.11.1997", "•", "1.", "x", " ", "\n", "&lt;&amp;", "🦋", "Why?", "12,50 €",
    "<img src=a.gif width=500 height=2>", "<img src=b.gif>", "<hr>", "<a href='http://a.example/'>", "<a href=b.html>",
]  # fmt: skip
SOUP = st.lists(
    st.one_of(st.sampled_from(PHRASES), *(st.sampled_from(TAGS).map(form.format) for form in ("<{}>", "</{}>"))),
    min_size=8,
    max_size=60,
).map(lambda pieces: "<body>a " + "".join(pieces))
GENRES = [None, "academicHomepage", "staffList", "cv", "course", "documentation", "faq", "listing", "forumThread"]


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.lists(SOUP, min_size=12, max_size=12), st.sampled_from(GENRES))
def test_no_text_is_lost_doubled_or_reordered(harness, pages, genre):
    for page, document in zip(pages, harness.convert_all(pages, genre=genre), strict=True):
        assert re.sub(r"\s", "", document.body_text) == re.sub(r"\s", "", turbohtml.parse(page).text), page
        assert not [message for message in document.messages if "needs" not in message], page


@settings(max_examples=10, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.one_of(st.binary(), st.text().map(str.encode), SOUP.map(str.encode)), min_size=10, max_size=10),
    st.binary(),
)
def test_any_bytes_give_a_document_or_a_clear_refusal(harness, pages, noise):
    for document in harness.convert_all([*pages, *(page[:40] + noise + page[40:] for page in pages)]):
        assert document.result.xml or (document.status == "skipped" and document.messages)
