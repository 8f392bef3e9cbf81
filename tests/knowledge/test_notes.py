"""A rule hands what it has worked out to its fields."""


def test_a_noted_node_is_consumed_whole_and_its_fields_read_the_notes(convert, ontology):
    rules = ontology("""
        ex:Pet a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "pet" ; wg:rule [
            wg:match "//p ! h:noted(., map { 'name': .//b, 'kind': 'cat' })" ; wg:priority 900 ;
            wg:value "$match?notes?kind" ; wg:field [ wg:element "name" ; wg:select "$match?notes?name" ] ] .
    """)
    document = convert("<p>Our cat: <b>Mimi</b></p>", rules, genre="page")
    assert document.texts("pet") == ["Our cat: Mimi"]
    assert document.texts("pet/name") == ["Mimi"]
    assert document.values("pet") == ["cat"]
