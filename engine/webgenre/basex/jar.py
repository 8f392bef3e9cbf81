"""Where BaseX's jar is: named by a setting, in the cache, on the system, or still to be fetched."""

import os
import zipfile
from dataclasses import dataclass
from pathlib import Path

from webgenre.errors import SetupError
from webgenre.resources import cache_folder

VERSION = "9.7.2"
_SETTING = "WEBGENRE_BASEX_JAR"
_SYSTEM_JARS = (
    Path("/usr/share/java/basex.jar"),
    Path("/usr/share/basex/BaseX.jar"),
    Path("/opt/basex/BaseX.jar"),
    Path("/opt/homebrew/opt/basex/libexec/BaseX.jar"),
    Path("/usr/local/opt/basex/libexec/BaseX.jar"),
    Path("C:/Program Files (x86)/BaseX/BaseX.jar"),
)
_REMEDY = f"Download BaseX {VERSION} from basex.org, unpack it, and set {_SETTING} to the path of its BaseX.jar."


@dataclass(frozen=True)
class Jar:
    path: Path
    origin: str
    """Where it was found, as a phrase: "from the cache"."""


def find_jar(fetch: bool = True) -> Jar:
    """The first usable jar. If there is none it is fetched into the cache, unless `fetch` is false."""
    if setting := os.environ.get(_SETTING):
        return _named(Path(setting).expanduser().resolve())
    cached = cache_folder().resolve() / f"basex-{VERSION}.jar"
    if _is_supported(cached):
        return Jar(cached, "from the cache")
    for path in _SYSTEM_JARS:
        if _is_supported(path):
            return Jar(path.resolve(), "installed on the system")
    if not fetch:
        raise SetupError(f"BaseX is neither in {cached.parent} nor on the system. The first conversion fetches it.")
    return _fetched(cached)


def _named(path: Path) -> Jar:
    version = _version_of(path)
    if version is None:
        fault = "is not BaseX's jar" if path.exists() else "does not exist"
        raise SetupError(f"{_SETTING} names {path}, which {fault}. Set it to the path of BaseX.jar, or unset it.")
    if not _is_supported(path):
        raise SetupError(f"{_SETTING} names BaseX {version}, but webgenre needs 9.7. {_REMEDY} Or unset it.")
    return Jar(path, f"named by {_SETTING}")


def _fetched(cached: Path) -> Jar:
    import tempfile

    from webgenre.basex.download import sources

    failures = []
    try:
        cached.parent.mkdir(parents=True, exist_ok=True)
        for name, download in sources(VERSION):
            # Runs that fetch at once each use a folder of their own, and the rename shows a whole jar or none.
            with tempfile.TemporaryDirectory(dir=cached.parent, prefix="fetch-") as scratch:
                try:
                    jar = download(Path(scratch))
                except SetupError as error:
                    failures.append(f"  {name}: {error}")
                    continue
                if _version_of(jar) == VERSION:
                    return Jar(jar.replace(cached), f"fetched from {name}")
                failures.append(f"  {name}: it does not hold BaseX {VERSION}")
    except OSError as error:
        raise SetupError(
            f"BaseX cannot be saved in {cached.parent}: {error.strerror}. Set WEBGENRE_CACHE to a writable folder."
        ) from error
    raise SetupError("\n".join(["BaseX is not installed and could not be fetched.", *failures, _REMEDY]))


def _is_supported(path: Path) -> bool:
    """Later major versions rename functions, options and the log-in."""
    return (_version_of(path) or "").split(".")[:2] == VERSION.split(".")[:2]


def _version_of(path: Path) -> str | None:
    try:
        with zipfile.ZipFile(path) as jar:
            jar.getinfo("org/basex/BaseXServer.class")
            manifest = jar.read("META-INF/MANIFEST.MF").decode(errors="replace")
    except (OSError, KeyError, zipfile.BadZipFile):
        return None
    return manifest.partition("Implementation-Version:")[2].partition("\n")[0].strip() or None
