import pytest

from directories import ONTOLOGY, home, links, module
from webgenre.errors import OntologyError
from webgenre.exports import Tables, cell_of
from webgenre.ontology import load_ontology

STAFF = """<html lang="de"><title>Team</title><h1>Team</h1><table><tr><th>Name<th>Telefon<th>E-Mail
    <tr><td><a href="/roe">Prof. Dr. Ada Roe</a><td>+49 641 99-12345<td>ada@uni.example
    <tr><td><a href="/poe">Ben Poe</a><td>+49 641 99-12346<td>ben@uni.example</table>"""
REFERENCES = """<h2>Publications</h2><ul>
    <li>Roe, A. &amp; Poe, B. (1999): Greetings in letters. Journal of Examples 3, 1-20.
    <li>Roe, A. (2001): Farewells in letters. Journal of Examples 5, 21-40.</ul>"""


def tables_of(page, *ontologies):
    tables = Tables(load_ontology(ontologies))
    found = {name: [] for name in tables.columns}
    for name, cells in tables.rows(7, page.result.record()):
        found[name].append(dict(zip(tables.columns[name], cells, strict=True)))
    return found


def test_each_person_is_a_row_that_names_its_page(convert):
    ada, ben = tables_of(convert(STAFF, genre="staffList", url="https://uni.example/team"))["person"]
    assert (ada["page"], ada["url"], ada["genre"]) == ("7", "https://uni.example/team", "staffList")
    assert (ada["name"], ada["honorific"], ada["link.href"]) == ("Ada Roe", "Prof. Dr.", "https://uni.example/roe")
    assert (ben["email"], ben["phone"]) == ("ben@uni.example", "'+496419912346")


def test_a_nested_module_has_its_rows_once(convert):
    found = tables_of(convert(REFERENCES, genre="publicationList"))
    assert [(row["author"], row["year"]) for row in found["publication"]] == [
        ("Roe, A.; Poe, B.", "1999"),
        ("Roe, A.", "2001"),
    ]


def test_the_row_of_a_homepage_gathers_its_owners_details(convert):
    html = "<title>Ada Roe</title><h1>Prof. Dr. Ada Roe</h1><p>E-Mail: ada@uni.example</p>"
    [row] = tables_of(convert(html, genre="academicHomepage"))["pages"]
    assert (row["status"], row["identification.name"], row["contact.email"]) == ("valid", "Ada Roe", "ada@uni.example")


def test_a_skipped_page_has_a_row_among_the_pages_alone():
    record = dict.fromkeys(("url", "genre", "confidence", "language"))
    record |= {"version": 1, "source": "caf\udce9.html", "status": "skipped", "metadata": {}, "modules": {}, "text": ""}
    [(name, cells)] = Tables(load_ontology()).rows(1, record)
    assert (name, cells[:5]) == ("pages", ["1", "", "caf?.html", "", "skipped"])


def test_every_header_begins_alike_and_repeats_no_name():
    for header in Tables(load_ontology()).columns.values():
        assert list(header[:4]) == ["page", "url", "source", "genre"]
        assert len(set(header)) == len(header)


def test_a_users_module_gets_a_table_with_its_fields_and_columns(convert, animals):
    own = animals('ex:LabAnimal wg:columns ( "email" ) .')
    page = convert("<p>Our cat: <b>=Mimi</b>, from <i>a farm</i>, mimi@lab.example</p>", own, genre="page")
    [row] = tables_of(page, own)["labAnimal"]
    assert (row["name"], row["labAnimal.source"], row["email"]) == ("'=Mimi", "a farm", "mimi@lab.example")


def test_table_names_are_distinct_file_stems_on_every_system(ontology):
    modules = [
        f'ex:M{number} a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "{name}" ; wg:rule [ wg:match "//b" ] .'
        for number, name in enumerate(["Person", "pages", "con", "a.b", "a_b"])
    ]
    names = Tables(load_ontology([ontology("\n".join(modules))])).columns.keys()
    assert names - Tables(load_ontology()).columns.keys() == {"Person-2", "pages-2", "con-2", "a_b", "a_b-2"}


def test_a_column_that_is_no_path_is_refused(animals):
    with pytest.raises(OntologyError, match=r"own\.ttl: module ex:LabAnimal has '//name' in wg:columns"):
        load_ontology([animals('ex:LabAnimal wg:columns ( "//name" ) .')])


@pytest.mark.parametrize(
    ("values", "cell"),
    [
        (["=1+1"], "'=1+1"),
        (["\t\r @SUM(A1)"], "'@SUM(A1)"),
        (["-2+3"], "'-2+3"),
        (["a;=1+1"], "a; =1+1"),
        (["one\r\ntwo\u2028three"], "one two three"),
        (["a", None, "b", "a"], "a; b"),
        ([-2.5], "-2.5"),
        ([0], "0"),
        ([True], "true"),
    ],
)
def test_a_cell_is_one_line_and_no_formula(values, cell):
    assert cell_of(values) == cell


def test_a_long_cell_goes_on_in_the_overflow_table():
    text, tables = "a" + "🐈" * 31_999 + "=b", Tables(load_ontology())
    record = dict.fromkeys(["url", "source", "genre", "status", "confidence", "language", "version"], "")
    (_, first), *rest = tables.rows(7, record | {"metadata": {}, "modules": {}, "text": text})
    assert [(table, row[0], *row[4:7]) for table, row in rest] == [("overflow", "7", "pages", "1", "text")] * 2
    pieces = [first[-1], *(row[-1] for _, row in rest)]
    assert max(len(piece.encode("utf-16-le")) // 2 for piece in pieces) <= 32_767
    assert "".join(piece.removeprefix("'").removesuffix("…") for piece in pieces) == text
    assert pieces[-1] == "'=b"


def test_records_name_their_pages_owner_and_other_tables_come_on_request():
    page = home("/~roe/", "Ada Roe", module("careerEntry", role="Lecturer"), links("/a")).record()
    tables = Tables(ONTOLOGY)
    rows = {name: dict(zip(tables.columns[name], cells, strict=True)) for name, cells in tables.rows(1, page)}
    assert (rows["careerEntry"]["owner"], "link" in rows) == ("Ada Roe", False)
    assert "link" in dict(Tables(ONTOLOGY, every=True).rows(1, page))
