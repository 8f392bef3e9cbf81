from pathlib import Path

import pytest

from webgenre.ontology import load_ontology
from webgenre.read.inputs import read_pages

EXAMPLES = Path(__file__).parents[2] / "examples"
PAGES = {Path(page.origin.source).stem: page for page in read_pages(sorted(EXAMPLES.glob("*.html")))}
MODULES = """navigation identification affiliation contact greeting interestingLinks publications researchInterests
    teaching career lastUpdated link email""".split()


@pytest.fixture
def homepage(convert):
    return lambda html, **options: convert(html, genre="academicHomepage", **options)


@pytest.mark.parametrize(
    ("example", "genre", "name", "affiliation", "email"),
    [
        ("roe-1997", "academicHomepage", "Ada Roe", "Institut für Germanistik", "ada.roe@uni.example"),
        ("quill-1996", "studentHomepage", "Tom Quill", "Department of Computer Science", "quill@cs.uni.example"),
        ("marlow", "academicHomepage", "Nia Marlow", "Department of Ecology", "nia.marlow@uni.example"),
        ("fink", "academicHomepage", "Jonas Fink", "Institut für Geographie", "jonas.fink@uni.example"),
    ],
)
def test_an_example_gives_its_owners_record(convert, example, genre, name, affiliation, email):
    document = convert(PAGES[example])
    assert (document.root.tag, document.status, document.messages) == (genre, "valid", ())
    assert document.texts("identification/name") == [name]
    assert document.texts("affiliation")[0] == affiliation
    assert document.values("contact//email") == [email]


@pytest.mark.parametrize("element", MODULES)
def test_switching_off_a_modules_rules_removes_it_and_keeps_the_text(harness, ontology, element):
    bundled = load_ontology()
    rules = [rule.name for rule in bundled.rules if rule.marker.element == element]
    pages = [PAGES["roe-1997"], PAGES["marlow"]]
    before = harness.convert_all(pages, genre="academicHomepage")
    after = harness.convert_all(pages, ontology(f"[] wg:disables {' , '.join(rules)} ."), genre="academicHomepage")
    assert any(document.find(element) for document in before)
    assert not any(document.find(element) for document in after)
    assert [document.body_text for document in after] == [document.body_text for document in before]


def test_the_owner_is_told_from_other_people(homepage):
    document = homepage("<p>Advised by Prof. Ada Roe and Dr. Jonas Fink.</p><p>Tom Quill, quill@uni.example</p>")
    assert document.texts("identification/name") == ["Tom Quill"]


def test_titles_and_position_stand_beside_the_name(homepage):
    document = homepage("<h1>Prof. Dr. Ada Roe</h1><p>Associate Professor of Linguistics</p>")
    assert [(field.tag, field.text) for field in document.find("identification/*")] == [
        ("honorific", "Prof. Dr."), ("name", "Ada Roe"), ("position", "Associate Professor of Linguistics"),
    ]  # fmt: skip


def test_a_name_that_only_the_title_gives_stands_in_the_metadata(homepage):
    document = homepage("<title>Tom Quill's Home Page</title><p>Nothing here yet.</p>")
    assert (document.texts("/*/metadata/identification/name"), document.status) == (["Tom Quill"], "valid")


def test_a_homepage_that_names_nobody_is_invalid(homepage):
    assert homepage("<title>Some Notes</title><p>Nothing here yet.</p>").status == "invalid"


def test_past_organisations_are_no_affiliation(homepage):
    document = homepage(
        "<h1>Tom Quill</h1><p>I am a lecturer at the University of Exampleton, and received my PhD from Sample College."
    )
    assert document.texts("affiliation") == ["University of Exampleton"]


def test_a_heading_swallowed_by_an_unclosed_item_keeps_its_topic(homepage):
    document = homepage("<h2>Offices</h2><li>Elm Hall<h2>Research Interests</h2><li>Moths<li>Lamps")
    assert document.texts("researchInterests") == ["Moths Lamps"]


def test_the_update_note_has_an_iso_date(homepage):
    assert homepage("<p>Text.</p><p>© 2001 Tom · Last modified: Oct 8, 1996 by Tom").values("lastUpdated") == [
        "1996-10-08"
    ]
