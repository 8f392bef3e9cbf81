"""Text is drawn from the grammar itself. Whatever it is, the answer is a result or an error that was meant."""

import os
import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.lark import from_lark
from lark import Lark

from webgenre.errors import UsageError
from webgenre.exports.extractions import one_result
from webgenre.read.inputs import page_from
from webgenre.resources import PACKAGE
from webgenre.wrappers.compiler import query_of
from webgenre.wrappers.extractor import Extractor
from webgenre.wrappers.parser import parse_lone_path, parse_spec
from webgenre.wrappers.schema import ListOf, shape_of

GRAMMAR = (PACKAGE / "wrappers" / "w4f.lark").read_text(encoding="utf-8")
PAGE = page_from("<title>1</title><h1 class=a>a, b</h1><table><tr><td>2<td><a href=x>b<br>c</a></table><p>3<p><!---->")
WORDS = {
    "TAG": "a p h1 td TR table body pcdata all x-y",
    "NAME": "a b String int float",
    "NUMBER": "0 1 2 999999999",
    "ATTRIBUTE": "href class url",
    "ATTRIBUTE_TEST": "@href @class",
    "PATTERN": r"/,/ /(.)(.)?/ /(\d*)/i /(/ /[&\"{]/ /\Qa/ /(?=(.))/",
    "STRING": r'"" "a" "$a$" "&\"{"',
    "RECORD": "record",
    "TXT": "txt",
    "SRC": "src",
    "GETATTR": "getAttr",
    "NUMBEROF": "numberOf",
}
seeded = settings(
    max_examples=int(os.environ.get("WEBGENRE_EXAMPLES", 30)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def sentences(start):
    """Names come from short lists, so that they meet each other and the page."""
    grammar = Lark(re.sub("%ignore.*", "", GRAMMAR), start=start)
    used = {terminal.name for terminal in grammar.terminals}
    words = {name: st.sampled_from([f"{word} " for word in WORDS[name].split()]) for name in WORDS if name in used}
    return from_lark(grammar, explicit=words)


def has_shape(value, shape):
    if value is None or shape is None:
        return not isinstance(value, list)
    parts = [shape.item] * len(value) if isinstance(shape, ListOf) else shape
    return isinstance(value, list) and len(value) == len(parts) and all(map(has_shape, value, parts))


@seeded
@given(path=sentences("lone_path"))
def test_every_path_runs_and_gives_the_shape_that_was_foreseen(harness, path):
    try:
        spec = parse_lone_path(path, "drawn")
        result = Extractor(spec, harness.server).extract(PAGE)
    except UsageError as error:
        refusal = str(error)
    else:
        assert result.status == "valid", result.messages
        assert has_shape(result.values["value"], shape_of(spec.rules["value"].path))
        assert all("".join(one_result(form, spec, result.values)) for form in ("json", "xml", "csv"))
        return
    assert re.search("runs backwards|pattern is faulty", refusal)


@seeded
@given(text=sentences("spec"), place=st.integers(0, 200), noise=st.text(max_size=3))
def test_every_spec_whole_or_damaged_compiles_or_is_refused_with_its_place(text, place, noise):
    whole = f"{text} EXTRACTION_RULES {{ c = html }}"
    for each in (whole, whole[:place] + noise + whole[place + 1 :], whole[:place]):
        try:
            outcome = query_of(parse_spec(each, "drawn"))
        except UsageError as error:
            outcome = str(error)
        assert re.match(r"import module|drawn, line \d+, column \d+: ", outcome)
        assert each != whole or ": expected" not in outcome
