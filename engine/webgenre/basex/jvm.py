"""One launch of BaseX: a JVM on loopback with a scratch folder, neither of which outlives this process."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import weakref
from html import escape
from pathlib import Path

from webgenre.basex.access import LOOPBACK, Access, accounts
from webgenre.basex.class_archive import ClassArchive
from webgenre.basex.jar import find_jar
from webgenre.basex.java import environment, find_java, server_flags
from webgenre.errors import SetupError

_START_SECONDS = 120
_STARTED = "Functions were restricted"
_PORT_TAKEN = "Server is running"
_STARTUP = Path(__file__).with_name("startup.xq")


class Jvm:
    """Launched on creation. `end()` kills it and removes the folder."""

    def __init__(self, brief: bool) -> None:
        java, self._jar = find_java(), find_jar().path
        self._up = False
        try:
            self.access = Access(_free_port(), Path(tempfile.mkdtemp(prefix="webgenre-")))
        except OSError as error:
            raise SetupError(f"BaseX needs a loopback port and a temporary folder (see TMPDIR): {error}") from error
        self._log = self.access.folder / "jvm.log"
        try:
            self.classes = ClassArchive(java, self._jar, self.access.folder)
            flags = [*server_flags(self.access, brief), *self.classes.flags()]
            self.process = self._launch([str(java), *flags, "-cp", str(self._jar)])
        except OSError as error:
            shutil.rmtree(self.access.folder, ignore_errors=True)
            raise SetupError(f"BaseX cannot be started with {java} in {self.access.folder}: {error}") from error
        self.end = weakref.finalize(self, _end, self.process, self.access.folder)
        _launched.add(self)

    def _launch(self, java: list[str]) -> "subprocess.Popen[bytes]":
        data = self.access.folder / "data"
        data.mkdir()
        (data / "users.xml").write_text(accounts(self.access), encoding="ascii")
        startup = f"<xquery>{escape(_STARTUP.read_text(encoding='utf-8'))}</xquery>"
        with self._log.open("wb") as log:
            # In a group of its own the JVM is out of reach of the terminal's Ctrl-C, which is Python's to handle.
            return subprocess.Popen(
                [
                    *java,
                    "org.basex.BaseXServer",
                    "-c",
                    startup,
                ],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                bufsize=0,
                cwd=self.access.folder,
                env=environment(),
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )

    def wait_until_up(self) -> bool:
        """False if another program took the port between our choosing it and the JVM's binding it."""
        deadline = time.monotonic() + _START_SECONDS
        while not self._up:
            hopeless = self.process.poll() is not None or time.monotonic() > deadline
            said = self._log.read_text(encoding="utf-8", errors="replace")
            if _STARTED in said:
                self._up = True
            elif _PORT_TAKEN in said:
                return False
            elif hopeless:
                raise SetupError(
                    f"BaseX ({self._jar}) did not start: {said.strip()[-1000:] or 'it gave no reason'}\n"
                    "Run `webgenre doctor` to see which Java and which jar are used."
                )
            else:
                time.sleep(0.005)
        return True

    def disown(self) -> None:
        """In a forked child: neither hold the lifeline open nor end the parent's server."""
        self.end.detach()
        if self.process.stdin:
            self.process.stdin.close()


def _end(process: "subprocess.Popen[bytes]", folder: Path) -> None:
    with process:
        process.kill()
    shutil.rmtree(folder, ignore_errors=True)


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def _disown_all() -> None:
    for jvm in _launched:
        jvm.disown()


_launched: "weakref.WeakSet[Jvm]" = weakref.WeakSet()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_all)
