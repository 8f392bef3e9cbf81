"""Java's class-data archive, which more than halves the time to BaseX's first answer.

While the cache has no archive, a run lists the classes that it loads, and the archive is made when that run ends.
"""

import hashlib
import subprocess
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

from webgenre.basex.java import HEAP_FLAGS, environment
from webgenre.resources import cache_folder

_LIST = "classes.txt"
_REAL_WORK = "org/basex/core/cmd/CreateDB "  # a run that stored nothing would make a poor archive
_QUERY_CLASSES = tuple(f"org/basex/query/{package}/" for package in ("expr", "func/fn", "func/map", "iter", "value"))
_DUMP_SECONDS = 60


class ClassArchive:
    """Nothing depends on it: Java ignores an archive that is stale or damaged, and a failure to make one is ignored."""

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
