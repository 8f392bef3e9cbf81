import pytest

from loopback import redirect, reply
from webgenre.errors import UsageError
from webgenre.http import Fetcher
from webgenre.wrappers.extractor import Extractor
from webgenre.wrappers.parser import parse_spec
from webgenre.wrappers.retrieval import retrieve

ODD = "a b&c=d/é?#+%"


@pytest.fixture
def run(harness):
    def run(requests, *arguments, rule=None, path="html.title"):
        spec = parse_spec(f"RETRIEVAL-RULES {{ {requests} }} EXTRACTION_RULES {{ it = {path} }}", "own.w4f")
        return Extractor(spec, harness.server).extract(retrieve(spec, arguments, rule, Fetcher(backoff=0)))

    return run


@pytest.mark.parametrize(
    "request_rule", ["", "get(String u) { METHOD: GET ; URL: $u$ ; }", 'get(String u) {URL: "$u$"}']
)
def test_a_path_a_file_url_and_a_web_address_all_serve_as_the_url(run, site, tmp_path, request_rule):
    file = tmp_path / "a #1%20.html"
    file.write_text("<title>Birds</title>")
    for url in (str(file), file.as_uri(), site.serve("/a?x=1&y=%20", reply(file.read_text()))):
        assert run(request_rule, url).values == {"it": "Birds"}
    assert site.requests[0].target == "/a?x=1&y=%20"


def test_values_are_encoded_for_the_path_the_query_and_the_form(run, site):
    rule = 'find(String base, String q) { METHOD: %s; URL: "$base$/p/$q$?a=$q$"; PARAM: "b c" = $q$, d = "$$$q$"; }'
    for method in ("GET", "POST"):
        run(rule % method, site.url, ODD)
    part, field = "a%20b%26c%3Dd%2F%C3%A9%3F%23%2B%25", "a+b%26c%3Dd%2F%C3%A9%3F%23%2B%25"
    get, post = site.requests
    assert (get.target, get.body) == (f"/p/{part}?a={part}&b+c={field}&d=%24{field}", "")
    assert (post.method, post.target, post.body) == ("POST", f"/p/{part}?a={part}", f"b+c={field}&d=%24{field}")
    assert post.headers["Content-Type"] == "application/x-www-form-urlencoded"


def test_a_value_stays_in_its_place(run, site, tmp_path):
    for url, value in [
        (f"{site.url}/a/$v$/b", ".."),
        ("http://127.0.0.1:$v$/", f"{site.server_port}/other"),
        ("http://$v$/", f"127.0.0.1:{site.server_port}/other"),
        (f"{tmp_path}/$v$.html", "../a"),
    ]:
        with pytest.raises(UsageError, match=r"cannot stand for \$v\$"):
            run(f'get(String v) {{ URL: "{url}" }}', value)
    assert not site.requests


@pytest.mark.parametrize(("method", "title"), [("GET", "Birds"), ("HEAD", None)])
def test_headers_and_the_final_url_are_attributes_of_the_root(run, site, method, title):
    final = site.serve("/new", reply("<html lang=de><title>Birds</title>", last_modified="today"))
    path = "html(.getAttr(url) # .getAttr(Last-Modified) # .title)"
    result = run(f"get(String u) {{ METHOD: {method}; URL: $u$ }}", site.serve("/old", redirect(final)), path=path)
    assert (result.values["it"], [each.method for each in site.requests]) == ([final, "today", title], [method] * 2)


def test_one_rule_is_chosen_by_its_arguments_or_its_name(run, site):
    rules = f'a() {{ URL: "{site.url}/a" }} b(int n) {{ URL: "{site.url}/b$n$" }} c(int n) {{ URL: "{site.url}/c$n$" }}'
    results = [run(rules), run(rules, "1"), run(rules, "2", rule="c")]
    assert [request.target for request in site.requests] == ["/a", "/b1", "/c2"]
    assert (results[0].status, "HTTP 404" in results[0].messages[0]) == ("failed", True)
    with pytest.raises(UsageError, match=r"takes 2 arguments. The spec has a\(\) and b\(int n\)"):
        run(rules, "1", "2")
    with pytest.raises(UsageError, match="'x' is no int"):
        run(rules, "x")
