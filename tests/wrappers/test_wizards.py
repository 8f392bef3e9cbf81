from urllib.parse import parse_qsl

import pytest

from webgenre.errors import UsageError
from webgenre.http import Fetcher
from webgenre.read.inputs import page_from
from webgenre.wrappers.parser import parse_spec
from webgenre.wrappers.retrieval import retrieve
from webgenre.wrappers.wizards import paths_for_element, spec_for_examples, spec_for_forms

NAMES = ["Ada Roe", "Ben Poe", "Cleo van Dam", "Dan Fink", "Eva Marlow"]
MENU = "<nav><ul><li><a href='/'>Home Page</a><li><a href='/c'>Contact Us</a></ul></nav>"


def listed(layout, names=NAMES):
    return "".join(layout.format(name=name, n=n, user=name.split()[0].lower()) for n, name in enumerate(names))


TABLE = MENU + "<table><tr><th>Full Name<th>Post<th>Fee"
TABLE += listed("<tr><td><a href='/~{user}'>{name}</a><td>Senior Lecturer<td>from {n}.50 € a day") + "</table>"
SECTIONS = f"{MENU}<main><h2>Staff</h2><ul>{listed('<li>{name}', NAMES[:3])}</ul><ul>{listed('<li>{name}', NAMES[3:])}"
LINES = MENU + "<p>" + listed("Prof. Dr. {name}, room {n}<br>", NAMES[:3]) + listed("{name} (on leave)<br>", NAMES[3:])


@pytest.mark.parametrize(
    ("html", "examples", "values"),
    [
        (TABLE, NAMES[:2], NAMES),
        (TABLE, ["ben  poe"], NAMES),
        (TABLE, ["0.50", "3.50"], [f"{n}.50" for n in range(5)]),
        (TABLE, ["/~ada", "/~dan"], ["/~ada", "/~ben", "/~cleo", "/~dan", "/~eva"]),
        (SECTIONS, NAMES[:2], NAMES),
        (LINES, NAMES[:2], NAMES),
        ("<h1>Birds</h1><img src='a.png'>", ["Birds", "a.png"], ["Birds", "a.png"]),
    ],
    ids=["table", "one example", "part of a text", "attribute", "sections", "lines", "unlike examples"],
)
def test_the_suggested_spec_finds_the_examples_and_their_siblings(harness, extract, html, examples, values):
    spec = spec_for_examples(page_from(html), examples, harness.server)
    assert extract(spec, html).values == {"values": values}, spec


def test_an_example_that_the_page_lacks_is_named(harness):
    with pytest.raises(UsageError, match="does not hold 'Zoe Quill'"):
        spec_for_examples(page_from(TABLE), ["Ada Roe", "Zoe Quill"], harness.server)


def test_the_spec_admits_it_if_no_pattern_cuts_both_examples_out(harness):
    page = page_from("<p>see here about Ada Roe today<p>now we all want to thank old Ben van Poe and then go")
    assert "could not be cut out" in spec_for_examples(page, ["about Ada", "van Poe and"], harness.server)


def test_an_element_gives_a_path_to_itself_and_one_to_its_like(harness):
    alone, alike = paths_for_element(page_from(TABLE), "/html/body/table[1]/tbody[1]/tr[3]/td[1]", harness.server)
    assert (alone.value, alike.value) == ("Ben Poe", NAMES)
    with pytest.raises(UsageError, match="no element at"):
        paths_for_element(page_from(TABLE), "/html/body/table[2]", harness.server)


def test_a_form_s_rule_sends_what_a_browser_would(site):
    html = """<form action="find?old=1"><input name="q"></form>
    <form name="by room" method=post action="../rooms?a=$b$"><input type=hidden name="ctl$key" value='"$x$\\'>
    <select name="2nd-floor"><option value=1>One<option>Two</select><input type=checkbox name=off>
    <input type=checkbox name=on checked><input name=dead disabled><input type=radio name=r value=a>
    <input type=radio name=r value=b><button name=go value=1></button><input type=submit name=stop></form>"""
    spec = parse_spec(spec_for_forms(page_from(html, f"{site.url}/a/b")), "proposed")
    assert list(map(str, spec.requests)) == ["send(String q)", "by_room(String nd_floor, String r)"]
    for arguments in (["a b"], ["Two", "b"]):
        retrieve(spec, arguments, None, Fetcher())
    get, post = site.requests
    assert (get.method, get.target, post.method, post.target) == ("GET", "/a/find?q=a+b", "POST", "/rooms?a=$b$")
    assert dict(parse_qsl(post.body)) == {"ctl$key": '"$x$\\', "2nd-floor": "Two", "on": "on", "r": "b", "go": "1"}


def test_a_saved_form_asks_for_its_address_and_keeps_controls_that_the_parser_moved():
    spec = spec_for_forms(page_from("<table><form action=find><tr><td><input name=url></td></tr></form></table>"))
    assert str(parse_spec(spec, "proposed").requests[0]) == "send(String url, String url2)"
