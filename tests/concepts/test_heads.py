import json
from dataclasses import replace

import pytest
import turbohtml
from rdflib import DCTERMS, Graph, URIRef
from rdflib.compare import isomorphic

from webgenre.concepts import Abstract, Description, Relation, Topic, enriched, without_block
from webgenre.parse.encoding import decode
from webgenre.read.inputs import page_from

HOSTILE = '"><b>Größe & </script> --> 東\\'
TOPIC = Topic("urn:v:a b", "a", HOSTILE, 0.5, ("Güstrow",), ((HOSTILE, "land"),), ("urn:v:land",))
RELATION = Relation("urn:v:a b", "urn:v:has", "has", None, HOSTILE)
DESCRIPTION = Description(HOSTILE, "article", "de", ("Ada Roe",), Abstract((TOPIC,), (RELATION,)))
WHOLE = "<!DOCTYPE html>\r\n<html><head>\r\n<meta charset={}>\r\n<title>Tür</title>\r\n</head><body>Grüße</body></html>"

PAGES = {
    "utf-8": WHOLE.format("utf-8").encode(),
    "marked": WHOLE.format("utf-8").encode("utf-8-sig"),
    "latin-1": WHOLE.format("iso-8859-1").encode("latin-1"),
    "misdeclared": WHOLE.format("iso-8859-1").encode(),
    "mixed": WHOLE.format("utf-8").encode() + b"\xe4",
    "utf-16": WHOLE.format("utf-16").encode("utf-16"),
    "cut utf-16": b"\xfe\xff" + WHOLE.format("utf-16").encode("utf-16-be")[:-1],
    "shift_jis": "<meta charset=shift_jis><title>表示</title><p>東京".encode("shift_jis"),
    "koi8-r": "<meta charset=koi8-r><p>Привет".encode("koi8-r"),
    "ascii": b"<HTML><HEAD><TITLE>T</TITLE></HEAD><BODY>Hello",
    "no head": b"<html lang=de><body><header>Hallo</header>",
    "fragment": b"Hello <b>you</b>",
    "decoys": b"<!-- </head> --><head data-x='>'><script>'</head><body>'</script><title>a </head></title><p>Hello",
    "open comment": b"<title>T</title><!-- never closed",
    "xhtml": b'<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head/><body>Hello</body></html>',
}


@pytest.mark.parametrize("style", ["dc", "schulz"])
@pytest.mark.parametrize("content", PAGES.values(), ids=PAGES)
def test_only_a_block_is_added_to_the_head_and_only_once(content, style):
    page = page_from(content)
    once = replace(page, content=enriched(page, DESCRIPTION, style))
    assert without_block(once) == content
    assert enriched(once, DESCRIPTION, style) == once.content
    before, after = (turbohtml.parse(decode(each).text) for each in (page, once))
    assert after.select_one("body").text.strip() == before.select_one("body").text.strip()
    if style == "dc":
        assert decode(once).encoding == decode(page).encoding
        assert after.select_one("head > meta[name='DC.subject']").attr("content") == HOSTILE
        assert json.loads(after.select_one("head > script[type]").text) == DESCRIPTION.json_ld()
    else:
        meta = after.select_one("head > meta[name=Metadaten_aus_Ontologiewissen]")
        assert meta.attr("originaltext") == "Güstrow"
        assert (meta.attr("ausprägung_von") or meta.attr("auspraegung_von")) == f"{HOSTILE}:land"


def test_the_schulz_style_is_that_of_the_thesis_in_the_page_s_encoding():
    topic = replace(TOPIC, paths=(("Güstrow", "stadt", "land"),), is_instance=True)
    content = enriched(page_from(PAGES["latin-1"]), replace(DESCRIPTION, abstract=Abstract((topic,))), "schulz")
    lines = content.decode("latin-1").split("\r\n")
    assert '<meta name="Metadaten_gewrappt" Titel="Tür">' in lines
    assert '<meta name="Metadaten_aus_Ontologiewissen" Originaltext="Güstrow" Ausprägung_von="stadt:land">' in lines


def test_another_style_replaces_the_first():
    page = page_from(PAGES["utf-8"])
    first = replace(page, content=enriched(page, DESCRIPTION, "schulz"))
    assert enriched(first, DESCRIPTION) == enriched(page, DESCRIPTION)


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
def test_turtle_and_json_ld_state_the_same():
    url = "https://uni.example/a"
    unweighted = replace(DESCRIPTION, abstract=Abstract((), (RELATION,)))
    turtle = Graph().parse(data=unweighted.turtle(url), format="turtle")
    assert isomorphic(turtle, Graph().parse(data=json.dumps(unweighted.json_ld()), format="json-ld", base=url))
    whole = Graph().parse(data=DESCRIPTION.turtle(url), format="turtle")
    assert whole.value(URIRef(url), DCTERMS.subject) == URIRef("urn:v:a%20b")
    assert [float(each) for each in whole.objects(None, URIRef("urn:webgenre:core#weight"))] == [0.5]
