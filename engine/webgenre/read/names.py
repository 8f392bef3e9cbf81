"""Output names: a path or a URL goes in, and a relative path comes out that is safe on every common file system."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote

from webgenre.parse.media import ARCHIVE_SUFFIXES, COMPRESSED_SUFFIXES, HTML_SUFFIXES, MHTML_SUFFIXES
from webgenre.urls import route_of

_UNSAFE = re.compile(r"[^\w.~=,+@-]+")
_SCHEME = re.compile(r"[a-zA-Z][\w+.-]*:/+(?:[^/?#@]*@)?")  # with the user and the password, if there are any
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
_OUTPUT_SUFFIXES = (".xml", ".json", ".jsonl", ".jsonld", ".txt", ".text", ".csv", ".tei", ".tmp")
_DROPPED_SUFFIXES = (COMPRESSED_SUFFIXES, HTML_SUFFIXES | MHTML_SUFFIXES | ARCHIVE_SUFFIXES)
_SEGMENT_BYTES = 100
_PATH_BYTES = 200


class Names:
    """The names given out in one run. It keeps a hash of each, and none of the names."""

    def __init__(self, inputs_within: Iterable[str] = ()) -> None:
        """`inputs_within` are the relative paths of inputs that lie in the output folder and must not be written to."""
        self._uses: dict[int, int] = {}
        self._input_folders: set[str] = set()
        self.claim("report")
        for path in inputs_within:
            self._input_folders.add(_folded(path.partition("/")[0]))
            if path.lower().endswith(_OUTPUT_SUFFIXES):
                self.claim(path.rpartition(".")[0])

    def claim(self, wish: str) -> str:
        """The safe form of `wish`, with `~2`, `~3` and so on if that is taken."""
        name = _safe(wish)
        while "/" in name and _folded(name.partition("/")[0]) in self._input_folders:
            name = name.replace("/", "_/", 1)
        key = _key(name)
        candidate, uses = name, self._uses.get(key, 1)
        while _key(candidate) in self._uses:
            uses += 1
            candidate = f"{name}~{uses}"
        self._uses[_key(candidate)] = 1
        self._uses[key] = uses
        return candidate


def name_for_path(path: str) -> str:
    """Other suffixes stay, so that the output for `a.txt` or `a.xml` is never called as its input is."""
    for suffixes in _DROPPED_SUFFIXES:
        stem, dot, suffix = path.rpartition(".")
        if f"{dot}{suffix.lower()}" in suffixes and stem.rpartition("/")[2]:
            path = stem
    return path


def name_for_url(url: str) -> str:
    rest = url.partition("#")[0]
    scheme = _SCHEME.match(rest)
    path, _, query = rest[scheme.end() if scheme else 0 :].partition("?")
    host, _, path = path.partition("/")
    steps = (path + "index" if not path or path.endswith("/") else path).split("/")
    endings = "".join(f"@{_one_step(part)}" for part in (query, route_of(url).lstrip("#!/")) if part)
    return f"{host.lower()}/{name_for_path('/'.join(map(_one_step, steps)))}{endings}"


def printable(path: str) -> str:
    """A path as a report can hold it: bytes that are not UTF-8 are spelt out."""
    return path.encode(errors="surrogateescape").decode(errors="backslashreplace")


def _one_step(escaped: str) -> str:
    return unquote(escaped).replace("/", "_")


def _safe(wish: str) -> str:
    parts = [part for part in unicodedata.normalize("NFC", wish).split("/") if part not in ("", ".")]
    *folders, file = [_safe_segment(part) for part in parts] or ["page"]
    # No folder is called like an output file, so the outputs for `a` and for `a.xml/b` can both exist.
    name = "/".join([*(f"{part}_" if part.lower().endswith(_OUTPUT_SUFFIXES) else part for part in folders), file])
    return _shortened(name, _PATH_BYTES)


def _safe_segment(part: str) -> str:
    part = _UNSAFE.sub("_", part)
    if part.startswith(".") or _DEVICE.match(part):
        part = f"_{part}"
    return _shortened(f"{part}_" if part.endswith(".") else part, _SEGMENT_BYTES)


def _shortened(text: str, size: int) -> str:
    encoded = text.encode()
    if len(encoded) <= size:
        return text
    return f"{encoded[: size - 11].decode(errors='ignore')}_{hashlib.blake2b(encoded, digest_size=5).hexdigest()}"


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKD", name).upper().casefold()


def _key(name: str) -> int:
    return int.from_bytes(hashlib.blake2b(_folded(name).encode(errors="replace"), digest_size=7).digest())
