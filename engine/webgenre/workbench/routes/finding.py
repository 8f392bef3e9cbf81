"""A search as the API states it → hits and facets."""

from collections.abc import Callable

from webgenre.corpus import Selection, Snapshot, samples
from webgenre.corpus.search import Hit, Results, search, snippet
from webgenre.jobs.search import Answer, Suggestion, ask
from webgenre.workbench.desk import Desk
from webgenre.workbench.routes import shapes

_MOST_VALUES = 30


def find(desk: Desk, asked: shapes.Search) -> shapes.Found:
    with desk.snapshot() as snapshot:
        selection = selection_of(snapshot, asked)
        if not asked.concept and "vocabulary" not in snapshot.manifest.options:
            results = search(snapshot, lambda: desk.helper().access, asked.q, selection)
            return _found(asked, results, lambda _: results)
        answer = ask(snapshot, lambda: desk.helper().access, asked.q, asked.concept, selection, literal=asked.literal)
        found = _found(asked, answer.results, answer.marking)
        found.facets["concept"] = list(map(_value, answer.commonest(_MOST_VALUES)))
        found.reading = _reading(answer)
        return found


def selection_of(snapshot: Snapshot, filters: shapes.Filters) -> Selection:
    ids = frozenset(samples.load(snapshot.folder, filters.sample).ids) if filters.sample else None
    return Selection(tuple(filters.genre), tuple(filters.module), tuple(filters.language), tuple(filters.host), ids)


def _found(asked: shapes.Search, results: Results, marking: Callable[[Hit], Results]) -> shapes.Found:
    hits = [
        shapes.Hit(**hit.page.entry.summary(), score=round(hit.score, 4), snippet=shown.text, marks=list(shown.marks))
        for hit in results.hits(asked.offset, asked.offset + asked.limit)
        for shown in [snippet(hit, marking(hit))]
    ]
    genres, hosts, languages = (_facet(results, column) for column in ("genre", "host", "language"))
    return shapes.Found(
        total=results.total,
        hits=hits,
        facets={"genre": genres, "host": hosts, "language": languages, "concept": []},
        reading=shapes.Reading(genres=[], concepts=[], words=asked.q.strip()),
    )


def _facet(results: Results, column: str) -> list[shapes.Value]:
    counts = sorted((-pages, value) for value, pages in results.facet(column).items() if value)
    return [shapes.Value(value=value, label=value, pages=-pages) for pages, value in counts[:_MOST_VALUES]]


def _reading(answer: Answer) -> shapes.Reading:
    concepts = [
        shapes.Concept(
            iris=list(each.concepts),
            label=each.label,
            broader=list(map(_value, each.broader)),
            narrower=list(map(_value, each.narrower)),
        )
        for each in answer.asked()
    ]
    return shapes.Reading(genres=list(answer.question.genres), concepts=concepts, words=" ".join(answer.question.words))


def _value(suggestion: Suggestion) -> shapes.Value:
    return shapes.Value(value=suggestion.concept, label=suggestion.label, pages=suggestion.pages)
