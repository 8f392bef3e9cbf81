import hashlib
import io
import os
import shutil
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from loopback import reply
from webgenre.basex import find_jar, find_java, installation
from webgenre.errors import SetupError

DOWNLOAD = "/BaseX.zip"


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def basex(version="9.7.2"):
    return zipped({"META-INF/MANIFEST.MF": f"Implementation-Version: {version}\r\n", "org/basex/BaseXServer.class": ""})


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch, makers):
    """A machine without BaseX, which can fetch from the mock alone."""
    monkeypatch.delenv("WEBGENRE_BASEX_JAR", raising=False)
    monkeypatch.setenv("WEBGENRE_BASEX_URL", makers)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("WEBGENRE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(installation, "_MAKERS_URL", makers)
    monkeypatch.setattr(installation, "_SYSTEM_JARS", (tmp_path / "system.jar",))
    return tmp_path / "cache"


@pytest.fixture
def makers(site):
    """The address of the makers' download, served on loopback."""
    return site.serve(DOWNLOAD, reply(zipped({"basex/BaseX.jar": basex()})))


@pytest.fixture
def apt(tmp_path, monkeypatch, cache):
    """Puts a shell script in the place of apt-get."""
    if not shutil.which("dpkg-deb"):
        pytest.skip("needs dpkg")
    package = tmp_path / "package"
    (package / "DEBIAN").mkdir(parents=True)
    (package / "DEBIAN").chmod(0o755)
    (package / "DEBIAN/control").write_text("Package: basex\nVersion: 1\nArchitecture: all\n")
    (package / "usr/share/java").mkdir(parents=True)
    (package / "usr/share/real.jar").write_bytes(basex())
    (package / "usr/share/java/basex.jar").symlink_to("../real.jar")
    subprocess.run(["dpkg-deb", "--build", package, tmp_path / "basex.deb"], check=True, capture_output=True)
    monkeypatch.delenv("WEBGENRE_BASEX_URL")
    monkeypatch.setattr(installation, "_DEBIAN_JAR_SHA256", hashlib.sha256(basex()).hexdigest())
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def install(script):
        (tmp_path / "apt-get").write_text(f"#!/bin/sh\nDEB='{tmp_path}/basex.deb'\n{script}\n")
        (tmp_path / "apt-get").chmod(0o755)

    return install


def test_java_comes_with_the_package():
    assert subprocess.run([find_java(), "-version"], capture_output=True, check=False).returncode == 0


def test_the_setting_comes_before_the_cache_and_that_before_the_system(tmp_path, cache, monkeypatch):
    (tmp_path / "system.jar").write_bytes(basex())
    assert find_jar(fetch=False).origin == "installed on the system"
    cache.mkdir()
    (cache / "basex-9.7.2.jar").write_bytes(basex())
    assert find_jar(fetch=False).origin == "from the cache"
    monkeypatch.setenv("WEBGENRE_BASEX_JAR", str(tmp_path / "system.jar"))
    assert find_jar(fetch=False) == installation.Jar(tmp_path / "system.jar", "named by WEBGENRE_BASEX_JAR")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "does not exist"), (b"text", "not BaseX's jar"), (basex("11.0"), "names BaseX 11.0")],
    ids=["missing", "no jar", "other version"],
)
def test_a_wrong_setting_is_explained(tmp_path, monkeypatch, content, cause):
    if content:
        (tmp_path / "mine.jar").write_bytes(content)
    monkeypatch.setenv("WEBGENRE_BASEX_JAR", str(tmp_path / "mine.jar"))
    with pytest.raises(SetupError, match=cause):
        find_jar(fetch=False)


def test_nothing_is_fetched_unless_asked_and_another_version_is_not_used(tmp_path, site):
    (tmp_path / "system.jar").write_bytes(basex("11.0"))
    with pytest.raises(SetupError, match="first conversion fetches it"):
        find_jar(fetch=False)
    assert not site.requests


def test_the_jar_is_fetched_once_and_again_if_it_is_damaged(site):
    fetched = find_jar()
    assert (fetched.path.read_bytes(), find_jar().origin, len(site.requests)) == (basex(), "from the cache", 1)
    fetched.path.write_bytes(basex()[:50])
    assert find_jar().path.read_bytes() == basex()


def test_runs_may_fetch_at_once(cache):
    with ThreadPoolExecutor() as pool:
        paths = set(pool.map(lambda _: find_jar().path, range(4)))
    assert paths == set(cache.iterdir())


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (404, b"", "404"),
        (200, b"<p>Log in to this network</p>", "not a zip"),
        (200, zipped({"readme.txt": ""}), "no basex/BaseX.jar"),
        (200, zipped({"basex/BaseX.jar": basex("9.7.1")}), "does not hold BaseX 9.7.2"),
    ],
    ids=["missing", "no zip", "no jar", "other version"],
)
def test_a_failed_download_says_what_to_do_and_leaves_nothing(site, cache, status, body, cause):
    site.serve(DOWNLOAD, reply(body, status))
    with pytest.raises(SetupError, match=f"(?s){cause}.*set WEBGENRE_BASEX_JAR"):
        find_jar()
    assert not list(cache.iterdir())


def test_an_unwritable_cache_is_explained(cache):
    cache.write_text("a file in the folder's place")
    with pytest.raises(SetupError, match="Set WEBGENRE_CACHE"):
        find_jar()


def test_apt_is_preferred(apt, site):
    apt('cp "$DEB" .')
    assert find_jar().path.read_bytes() == basex()
    assert not site.requests


def test_apt_gets_lists_of_its_own_where_the_system_has_none(apt):
    apt('case "$*" in *Lists=*update) touch updated;; *Lists=*) test -e updated && cp "$DEB" .;; *) exit 100;; esac')
    assert "apt" in find_jar().origin


def test_a_package_with_another_checksum_is_not_used(apt, site, cache, monkeypatch):
    apt('cp "$DEB" .')
    site.serve(DOWNLOAD, reply(status=404))
    monkeypatch.setattr(installation, "_DEBIAN_JAR_SHA256", "0" * 64)
    with pytest.raises(SetupError, match="another checksum"):
        find_jar()
    assert not list(cache.iterdir())


def test_the_makers_are_asked_when_apt_fails(apt, makers):
    apt("exit 100")
    assert find_jar().origin == f"fetched from {makers}"
