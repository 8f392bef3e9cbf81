"""The vocabulary that a user has named, in a form that can be sent to workers and kept with a corpus.

A run without one never imports `concepts`, whose dictionaries would lengthen its start.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from webgenre.concepts import Finder


@dataclass(frozen=True)
class VocabularyChoice:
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
