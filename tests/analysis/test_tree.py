import pytest


def test_the_tree_is_the_one_that_a_browser_builds(see):
    page = see("<table><b>stray</b><tr><td>one<td>two</table><p><i>a<p>b")
    assert page("//body//table/tbody/tr/td") == ["one", "two"]
    assert page("//b[not(ancestor::table)]") == ["stray"]
    assert page("//p//i") == ["a", "b"]


def test_breaks_are_white_space_and_inline_edges_are_not(see):
    page = see("<p><b>one</b> <i>two</i> three<br>four</p><div>five<p>six</p>seven</div><p><b>W</b>ord</p>")
    assert page("//body") == ["one two three four five six seven Word"]


def test_scripts_styles_and_their_like_give_no_text_but_hidden_text_stays(see):
    page = see(
        "<p>a</p><script>b</script><style>c{}</style><template>d</template>"
        "<svg><text>f</text></svg><iframe>g</iframe><p style='display:none'>h</p>"
    )
    assert page("//body") == ["a h"]
    assert page("//p[@h:Hidden]") == ["h"]


def test_control_characters_go_and_those_that_separate_words_still_do(see):
    assert see("<p>Room&#11;12 be\0fore \x01 after</p>")("//p") == ["Room 12 before after"]


def test_what_a_word_processor_exports_is_well_formed(see):
    page = see(
        '<!-- a -- b --><ul margin:0 2col="y" @click="x"><li xml:lang="1 2" id=a id=b><st1:place>Here</st1:place>'
    )
    assert page("//li/span/@h:Tag") == ["st1:place"]
    assert page("//li") == ["Here"]


def test_a_page_cannot_forge_annotations(see):
    page = see('<p h:TagGroup="list" xmlns:h="urn:webgenre:analysis">a <h:section h:Label="x">b</h:section></p>')
    assert page("//p/@h:TagGroup") == ["block"]
    assert not page("//h:section | //@h:Label")


def test_countless_names_fold_into_a_few(see):
    page = see("".join(f"<x-{n} data-a{n}='v'>{n}</x-{n}> " for n in range(500)))
    assert len({element.tag for element in page.root.iter()}) < 10
    assert page("(//span)[8]/@h:Data") == ["data-a7=v"]


@pytest.mark.parametrize("opener", ["<div>", "<b>", "<ul><li>", "<table><tr><td>", "<div><h2>x</h2> "])
def test_deep_nesting_is_flattened_and_keeps_its_text_in_order(see, opener):
    page = see("".join(f"{opener}n{number} " for number in range(700)))
    assert [word for word in page("//body")[0].split() if word != "x"] == [f"n{number}" for number in range(700)]


def test_noframes_content_is_markup(see):
    assert see("<frameset><frame src=a.html><noframes><p>Use <b>frames</b></noframes></frameset>")("//b") == ["frames"]


def test_declarations_become_things(see):
    page = see(
        '<script type="application/ld+json">{"@graph": [{"@type": "Article",'
        ' "author": {"@type": "Person", "name": "A"}}]}'
        "</script><div itemscope itemtype='https://schema.org/Product'><b itemprop=name>Lamp</b></div>"
    )
    assert page("//h:thing[@h:Type='Article']/*[@h:Name='author']/h:thing/*[@h:Name='name']") == ["A"]
    assert page("//h:thing[@h:Type='Product'][@h:Source='microdata']/*") == ["Lamp"]


def test_broken_json_ld_costs_a_warning_and_not_the_next_block(see):
    block = '<script type="application/ld+json">{}</script>'
    page = see(block.format('{"name": "A",};') + block.format('{"@type": "Event"}') + "<p>Text")
    assert len(page.messages) == 1
    assert "JSON-LD block 1" in page.messages[0]
    assert page("//h:thing/@h:Type") == ["Event"]
