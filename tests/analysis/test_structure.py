import pytest

from webgenre.read.inputs import read_pages

BALL = "<img src=ball.gif width=12 height=12>"


@pytest.mark.parametrize(
    "html",
    [
        "<ul><li>Moths<li>Flies<li>Bees</ul>",
        "<li>Moths<li>Flies<li>Bees",
        "Moths<br>Flies<br>Bees",
        f"{BALL} Moths<br>{BALL} Flies<br>{BALL} Bees<br>",
        "<p>• Moths<p>• Flies<p>• Bees",
        "1. Moths<br>2. Flies<br>3. Bees",
        f"<table><tr><td>{BALL}<td>Moths<tr><td>{BALL}<td>Flies<tr><td>{BALL}<td>Bees</table>",
        "".join(f"<div class=card><span>{name}</span></div>" for name in ("Moths", "Flies", "Bees")),
    ],
)
def test_a_list_is_seen_however_it_is_made(see, html):
    page = see(f"<h2>Insects</h2>{html}")
    assert page("//*[@h:TagGroup='list']/@h:NumberOfListItems") == ["3"]
    assert [item.lstrip("•123. ") for item in page("//*[@h:Item]")] == ["Moths", "Flies", "Bees"]


def test_prose_and_addresses_are_no_lists(see):
    prose = "<p>We went out at night.</p><p>It was cold and wet.</p><p>Nothing came to the lamp.</p>"
    assert not see(f"{prose}<p>Lindenweg 10<br>35390 Beispielstadt<br>ada@uni.example")("//*[@h:Item]")


def test_a_bulleted_item_takes_the_lines_that_carry_it_on(see):
    page = see("<h2>Talks</h2>* On moths<br>in the evening<br>* On flies<br>in the morning")
    assert page("//h:list/h:item") == ["* On moths in the evening", "* On flies in the morning"]


def test_an_element_that_is_the_list_item_or_line_gets_no_wrapper(see):
    page = see("<ul><li>a<li>b</ul><table><tr><td>c<td>d<tr><td>e<td>f</table><p>g</p>")
    assert page("//ul/li[@h:Line][@h:Item]") == ["a", "b"]
    assert page("//tr/td[@h:Line]") == ["c", "d", "e", "f"]
    assert not page("//h:line | //h:item | //h:list")


def test_lines_end_at_breaks_even_inside_inline_elements(see):
    assert see("<p><b>One<br></b>two, <i>three</i>.<br><font>Four.<br>Five.</font>")("//*[@h:Line]") == [
        "One", "two, three.", "Four.", "Five.",
    ]  # fmt: skip


def test_sections_nest_by_rank(see):
    page = see("<h1>A</h1><p>a<h2>B</h2><p>b<h3>C</h3><p>c<h2>D</h2><p>d</p><hr><p>e")
    assert page("//h:section") == ["A a B b C c D d e", "B b C c", "C c", "D d"]


@pytest.mark.parametrize(
    "html",
    [
        "<p>Room: B 12</p>",
        "<p><b>Room:</b> B 12</p>",
        "<dl><dt>Room<dd>B 12</dl>",
        "<p>Room:<br>B 12</p>",
        "<table><tr><th>Room:<td>B 12</table>",
    ],
)
def test_a_label_is_paired_with_its_value(see, html):
    page = see(html)
    assert page("//@h:Label") == ["Room"]
    assert page("//*[@h:Label]")[0].endswith("B 12")


def test_an_address_or_a_time_is_no_pair(see):
    assert not see("<p>See http://uni.example/ today</p><p>We meet at 10:15</p>")("//h:pair")


def test_sentences_and_spans_wrap_text_across_inline_elements(see):
    page = see("<p>Write to ada<b>@</b>uni.example today. Prof. Ada Roe <i>will</i> answer by 3 May 2026.</p>")
    assert page("//h:sentence") == ["Write to ada@uni.example today.", "Prof. Ada Roe will answer by 3 May 2026."]
    assert page("//h:span[@h:Kind='email'][b]/@h:Value") == ["ada@uni.example"]
    assert page("//h:span[@h:Kind='date']/@h:Value") == ["2026-05-03"]


def test_no_added_element_splits_one_of_the_page(see):
    page = see("<p>It rains <b>today. It will</b> snow tomorrow.</p>")
    assert page("//b") == ["today. It will"]


def test_a_table_that_lays_out_the_page_is_no_list(see):
    page = see("<table><tr><td><a href=a>Menu</a><td><h1>Moths</h1><p>They fly.</table>")
    assert page("//table/@h:Layout") == ["true"]


def test_blocks_carry_their_counts(see):
    page = see("<p>one two</p><div><p>three <a href=x>four</a></p><p>five six seven eight</p></div>")
    counts = {name: page(f"string(//div/@h:{name})") for name in ("Words", "WordShare", "Position", "Elements")}
    assert counts == {"Words": "6", "WordShare": "0.75", "Position": "0.25", "Elements": "3"}
    assert page("//div/p/@h:LinkDensity | //div/@h:TotalLinkCount") == ["1", "0.4", "0"]


def test_only_the_pages_own_blocks_count_elements(see):
    page = see("<p>one <b>two</b><br>three four</p>")
    assert page("//h:line/@h:TotalLinkCount") == ["0", "0"]
    assert page("//h:*/@h:Elements | //h:*/@h:ElementShare") == []
    assert page("//p/@h:Elements") == ["2"]


@pytest.mark.parametrize(
    ("href", "kind"),
    [
        ("cv.html", "internal"),
        ("HTTP://WWW.uni.ac.uk/x", "internal"),
        ("//library.uni.ac.uk/", "samedomain"),
        ("https://www.other.ac.uk/", "external"),
        ("mailto:ada@uni.example", "mail"),
        ("tel:+4964199", "phone"),
        ("javascript:go()", "script"),
        ("http://[broken", "external"),
    ],
)
def test_a_link_is_typed_by_the_public_suffix_list(see, href, kind):
    assert see(f"<a href='{href}'>x</a>", "https://www.uni.ac.uk/~roe/")("//a/@h:LinkType") == [kind]


def test_links_resolve_against_the_base_element(see):
    assert see("<base href='/b/'><a href='c'>x</a>", "https://uni.example/a/")("//@h:Target") == [
        "https://uni.example/b/c"
    ]


def test_an_address_that_a_script_would_unscramble_is_read(see):
    scrambled = bytes([0x5A, *(byte ^ 0x5A for byte in b"tom@uni.example")]).hex()
    assert see(f"<a href=/email-protection#{scrambled}>Write</a>")("//a/@h:Email") == ["tom@uni.example"]


def test_the_language_is_that_of_the_text(see):
    page = see("<html lang=en><p>Wir untersuchen, wie sich die Falter in der Nacht orientieren und warum sie das tun.")
    assert page("/html/@h:Language") == ["de"]


def test_frames_beside_the_page_are_loaded_once(see, tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "main.html").write_text("<p>Inside <a href=more.html>more</a>")
    (tmp_path / "index.html").write_text(
        "<frameset><frame src=sub/main.html><frame src=index.html><frame src=gone.html>"
    )
    page = see(next(read_pages([tmp_path / "index.html"])))
    assert page("//frame//a/@href") == ["sub/more.html"]
    assert page("//frame[@h:LinkType]/@src") == ["index.html", "gone.html"]
