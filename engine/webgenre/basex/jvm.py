"""One launch of BaseX: a JVM on loopback with a scratch folder, neither of which outlives this process."""

import hashlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import weakref
import zipfile
from contextlib import suppress
from html import escape
from pathlib import Path

from webgenre.basex.connection import LOOPBACK, Access, accounts
from webgenre.basex.installation import find_jar, find_java
from webgenre.errors import SetupError
from webgenre.resources import cache_folder

_START_SECONDS = 120
_STARTED = "Functions were restricted"
_PORT_TAKEN = "Server is running"
_STARTUP = Path(__file__).with_name("startup.xq")

HEAP_FLAGS = (
    "-Xmx1536m",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",  # or a killed JVM leaves a file in the temporary folder
)
_SERVER_FLAGS = (
    "-Xms448m",
    "-Xmn192m",
    "-XX:MaxTenuringThreshold=1",  # what outlives one collection is a segment, which is dear to copy
    "-Xss64m",  # address space only, until XQuery recurses deeply
    "-XX:+ExitOnOutOfMemoryError",  # afterwards no thread's state can be trusted
    "-Xrs",  # BaseX's shutdown hook would wait for running queries, and some never end
)
# An interpreter of queries has very many warm paths. Left to itself, Java spends more time in optimising them than in
# running them, for thousands of pages.
_COMPILER_FLAGS = (
    "-XX:MaxInlineLevel=5",
    "-XX:FreqInlineSize=100",
    "-XX:InlineSmallCode=800",
    "-XX:Tier4InvocationThreshold=15000",
    "-XX:Tier4MinInvocationThreshold=2000",
    "-XX:Tier4CompileThreshold=40000",
    "-XX:Tier4BackEdgeThreshold=500000",
)
_JAVA_PROPERTIES = {
    "java.awt.headless": "true",
    "java.net.preferIPv4Stack": "true",
    "user.language": "en",
    "user.country": "US",
    "line.separator": "\n",
}
_BASEX_OPTIONS = {
    "SERVERHOST": LOOPBACK,
    "LOG": "false",  # the log would hold bound values
    "KEEPALIVE": "0",
    "TIMEOUT": "0",
    "PARALLEL": "1024",
    "SERIALIZER": "indent=no",
    "CHOP": "false",
    "INTPARSE": "true",  # faster than Java's parser, and without XInclude
    "XINCLUDE": "false",
    "DTD": "false",
    "TEXTINDEX": "false",
    "ATTRINDEX": "false",
}
_INHERITED_VARIABLES = ("SYSTEMROOT", "LD_LIBRARY_PATH", "TZ")

_LIST = "classes.txt"
_REAL_WORK = "org/basex/core/cmd/CreateDB "  # a run that stored nothing would make a poor archive
_QUERY_CLASSES = tuple(f"org/basex/query/{package}/" for package in ("expr", "func/fn", "func/map", "iter", "value"))
_DUMP_SECONDS = 60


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


def server_flags(access: Access, brief: bool) -> list[str]:
    """The JVM's flags. With a home of its own, BaseX sees neither the user's configuration nor their databases."""
    folder = str(access.folder)
    options = {**_BASEX_OPTIONS, "SERVERPORT": str(access.port), "path": folder}
    properties = {**_JAVA_PROPERTIES, "java.io.tmpdir": folder, "user.home": folder}
    properties |= {f"org.basex.{name}": value for name, value in options.items()}
    compiler = ["-XX:TieredStopAtLevel=1"] if brief else _COMPILER_FLAGS
    return [*HEAP_FLAGS, *_SERVER_FLAGS, *compiler, *(f"-D{name}={value}" for name, value in properties.items())]


def environment() -> dict[str, str]:
    inherited = {name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ}
    return {**inherited, "LC_ALL": "C.UTF-8"}  # the locale decides whether Java can open paths beyond ASCII


class ClassArchive:
    """Java's class-data archive, which more than halves the time to BaseX's first answer.

    While the cache has none, a run lists the classes that it loads, and the archive is made when that run ends.
    Nothing depends on it: Java ignores an archive that is stale or damaged, and a failure to make one is ignored.
    """

    def __init__(self, java: Path, jar: Path, scratch: Path) -> None:
        self._java, self._jar, self._list = java, jar, scratch / _LIST
        jar_status, runtime = jar.stat(), java.parent.parent / "lib" / "modules"
        identity = (str(jar), jar_status.st_mtime, jar_status.st_size, runtime.stat().st_size, HEAP_FLAGS)
        digest = hashlib.sha256(repr(identity).encode()).hexdigest()[:16]
        self._path = cache_folder().resolve() / f"classes-{digest}.jsa"

    def flags(self) -> list[str]:
        if self._path.exists():
            return [f"-XX:SharedArchiveFile={self._path}", "-XX:+VerifySharedSpaces"]
        return [f"-XX:DumpLoadedClassList={self._list}"]

    def wanted_classes(self) -> str | None:
        """What this run has listed so far, if an archive should be made of it."""
        with suppress(OSError):
            if not self._path.exists() and _REAL_WORK in (listed := self._list.read_text(errors="replace")):
                return listed[: listed.rfind("\n") + 1]
        return None

    def make(self, listed: str) -> None:
        """Runs that do this at once each rename a whole file into place."""
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._path.parent, prefix="classes-") as scratch:
                Path(scratch, _LIST).write_text(listed + self._query_classes())
                archive = Path(scratch, self._path.name)
                if not self._dump(archive):
                    archive.write_bytes(b"")  # so that later runs do not spend the same seconds in vain
                archive.replace(self._path)

    def _query_classes(self) -> str:
        """Other rules will need other expressions and functions than this run did."""
        with zipfile.ZipFile(self._jar) as jar:
            names = [name for name in jar.namelist() if name.startswith(_QUERY_CLASSES) and name.endswith(".class")]
        return "".join(f"{name.removesuffix('.class')}\n" for name in names)

    def _dump(self, archive: Path) -> bool:
        flags = ["-Xshare:dump", f"-XX:SharedClassListFile={_LIST}", f"-XX:SharedArchiveFile={archive.name}"]
        try:
            subprocess.run(
                [self._java, *HEAP_FLAGS, *flags, "-cp", self._jar],
                cwd=archive.parent,
                env=environment(),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_DUMP_SECONDS,
                check=True,
            )
        except subprocess.SubprocessError:
            return False
        return True
