"""A TEI `text` → the same with its sentences in `s`, its words in `w` with their lemmas, and its signs in `pc`."""

from bisect import bisect_right
from itertools import accumulate, groupby

from lxml import etree

from webgenre.analysis.text.sentences import find_sentences
from webgenre.corpus.tokens import TOKEN, cleaned, compiled, lemma_of
from webgenre.languages.lemmas import has_lemmas

_WITHOUT_WORDS = ("idno",)
"""TEI allows no `w` in them."""
_NOT_IN_SENTENCES = (
    "lb",
    "head",
    "div",
    "p",
    "ab",
    "list",
    "item",
    "table",
    "row",
    "cell",
    "quote",
    "listBibl",
    "bibl",
)
_WITHOUT_SENTENCES = ("bibl", "listBibl")


def mark_words(text: etree._Element, language: str) -> None:
    """In place. The elements have no namespace yet."""
    for element in [each for each in text.iter() if each.tag not in _WITHOUT_WORDS]:
        children = list(element)
        element.text, content = _tokens(element.text, language)
        for child in children:
            child.tail, following = _tokens(child.tail, language)
            content += [child, *following]
        element[:] = content
    _mark_sentences(text)


def _tokens(text: str | None, language: str) -> tuple[str, list[etree._Element]]:
    """The space before the first, and each with the space after it."""
    text = cleaned(text or "")
    found = list(compiled(TOKEN).finditer(text + " "))
    starts, elements = [*(token.start() for token in found), len(text)], []
    for token, following in zip(found, starts[1:], strict=True):
        element = etree.Element("w" if token[1] else "pc")
        if token[1] and has_lemmas(language):
            element.set("lemma", lemma_of(token[0], language))
        element.text, element.tail = token[0], text[token.end() : following]
        elements.append(element)
    return text[: starts[0]], elements


def _mark_sentences(element: etree._Element) -> None:
    if element.tag in _WITHOUT_SENTENCES:
        return
    for is_block, children in groupby(
        list(element), key=lambda each: next(each.iter(*_NOT_IN_SENTENCES), None) is not None
    ):
        run = list(children)
        for part in [run] if is_block else _sentences(run):
            if is_block or (len(part) == 1 and len(find_sentences(_text(part[0]))) > 1):
                for child in part:
                    _mark_sentences(child)
            elif any(next(child.iter("w", "pc"), None) is not None for child in part):
                sentence = etree.Element("s")
                part[0].addprevious(sentence)
                sentence.extend(part)
                sentence.tail, part[-1].tail = part[-1].tail, None


def _sentences(run: list[etree._Element]) -> list[list[etree._Element]]:
    """One does not end within an element. A line that is no prose is one sentence."""
    texts = [_text(child) + (child.tail or "") for child in run]
    offsets = [0, *accumulate(map(len, texts))]
    starts = sorted({start for start, _ in find_sentences("".join(texts)) if start}.intersection(offsets))
    numbered = groupby(zip(offsets, run, strict=False), key=lambda each: bisect_right(starts, each[0]))
    return [[child for _, child in sentence] for _, sentence in numbered]


def _text(element: etree._Element) -> str:
    return "".join(element.itertext())
