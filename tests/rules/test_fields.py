import pytest


@pytest.fixture
def marking(convert, ontology):
    def convert_with(html, rule, **options):
        turtle = (
            f'ex:M a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "m" ; wg:rule [ wg:priority 900 ; {rule} ] .'
        )
        return convert(html, ontology(turtle), genre="page", **options)

    return convert_with


def test_a_pattern_marks_the_first_group_of_each_match_across_elements(marking):
    rule = r'wg:match "//p" ; wg:field [ wg:element "n" ; wg:pattern "no\\. (\\d+)\\b" ; wg:datatype xsd:integer ]'
    document = marking("<p>  🦋 no.\n <b>1</b>2 and<br>no. 345</p>", rule)
    assert (document.texts("m//n"), document.values("m//n"), document.status) == (["12", "345"], ["12", "345"], "valid")
    assert document.result.record()["modules"]["m"][0]["n"] == [12, 345]


def test_a_pattern_on_a_rule_consumes_only_its_stretch(marking):
    rule = r"""wg:match "//p" ; wg:pattern "ISBN [\\d-]+" ; wg:value "replace(., '\\D', '')" ;
        wg:field [ wg:element "b" ; wg:select ".//b" ]"""
    document = marking("<p><b>Buy</b> ISBN <b>3-16</b>-1 now.</p>", rule)
    assert (document.texts("p/m"), document.values("m"), document.texts("m/b")) == (["ISBN 3-16-1"], ["3161"], ["3-16"])


def test_a_value_that_breaks_its_type_makes_the_page_invalid_with_a_reason(marking):
    document = marking("<p>soon</p>", 'wg:match "//p" ; wg:value "." ; wg:datatype xsd:date')
    assert document.status == "invalid"
    assert document.messages[0].endswith("the value 'soon' of <m> is no date.")


def test_attributes_are_set_from_the_marked_node(marking):
    rule = """wg:match "//p" ; wg:attribute [ wg:name "code" ; wg:value "h:data(., 'data-code')" ]"""
    assert marking("<p data-code='a\"&lt;'>x</p>", rule).find("m/@code") == ['a"<']


def test_a_field_and_a_link_enclose_each_other_and_a_crossed_link_is_split(marking):
    rule = 'wg:match "//p" ; wg:field [ wg:element "f" ; wg:pattern "\\\\[(.*?)\\\\]" ]'
    document = marking("<p>[a <a href=1>b</a>] <a href=2>c [d]</a> <a href=3>e [f</a> g]</p>", rule)
    assert document.texts("f") == ["a b", "d", "f g"]
    assert [(link.get("href"), link.getparent().tag) for link in document.find("link")] == [
        ("1", "f"), ("2", "m"), ("3", "m"), ("3", "f"),
    ]  # fmt: skip


def test_of_two_fields_that_cross_the_stronger_stays(marking):
    rule = """wg:match "//p" ; wg:field [ wg:element "a" ; wg:pattern "one two" ] ,
        [ wg:element "z" ; wg:pattern "two three" ; wg:priority 200 ]"""
    assert [(field.tag, field.text) for field in marking("<p>one two three</p>", rule).find("m/*")] == [
        ("z", "two three")
    ]


def test_a_match_without_a_required_field_is_dropped(marking):
    rule = 'wg:match "//p" ; wg:field [ wg:element "b" ; wg:select ".//b" ; wg:required true ]'
    assert marking("<p>plain</p><p><b>bold</b> too</p>", rule).texts("m") == ["bold too"]


def test_a_run_of_siblings_is_one_match(marking):
    rule = """wg:match "h:run((//p)[2], (//p)[3])" ; wg:field [ wg:element "b" ; wg:select "h:nodes($match)//b" ]"""
    document = marking("<p>It is a.</p><p>It is b.</p><p>It is <b>c</b>.</p><p>It is d.</p>", rule)
    assert (document.texts("m"), document.texts("m//b")) == (["It is b. It is c."], ["c"])
    assert document.find("m/@at") == ["/html/body/p[2]"]


def test_a_text_node_or_the_whole_page_can_be_matched(marking):
    assert marking("<p><b>a</b> b</p>", 'wg:match "//p/text()"').texts("m") == ["b"]
    assert marking("<title>t</title><p>a</p>", 'wg:match "//*"').texts("m") == ["a"]


def test_at_leaves_out_added_elements_and_keeps_the_names_of_folded_ones(marking):
    document = marking(
        "<h2>A</h2><p>a</p><h2>B</h2><my-box><p>b<br>c</p></my-box>", """wg:match "//h:line[. = 'c']" """
    )
    assert document.find("m/@at") == ["/html/body/my-box[1]/p[1]"]


def test_links_are_absolute_and_a_frame_that_cannot_be_loaded_is_one(convert):
    document = convert("<frameset><frame src=menu.html><frame src=/main></frameset>", url="https://uni.example/a/")
    assert document.find("link/@href") == ["https://uni.example/a/menu.html", "https://uni.example/main"]


def test_of_two_runs_that_cross_the_stronger_stays_and_the_other_leaves_no_field(convert, ontology):
    own = ontology("""
        ex:A rdfs:subClassOf wg:Module ; wg:element "a" ; wg:rule [ wg:priority 901 ; wg:match "h:run(//ul, //ol)" ] .
        ex:B rdfs:subClassOf wg:Module ; wg:element "b" ; wg:field [ wg:element "f" ; wg:select "//address" ] ;
            wg:rule [ wg:priority 900 ; wg:match "h:run(//ol, //address)" ] .""")
    page = convert("<ul><li>One</ul><ol><li>Two</ol><address>Three</address>", own, genre="page")
    assert (page.texts("a"), page.texts("b"), page.texts("f"), page.status) == (["One Two"], [], [], "valid")


def test_a_pattern_finds_its_place_in_a_stretch_that_begins_with_a_space(marking):
    rule = """wg:match "h:stretches(h:stretch(//p, 4, 10), 'two')" """
    assert marking("<p>one two three</p>", rule).texts("m") == ["two"]


def test_a_field_that_is_left_out_for_crossing_another_takes_its_own_fields_along(marking):
    rule = """wg:match "//p" ; wg:field [ wg:element "a" ; wg:pattern "one two" ; wg:priority 200 ] ,
        [ wg:element "b" ; wg:pattern "two three" ; wg:field [ wg:element "c" ; wg:pattern "three" ] ]"""
    document = marking("<p>one two three</p>", rule)
    assert (document.texts("a"), document.texts("c"), document.status) == (["one two"], [], "valid")
