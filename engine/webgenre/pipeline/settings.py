"""All that a user has chosen for a run. It is checked once, and sent as it is to workers and other machines."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from webgenre.classify import Classifier
from webgenre.documents import declared_roots
from webgenre.errors import UsageError
from webgenre.files import digest
from webgenre.model.limits import DEFAULT_LIMITS, Limits
from webgenre.model.names import DOCUMENT, MAIN_TEXT, OUTSIDE_MAIN_TEXT
from webgenre.ontology import Ontology, load_ontology

if TYPE_CHECKING:
    from webgenre.concepts import Finder


@dataclass(frozen=True)
class Settings:
    ontologies: Sequence[Path] = ()
    genre: str | None = None
    """The genre of every page, where the user knows it."""
    schemas: Sequence[Path] = ()
    model: Path | None = None
    vocabulary: "VocabularyChoice | None" = None
    concept_modules: Sequence[str] = ()
    """If there are any, only their text gives concepts."""
    limits: Limits = DEFAULT_LIMITS
    workers: int | None = 0
    """Processes beside this one. None is one for each core."""
    cluster: str | None = None
    """The address of a Dask scheduler, whose workers then convert."""
    only: Sequence[str] = ()
    """If there are any, only these modules are wanted."""

    @cached_property
    def ontology(self) -> Ontology:
        """As its files were at the first call. Raises `OntologyError`."""
        return load_ontology(self.ontologies)

    def assuming(self, genre: str) -> Self:
        """With the same ontology, even if its files have changed."""
        other = replace(self, genre=genre)
        vars(other)["ontology"] = self.ontology
        return other

    def files(self) -> list[Path]:
        vocabulary = self.vocabulary.files() if self.vocabulary else ()
        return [*self.ontologies, *self.schemas, *filter(None, [self.model]), *vocabulary]

    def absolute(self) -> Self:
        return replace(
            self,
            ontologies=tuple(map(Path.resolve, self.ontologies)),
            schemas=tuple(map(Path.resolve, self.schemas)),
            model=self.model and self.model.resolve(),
            vocabulary=self.vocabulary and self.vocabulary.moved(Path.resolve),
        )

    def digest(self, *more: object) -> str:
        """Of all that decides a page's result, and of `more`."""
        concepts = self.vocabulary and self.vocabulary.digest(), list(self.concept_modules)
        files = [*self.schemas, *filter(None, [self.model])]
        return digest(files, self.ontology.digest, self.genre, concepts, *sorted(set(self.only)), *more)

    def check(self) -> None:
        """Raises `UsageError`, so that a wrong call stops before the first page."""
        ontology = self.ontology
        if self.genre is not None:
            check_genre(self.genre, ontology)
        self._check_only()
        if self.vocabulary:
            with ontology.lexicon.in_use():
                self.vocabulary.finder()
        if unknown := [name for name in self.concept_modules if name not in elements_of(ontology)]:
            known = ", ".join(sorted(elements_of(ontology) - OUTSIDE_MAIN_TEXT))
            raise UsageError(f"There is no module '{unknown[0]}'. Choose one of {known}; or add it with --ontology.")
        if outside := sorted(OUTSIDE_MAIN_TEXT.intersection(self.concept_modules)):
            raise UsageError(f"Only the main text gives concepts, and {outside[0]} is no part of it.")
        for schema in self.schemas:
            if not declared_roots(schema) & ontology.genres.keys():
                raise UsageError(f"{schema}: declares no genre's root element in the namespace {DOCUMENT}.")
        if self.model and (unknown := sorted(set(Classifier.load(self.model).genres) - ontology.genres.keys())):
            raise UsageError(
                f"{self.model}: was trained on genres that no ontology declares: {', '.join(unknown)}. "
                "Give the same --ontology as in training."
            )

    def _check_only(self) -> None:
        known = {MAIN_TEXT, *(module.element for module in self.ontology.modules.values())}
        if unknown := [name for name in self.only if name not in known]:
            raise UsageError(
                f"--only: there is no module '{unknown[0]}'. "
                f"Choose one of {', '.join(sorted(known))}; or add it with --ontology."
            )
        if self.only and self.vocabulary:
            raise UsageError("--only does not go with --vocabulary: concepts are weighted by all of a page's modules.")


@dataclass(frozen=True)
class VocabularyChoice:
    """A run without one never imports `concepts`, whose dictionaries would lengthen its start."""

    vocabularies: tuple[Path, ...]
    """Files, or names of bundled ones."""
    lexicons: tuple[Path, ...] = ()
    excluded_concepts: tuple[str, ...] = ()
    excluded_forms: tuple[str, ...] = ()
    is_strict: bool = True
    """A corpus's copy is not: an earlier release may have passed over its unknown columns, and nobody can edit it."""

    def finder(self) -> "Finder":
        """Raises `UsageError`. Each process reads the compiled vocabulary from the cache, and only once."""
        return _finder(self, self.digest())

    def digest(self) -> str:
        """The same wherever the files lie."""
        from webgenre.concepts import digest_of

        return digest_of(self.vocabularies, self.lexicons, (self.excluded_concepts, self.excluded_forms))

    def files(self) -> list[Path]:
        """The user's own."""
        from webgenre.concepts import is_bundled

        return [*(path for path in self.vocabularies if not is_bundled(path)), *self.lexicons]

    def moved(self, place: Callable[[Path], Path]) -> Self:
        own = self.files()
        vocabularies = tuple(place(path) if path in own else path for path in self.vocabularies)
        return replace(self, vocabularies=vocabularies, lexicons=tuple(map(place, self.lexicons)))

    def kept(self) -> dict[str, list[str]]:
        return {name: list(map(str, values)) for name, values in vars(self).items() if name != "is_strict"}

    @classmethod
    def from_kept(cls, kept: Mapping[str, Any]) -> Self:
        files = (tuple(map(Path, kept[name])) for name in ("vocabularies", "lexicons"))
        return cls(next(files), next(files), tuple(kept["excluded_concepts"]), tuple(kept["excluded_forms"]))


@lru_cache(maxsize=2)
def _finder(choice: VocabularyChoice, digest: str) -> "Finder":
    from webgenre.concepts import Finder, load_vocabulary

    concepts, forms = choice.excluded_concepts, choice.excluded_forms
    return Finder(
        load_vocabulary(
            choice.vocabularies,
            choice.lexicons,
            excluded_concepts=concepts,
            excluded_forms=forms,
            is_strict=choice.is_strict,
        )
    )


def elements_of(ontology: Ontology) -> set[str]:
    """Those of all modules and fields."""
    fields = (marker.element for rule in ontology.rules for marker in rule.marker.walk())
    return {*fields, *(module.element for module in ontology.modules.values())}


def check_genre(genre: str, ontology: Ontology) -> None:
    if genre not in ontology.genres:
        known = ", ".join(sorted(ontology.genres))
        raise UsageError(f"There is no genre '{genre}'. Choose one of {known}; or add it with --ontology.")
