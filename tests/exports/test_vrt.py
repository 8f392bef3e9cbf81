"""The vertical format, as the package `cwb-vrt` reads it."""

from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from vrt.vrt import parse_regions

from webgenre.exports import Result, vrt_of
from webgenre.model.page import Origin

_PIECES = st.sampled_from(["one", " two ", "\n", " ", "We are at home. ", "It is &lt;so&gt; &amp; more!"])
_NAMES = st.sampled_from("p greeting name s boilerplate unseen".split())
CONTENT = st.recursive(
    _PIECES,
    lambda inner: st.builds(
        lambda name, parts: f"<{name}>{''.join(parts)}</{name}>", _NAMES, st.lists(inner, max_size=4)
    ),
)


def vertical(content, title=""):
    xml = f'<cv xmlns="urn:webgenre:document" xml:lang="en"><metadata><title>{title}</title></metadata>{content}</cv>'
    origin = Origin("a.warc", "a", "https://uni.example/~roe/", None, "1997-01-02T03:04:05Z")
    return vrt_of(Result(origin, "valid", (), "cv", 1.0, xml))


def read(content, title=""):
    """The tokens, the words of each structure's regions, and the attributes of the text."""
    tokens, structures = parse_regions(vertical(content, title).splitlines())
    words = {
        name: [" ".join(token[1] for token in tokens[each["cpos_start"] : each["cpos_end"] + 1]) for each in regions]
        for name, regions in structures.items()
    }
    return [tuple(token[1:]) for token in tokens], words, structures["text"][0]


def test_a_text_has_tokens_lemmas_sentences_paragraphs_and_modules():
    tokens, words, text = read(
        """<navigation>Menu</navigation> <greeting>Welcome!</greeting>
        <researchInterests>I study mice. They are <name>Tom &amp; Jerry</name>.\nAnd moths</researchInterests>"""
    )
    assert tokens[:5] == [("Welcome", "welcome"), ("!", "!"), ("I", "I"), ("study", "study"), ("mice", "mouse")]
    assert words["s"] == ["Welcome !", "I study mice .", "They are Tom & Jerry .", "And moths"]
    assert words["p"] == ["Welcome !", "I study mice . They are Tom & Jerry .", "And moths"]
    assert (words["name"], words["research_interests"]) == (["Tom & Jerry"], [" ".join(words["p"][1:])])
    stated = [text[name] for name in ("genre", "url", "date", "language")]
    assert stated == ["cv", "https://uni.example/~roe/", "1997-01-02", "en"]


def test_no_sentence_ends_within_a_field():
    _, words, _ = read("<p>She wrote <title>Moths by night. A study</title> in a year.</p>")
    assert words["s"] == ["She wrote Moths by night . A study in a year ."]


def test_a_pages_text_cannot_pass_for_markup():
    tokens, words, _ = read("&lt;/text&gt;\n&lt;s&gt;")
    assert ([word for word, _ in tokens], len(words["text"])) == (["<", "/", "text", ">", "<", "s", ">"], 1)
    assert etree.fromstring(vertical("a", title='"&gt; &lt;b\x85')).get("title") == '"> <b'


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(CONTENT, max_size=5).map("".join))
def test_any_content_keeps_its_main_text_in_structures_that_nest(content):
    root = etree.fromstring(vertical(content))
    main = etree.fromstring(f"<a>{content}</a>").xpath("//text()[not(ancestor::boilerplate | ancestor::unseen)]")
    assert "".join("".join(root.itertext()).split()[::2]) == "".join("".join(main).split())
    assert not root.xpath("//text()[normalize-space()][count(ancestor::p) != 1 or count(ancestor::s) != 1] | //s//p")
    assert not any(each.xpath(f"ancestor::{each.tag}") for each in root.iter())
