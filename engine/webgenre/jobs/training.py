"""Labelled pages → examples to train on, or judgements of the genres that conversion gives them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from webgenre.classify import Example, Judgement, Label
from webgenre.jobs.labels import Labelled
from webgenre.model.page import Page, Refusal
from webgenre.pipeline.engine import Engine

Warn = Callable[[str], None]


def examples_of(labelled: Iterable[Labelled], engine: Engine, warn: Warn) -> Iterator[Example]:
    """A page that cannot be read or analysed is left out, with a warning."""
    labels: deque[Label] = deque()
    for features in engine.features(_pages(labelled, labels)):
        label = labels.popleft()
        if isinstance(features, Refusal):
            warn(f"{features.origin.url or features.origin.source}: {features.message}")
        else:
            yield Example(features, label)


def judgements_of(labelled: Iterable[Labelled], engine: Engine, warn: Warn) -> Iterator[tuple[str, Judgement]]:
    """Each with its page's URL or path. Conditions in the ontology have their say, as in any conversion."""
    labels: deque[Label] = deque()
    for result in engine.convert(_pages(labelled, labels)):
        label = labels.popleft()
        if result.genre is None:
            warn(f"{result.url or result.source}: {'; '.join(result.messages)}")
        else:
            yield result.url or result.source, Judgement(label.genres, result.genre, result.confidence or 0)


def _pages(labelled: Iterable[Labelled], labels: deque[Label]) -> Iterator[Page | Refusal]:
    """The engine reads ahead but answers in order, so each label waits in `labels` for its page."""
    for page, label in labelled:
        labels.append(label)
        yield page
