"""A search in a corpus by concepts, or by a plain question; and the concepts that would widen or narrow it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from webgenre.concepts import Abstract, Finder, Question, Term, missing_terms, read_question
from webgenre.corpus import Selection, Snapshot
from webgenre.corpus.manifest import Manifest
from webgenre.corpus.search import Hit, Results, find, search
from webgenre.corpus.segment import Segment
from webgenre.corpus.snapshot import EVERYTHING
from webgenre.corpus.syntax import parse, phrase_of
from webgenre.corpus.topics import pages_by_concept, weights_of
from webgenre.errors import UsageError
from webgenre.jobs.corpus_settings import kept_vocabulary
from webgenre.model.documents import parse_xml

_CONCEPT_SCORE = 4.0
"""What a concept of full weight adds to a page's score: about as much as a rare word."""
_MOST_SUGGESTIONS = 8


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
    """`question` is the reading: with the concepts that were named, and with genres only if the words named one.

    `selection` is the given one, narrowed to those genres.
    """

    def __init__(self, finder: Finder, question: Question, matches: Results, selection: Selection) -> None:
        self.question, self.selection = question, selection
        self._vocabulary, self._matches = finder.vocabulary, matches
        self._below = [self._vocabulary.below(group) for group in question.concepts]
        self._weights = [self._weights_of(concepts) for concepts in self._below]
        scores = [
            own + _CONCEPT_SCORE * sum(weights[part] for weights in self._weights)
            for part, own in enumerate(matches.scores)
        ]
        self.results = replace(self._narrowed(), scores=scores)

    def asked(self) -> list[Asked]:
        """In the language of the question. Suggestions that would find nothing are left out."""
        language = self.question.language
        concepts, children = self._vocabulary.concepts, self._vocabulary.children
        return [
            Asked(
                group,
                " or ".join(dict.fromkeys(concepts[iri].label(language) for iri in group)),
                self._suggestions([above for iri in group for above in concepts[iri].parents], number),
                self._suggestions([below for iri in group for below in children.get(iri, ())], number),
            )
            for number, group in enumerate(self.question.concepts)
        ]

    def commonest(self, most: int) -> list[Suggestion]:
        """The concepts that the pages mention most, each with the pages that asking for it as well would find."""
        asked = {iri for group in self.question.concepts for iri in group}
        counts = pages_by_concept(self.results.parts, self.selection.modules).most_common()
        others = [iri for iri, _ in counts if iri in self._vocabulary.concepts and iri not in asked]
        return self._counted(others[:most], self.results)

    def marked(self, hits: Iterable[Hit]) -> Results:
        """The results as these hits' snippets and concordances need them: with the words that gave their concepts."""
        wanted, pages = set[str]().union(*self._below), dict[tuple[Segment, str], list[int]]()
        for page in (hit.page for hit in hits if wanted):
            stored = page.abstract()
            for topic in Abstract.from_json(stored).topics if stored else ():
                for words in topic.words if topic.concept in wanted else ():
                    pages.setdefault((page.segment, words), []).append(page.entry.number)
        matches = {segment: list(found) for segment, found in self.results.matches.items()}
        for (segment, words), numbers in pages.items():
            if (phrase := phrase_of(words)).words:
                spans = find(segment, phrase).within(segment.index.spans(self.results.scopes))
                matches.setdefault(segment, []).append(
                    spans.taken(np.isin(segment.index.page_at(spans.starts), numbers))
                )
        return replace(self.results, matches=matches)

    def _suggestions(self, candidates: list[str], replaced: int) -> tuple[Suggestion, ...]:
        return tuple(self._counted(dict.fromkeys(candidates), self._narrowed(without=replaced))[:_MOST_SUGGESTIONS])

    def _counted(self, concepts: Iterable[str], among: Results) -> list[Suggestion]:
        found = (
            Suggestion(iri, self._vocabulary.concepts[iri].label(self.question.language), pages)
            for iri in concepts
            if (pages := among.narrowed([own > 0 for own in self._weights_of(self._vocabulary.below([iri]))]).total)
        )
        return sorted(found, key=lambda each: (-each.pages, each.label))

    def _narrowed(self, without: int | None = None) -> Results:
        results = self._matches
        for weights in (each for number, each in enumerate(self._weights) if number != without):
            results = results.narrowed([own > 0 for own in weights])
        return results

    def _weights_of(self, concepts: set[str]) -> list[NDArray[np.float64]]:
        modules = self.selection.modules
        return [weights_of(segment, len(mask), concepts, modules) for segment, mask in self._matches.parts]


def ask(
    snapshot: Snapshot,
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
        question = _read(words, finder, snapshot.manifest, selection)
    language = finder.vocabulary.language_of(concepts[0]) if concepts else question.language
    question = replace(question, concepts=tuple(dict.fromkeys((*named, *question.concepts))), language=language)
    selection = replace(selection, genres=question.genres or selection.genres)
    return Answer(finder, question, search(snapshot, " ".join(question.words), selection), selection)


def _read(typed: str, finder: Finder, manifest: Manifest, selection: Selection) -> Question:
    """Only plain words are read. One names a genre only if that has selected pages, and the question then has those."""
    clauses = parse(typed)
    selected = manifest.genres_below(selection.genres or manifest.genre_names)
    roots = {name for name, lineage in manifest.genres.items() if lineage == [name]}
    names = sorted({name for genre in selected - roots for name in manifest.genres_above(genre)})
    question = read_question(" ".join(each.typed for each in clauses if each.is_plain), finder, names)
    if not (named := manifest.genres_below(question.genres)) <= selected:
        question = replace(question, genres=tuple(sorted(named & selected)))
    left_over = (word.strip("-") for word in question.words)  # of a compound, and no exclusion
    return replace(question, words=(*filter(None, left_over), *(each.typed for each in clauses if not each.is_plain)))


def lacking_terms(
    snapshot: Snapshot, finder: Finder, selection: Selection, pages: int, most: int | None
) -> tuple[list[Term], int]:
    """The frequent terms that a vocabulary lacks, and the number of pages read: at most `pages`, evenly spread."""
    places = [(segment, int(number)) for segment, mask in snapshot.select(selection) for number in np.flatnonzero(mask)]
    chosen = [places[index * len(places) // pages] for index in range(pages)] if len(places) > pages else places
    documents = (parse_xml(xml) for segment, number in chosen if (xml := segment.xml(number)))
    return missing_terms(documents, finder.vocabulary, most), len(chosen)


def finder_of(snapshot: Snapshot) -> Finder:
    return _finder(snapshot.folder.absolute(), json.dumps(snapshot.manifest.options))


@lru_cache(maxsize=1)
def _finder(folder: Path, options: str) -> Finder:
    """The options name the vocabulary's copy by its content, so they tell when it has changed."""
    choice = kept_vocabulary(folder, Manifest(options=json.loads(options)))
    if choice is None:
        raise UsageError(f"{folder} has no vocabulary. `webgenre corpus convert --vocabulary FILE` applies one.")
    return choice.finder()
