import pickle
from dataclasses import replace

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webgenre.basex import Connection
from webgenre.errors import BaseXError, BaseXLostError

ECHO = "declare variable $text external; $text"


def test_a_result_is_neither_indented_nor_escaped(reader):
    assert reader.query("<a><b/></a>, '<&amp; ä '") == "<a><b/></a>\n<& ä "


def test_any_bound_text_comes_back_as_it_was(reader):
    @settings(derandomize=True, deadline=None, max_examples=60)
    @given(st.text(st.characters(min_codepoint=32, codec="utf-8", exclude_characters="\ufffe\uffff") | st.just("\r")))
    def check(text):
        assert reader.query(ECHO, {"text": text}) == text

    check()


@pytest.mark.parametrize("text", ["a\0\0\0XQUERY 42\0", "a\1b", "1\2xs:integer", "\x1f"])
def test_protocol_characters_in_a_binding_stay_within_one_string(reader, text):
    expected = text.translate(dict.fromkeys(range(32), "\ufffd"))
    assert reader.query(ECHO, {"text": text}) == expected
    assert reader.query("'next'") == "next"


def test_protocol_characters_elsewhere_are_refused(reader):
    with pytest.raises(BaseXError, match="NUL"):
        reader.query("1\0XQUERY 2")
    with pytest.raises(BaseXError, match="not the name of a database"):
        reader.query("1", database="a; XQUERY 2")
    with pytest.raises(BaseXError, match="control character"):
        reader.command("CLOSE\0XQUERY 2")
    assert reader.query("'next'") == "next"


def test_a_binding_may_have_a_namespace(reader):
    query = "declare namespace x = 'urn:x'; declare variable $x:v external; $x:v"
    assert reader.query(query, {"Q{urn:x}v": "bound"}) == "bound"


def test_a_binding_lasts_for_one_query(reader):
    reader.query(ECHO, {"text": "once"})
    with pytest.raises(BaseXError, match="XPDY0002"):
        reader.query(ECHO)


def test_an_error_amid_a_result_has_the_message_and_spares_the_connection(reader):
    with pytest.raises(BaseXError, match="no more") as caught:
        reader.query("for $i in 1 to 100000 return if ($i = 99999) then error((), 'no more') else $i")
    assert not isinstance(caught.value, BaseXLostError)
    assert reader.query("'next'") == "next"


def test_a_binary_reply_spares_the_connection(reader):
    assert reader.query("xs:hexBinary('4100FF00FF')") == "A\0\ufffd\0\ufffd"
    assert reader.query("'next'") == "next"


def test_megabytes_travel_both_ways(reader):
    text = "Größe 😀 " * 500_000
    assert reader.query(ECHO, {"text": text}) == text


def test_the_default_user_cannot_write(reader):
    with pytest.raises(BaseXError, match="permission"):
        reader.command("CREATE DB mine")


def test_xquery_may_recurse_deeply(reader):
    query = "declare function local:f($n) { if ($n = 0) then 0 else 1 + local:f($n - 1) }; local:f(10000)"
    assert reader.query(query) == "10000"


@pytest.mark.parametrize(
    "xml",
    [
        "<a>" * 300 + "</a>" * 300,
        "<a " + " ".join(f'a{n}=""' for n in range(300)) + "/>",
        "<a>" + "&amp;" * 120_000 + "</a>",
    ],
    ids=["depth", "attributes", "entity references"],
)
def test_a_string_is_parsed_beyond_the_limits_of_javas_parser(reader, xml):
    query = "declare option db:intparse 'false'; declare variable $xml external; name(parse-xml-fragment($xml)/*)"
    assert reader.query(query, {"xml": xml}) == "a"


def test_a_late_reply_never_answers_the_next_call(running):
    with Connection(running.access, timeout=1) as connection:
        server = psutil.Process(running.pid)
        server.suspend()
        try:
            with pytest.raises(BaseXLostError, match="within 1 seconds"):
                connection.query("'late'")
        finally:
            server.resume()
        with pytest.raises(BaseXLostError):
            connection.query("1")


def test_a_wrong_password_is_refused(running):
    with pytest.raises(BaseXError, match="Access Denied"):
        Connection(replace(running.access, reader_password="guess"))


def test_access_can_be_pickled_and_does_not_show_its_passwords(running):
    access = running.access
    assert pickle.loads(pickle.dumps(access)) == access
    assert access.reader_password not in repr(access)
    assert access.writer_password not in repr(access)
