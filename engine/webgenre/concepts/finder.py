"""A converted page → its abstract."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from lxml import etree

from webgenre.concepts.abstract import Abstract, Relation, Topic
from webgenre.concepts.annotation import lines_of, mark_concepts
from webgenre.concepts.line import Line, Names
from webgenre.concepts.morphology import TOKEN
from webgenre.concepts.passages import passages_of, without_addresses
from webgenre.concepts.relations import Relator
from webgenre.concepts.senses import Mention, Senses
from webgenre.concepts.spotting import Spotter
from webgenre.concepts.vocabulary import Vocabulary
from webgenre.model.documents import parse_xml
from webgenre.model.names import ANALYSIS

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_PROPER_NAMES = etree.XPath(
    "//h:span[@h:Kind = 'name' and @h:Score >= 0.7 or @h:Kind = 'street']", namespaces={"h": ANALYSIS}
)
_REPETITION = 0.6
"""A concept's evidence grows with this power of the number of its mentions."""
_HALF_WEIGHT = 2.0
"""The evidence at which a concept weighs 0.5."""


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
        lines = lines_of(root)
        read = self.read(lines.values(), root.get(f"{{{ANALYSIS}}}Language"), proper_names(root))
        mark_concepts(root, zip(lines, read, strict=True), self.vocabulary)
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
