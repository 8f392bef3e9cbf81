"""A private BaseX server, which is started, waited for, restarted and stopped."""

import threading
from contextlib import suppress
from dataclasses import replace
from typing import Self

from webgenre.basex.connection import LOOPBACK, Access, Connection
from webgenre.basex.jvm import Jvm
from webgenre.errors import BaseXError, SetupError

_START_ATTEMPTS = 5
_SECONDS_TO_COLLECT = 10


class Server:
    """`with Server() as server: Connection(server.access)`. Any thread of the starting process may use it.

    A `brief` server does without Java's optimising compiler, which repays its cost only after some seconds of queries.
    """

    def __init__(self, *, brief: bool = False) -> None:
        self._brief = brief
        self._jvm: Jvm | None = None
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type:
            self._kill()
        else:
            self.stop()

    def start(self) -> Self:
        """Launch the JVM, unless it runs already, and return without waiting for it."""
        with self._lock:
            self._jvm = self._jvm or Jvm(self._brief)
        return self

    @property
    def access(self) -> Access:
        """Waits until the server is up."""
        with self._lock:
            for _ in range(_START_ATTEMPTS):
                if self._jvm is None:
                    raise SetupError("BaseX is not running: call start() first.")
                if self._jvm.wait_until_up():
                    return replace(self._jvm.access, pid=self._jvm.process.pid)
                self.restart()
            self._kill()
            raise SetupError(f"BaseX found no free port on {LOOPBACK}. Check that programs may listen there.")

    @property
    def pid(self) -> int | None:
        """The JVM's process id while it is alive."""
        jvm = self._jvm
        return jvm.process.pid if jvm and jvm.process.poll() is None else None

    def collect_garbage(self) -> None:
        """Left alone, Java grows its heap to the limit before it frees a dropped segment. A lost server is ignored."""
        with suppress(BaseXError), Connection(self.access, timeout=_SECONDS_TO_COLLECT) as connection:
            connection.query("prof:gc()")

    def stop(self) -> None:
        """Kill the JVM, whatever it is doing, and remove its folder. The first time, prepare a faster start."""
        with self._lock:
            jvm = self._jvm
            classes = jvm.classes.wanted_classes() if jvm else None
            self._kill()
        if jvm and classes:
            jvm.classes.make(classes)

    def restart(self) -> Self:
        """Kill and start. Connections, databases and the former `access` are void."""
        with self._lock:
            self._kill()
            return self.start()

    def _kill(self) -> None:
        with self._lock:
            jvm, self._jvm = self._jvm, None
            if jvm:
                jvm.end()
