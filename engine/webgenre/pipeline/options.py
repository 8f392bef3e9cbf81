"""What a user has chosen for a run, in a form that can be sent to other machines and kept with a corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from webgenre.basex import Server
from webgenre.errors import UsageError, require_extra
from webgenre.model.limits import DEFAULT_LIMITS, Limits
from webgenre.pipeline.engine import Engine
from webgenre.pipeline.vocabulary import VocabularyChoice
from webgenre.pipeline.workers import available_cores

if TYPE_CHECKING:
    from webgenre.pipeline.cluster import Cluster

Runner: TypeAlias = "Engine | Cluster"


@dataclass(frozen=True)
class Options:
    ontologies: tuple[Path, ...] = ()
    genre: str | None = None
    schemas: tuple[Path, ...] = ()
    model: Path | None = None
    vocabulary: VocabularyChoice | None = None
    concept_modules: tuple[str, ...] = ()

    def start(self, limits: Limits = DEFAULT_LIMITS, workers: int = 0, server: Server | None = None) -> Engine:
        return Engine.start(
            self.ontologies,
            genre=self.genre,
            schemas=self.schemas,
            model=self.model,
            limits=limits,
            vocabulary=self.vocabulary,
            concept_modules=self.concept_modules,
            workers=workers,
            server=server,
        )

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

    def kept(self) -> dict[str, Any]:
        """What a corpus remembers."""
        whole = self.absolute()
        kept = {"ontologies": list(map(str, whole.ontologies)), "model": whole.model and str(whole.model)}
        return kept | ({"vocabulary": whole.vocabulary.kept()} if whole.vocabulary else {})

    def or_else(self, kept: Mapping[str, Any]) -> Self:
        """With what a corpus remembers in place of each option that was not given."""
        model = self.model or (kept.get("model") and Path(kept["model"]))
        options = replace(self, ontologies=self.ontologies or tuple(map(Path, kept.get("ontologies", ()))), model=model)
        if not self.vocabulary and "vocabulary" in kept:
            options = replace(options, vocabulary=VocabularyChoice.from_kept(kept["vocabulary"]))
        for file in options.files():
            if file not in self.files() and not file.exists():
                flag = "--bundled" if file in (*options.ontologies, options.model) else "--no-vocabulary"
                raise UsageError(
                    f"The corpus was converted with {file}, which is gone. Name its new place in the option, "
                    f"or do without it: `webgenre corpus convert {flag}`."
                )
        return options


@dataclass(frozen=True)
class Place:
    """Where pages are converted."""

    workers: int | None = None
    """One for each core, if not given."""
    cluster: str | None = None
    server: Server | None = None
    """One that was launched ahead."""


HERE = Place()


def start_runner(options: Options, place: Place, shared: Sequence[str | Path], *, limits: Limits) -> Runner:
    """`shared` are the inputs and folders that a cluster's workers must see as this machine does."""
    if place.cluster is None:
        return options.start(limits, place.workers or available_cores(), place.server)
    require_extra("cluster", "distributed")
    from webgenre.pipeline.cluster import Cluster

    with options.start(limits, server=place.server) as engine:  # a wrong call fails here, and only once
        settings = engine.settings
    paths = [Path(each).resolve() for each in shared if Path(each).is_file() or Path(each).is_dir()]
    return Cluster(place.cluster, options.absolute(), settings, paths)
