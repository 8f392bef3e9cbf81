"""Which pages of a corpus are meant."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches

from webgenre.corpus.catalogue import Mask
from webgenre.corpus.manifest import Manifest
from webgenre.corpus.segment import Segment
from webgenre.errors import UsageError
from webgenre.urls import host_of


@dataclass(frozen=True)
class Selection:
    """A page must meet one value of each condition that has any."""

    genres: tuple[str, ...] = ()
    """With their subgenres."""
    modules: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    """With their subdomains."""
    ids: frozenset[str] | None = None

    def check(self, manifest: Manifest) -> None:
        """A misspelt name would silently find nothing."""
        if manifest.genres:
            _check("genre", self.genres, {name for lineage in manifest.genres.values() for name in lineage})
            _check("module", self.modules, manifest.modules)

    def mask(self, segment: Segment, manifest: Manifest, among: Mask) -> Mask:
        genres = {genre for genre, lineage in manifest.genres.items() if set(lineage) & set(self.genres)}
        languages = {language.lower().partition("-")[0] for language in self.languages}
        hosts = tuple(f".{host_of(host if '//' in host else f'//{host}')}" for host in self.hosts)
        if self.genres:
            among = among & segment.column("genre").where(genres.__contains__)
        if self.modules:
            keys = [f'"{module}":' for module in self.modules]
            among = among & segment.column("modules").where(lambda counts: any(key in counts for key in keys))
        if languages:
            among = among & segment.column("language").where(languages.__contains__)
        if hosts:
            among = among & segment.column("host").where(lambda host: bool(host) and f".{host}".endswith(hosts))
        if self.ids is not None:
            among = among & segment.column("id").where(self.ids.__contains__)
        return among


EVERYTHING = Selection()


def _check(kind: str, names: Collection[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            near = get_close_matches(name, known, 1)
            remedy = f"Did you mean '{near[0]}'?" if near else f"It has {', '.join(sorted(known))}."
            raise UsageError(f"The corpus has no {kind} '{name}'. {remedy}")
