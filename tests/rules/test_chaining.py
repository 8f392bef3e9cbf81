import pytest


def module(name, match, priority=900, more="", of_module=""):
    return f"""ex:{name} a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "{name}" ;
        {of_module} wg:rule ex:{name}Rule .
        ex:{name}Rule wg:match "{match}" ; {more} wg:priority {priority} ."""


PETS = """
ex:Pet a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "pet" ; wg:rule ex:PetLine .
ex:PetLine wg:match "//p[starts-with(h:text(.), 'Our pet:')]" ; wg:priority 900 ;
    wg:field [ wg:element "name" ; wg:select ".//b" ] .
ex:Zoo a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "zoo" ;
    wg:rule [ wg:match "innermost(//div[count($found(., 'pet')) > 1])" ; wg:uses ex:Pet ; wg:priority 900 ] .
ex:PetPage a owl:Class ; wg:element "petPage" ;
    rdfs:subClassOf wg:Page , [ a owl:Restriction ; owl:onProperty wg:hasModule ; owl:someValuesFrom ex:Pet ] ;
    wg:allowsModule ex:Zoo ; wg:condition "contains((//title)[1], 'Pets')" .
"""
TWO_PETS = "<div><div><p>Our pet: <b>Mimi</b></p><p>Our pet: <b>Rex</b></p></div></div>"


def test_a_users_genre_is_chosen_by_its_condition_and_its_rules_chain(convert, ontology):
    document = convert(f"<title>Pets</title>{TWO_PETS}", ontology(PETS))
    assert (document.root.tag, document.status, document.result.confidence) == ("petPage", "valid", 1)
    assert document.texts("zoo/pet/name") == ["Mimi", "Rex"]
    assert document.find("pet/@rule") == ["ex:PetLine"] * 2
    assert document.find("zoo/@rule")[0].startswith("ex:Zoo-")
    assert document.find("zoo/@at | //pet[2]/@at") == ["/html/body/div[1]/div[1]", "/html/body/div[1]/div[1]/p[2]"]


def test_a_genres_own_modules_do_not_fire_in_another(convert, ontology):
    assert not convert(f"<title>Other</title>{TWO_PETS}", ontology(PETS)).find("pet")


def test_a_page_stays_in_its_genre_when_it_is_invalid(convert, ontology):
    document = convert("<title>Pets</title><p>None yet.</p>", ontology(PETS))
    assert (document.root.tag, document.status) == ("petPage", "invalid")
    assert document.messages == ("<petPage> needs at least 1 <pet>.",)


def test_a_condition_sees_what_was_found(convert, ontology):
    turtle = """ex:Card a owl:Class ; rdfs:subClassOf wg:Page ; wg:element "card" ;
        wg:condition "$found(., 'email') ! $value(.) = 'ada@uni.example'" ."""
    assert convert("<p>ada [at] uni.example</p>", ontology(turtle)).root.tag == "card"


def test_rehms_listing_finds_interesting_links(convert, ontology):
    match = """//*[@hypnotic:TagGroup='list'][@hypnotic:NumberOfListItems > 1]
        [@hypnotic:TotalLinkCount >= number(@hypnotic:NumberOfListItems)][.//*[@hypnotic:LinkType]]
        [not(.//*[@hypnotic:LinkType and @hypnotic:LinkType != 'external'])]"""
    external = "".join(f"<li><a href='http://{n}.example/'>Site {n}</a>" for n in range(10))
    page = f"<ul>{external}</ul><p>And:</p><ul><li><a href=a.html>A</a><li><a href='http://b.example/'>B</a></ul>"
    document = convert(page, ontology(module("rehm", " ".join(match.split()))), genre="page")
    assert [len(found.findall(".//link")) for found in document.find("rehm")] == [10]


@pytest.mark.parametrize(("first", "second", "winner"), [(600, 700, "b"), (700, 600, "a"), (600, 600, "a")])
def test_a_node_goes_to_the_higher_priority_and_then_to_the_first_name(convert, ontology, first, second, winner):
    document = convert("<p>x</p>", ontology(module("a", "//p", first) + module("b", "//p", second)))
    assert [element.tag for element in document.find("a | //b")] == [winner]


def test_a_later_stronger_rule_takes_the_node_and_conclusions_stand(convert, ontology):
    turtle = (
        module("weak", "//p", 600, "wg:field [ wg:element 'part' ; wg:select './/b' ] ;")
        + module("around", "//div[$found(., 'weak')]", 700, "wg:uses ex:weak ;")
        + module("strong", "$found(., 'around')//p", 800, "wg:uses ex:around ;")
    )
    document = convert("<div><p>x <b>y</b></p></div>", ontology(turtle))
    assert document.texts("around/strong") == ["x y"]
    assert not document.find("weak | //part")


def test_a_users_rule_in_a_genre_takes_a_node_from_a_bundled_one(convert, ontology):
    turtle = module("banner", "//h1") + "wg:Homepage wg:allowsModule ex:banner ."
    document = convert("<h1>Welcome!</h1><p>Some text follows here.</p>", ontology(turtle), genre="staffHomepage")
    assert (document.texts("banner"), document.texts("greeting")) == (["Welcome!"], [])


def test_of_nested_matches_the_outermost_counts(convert, ontology):
    assert convert("<div>a<div>b</div></div>", ontology(module("box", "//div"))).texts("box") == ["a b"]


def test_a_recursive_rule_runs_to_its_fixpoint(convert, ontology):
    turtle = module("box", "//div[@id = 'seed' or h:children(.)[$found(., 'box')[1] is .]]", more="wg:uses ex:box ;")
    document = convert("<div>a<div>b<div>c<div id=seed>d</div></div></div></div><div>e</div>", ontology(turtle))
    assert document.texts("box") == ["a b c d", "b c d", "c d", "d"]


def test_rules_that_use_each_other_come_to_an_end(convert, ontology):
    step = "$found(., '{}')/following-sibling::p[1]"
    turtle = module("odd", "(//p)[1], " + step.format("even"), more="wg:uses ex:even ;")
    turtle += module("even", step.format("odd"), more="wg:uses ex:odd ;")
    document = convert("".join(f"<p>This is no. {n}.</p>" for n in range(1, 8)), ontology(turtle))
    assert [element.tag for element in document.find("odd | //even")] == ["odd", "even"] * 3 + ["odd"]


@pytest.mark.parametrize(("outer", "inner", "kept"), [(900, 800, "outer"), (800, 900, "inner")])
def test_a_module_never_encloses_one_that_it_excludes(convert, ontology, outer, inner, kept):
    turtle = module("outer", "//div", outer, of_module="wg:excludesModule ex:inner ;") + module("inner", "//b", inner)
    document = convert("<div>a <b>b</b></div>", ontology(turtle))
    assert ([element.tag for element in document.find("outer | //inner")], document.status) == ([kept], "valid")


def test_an_error_costs_its_page_a_message_and_nothing_else(harness, ontology):
    turtle = module("count", "//p[xs:integer(.) > 1]") + module("bold", "//b")
    bad, good = harness.convert_all(["<p>many</p><b>x</b>", "<p>2</p>"], ontology(turtle), genre="page")
    assert [message.partition(":  ")[0][:27] for message in bad.messages] == ["rule ex:countRule failed: C"]
    assert (bad.status, bad.texts("bold")) == ("valid", ["x"])
    assert (good.messages, good.texts("count")) == ((), ["2"])


@pytest.mark.parametrize(
    ("match", "cause"), [("count(//p)", "nodes of the page are needed"), ("//p/@id", "attribute"), ("<p/>", "failed")]
)
def test_a_rule_that_returns_no_node_of_the_page_is_told_so(convert, ontology, match, cause):
    assert cause in convert("<p id=a>x</p>", ontology(module("odd", match))).messages[0]


def test_a_rule_sees_only_its_own_page(harness, ontology):
    turtle = module("first", "(//p)[1][count(//p) = 1]")
    documents = harness.convert_all(["<p>a</p>", "<p>b</p>"], ontology(turtle))
    assert [document.texts("first") for document in documents] == [["a"], ["b"]]


def test_rules_cannot_change_the_store(convert, ontology):
    document = convert("<p>x</p>", ontology(module("odd", "//p[Q{java:java.lang.System}nanoTime()]")))
    assert "permission" in document.messages[0].lower()


def test_text_of_a_page_is_never_code(convert, tmp_path):
    (tmp_path / "secret.txt").write_text("classified")
    include = f"<xi:include xmlns:xi='http://www.w3.org/2001/XInclude' href='{tmp_path}/secret.txt' parse='text'/>"
    document = convert(f"<title>'\"}}{{ 1 }}</title><p>{{ 6 * 7 }} ]]&gt; &lt;b&gt; &amp;x;</p>{include}")
    assert document.body_text == "{ 6 * 7 } ]]> <b> &x;"


def test_a_users_library_is_imported_under_a_prefix_that_bundled_rules_use_too(convert, ontology, tmp_path):
    (tmp_path / "my lib.xqm").write_text("""module namespace lib = 'urn:lib';
        import module namespace h = 'urn:webgenre:analysis';
        declare function lib:loud($node) { upper-case(h:text($node)) = h:text($node) };""")
    turtle = "[] wg:import [ wg:prefix 'owners' ; wg:file 'my lib.xqm' ] ." + module("loud", "//p[owners:loud(.)]")
    assert convert("<p>QUIET</p><p>please</p>", ontology(turtle)).texts("loud") == ["QUIET"]


def test_a_word_list_can_be_taught_a_further_language(convert, ontology):
    page = "<h1>Tervetuloa kotisivulleni</h1><p>Tässä on vähän tekstiä.</p>"
    assert not convert(page).find("greeting")
    assert convert(page, ontology('ex:Greeting wg:phrase "tervetuloa"@fi .')).find("greeting")
