import json

import pytest
from rdflib import SDO, Graph

from webgenre.errors import OntologyError
from webgenre.exports import json_ld_of
from webgenre.ontology import load_ontology

CAT = "<text><labAnimal>Our cat: <name>Mimi</name></labAnimal></text>"


@pytest.fixture
def export(genre_xml, parse):
    def run(content, *ontologies, **document):
        return json_ld_of(parse(genre_xml(content, **document)), load_ontology(ontologies))

    return run


def test_a_homepage_is_about_its_owner(convert, parse):
    html = """<html lang="de"><title>Ada Roe</title><h1>Prof. Dr. Ada Roe</h1><p>Tel.: 0641 99-12345</p>
        <h2>Schriften</h2><p>Roe, A. (1999): Der Gruß im Brief. Zeitschrift für Beispiele 3, S. 1-20.</p>"""
    page = convert(html, genre="academicHomepage", url="https://uni.example/~roe/")
    found = json_ld_of(parse(page.result.xml), load_ontology())
    assert (found["@type"], found["url"]) == ("ProfilePage", "https://uni.example/~roe/")
    owner = {"@type": "Person", "name": "Ada Roe", "honorificPrefix": "Prof. Dr.", "telephone": "+496419912345"}
    assert found["mainEntity"] == owner
    assert (found["citation"]["@type"], found["citation"]["name"]) == ("ScholarlyArticle", "Der Gruß im Brief")


def test_a_product_has_its_offer(export):
    offer = '<offer><name>Teapot</name> <price value="19.90" currency="EUR">19,90 €</price></offer>'
    assert export(offer, genre="product")["mainEntity"] == {
        "@type": "Product",
        "name": "Teapot",
        "offers": {"@type": "Offer", "price": "19.90", "priceCurrency": "EUR"},
    }


def test_the_first_post_opens_a_thread_and_the_others_are_comments(export):
    posts = [f"<post><author>{who}</author> <message>By {who}</message></post>" for who in ("ada", "ben", "cy")]
    thread = export("".join(posts), genre="forumThread")["mainEntity"]
    assert (thread["@type"], thread["author"]["name"], thread["text"]) == ("DiscussionForumPosting", "ada", "By ada")
    assert [comment["text"] for comment in thread["comment"]] == ["By ben", "By cy"]


def test_a_course_has_an_instance_with_its_term_and_lecturer(export):
    line = "<title>Moths</title> <courseCode>BIO 312</courseCode> <term>Fall 2021</term> <lecturer>Ada Roe</lecturer>"
    instance = {"@type": "CourseInstance", "name": "Fall 2021", "instructor": {"@type": "Person", "name": "Ada Roe"}}
    course = {"@type": "Course", "name": "Moths", "courseCode": "BIO 312", "hasCourseInstance": instance}
    assert export(f"<text>{line}</text>", genre="course", metadata="<title>Home</title>")["mainEntity"] == course
    assert export(f"<courseEntry>{line}</courseEntry>", genre="courseList")["mainEntity"]["itemListElement"] == course


def test_an_event_has_its_days_and_place(export):
    line = '<eventDate value="2021-05-03" until="2021-05-05">3 to 5 May</eventDate> <place>Elm Hall</place>'
    event = export(f"<text>{line}</text>", genre="event")["mainEntity"]
    assert (event["startDate"], event["endDate"], event["location"]["name"]) == ("2021-05-03", "2021-05-05", "Elm Hall")


def test_an_articles_body_is_the_main_text(export):
    found = export("<navigation>Menu</navigation>\n<text><p>One.</p>\n<p>Two.</p></text>", genre="article")
    assert found["mainEntity"] == {"@type": "Article", "articleBody": "One.\nTwo."}


def test_a_publication_list_names_each_publication_once(export):
    found = export("<publication><title>A</title></publication><publication>B</publication>", genre="publicationList")
    assert [each["name"] for each in found["mainEntity"]["itemListElement"]] == ["A", "B"]
    assert "citation" not in found


def test_an_empty_page_of_any_genre_is_a_page_without_empty_things(export):
    for genre in load_ontology().genres:
        found = export("", genre=genre)
        assert found.keys() == {"@context", "@type", "url", "genre", "inLanguage"}
        assert found["@type"].endswith("Page")


@pytest.mark.filterwarnings("ignore:ConjunctiveGraph is deprecated")
def test_a_json_ld_processor_reads_the_result(export):
    found = export("<person><name>Ada Roe</name></person>", genre="staffList")
    graph = Graph().parse(data=json.dumps(found | {"@context": {"@vocab": str(SDO)}}), format="json-ld")
    assert [str(name) for name in graph.objects(None, SDO.itemListElement / SDO.name)] == ["Ada Roe"]


def test_a_user_maps_a_module_and_adds_to_a_bundled_template(export, animals):
    own = animals("""
        ex:LabAnimal wg:schemaOrg [ a ex:Cat ; schema:name ".//name" ; schema:additionalType ex:Pet ;
            schema:description "." ; ex:names "count(.//name)" ] .
        wg:Page wg:schemaOrg [ schema:mentions "//labAnimal" ; schema:genre "'own'" ] .""")
    found = export(CAT, own, genre="article")
    assert (found["@type"], found["genre"]) == ("WebPage", "own")
    assert found["mentions"] == {
        "@type": "https://example.org/own#Cat",
        "name": "Mimi",
        "additionalType": "https://example.org/own#Pet",
        "description": "Our cat: Mimi",
        "https://example.org/own#names": 1,
    }


def test_a_users_choice_goes_before_the_bundled_one(export, animals):
    own = animals('wg:OwnerTemplate schema:name "//labAnimal/name" .')
    owner = "<identification><name>Ada Roe</name></identification>"
    assert export(owner + CAT, own, genre="staffHomepage")["mainEntity"]["name"] == "Mimi"
    assert export(owner, own, genre="staffHomepage")["mainEntity"]["name"] == "Ada Roe"


@pytest.mark.parametrize(
    ("turtle", "cause"),
    [
        ('ex:LabAnimal wg:schemaOrg [ schema:name "name[" ] .', r"has 'name\[' for schema:name, which is no XPath 1.0"),
        ('ex:LabAnimal wg:schemaOrg [ schema:name "name[lower-case(.)]" ] .', "uses lower-case"),
        ('ex:LabAnimal wg:schemaOrg [ schema:name "name[h:x]" ] .', "no XPath 1.0"),
        ("ex:LabAnimal wg:schemaOrg schema:Thing .", "which is no template"),
        ("ex:LabAnimal wg:schemaOrg ex:Loop . ex:Loop schema:about ex:Loop .", "holds itself"),
    ],
)
def test_a_faulty_template_is_refused_with_its_file_and_cause(animals, turtle, cause):
    with pytest.raises(OntologyError, match=rf"own\.ttl: .*ex:LabAnimal.*{cause}"):
        load_ontology([animals(turtle)])


@pytest.mark.parametrize("stated", ["OutOfStock", "http://schema.org/OutOfStock", "out of stock"])
def test_availability_is_an_iri(export, stated):
    found = export("", genre="product", metadata=f'<declared name="Product.offers.availability">{stated}</declared>')
    assert found["mainEntity"]["offers"]["availability"] == "https://schema.org/OutOfStock"


def test_urls_are_absolute_and_hold_no_space(export):
    image = '<declared name="og:image">/my cat%20|.png</declared>'
    found = export("", genre="article", metadata=image, url="https://uni.example/a b")
    assert found["url"] == "https://uni.example/a%20b"
    assert found["mainEntity"]["image"] == "https://uni.example/my%20cat%20%7C.png"


def test_unseen_text_is_in_no_value(export):
    found = export("<exchange><question>Why<unseen>help_outline</unseen>?</question></exchange>", genre="faq")
    assert found["mainEntity"]["name"] == "Why?"


def test_the_first_subtype_that_fits_gives_the_type(export, animals):
    own = animals("""wg:Page wg:schemaOrg [ schema:mentions "//labAnimal" ] .
        ex:LabAnimal wg:schemaOrg [ a schema:Thing ; schema:name "." ;
            wg:subtype ( [ a schema:Product ; wg:each "@price" ] [ a schema:Taxon ; wg:each "name" ] ) ] .""")
    found = export(f"{CAT}<labAnimal>A moth</labAnimal>", own)
    assert [each["@type"] for each in found["mentions"]] == ["Taxon", "Thing"]
