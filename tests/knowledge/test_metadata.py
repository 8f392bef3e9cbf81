"""Title, author, date and declarations, which every genre has."""

import json

import pytest

PROSE = "<p>" + "The council met on the old bridge and talked about the river for a long while. " * 8 + "</p>"


def json_ld(data):
    return f"<script type='application/ld+json'>{json.dumps(data)}</script>"


@pytest.fixture
def metadata(convert):
    def read(html, url="https://daily-lantern.example/news/bridge", genre="page"):
        document = convert(html, url=url, genre=genre)
        assert document.status == "valid", document
        return {
            "title": document.texts("/*/metadata/title"),
            "author": document.texts("/*/metadata/author"),
            "published": document.values("/*/metadata/published"),
        }

    return read


@pytest.mark.parametrize(
    "html",
    [
        "<title>A new bridge | Daily Lantern</title><p>Text</p>",
        "<title>Daily Lantern - A new bridge</title><p>Text</p>",
        "<title>A new bridge - Daily Lantern</title><h1><a href='/'>The Lantern</a></h1><h2>A new bridge</h2>",
        "<title>Bridge news, cheap and fast</title><h1>Menu</h1><h1>A new bridge</h1>",
        "<title>Traffic: A new bridge</title><h1><span class='kicker'>Traffic</span> A new bridge</h1>",
        "<meta name='citation_title' content='A new bridge'><h1>Journal of Bridges</h1>",
    ],
)
def test_the_title_is_the_headline_without_the_site_or_a_kicker(metadata, html):
    assert metadata(html)["title"] == ["A new bridge"]


@pytest.mark.parametrize(
    ("byline", "authors"),
    [
        ("<p>By Ada Roe and Ben Poe</p>", ["Ada Roe", "Ben Poe"]),
        ("<p>Veröffentlicht am 3. Mai 2021 von <a href='/u/7'>brueckenfan</a></p>", ["brueckenfan"]),
        ("<p class='byline'><a href='/people/roe'>Ada Roe</a>, traffic workbench</p>", ["Ada Roe"]),
        ("<p>Text: Ada Roe Fotos: Ben Poe</p>", ["Ada Roe"]),
        ("<figure><figcaption>By Ben Poe</figcaption></figure>", []),
        ("<p>Von Anfang an</p>", []),
    ],
)
def test_authors_are_read_from_the_byline(metadata, byline, authors):
    assert metadata(f"<h1>A new bridge</h1>{byline}{PROSE}")["author"] == authors


def test_a_declared_author_is_followed_through_its_reference(metadata):
    graph = [
        {"@type": "NewsArticle", "author": {"@id": "#roe"}, "datePublished": "2021-05-03T08:00:00+02:00"},
        {"@type": "Person", "@id": "#roe", "name": "Ada Roe"},
    ]
    found = metadata(json_ld({"@graph": graph}) + PROSE)
    assert (found["author"], found["published"]) == (["Ada Roe"], ["2021-05-03"])


def test_a_byline_outranks_the_site_as_declared_author(metadata):
    declared = json_ld({"@type": "Article", "author": {"@type": "Organization", "name": "Daily Lantern"}})
    assert metadata(f"{declared}<h1>A new bridge</h1><p>By Ada Roe</p>{PROSE}")["author"] == ["Ada Roe"]


def test_a_commenter_is_not_the_author(metadata):
    comment = "<div class='comment'><a class='author' href='/u/1'>Ben Poe</a> <time>4 May 2021</time></div>"
    found = metadata(f"<h1>A new bridge</h1>{PROSE}{comment}", genre="article")
    assert (found["author"], found["published"]) == ([], [])


def test_the_day_of_publication_is_preferred_to_that_of_a_change(metadata):
    html = f"<h1>A new bridge</h1><p>Updated 9 June 2021</p><p>Published 3 May 2021</p>{PROSE}"
    assert metadata(html)["published"] == ["2021-05-03"]


def test_a_day_in_the_address_counts_only_if_it_exists(metadata):
    assert metadata(PROSE, url="https://blog.example/2021/05/03/bridge/")["published"] == ["2021-05-03"]
    assert metadata(PROSE, url="https://blog.example/2021/02/31/bridge/")["published"] == []


def test_a_homepage_gets_no_author_and_no_date(metadata):
    html = "<h1>Ada Roe</h1><p>My advisor is Ben Poe.</p><p>Last modified: March 3, 1997</p>"
    assert metadata(html) == {"title": ["Ada Roe"], "author": [], "published": []}


def test_declarations_are_kept_once_and_without_the_frame(convert):
    product = {"@type": "Product", "name": "Teapot", "offers": {"@type": "Offer", "price": 12.5}}
    trail = {"@type": "BreadcrumbList", "name": "Trail"}
    head = "<meta property='og:type' content='product'>" * 2 + "<meta name='robots' content='index'>"
    document = convert(head + json_ld([product, trail]) + "<p>Text</p>", genre="page")
    assert [(each.get("source"), each.get("name"), each.text) for each in document.find("/*/metadata/declared")] == [
        ("meta", "og:type", "product"),
        ("json-ld", "Product.name", "Teapot"),
        ("json-ld", "Product.offers.price", "12.5"),
    ]


def test_metadata_opens_with_the_title_and_ends_with_the_declarations(convert):
    html = "<meta name='description' content='News'><h1>A new bridge</h1><p>By Ada Roe, May 3, 2021</p>"
    tags = [each.tag for each in convert(html, genre="page").find("/*/metadata/*")]
    assert tags == ["title", "author", "published", "declared"]


def test_a_teaser_in_microdata_does_not_give_the_page_its_title(convert):
    teaser = "<div itemscope itemtype='https://schema.org/NewsArticle'><h3 itemprop=headline>Neue Falter</h3></div>"
    page = convert(f"<title>Team - Institut</title><h1>Unser Team</h1><p>Wir sind drei.</p>{teaser}", genre="page")
    assert page.texts("/*/metadata/title") == ["Unser Team"]


@pytest.mark.parametrize("heading", ["h1", "h2"])
def test_a_teaser_that_declares_its_article_gives_the_page_no_title_or_date(convert, heading):
    page = convert(
        f"<title>Team</title><{heading}>Team</{heading}><p>We count moths.</p>"
        """<script type='application/ld+json'>
        {"@type": "NewsArticle", "headline": "A prize for our lamp", "datePublished": "2021-05-03"}</script>
        <h3><a href='/news/prize'>A prize for our lamp</a></h3>""",
        genre="page",
    )
    assert (page.texts("metadata/title"), page.texts("metadata/published")) == (["Team"], [])
