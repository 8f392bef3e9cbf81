"""What a run needs to know, checked once and sent to every worker."""

from dataclasses import dataclass
from pathlib import Path

from webgenre.classify import Classifier
from webgenre.documents import declared_roots
from webgenre.errors import UsageError
from webgenre.files import digest
from webgenre.model.limits import DEFAULT_LIMITS, Limits
from webgenre.model.names import DOCUMENT, OUTSIDE_MAIN_TEXT
from webgenre.ontology import Ontology
from webgenre.pipeline.vocabulary import VocabularyChoice


@dataclass(frozen=True)
class Settings:
    ontology: Ontology
    genre: str | None = None
    """The genre of every page, where the user knows it."""
    schemas: tuple[Path, ...] = ()
    model: Path | None = None
    limits: Limits = DEFAULT_LIMITS
    vocabulary: VocabularyChoice | None = None
    concept_modules: tuple[str, ...] = ()
    """If there are any, only their text gives concepts."""

    def digest(self, *more: object) -> str:
        """Of all that decides a page's result, and of `more`."""
        concepts = self.vocabulary and self.vocabulary.digest(), self.concept_modules
        return digest([*self.schemas, *filter(None, [self.model])], self.ontology.digest, self.genre, concepts, *more)

    def check(self) -> None:
        """Raises `UsageError`, so that a wrong call stops before the first page."""
        if self.genre is not None:
            check_genre(self.genre, self.ontology)
        if self.vocabulary:
            self.vocabulary.finder()
        if unknown := [name for name in self.concept_modules if name not in elements_of(self.ontology)]:
            known = ", ".join(sorted(elements_of(self.ontology) - OUTSIDE_MAIN_TEXT))
            raise UsageError(f"There is no module '{unknown[0]}'. Choose one of {known}; or add it with --ontology.")
        if outside := sorted(OUTSIDE_MAIN_TEXT.intersection(self.concept_modules)):
            raise UsageError(f"Only the main text gives concepts, and {outside[0]} is no part of it.")
        for schema in self.schemas:
            if not declared_roots(schema) & self.ontology.genres.keys():
                raise UsageError(f"{schema}: declares no genre's root element in the namespace {DOCUMENT}.")
        if self.model and (unknown := sorted(set(Classifier.load(self.model).genres) - self.ontology.genres.keys())):
            raise UsageError(
                f"{self.model}: was trained on genres that no ontology declares: {', '.join(unknown)}. "
                "Give the same --ontology as in training."
            )


def elements_of(ontology: Ontology) -> set[str]:
    """Those of all modules and fields."""
    fields = (marker.element for rule in ontology.rules for marker in rule.marker.walk())
    return {*fields, *(module.element for module in ontology.modules.values())}


def check_genre(genre: str, ontology: Ontology) -> None:
    if genre not in ontology.genres:
        known = ", ".join(sorted(ontology.genres))
        raise UsageError(f"There is no genre '{genre}'. Choose one of {known}; or add it with --ontology.")
