import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from webgenre.basex import Connection, Server, segment
from webgenre.errors import BaseXError


def stored(reader, writer, *documents, query="."):
    with segment(writer, documents) as name:
        return reader.query(query, database=name)


def test_documents_keep_their_order_and_are_named_by_it(reader, writer):
    documents = [f"<d>{n}</d>".encode() for n in range(120)]
    result = stored(reader, writer, *documents, query=". ! (db:path(.) || ' ' || .)")
    assert result.split("\n") == [f"{n}.xml {n}" for n in range(120)]


def test_white_space_is_kept(reader, writer):
    assert stored(reader, writer, b"<p> <b>a</b> <i>b</i> c\n</p>") == "<p> <b>a</b> <i>b</i> c\n</p>"


def test_a_leftover_declaration_does_not_change_the_text(reader, writer):
    assert stored(reader, writer, '<?xml version="1.0" encoding="latin1"?>\n<p>ä😀</p>'.encode()) == "<p>ä😀</p>"


def test_a_document_cannot_include_a_file(reader, writer, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hidden words")
    include = f'<p><include xmlns="http://www.w3.org/2001/XInclude" parse="text" href="{secret.as_uri()}"/></p>'
    entity = f'<!DOCTYPE p [<!ENTITY e SYSTEM "{secret.as_uri()}">]><p>&e;</p>'
    assert stored(reader, writer, include.encode(), entity.encode(), query="string-join(.)") == ""


def test_a_deep_document_is_stored(reader, writer):
    assert stored(reader, writer, b"<a>" * 2000 + b"</a>" * 2000, query="count(//a)") == "2000"


def test_a_segment_may_be_empty(reader, writer):
    assert stored(reader, writer, query="count(/)") == "0"


def test_a_segment_has_no_indexes(writer):
    with segment(writer, [b'<p a="b">c</p>']):
        assert re.findall(r"(?:TEXT|ATTR|FT)INDEX: (\w+)", writer.command("INFO DB")) == ["false"] * 3


@pytest.mark.parametrize(
    ("documents", "cause"),
    [
        ([b'<a xmlns="urn:%d"/>' % n for n in range(256)], "namespaces"),
        ([b"<a>" + b"".join(b"<e%d/>" % n for n in range(32768)) + b"</a>"], "element names"),
        ([b"<a>" + b"".join(b'<e a%d=""/>' % n for n in range(32768)) + b"</a>"], "attribute names"),
        ([b"<a/>", b"<a"], "1.xml"),
    ],
)
def test_what_a_database_cannot_hold_is_refused_and_leaves_nothing(reader, writer, documents, cause):
    with pytest.raises(BaseXError, match=cause):
        stored(reader, writer, *documents)
    assert not list(writer.access.folder.rglob("segment-*"))
    assert stored(reader, writer, b"<next/>") == "<next/>"


def test_the_last_namespace_within_the_limit_is_not_swapped(reader, writer):
    documents = [b'<a xmlns="urn:%d"/>' % n for n in range(255)]
    result = stored(reader, writer, *documents, query="/*/namespace-uri()")
    assert result.split() == [f"urn:{n}" for n in range(255)]


def test_a_segment_is_dropped_even_after_a_failed_query(reader, writer):
    with pytest.raises(BaseXError, match="FOAR0001"):
        stored(reader, writer, b"<a>0</a>", query="1 idiv xs:integer(a)")
    assert reader.query("db:list()") == ""


def test_a_running_query_does_not_hold_up_other_segments():
    def hold(access):
        with Connection(access, writer=True) as writer, Connection(access) as reader:
            stored(reader, writer, b"<slow/>", query=". ! (prof:sleep(600000), .)")

    with ThreadPoolExecutor() as pool, Server(brief=True) as server:
        held = pool.submit(hold, server.access)
        with Connection(server.access, writer=True, timeout=60) as writer:
            for _ in range(10):
                time.sleep(0.05)
                assert stored(writer, writer, b"<quick/>") == "<quick/>"
        assert not held.done()
