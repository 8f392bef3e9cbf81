import codecs
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from read.samples import PNG
from webgenre.errors import NotAPageError
from webgenre.model.page import Origin, Page
from webgenre.parse.encoding import decode
from webgenre.read.inputs import page_from

GERMAN = "<p>Jörg Müßig grüßt aus „Gießen“ – 5 €</p>"
RUSSIAN = "<p>Добро пожаловать на мою домашнюю страницу, здесь собраны мои статьи.</p>"
JAPANESE = "<p>私のホームページへようこそ。研究と授業について紹介します。</p>"


def decoded(content, content_type=None, source="page.html"):
    return decode(Page(Origin(source, "page"), content, {"content-type": content_type} if content_type else {}))


def meta(label):
    return f'<meta charset="{label}">'


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        *[(GERMAN, codec) for codec in ("utf-8", "utf-8-sig", "cp1252", "utf-16")],
        *[(RUSSIAN, codec) for codec in ("cp1251", "koi8-r")],
        *[(JAPANESE, codec) for codec in ("shift_jis", "euc-jp", "iso-2022-jp")],
    ],
)
def test_an_undeclared_encoding_is_detected(text, codec):
    assert decoded(text.encode(codec)).text == text


@pytest.mark.parametrize(
    ("start", "content_type"),
    [
        (meta("latin2"), 'text/html; Charset="KOI8-R"'),
        (meta("koi8-r"), "text/html; charset=unheard-of"),
        ('<META HTTP-EQUIV=content-type CONTENT="text/html; CHARSET=koi8-r">', None),
        (f"<!-- {meta('latin2')} {'long ' * 500}-->{meta('koi8-r')}", None),
    ],
    ids=["header before meta", "unknown label", "http-equiv", "late meta"],
)
def test_declarations_count_as_in_a_browser(start, content_type):
    result = decoded(start.encode() + b"\xc4", content_type)
    assert (result.text[-1], result.encoding) == ("д", "KOI8-R")


def test_a_byte_order_mark_outranks_all_declarations():
    assert decoded((meta("koi8-r") + GERMAN).encode("utf-16"), "text/html; charset=latin1").text.endswith(GERMAN)


@pytest.mark.parametrize(
    ("text", "codec", "label"),
    [
        (GERMAN, "utf-8", "iso-8859-1"),
        (GERMAN, "cp1252", "utf-8"),
        (GERMAN, "cp1252", "utf-16"),
        (RUSSIAN, "cp1251", "utf-8"),
        (JAPANESE, "euc-jp", "utf-8"),
        (JAPANESE, "utf-8", "shift_jis"),
    ],
)
def test_the_bytes_decide_whether_a_page_is_utf8(text, codec, label):
    for result in (
        decoded((meta(label) + text).encode(codec)),
        decoded(text.encode(codec), f"text/html;charset={label}"),
    ):
        assert result.text.endswith(text)


def test_the_meta_element_is_asked_when_the_header_is_wrong():
    assert decoded(meta("koi8-r").encode() + b"\xc4", "text/html; charset=utf-8").text[-1] == "д"


def test_a_stray_byte_does_not_garble_a_page_in_utf8():
    assert decoded(GERMAN.encode() + b"\xa9").text == GERMAN + "\ufffd"


def test_an_encoding_that_browsers_have_retired_does_not_blank_the_page():
    assert decoded(f"{meta('iso-2022-kr')}<p>Welcome".encode()).text.endswith("Welcome")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (codecs.BOM_UTF8 + b" \r\n", "empty"),
        (PNG, "an image"),
        (GERMAN.encode("utf-32"), "UTF-32"),
        (GERMAN.encode("utf-16-le"), "UTF-16 without"),
        (bytes(1000), "binary"),
        (random.Random(0).randbytes(1000), "binary"),
    ],
    ids=["nothing", "white space", "image", "utf-32", "utf-16", "zeros", "noise"],
)
def test_what_is_empty_or_binary_is_no_page(content, reason):
    with pytest.raises(NotAPageError, match=reason):
        decoded(content)


def test_control_characters_do_not_make_a_page_binary():
    assert decoded(b"<p>before\0\0\0\1\2\3\4\5\6after").text.endswith("after")


def test_plain_text_keeps_its_paragraphs_and_lines_and_is_not_markup():
    text = b"Ada Roe\r\n<ada@uni.example> & <meta charset=koi8-r>\r\n \r\n\r\nB\xfcro 12\n"
    expected = "<p>Ada Roe<br>\n&lt;ada@uni.example&gt; &amp; &lt;meta charset=koi8-r&gt;</p>\n<p>Büro 12</p>"
    assert decoded(text, "text/plain").text.endswith(expected)
    assert decoded(text, source="notes.TXT").text.endswith(expected)


def test_a_whole_html_document_called_plain_text_is_html():
    assert decoded(b"<html><p>a</p>", "text/plain").text == "<html><p>a</p>"


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(min_codepoint=1, codec="utf-8")), st.sampled_from(["latin1", "utf-16", "shift_jis"]))
def test_a_string_survives_any_meta_charset(text, label):
    assert decode(page_from(meta(label) + text)).text == meta(label) + text


def test_a_string_with_a_lone_surrogate_is_still_read():
    page = page_from("<p>a\ud800b", "https://uni.example/a")
    assert (decode(page).text, page.origin.url) == ("<p>a\ufffdb", "https://uni.example/a")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.sampled_from([b"", b"<p>", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF32_BE]),
    st.binary(),
    st.sampled_from(
        ["", "utf-8", "utf-16be", "gb18030", "iso-2022-jp", "x-user-defined", "iso-8859-8-i", "x-mac-roman"]
    ),
)
def test_any_bytes_give_text_or_a_refusal(start, content, label):
    try:
        text = decoded(start + content, f"text/html; charset={label}").text
    except NotAPageError:
        assert start != b"<p>"
    else:
        assert text.encode()
