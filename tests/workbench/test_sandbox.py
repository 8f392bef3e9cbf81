"""XQuery that arrives over HTTP reads no file and reaches no server."""

import pytest

from corpora import ROE
from loopback import reply

READS = [
    "fetch:text('{place}')",
    "fetch:xml('{place}')",
    "csv:doc('{place}')",
    "json:doc('{place}')",
    "html:doc('{place}')",
    "doc('{place}')",
    "unparsed-text('{place}')",
    "'{place}' => fetch:text()",
    "for-each('{place}', fetch:text#1)",
    "fetch:text(?)('{place}')",
    "Q{{http://basex.org/modules/fetch}}text('{place}')",
    "<a xmlns:f='http://basex.org/modules/&#102;etch'>{{ f:text('{place}') }}</a>",
    "function-lookup(xs:QName('fetch:' || 'text'), 1)('{place}')",
    "xquery:eval('fetch:text(\"{place}\")')",
    "parse-xml('<!DOCTYPE a [<!ENTITY e SYSTEM \"{place}\">]><a>&amp;e;</a>')",
    'parse-xml(\'<include xmlns="http://www.w3.org/2001/XInclude" href="{place}"/>\')',
    "'Moths' contains text 'Moths' using stop words at '{place}'",
    "'Moths' contains text 'Moths' using(: of mine :)thesaurus at '{place}'",
    "(# db:catfile {place} #) {{ 1 }}",
    "1) }}; declare option output:parameter-document '{place}'; declare function local:f() {{ (1",
    "import module namespace m = 'urn:m' at '{place}'; 1",
]
CONTENT = "<a>Moths</a>"


@pytest.fixture
def places(site, tmp_path):
    (tmp_path / "diary.xml").write_text(CONTENT)
    return (tmp_path / "diary.xml").as_uri(), site.serve("/diary.xml", reply(CONTENT))


@pytest.fixture
def trial(api, ids):
    return lambda expression: api.post(f"/ui/pages/{ids[ROE]}/trial", json={"expression": expression}).json()


@pytest.mark.parametrize("expression", READS)
def test_an_expression_is_neither_run_nor_saved(api, ids, trial, rules, places, site, expression):
    for place in places:
        text = expression.format(place=place)
        answer = trial(text)
        assert (answer["count"], bool(answer["fault"])) == (0, True)
    assert api.post(f"/ui/pages/{ids[ROE]}/rules", json={"element": "motto", "expression": text}).status_code == 400
    assert not rules.exists()
    assert site.requests == []


def test_java_cannot_be_called(trial, tmp_path):
    answer = trial(f"Q{{java:java.io.File}}new('{tmp_path / 'new'}') => Q{{java:java.io.File}}createNewFile()")
    assert "permission" in answer["fault"]["message"]
    assert not (tmp_path / "new").exists()


def test_the_functions_that_parse_and_write_xml_follow_no_reference(trial, places, site):
    for place in places:
        include = f'<include xmlns="http://www.w3.org/2001/XInclude" href="{place}"/>'
        for expression in (
            f"parse-xml-fragment('{include}')",
            f"""parse-xml-fragment('<!DOCTYPE a [<!ENTITY e SYSTEM "{place}">]><a>&amp;e;</a>')""",
            f"serialize(<b/>, map {{ 'parameter-document': '{place}' }})",
        ):
            assert "Moths" not in str(trial(expression))
    assert site.requests == []


def test_a_rule_that_is_in_the_file_already_reads_nothing_either(api, ids, rules, places, site):
    api.post(f"/ui/pages/{ids[ROE]}/rules", json={"element": "motto", "expression": "//h1[true()]"}).raise_for_status()
    rules.write_text(rules.read_text().replace("true()", f"fetch:text('{places[1]}')"))
    assert "no function fetch:text" in api.get("/ui/status").json()["problem"]
    assert site.requests == []


def test_the_barred_keywords_may_stand_in_strings_and_names(trial):
    assert trial("let $stop := 'declare a thesaurus (#1)' return $stop")["matches"][0]["value"].endswith("(#1)")
