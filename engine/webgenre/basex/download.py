"""The places that BaseX can be fetched from. Each fills a scratch folder and returns the jar, or raises SetupError."""

import hashlib
import http.client
import os
import shutil
import subprocess
import urllib.error
import urllib.request
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from webgenre.errors import SetupError

_MAKERS_URL = "https://files.basex.org/releases/{version}/BaseX{digits}.zip"
_DEBIAN_JAR_SHA256 = "bf90e86b4f784b5cfffea243dc354eab9e8944edc318c06181cae4ac331ba5ae"  # of basex 9.7.2-1
_SILENCE_SECONDS = 30
_APT_SECONDS = 300


def sources(version: str) -> Iterator[tuple[str, Callable[[Path], Path]]]:
    """Names and downloads in the order to try them. An address that the user has set is the only one tried."""
    if url := os.environ.get("WEBGENRE_BASEX_URL"):
        yield url, partial(_from_zip, url)
        return
    if shutil.which("apt-get") and shutil.which("dpkg-deb"):
        yield "the system's apt sources", _from_apt
    url = _MAKERS_URL.format(version=version, digits=version.replace(".", ""))
    yield url, partial(_from_zip, url)


def _from_apt(scratch: Path) -> Path:
    """Apt checks the package's signature. Nothing is installed, so no root is needed."""
    try:
        _run(scratch, "apt-get", "download", "basex")
    except SetupError:
        # The system's package lists are missing or stale, and only root may renew them: use lists of our own.
        (scratch / "lists" / "partial").mkdir(parents=True)
        (scratch / "cache" / "archives" / "partial").mkdir(parents=True)
        own = ("-o", f"Dir::State::Lists={scratch / 'lists'}", "-o", f"Dir::Cache={scratch / 'cache'}")
        _run(scratch, "apt-get", *own, "update")
        _run(scratch, "apt-get", *own, "download", "basex")
    for package in sorted(scratch.glob("basex*.deb")):
        _run(scratch, "dpkg-deb", "--extract", package.name, "package")
    jar = (scratch / "package/usr/share/java/basex.jar").resolve()
    if not (jar.is_file() and jar.is_relative_to(scratch.resolve())):
        raise SetupError("the package holds no jar")
    if hashlib.sha256(jar.read_bytes()).hexdigest() != _DEBIAN_JAR_SHA256:
        raise SetupError("the package's jar has another checksum than Debian 12's")
    return jar


def _run(folder: Path, *command: str) -> None:
    try:
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_APT_SECONDS, check=False
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SetupError(str(error)) from error
    if done.returncode:
        raise SetupError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"{command[0]} failed")


def _from_zip(url: str, scratch: Path) -> Path:
    download, jar = scratch / "basex.zip", scratch / "basex.jar"
    try:
        with urllib.request.urlopen(url, timeout=_SILENCE_SECONDS) as response, download.open("wb") as file:
            shutil.copyfileobj(response, file)
        with zipfile.ZipFile(download) as archive:
            jar.write_bytes(archive.read("basex/BaseX.jar"))
    except urllib.error.HTTPError as error:
        error.close()
        raise SetupError(str(error)) from error
    except KeyError as error:
        raise SetupError("the download holds no basex/BaseX.jar") from error
    except (OSError, ValueError, http.client.HTTPException, zipfile.BadZipFile, zlib.error) as error:
        raise SetupError(str(error)) from error
    return jar
