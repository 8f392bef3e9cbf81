"""Finds a page's concepts: in genre XML for its abstract, and in annotated XHTML for rules."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from lxml import etree

from webgenre.concepts.abstract import Abstract, Relation, Topic
from webgenre.concepts.disambiguation import Mention, Senses
from webgenre.concepts.morphology import TOKEN, Line, Names
from webgenre.concepts.relations import Relator
from webgenre.concepts.spotter import Spotter
from webgenre.concepts.vocabulary import Vocabulary
from webgenre.model.documents import parse_xml
from webgenre.model.markup import xml_safe
from webgenre.model.names import ANALYSIS, DOCUMENT, OUTSIDE_MAIN_TEXT, STRUCTURE

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_PROPER_NAMES = etree.XPath(
    "//h:span[@h:Kind = 'name' and @h:Score >= 0.7 or @h:Kind = 'street']", namespaces={"h": ANALYSIS}
)
_REPETITION = 0.6
"""A concept's evidence grows with this power of the number of its mentions."""
_HALF_WEIGHT = 2.0
"""The evidence at which a concept weighs 0.5."""

_H = f"{{{ANALYSIS}}}"
_LINES = etree.XPath("//*[@h:Line][not(@h:Code)]", namespaces={"h": ANALYSIS})
_SPACE = re.compile(r"[ \t\r\n]+")

_NAME_START = len(DOCUMENT) + 2
_LEFT_OUT = OUTSIDE_MAIN_TEXT | {"metadata"}
_NO_MODULES = STRUCTURE | {"link"}
_ADDRESSES = re.compile(r"(?:https?://|www\.)\S+|[\w.+-]{1,64}@[\w-]+\.[\w.]+")
_TITLE = 2.0
"""How much more the line counts that shows the page's title."""


class _Use(NamedTuple):
    strength: float
    words: str
    modules: tuple[str, ...]


class Finder:
    """Each process keeps one for a vocabulary, since it remembers the words that it has met."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._spotter, self._senses, self._relator = Spotter(vocabulary), Senses(vocabulary), Relator(vocabulary)

    def abstract(self, document: etree._Element, names: Names = frozenset(), modules: Collection[str] = ()) -> Abstract:
        """`document` is genre XML, and `names` are from `proper_names`. With `modules`, only their text counts."""
        language = document.get(_LANGUAGE)
        passages = passages_of(document, self.vocabulary.weights)
        found: defaultdict[str, list[_Use]] = defaultdict(list)
        relations: dict[tuple[str, ...], Relation] = {}
        read = self.read([passage.text for passage in passages], language, names)
        for passage, (line, mentions) in zip(passages, read, strict=True):
            counted = []
            for mention in mentions:
                start, end = line.span(mention.first, mention.stop)
                weight, around = passage.setting_at(start)
                if not modules or any(name in modules for name in around):
                    found[mention.label.concept].append(
                        _Use(weight * mention.certainty**2, line.text[start:end], around)
                    )
                    counted.append(mention)
            for each in self._relator.relations(line, counted):
                relations.setdefault((each.subject, each.property, each.object or each.words), each)
        topics = (self._topic(iri, uses, language) for iri, uses in found.items())
        return Abstract(tuple(sorted(topics, key=lambda topic: -topic.weight)), tuple(relations.values()))

    def annotate(self, xhtml: bytes) -> bytes:
        """Annotated XHTML with the concepts of all its lines, for rules."""
        root = parse_xml(xhtml)
        lines = _lines_of(root)
        read = self.read(lines.values(), root.get(f"{{{ANALYSIS}}}Language"), proper_names(root))
        _mark_concepts(root, zip(lines, read, strict=True), self.vocabulary)
        return etree.tostring(root, encoding="utf-8")

    def read(
        self, texts: Iterable[str], language: str | None, names: Names = frozenset()
    ) -> list[tuple[Line, list[Mention]]]:
        """Each line of one page with its mentions."""
        lines = [Line(without_addresses(text), language or "", names) for text in texts]
        return list(zip(lines, self._senses.settle(lines, list(map(self._spotter.spots, lines))), strict=True))

    def _topic(self, iri: str, uses: list[_Use], language: str | None) -> Topic:
        words, modules = dict.fromkeys(use.words for use in uses), {name for use in uses for name in use.modules}
        return Topic.of(self.vocabulary, iri, _weight(uses), words, language, sorted(modules))


def proper_names(annotated: etree._Element) -> Names:
    """Those of persons and streets, as analysis has found them."""
    texts = ("".join(span.itertext()) for span in _PROPER_NAMES(annotated))
    return frozenset(pair for text in texts for pair in pairwise(TOKEN.findall(text)))


def _weight(uses: Sequence[_Use]) -> float:
    """Repetition makes a concept heavier, but no surer: each further mention adds less."""
    strengths = sorted((use.strength for use in uses), reverse=True)
    evidence: float = sum(each * (n**_REPETITION - (n - 1) ** _REPETITION) for n, each in enumerate(strengths, 1))
    return max(round(evidence / (evidence + _HALF_WEIGHT), 3), 0.001)


def _lines_of(root: etree._Element) -> dict[etree._Element, str]:
    """Each with its text as `h:text` gives it."""
    return {line: _SPACE.sub(" ", "".join(line.itertext())).strip(" ") for line in _LINES(root)}


def _mark_concepts(
    root: etree._Element, lines: Iterable[tuple[etree._Element, tuple[Line, list[Mention]]]], vocabulary: Vocabulary
) -> None:
    """The body gets attributes alone, so that no rule and no model sees another page than without a vocabulary.

    A mention is `number:start:length`. The number is that of an `h:concept` in the head, where broader concepts stand
    too, each with the numbers that it covers.
    """
    language, numbers = root.get(f"{_H}Language"), dict[str, int]()
    for element, (line, mentions) in lines:
        stated = []
        for mention in mentions:
            start, end = line.span(mention.first, mention.stop)
            stated.append(f"{numbers.setdefault(mention.label.concept, len(numbers) + 1)}:{start + 1}:{end - start}")
        if stated:
            element.set(f"{_H}Concepts", " ".join(stated))
    covered: dict[str, list[int]] = {iri: [] for iri in numbers}
    for iri, number in numbers.items():
        for broader in vocabulary.above(iri):
            covered.setdefault(broader, []).append(number)
    for iri, below in covered.items():
        concept = vocabulary.concepts[iri]
        names = "|".join(dict.fromkeys([iri, concept.name, *concept.labels.values()]))
        facts = {"Id": iri, "Title": concept.label(language), "Names": names, "Covers": " ".join(map(str, below))}
        etree.SubElement(root[0], f"{_H}concept", {_H + name: xml_safe(value) for name, value in facts.items()})


class Setting(NamedTuple):
    weight: float
    modules: tuple[str, ...]
    """The modules and fields around the text."""


@dataclass
class Passage:
    text: str = ""
    starts: list[int] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    """Each holds from its start on."""

    def setting_at(self, offset: int) -> Setting:
        return self.settings[bisect_right(self.starts, offset) - 1]


def passages_of(document: etree._Element, weights: Mapping[str, float]) -> list[Passage]:
    """The weights of nested elements multiply, and what weighs nothing is left out."""
    passages, pieces, size, plain = [Passage()], list[str](), 0, Setting(1.0, ())
    for text, setting in (*_content(document, plain, weights), ("\n", plain)):
        for number, piece in enumerate(text.split("\n")):
            if number and pieces:
                passages[-1].text, pieces, size = "".join(pieces).rstrip(), [], 0
                passages.append(Passage())
            if piece := piece if pieces else piece.lstrip():
                passages[-1].starts.append(size)
                passages[-1].settings.append(setting)
                pieces.append(piece)
                size += len(piece)
    title = document.findtext(f"{{{DOCUMENT}}}metadata/{{{DOCUMENT}}}title")
    if shown := next((passage for passage in passages if passage.text == title), None):
        shown.settings = [Setting(weight * _TITLE, modules) for weight, modules in shown.settings]
    return passages[:-1]


def without_addresses(text: str) -> str:
    """The words of a web or e-mail address are not said. Offsets are kept."""
    if "@" in text or "://" in text or "www." in text:
        return _ADDRESSES.sub(lambda address: "·" * len(address[0]), text)
    return text


def _content(element: etree._Element, setting: Setting, weights: Mapping[str, float]) -> Iterator[tuple[str, Setting]]:
    if element.text:
        yield element.text, setting
    for child in element:
        name = str(child.tag)[_NAME_START:]
        weight = 0.0 if name in _LEFT_OUT else weights.get(name, 1.0)
        if weight:
            modules = setting.modules if name in _NO_MODULES else (*setting.modules, name)
            yield from _content(child, Setting(setting.weight * weight, modules), weights)
        if not weight or name == "cell":
            yield "\n", setting
        if child.tail:
            yield child.tail, setting
