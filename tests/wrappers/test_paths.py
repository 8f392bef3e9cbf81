import pytest

from webgenre.basex import Server
from webgenre.errors import UsageError
from webgenre.model.limits import Limits
from webgenre.read.inputs import page_from
from webgenre.wrappers.extractor import Extractor
from webgenre.wrappers.parser import parse_lone_path

PAGE = """<html><head><title>Birds</title></head><body>
<h1>Our <b>birds</b></h1><img src="logo.png">
<table>
  <tr><th>Name<br>Latin</th><th>Song</th></tr>
  <tr><td><img src="wren.png"><a href="/wren"><b>Wren</b></a><br><img src="map.png"></td><td>loud</td></tr>
  <tr><td><a href="/owl">Owl</a></td><td>low</td></tr>
</table><img src="foot.png">
<ul><li>a</ul><ul><li>b</ul><ul><li>c<li>d</ul><ol><li>numbered</ol><ul></ul><ul><li>e</ul><ul><li>f</ul>
</body></html>"""

# Each path of section 3.2.1 of Schulz's thesis, spaced as it is there.
THESIS = {
    "the title's node": ("HTML.HEAD.TITLE", "Birds"),
    "the table's first image": ("HTML.BODY.TABLE[0].TR[1].TD[0].IMG.getAttr(src)", "wren.png"),
    "the body's second image": ("HTML.BODY - > IMG[1].getAttr(src)", "wren.png"),
    "the image after the first": ("HTML.BODY - > IMG[0] - > IMG[0].getAttr(src)", "wren.png"),
    "the second row's first image": ("HTML.BODY.TABLE.TR[1] - / > IMG[0].getAttr(src)", "wren.png"),
    "no image beyond the row": ("HTML.BODY.TABLE.TR[2] - / > IMG[0].getAttr(src)", None),
    "but one in the flow after it": ("HTML.BODY.TABLE.TR[2] - > IMG[0].getAttr(src)", "foot.png"),
    "all anchors": ("HTML.BODY - > a[]*", ["Wren", "Owl"]),
    "the items of the third to fifth list": ("HTML.BODY - > ul[2 - 4] - > li[]*", [["c", "d"], [], ["e"]]),
    "the title's text": ("HTML.TITLE.PCDATA.txt", "Birds"),
    "the source": ("HTML.src", PAGE),
    "the address": ("HTML.getAttr(url)", "https://uni.example/a"),
    "the number of tags": ("HTML.numberOf(all)", "39"),
    "a list of lists": ("HTML.BODY -> ul[2 - 4] -> li[*].txt", [["c", "d"], [], ["e"]]),
    "names with addresses": ("HTML.BODY - > a[*](.txt # .getAttr(href))", [["Wren", "/wren"], ["Owl", "/owl"]]),
}


@pytest.mark.parametrize(("path", "value"), THESIS.values(), ids=THESIS)
def test_a_path_of_the_thesis_has_its_stated_meaning(find, path, value):
    assert find(path, PAGE) == value


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("html->li[0,2-3,6-]", ["a", "c", "d", "f"]),
        ("html->li[1-1]", ["b"]),
        ("html->li[90-99]", []),
        ("html->ul[4]->li[*]", ["e", "f"]),
        ("html->th.pcdata[*]", ["Name", "Latin"]),
        ("html->th.txt", "Name Latin"),
        ("html->b->pcdata[1]", "Name"),
        ("html->table.numberOf(IMG) # html->tr.numberOf(pcdata)", ["2", "3"]),
        ("html->tr[1].td.src", '<td><img src="wren.png"><a href="/wren"><b>Wren</b></a><br><img src="map.png"></td>'),
        ("html->tr[1-](.td(.a.txt # .a.b) # .td[1])", [[["Wren", "Wren"], "loud"], [["Owl", None], "low"]]),
        ("html->tr[*].td[*].a, flatten", ["Wren", "Owl"]),
        ("(html.h1 # html.title), match /b.*/i", ["birds", "Birds"]),
        ('html->td[txt="Owl"]->td', "low"),
        ("html->img[@src=/^[fl]/][*].getAttr(SRC)", ["logo.png", "foot.png"]),
        ("html->a[@title][*]", []),
    ],
)
def test_indexes_functions_forks_and_conditions(find, path, value):
    assert find(path, PAGE) == value


@pytest.mark.parametrize(
    ("operators", "value"),
    [
        (r"match /\d+/", "1999"),
        (r"match /\((\d+)\)/", "1999"),
        (r"match /^(\w+), (x)?(\w+)/", ["Grüß", "", "Ada"]),
        ("match /(.*)/", "Grüß, Ada; a/b (1999);"),
        (r"match /(?<=(a)\/)[(b]/", "a"),
        ('match("a/.")', "a/b"),
        ("match /none/", None),
        ("split /;/", ["Grüß, Ada", "a/b (1999)"]),
        ("split /;/, split /[,/]/", [["Grüß", "Ada"], ["a", "b (1999)"]]),
        (r"split /;/, match /\d+/", [None, "1999"]),
    ],
)
def test_match_and_split(find, operators, value):
    assert find(f"html->p.txt, {operators}", "<p>Grüß, Ada; a/b (1999);") == value


@pytest.mark.parametrize(
    "rows", ["<tr><td>a<tr><td>b", "<tbody><tr><td>a<tr><td>b", "<thead><tr><td>a<tbody><tr><td>b"]
)
def test_rows_are_a_table_s_children_with_or_without_tbody(find, rows):
    assert find("html.body.table.tr[*].td # html.table.tbody->td[0-0], flatten", f"<table>{rows}")[0] == ["a", "b"]
    assert find("html.body.table.tbody.tr[*].td", f"<table>{rows}")[-1] == "b"


def test_an_open_list_after_several_headings_ends_at_the_next(find):
    assert find("html->h2[*]->p[*]", "<h2>A</h2><p>1<p>2<h2>B</h2><h2>C</h2><p>3") == [["1", "2"], [], ["3"]]


def test_text_is_what_a_reader_sees(find):
    html = "<p> Gr&shy;u<!-- x -->ß&nbsp; an <script>a < b</script><style>p {}</style></p>\n<p>alle</p>"
    assert find("html->pcdata[*] # html.body # html->script", html) == [["Gruß an", "alle"], "Gruß an alle", "a < b"]


def test_any_tag_and_attribute_of_the_page_is_seen_as_it_is(find):
    html = (
        '<my-Card class="b a" data-x="1;\n2" onclick="go(&quot;&amp;&quot;)" xml:lang="de"><o:p>1 &lt; 2<!--c--></o:p>'
    )
    path = 'html->MY-CARD[@class="a"](.getAttr(data-x) # .getAttr(onclick) # .getAttr(xml:lang) # .o:p.src)'
    assert find(path, html) == ["1;\n2", 'go("&")', "de", "<o:p>1 &lt; 2<!--c--></o:p>"]


def test_text_from_the_spec_and_the_page_stays_text(find):
    assert find(r'html->p[txt="\" & {1} (: \\"]', '<p>no<p>" &amp; {1} (: \\') == '" & {1} (: \\'
    assert find("html->pcdata", "<div>" * 3000 + "a\x01b") == "ab"


def test_a_faulty_pattern_is_named_before_any_page(find):
    with pytest.raises(UsageError, match="line 1, column 16: the pattern is faulty"):
        find("html.h1, match /(/", PAGE)


def test_a_pattern_that_does_not_end_costs_only_its_page():
    with Server(brief=True) as server:
        spec = parse_lone_path(r"html.body, match /^(a+)+\1b/", "the path")
        stuck = Extractor(spec, server, Limits(max_seconds=2)).extract(page_from("a" * 60))
        assert (stuck.status, "--max-seconds" in stuck.messages[0]) == ("failed", True)
        assert Extractor(spec, server).extract(page_from("aab")).values == {"value": "a"}
