import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from webgenre.errors import OntologyError
from webgenre.exports import tei_of
from webgenre.ontology import load_ontology

ONTOLOGY = load_ontology()
_WORDS = st.sampled_from(["one", " two ", "\n", " ", "three\nfour"])
_NAMES = """heading p list item table row cell code quote link email doi year author name title affiliation publication
    person labAnimal boilerplate""".split()
CONTENT = st.recursive(
    _WORDS | st.just('<image src="a b.png"/>'),
    lambda inner: st.builds(
        lambda name, parts: f"<{name}>{''.join(parts)}</{name}>", st.sampled_from(_NAMES), st.lists(inner, max_size=4)
    ),
    max_leaves=25,
)

MAY_HOLD = {
    "list": {"item"},
    "table": {"row"},
    "row": {"cell"},
    "listBibl": {"bibl"},
    "idno": set(),
    "s": {"w", "pc", "seg", "ref", "figure", "email", "idno", "date", "title", "name", "persName", "orgName"},
    "div": {"head", "div", "p", "ab", "list", "listBibl", "table", "quote"},
}
MAY_STAND_IN = {
    "head": {"div"},
    "div": {"body", "back", "div"},
    "p": {"body", "div", "item", "cell", "quote"},
    "ab": {"body", "div", "item", "cell", "quote"},
    "author": {"bibl"},
    "item": {"list"},
    "row": {"table"},
    "cell": {"row"},
}


def converted(content, metadata="", attributes="", **options):
    xml = (
        f'<page xmlns="urn:webgenre:document" version="1" {attributes}><metadata>{metadata}</metadata>{content}</page>'
    )
    root = etree.fromstring(tei_of(etree.fromstring(xml), ONTOLOGY, **options).encode())
    assert root.tag == "{http://www.tei-c.org/ns/1.0}TEI"
    for element in root.iter():
        element.tag = etree.QName(element).localname
    return root


def texts(root, path):
    return [" ".join("".join(element.itertext()).split()) for element in root.iterfind(path)]


def test_the_header_names_title_author_date_source_language_and_genre():
    metadata = '<title>Moths</title><author>Ada Roe</author><published value="2021-05-03">3 May</published>'
    header = converted("", metadata, 'xml:lang="en" url="https://uni.example/moths"')[0]
    assert texts(header, "fileDesc/titleStmt/*") == ["Moths", "Ada Roe"]
    assert header.xpath(".//sourceDesc//@when | .//sourceDesc//@target") == ["2021-05-03", "https://uni.example/moths"]
    assert header.xpath(".//language/@ident") == ["en"]
    assert texts(header, "profileDesc/textClass/classCode") == ["page"]


def test_headings_nest_divisions_by_their_level():
    levels = {"A": 1, "B": 2, "C": 2, "D": 1}
    body = converted(
        f"<text>{''.join(f'<heading level={str(n)!r}>{h}</heading><p>x</p>' for h, n in levels.items())}</text>"
    )
    assert texts(body, "text/body/div/head") == ["A", "D"]
    assert texts(body, "text/body/div/div/head") == ["B", "C"]


def test_a_converted_page_has_names_addresses_and_a_bibliography(convert):
    html = """<title>Ada Roe</title><h1>Prof. Dr. Ada Roe</h1><p>E-Mail: ada [at] uni.example</p>
        <h2>Schriften</h2><p>Roe, A. (1999): Der Gruß im Brief. Zeitschrift für Beispiele 3, S. 1-20.</p>"""
    text = etree.fromstring(tei_of(convert(html, genre="academicHomepage").result.document, ONTOLOGY).encode())
    assert texts(text, ".//{*}persName") == ["Ada Roe"]
    assert text.find(".//{*}email").get("n") == "ada@uni.example"
    assert texts(text, ".//{*}listBibl/{*}bibl/{*}author") == ["Roe, A."]


def test_navigation_and_boilerplate_stand_apart_from_the_main_text():
    root = converted("<navigation>Menu</navigation>\n<text><p>Before<boilerplate>Advert</boilerplate>after</p></text>")
    assert texts(root, "text/body") == ["Before after"]
    assert root.xpath("text/back/div/@type") == ["navigation", "boilerplate"]
    assert texts(root, "text/back/div") == ["Menu", "Advert"]


def test_a_users_module_is_a_division_a_block_or_a_segment_of_its_type():
    animal = '<labAnimal rule="ex:Cat">{}</labAnimal>'.format
    root = converted(f"<text><p>See {animal('Mimi')}.</p></text>\n{animal('Tom')}\n{animal('<p>Rex</p><p>barks</p>')}")
    assert [each.tag for each in root.xpath("//*[@type = 'labAnimal']")] == ["seg", "ab", "div"]


def test_lines_are_marked_and_listings_keep_their_spaces():
    root = converted("<text><p>one\n  two</p>\n<code>if a:\n    b</code></text>")
    assert [each.tail for each in root.iter("lb")] == ["two"]
    assert root.findtext(".//ab[@type='code']") == "if a:\n    b"


@pytest.mark.parametrize(
    ("href", "target"),
    [
        ("https://uni.example:8080/a?b=c:d#e", "https://uni.example:8080/a?b=c:d#e"),
        ("/a b/100%/[1]#x#y", "/a%20b/100%25/%5B1%5D#x%23y"),
        ("10:30 talk", "10%3A30%20talk"),
    ],
)
def test_a_links_target_is_one_uri(href, target):
    assert converted(f'<text><link href="{href}">x</link></text>').xpath("//ref/@target") == [target]


@pytest.mark.parametrize("opening", ["<blockquote>a ", "<ul><li>a ", "<table><tr><td>b<td>a ", "<section><h2>a</h2>"])
def test_the_deepest_page_is_converted(convert, opening):
    xml = convert(opening * 500, genre="documentation").result.xml
    text = etree.fromstring(tei_of(etree.fromstring(xml.encode()), ONTOLOGY).encode())[1]
    assert "".join(text.itertext()).count("a") == 500


def test_a_date_that_does_not_exist_gets_no_when():
    assert not converted("", '<published value="2021-02-30">x</published>').xpath("//@when")


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(CONTENT, max_size=4), st.booleans())
def test_any_content_keeps_its_text_and_fits_the_content_models(parts, words):
    content = f"<text>{''.join(parts)}</text>"
    text, source = converted(content, words=words)[1], etree.fromstring(content)
    main = "".join(source.xpath("//text()[not(ancestor::boilerplate)]"))
    assert "".join("".join(text[0].itertext()).split()) == "".join(main.split())
    assert sorted("".join("".join(text.itertext()).split())) == sorted("".join("".join(source.itertext()).split()))
    for element in text.iterdescendants():
        parent = element.getparent().tag
        assert element.tag in MAY_HOLD.get(parent, {element.tag})
        assert parent in MAY_STAND_IN.get(element.tag, {parent})
        assert element.tag not in MAY_HOLD or element.tag == "idno" or not "".join(element.xpath("text()")).strip()
    assert not text.xpath(".//s//s | .//bibl//s")
    assert not (words and text.xpath(".//text()[normalize-space()][not(parent::w | parent::pc | parent::idno)]"))
    assert not text.xpath(".//div/following-sibling::*[not(self::div)] | .//head[preceding-sibling::*]")


def test_sentences_and_words_are_marked_on_request():
    content = '<p>We met <link href="a">Dr. Roe</link> at home. <labAnimal>Her mice ran</labAnimal> away!\nThe End</p>'
    root = converted(f"<text>{content}</text>", attributes='xml:lang="en"', words=True)
    assert texts(root, ".//p/s") == ["We met Dr. Roe at home.", "Her mice ran away!", "The End"]
    assert root.xpath(".//s/seg/w/@lemma")[1:] == ["mouse", "run"]
    assert texts(root, ".//pc") == [".", ".", "!"]


def test_unseen_text_is_left_out():
    assert texts(converted("<text><p>Ada<unseen>decoy</unseen> Roe</p></text>"), "text/body") == ["Ada Roe"]


def test_a_users_mapping_wins_where_it_fits(animals, genre_xml, parse):
    own = animals("""ex:LabAnimal wg:tei [ wg:as "rs" ; wg:type "animal" ] ,
        [ wg:for "labAnimal/name" ; wg:as "addName" ] , [ wg:for "city" ; wg:as "placeName" ] .""")
    document = parse(genre_xml("<p>A <labAnimal><name>Mimi</name></labAnimal> <name>Ada</name> <city>Ulm</city></p>"))
    expected = '<rs type="animal"><addName>Mimi</addName></rs> <name>Ada</name> <placeName>Ulm</placeName>'
    assert expected in tei_of(document, load_ontology([own]))


@pytest.mark.parametrize(("mapping", "cause"), [('[ wg:for "a/b/c" ; wg:as "x" ]', "wg:for"), ('"rs"', "wg:as")])
def test_a_faulty_mapping_is_refused(animals, mapping, cause):
    with pytest.raises(OntologyError, match=cause):
        load_ontology([animals(f"ex:LabAnimal wg:tei {mapping} .")])
