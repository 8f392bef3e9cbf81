"""A search in a corpus by concepts, or by a plain question; and the concepts that would widen or narrow it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from webgenre.basex import Access
from webgenre.concepts import Abstract, Finder, Question, Term, missing_terms, read_question
from webgenre.corpus import Selection, Snapshot
from webgenre.corpus.index import pages_by_concept, weights_of
from webgenre.corpus.search import Hit, Results, search, terms_of
from webgenre.corpus.snapshot import EVERYTHING
from webgenre.corpus.text import words_of
from webgenre.errors import UsageError
from webgenre.jobs.corpus_settings import kept_vocabulary
from webgenre.model.documents import parse_xml

_CONCEPT_SCORE = 4.0
"""What a concept of full weight adds to a page's score: about as much as a rare word."""
_MOST_SUGGESTIONS = 8
_MOST_MARKED = 16


@dataclass(frozen=True)
class Suggestion:
    concept: str
    label: str
    pages: int
    """How many the same search would find with this concept in the place of the other."""


@dataclass(frozen=True)
class Asked:
    """One concept of a search."""

    concepts: tuple[str, ...]
    """Its IRI, or several where its name is ambiguous."""
    label: str
    broader: tuple[Suggestion, ...]
    narrower: tuple[Suggestion, ...]


class Answer:
    """`question` is the reading: with the concepts that were named, and with genres only if the words named one."""

    def __init__(self, finder: Finder, question: Question, matches: Results, selection: Selection) -> None:
        self.question, self._vocabulary, self._matches, self._selection = (
            question,
            finder.vocabulary,
            matches,
            selection,
        )
        self._below = [self._vocabulary.below(group) for group in question.concepts]
        self._weights = [self._weights_of(concepts) for concepts in self._below]
        parts = [(segment, mask) for (segment, _), mask in zip(matches.parts, self._masks(), strict=True)]
        scores = [
            own + _CONCEPT_SCORE * sum(weights[part] for weights in self._weights)
            for part, own in enumerate(matches.scores)
        ]
        self.results = replace(matches, parts=parts, scores=scores)

    def asked(self) -> list[Asked]:
        """In the language of the question. Suggestions that would find nothing are left out."""
        language = self.question.language
        concepts, children = self._vocabulary.concepts, self._vocabulary.children
        return [
            Asked(
                group,
                " or ".join(dict.fromkeys(concepts[iri].label(language) for iri in group)),
                self._suggestions([above for iri in group for above in concepts[iri].parents], number, language),
                self._suggestions([below for iri in group for below in children.get(iri, ())], number, language),
            )
            for number, group in enumerate(self.question.concepts)
        ]

    def commonest(self, most: int) -> list[Suggestion]:
        """The concepts that most of the pages mention themselves, apart from those that were asked for."""
        concepts, asked = self._vocabulary.concepts, {iri for group in self.question.concepts for iri in group}
        counts = pages_by_concept(self.results.parts).most_common()
        others = ((iri, pages) for iri, pages in counts if iri in concepts and iri not in asked)
        return [
            Suggestion(iri, concepts[iri].label(self.question.language), pages) for iri, pages in islice(others, most)
        ]

    def marking(self, hit: Hit) -> Results:
        """The results as that hit's snippet and concordance need them: with the words that gave its concepts."""
        stored = hit.page.abstract()
        topics = Abstract.from_json(stored).topics if stored else ()
        found = (
            words for topic in topics if any(topic.concept in each for each in self._below) for words in topic.words
        )
        phrases = " ".join(f'"{" ".join(words_of(words))}"' for words in islice(found, _MOST_MARKED))
        return replace(self.results, terms=(*self.results.terms, *terms_of(phrases, self.results.parts)))

    def _suggestions(self, candidates: list[str], replaced: int, language: str | None) -> tuple[Suggestion, ...]:
        masks, found = self._masks(without=replaced), []
        for iri in dict.fromkeys(candidates):
            weights = self._weights_of(self._vocabulary.below([iri]))
            if pages := sum(int((mask & (own > 0)).sum()) for mask, own in zip(masks, weights, strict=True)):
                found.append(Suggestion(iri, self._vocabulary.concepts[iri].label(language), pages))
        return tuple(sorted(found, key=lambda each: (-each.pages, each.label))[:_MOST_SUGGESTIONS])

    def _masks(self, without: int | None = None) -> list[NDArray[np.bool_]]:
        masks = [mask for _, mask in self._matches.parts]
        for weights in (each for number, each in enumerate(self._weights) if number != without):
            masks = [mask & (own > 0) for mask, own in zip(masks, weights, strict=True)]
        return masks

    def _weights_of(self, concepts: set[str]) -> list[NDArray[np.float64]]:
        modules = self._selection.modules
        return [weights_of(segment, len(mask), concepts, modules) for segment, mask in self._matches.parts]


def ask(
    snapshot: Snapshot,
    access: Callable[[], Access],
    words: str,
    concepts: Sequence[str] = (),
    selection: Selection = EVERYTHING,
    *,
    literal: bool = False,
) -> Answer:
    """The pages with all the concepts, or narrower ones. Unless `literal`, the words are read as a question."""
    finder = finder_of(snapshot)
    named = tuple(tuple(concept.iri for concept in finder.vocabulary.required(name)) for name in concepts)
    question = Question(words=(words,) if words.strip() else ())
    if question.words and not literal:
        genres = {name for lineage in snapshot.manifest.genres.values() for name in lineage}
        question = read_question(words, finder, () if selection.genres else sorted(genres))
    language = finder.vocabulary.language_of(concepts[0]) if concepts else question.language
    question = replace(question, concepts=tuple(dict.fromkeys((*named, *question.concepts))), language=language)
    selection = replace(selection, genres=selection.genres or question.genres)
    return Answer(finder, question, search(snapshot, access, " ".join(question.words), selection), selection)


def lacking_terms(
    snapshot: Snapshot, finder: Finder, selection: Selection, pages: int, most: int | None
) -> tuple[list[Term], int]:
    """The frequent terms that a vocabulary lacks, and the number of pages read: at most `pages`, evenly spread."""
    places = [(segment, int(number)) for segment, mask in snapshot.select(selection) for number in np.flatnonzero(mask)]
    chosen = [places[index * len(places) // pages] for index in range(pages)] if len(places) > pages else places
    documents = (parse_xml(xml) for segment, number in chosen if (xml := segment.xml(number)))
    return missing_terms(documents, finder.vocabulary, most), len(chosen)


def finder_of(snapshot: Snapshot) -> Finder:
    choice = kept_vocabulary(snapshot.folder, snapshot.manifest)
    if choice is None:
        raise UsageError(
            f"{snapshot.folder} has no vocabulary. `webgenre corpus convert --vocabulary FILE` applies one."
        )
    return choice.finder()
