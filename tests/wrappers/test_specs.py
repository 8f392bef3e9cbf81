import re

import pytest

from webgenre.errors import UsageError
from webgenre.wrappers.parser import parse_spec, read_spec

PAGE = "<h1>Birds</h1><ul><li><a href='/wren'>Wren</a> <b>12</b> <i>9.5</i><li><a>Owl</a> <b></b> <i>−3e2</i></ul>"


def spec(schema, rules):
    return f"SCHEMA {{ {schema} }}\nEXTRACTION_RULES {{ {rules} }}"


def test_declared_variables_get_their_types_and_others_stay_nested_strings(extract):
    schema = "int count; float[] weights; String[][] links;"
    rules = (
        "count = html.numberOf(li); weights = html->i[*]; links = html->a[0-0](.txt # .getAttr(href)); raw = html->b"
    )
    values = extract(spec(schema, rules), PAGE).values
    assert values == {"count": 2, "weights": [9.5, -300.0], "links": [["Wren", "/wren"]], "raw": "12"}


def test_records_nest_and_what_is_missing_is_null_with_a_warning(extract):
    schema = "record Link { String name, url; } record Bird { Link link; int pairs; } Bird[] birds; Bird none;"
    rules = "birds = html->li[*](.a(.txt # .getAttr(href)) # .b); none = html->ul.li[7](.a(.txt # .txt) # .b);"
    result = extract(spec(schema, rules), PAGE)
    wren, owl = {"name": "Wren", "url": "/wren"}, {"name": "Owl", "url": None}
    assert result.values == {"birds": [{"link": wren, "pairs": 12}, {"link": owl, "pairs": None}], "none": None}
    assert result.messages == (
        "rule birds: found no attribute href on a.",
        "rule birds: found no text for the int.",
        "rule none: found no li[7] from ul.",
    )


def test_a_record_takes_the_pieces_of_a_split(extract):
    named = spec("record Name { String last, first; } Name[] names;", "names = html->p[*], split /,/;")
    names = extract(named, "<p>Roe, Ada<p>Poe").values["names"]
    assert names == [{"last": "Roe", "first": "Ada"}, {"last": "Poe", "first": None}]
    assert "has 3 parts" in extract(named, "<p>a,b,c").messages[0]


@pytest.mark.parametrize(("kind", "text"), [("int", "9.5"), ("int", "1,234"), ("float", "NaN"), ("float", "1e999")])
def test_a_value_of_the_wrong_type_names_the_rule_and_the_text(extract, kind, text):
    result = extract(spec(f"{kind} size;", "size = html->p;"), f"<p>{text}")
    assert (result.status, result.values) == ("failed", None)
    assert result.messages[0].startswith(f"rule size: '{text}' is no {kind}.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1, column 1: there is no rule"),
        ("EXTRACTON_RULES {}", "line 1, column 1: expected 'EXTRACTION_RULES', 'RETRIEVAL_RULES', 'SCHEMA' or the end"),
        (
            "EXTRACTION_RULES {\n a = html..b; }",
            "line 2, column 11: expected 'getAttr', 'numberOf', 'src', 'txt' or a tag",
        ),
        ("EXTRACTION_RULES {\n a = html.b\n b = html.c; }", "line 3, column 2: expected '#', '(', ','"),
        ("EXTRACTION_RULES { a = html.b;\n", "line 1, column 31: expected '}' or a name, but found the end"),
        ("EXTRACTION_RULES { a = html, mtch /b/ }", "Did you mean 'match'?"),
        (spec("", "a = html.b[3-1]"), "the range 3-1 runs backwards"),
        (spec("", "a = html; a = html"), "line 2, column 30: the rule a is given twice"),
        (spec("", "a = html" + "(" * 2000 + ")" * 2000), "more than 100 parts"),
        (spec("string a;", "a = html"), "line 1, column 10: string is no type here"),
        (spec("String titel;", "title = html"), "titel is declared, but has no extraction rule. Did you mean title?"),
        (spec("String a;", "a = html->p[*]"), "String needs one string, but there rule a gives a list"),
        (spec("record R { int b; } R a;", "a = html(.b # .c)"), "R needs 1 part, but there rule a gives 2 parts"),
        ("RETRIEVAL_RULES { get() { METHOD: PUT; } }", "expected 'GET', 'HEAD' or 'POST'"),
        ("RETRIEVAL_RULES { get() { METHOD: GET; } }", "get has no URL"),
        ("RETRIEVAL_RULES { get(String a) { URL: $b$; } }", "column 40: $b$ is no parameter of get"),
    ],
)
def test_a_fault_is_reported_with_its_place_and_what_was_expected(text, message):
    with pytest.raises(UsageError, match=re.escape(message)):
        parse_spec(text, "own.w4f")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_spec_is_read_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "a.w4f").write_bytes(
        "// Süd\r\nEXTRACTION_RULES {\r\n größe = html, match /ö/; /* */ }".encode(encoding)
    )
    assert str(read_spec(tmp_path / "a.w4f").rules["größe"].path) == ".txt, match /ö/"
