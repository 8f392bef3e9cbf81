"""A BaseX that stays up while an author works, with the ontology that is being worked on."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Self

from webgenre.basex import Connection, Server
from webgenre.errors import BaseXLostError
from webgenre.model.limits import DEFAULT_LIMITS, Limits
from webgenre.ontology import Ontology
from webgenre.pipeline.settings import Settings
from webgenre.pipeline.stages import Stages
from webgenre.rules import check_rules


class Studio:
    """Any thread may use it and its samples. Calls take turns, since a runaway query ends only with the whole JVM."""

    @classmethod
    def start(
        cls,
        ontologies: Sequence[str | Path] = (),
        *,
        genre: str | None = None,
        model: Path | None = None,
        limits: Limits = DEFAULT_LIMITS,
        brief: bool = False,
    ) -> Self:
        """Raises `UsageError`, `OntologyError` or `SetupError`. A `brief` one starts faster and runs slower."""
        with ExitStack() as on_failure:
            server = on_failure.enter_context(Server(brief=brief))
            studio = cls(server, Settings(tuple(map(Path, ontologies)), genre, model=model, limits=limits))
            on_failure.pop_all()
        return studio

    def __init__(self, server: Server, settings: Settings) -> None:
        self.server = server
        self.lock = threading.RLock()
        self._installed_in: Path | None = None
        self._adopt(settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self.server.__exit__(error_type)

    def close(self) -> None:
        self.__exit__(None)

    @property
    def ontology(self) -> Ontology:
        return self.stages.settings.ontology

    def reload(self, ontologies: Sequence[str | Path]) -> None:
        """Go on with these files as they are now. After an `OntologyError`, the former ontology still holds."""
        settings = replace(self.stages.settings, ontologies=tuple(map(Path, ontologies)))
        digest = settings.ontology.digest  # loading needs no turn
        with self.turn():
            if digest != self.ontology.digest:
                self._adopt(settings)

    def under(self, ontologies: Sequence[Path]) -> Self:
        """Another studio on the same BaseX, which stays this one's to close. Raises `OntologyError`."""
        other = copy(self)
        with self.turn():
            other._adopt(replace(self.stages.settings, ontologies=ontologies))
        return other

    def assuming(self, genre: str) -> Self:
        """The same, for one that takes every page to be of a genre."""
        other = copy(self)
        other.stages = copy(self.stages)
        other.stages.settings = self.stages.settings.assuming(genre)
        return other

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Sole use of BaseX. If it is lost, the error passes on, and the next turn finds a new one."""
        with self.lock:
            if self.server.pid is None:
                self.server.restart()
            access = self.server.access
            if self._installed_in != access.folder:
                self.stages.program.install(access.folder)
                self._installed_in = access.folder
            try:
                yield
            except BaseXLostError:
                if self.server.access == access:  # or an inner turn has restarted it
                    self.server.restart()
                raise

    def reader(self, seconds: float | None = None) -> Connection:
        return Connection(self.server.access, timeout=seconds or self.stages.settings.limits.max_seconds)

    def _adopt(self, settings: Settings) -> None:
        settings.check()
        stages = Stages(settings)
        stages.program.install(self.server.access.folder)
        with Connection(self.server.access, timeout=settings.limits.max_seconds) as connection:
            check_rules(stages.program, connection)
        self.stages, self._installed_in = stages, self.server.access.folder
