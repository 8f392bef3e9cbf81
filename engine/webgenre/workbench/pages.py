"""The pages that the views have open: those of the corpus, and those that were dropped."""

import re
import secrets
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property

from lxml import etree

from webgenre.authoring import Place, Sample, Workspace
from webgenre.corpus import Corpus, Snapshot, Stored
from webgenre.corpus.versions import digest_of, label_of
from webgenre.errors import UsageError
from webgenre.model.documents import numbered
from webgenre.model.marks import Mark
from webgenre.model.names import ANALYSIS
from webgenre.model.page import Page
from webgenre.workbench.errors import RefusedError
from webgenre.workbench.sanitize import frame_of

UPLOAD = "upload-"
"""How the id of an upload begins."""
_MOST_OPEN, _MOST_UPLOADS = 8, 20
_ID = re.compile(r"[0-9a-f]{16}")
_H, _MAIN_TEXT = f"{{{ANALYSIS}}}", 0.5

_WORD = re.compile(r"\S+")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_LONGEST_TEXT = 200
_INLINE = frozenset("text() h:span h:sentence a b em font i span strong".split())


@dataclass(frozen=True)
class Spot:
    start: int
    end: int
    """Both are negative in the head."""
    element: int | None
    """Its index, if the spot is exactly one element."""
    inline: bool
    """Whether it lies within a line, so that its box would cover other text."""
    tag: str
    at: str
    line: int | None
    text: str


class Offsets:
    """A place in annotated XHTML → where a browser finds it in the frame.

    The frame lacks the elements that analysis adds, and a browser's parser moves white space. So both sides count the
    body's UTF-16 units that are not white space, for short its letters.
    """

    def __init__(self, root: etree._Element) -> None:
        self._text = "".join(root.itertext())
        self._letters = _letters("".join(root[-1].itertext()))
        self._before: dict[int, tuple[int, int]] = {}
        """The characters of the document and the letters of the body that precede each node."""
        self.numbers: list[int] = []
        """Each element's number as a node, by its index."""
        characters, letters = 0, -_count("".join(root[0].itertext()))
        for number, node in numbered(root):
            self._before[number] = characters, letters
            if isinstance(node, str):
                characters, letters = characters + len(node), letters + _count(node)
            else:
                self.numbers.append(number)

    def spot(self, place: Place) -> Spot:
        offset, start = self._before[max(place.node, 1)]
        if place.stretch:
            start += self._leading(offset, place.stretch[0])
        is_element = not place.stretch and place.last in (None, place.node) and place.tag != "text()"
        text = place.text if len(place.text) <= _LONGEST_TEXT else place.text[:_LONGEST_TEXT] + "…"
        element = place.elements[0] if is_element else None
        inline = bool(place.stretch) or place.tag in _INLINE
        return Spot(start, start + _count(place.text), element, inline, place.tag, place.at, place.line, text)

    def find(self, text: str, start: int = 0, end: int = sys.maxsize) -> Spot | None:
        """Its first occurrence between two letters. Case does not count, since a style sheet may change it."""
        wanted = _letters(text)
        found = wanted and re.compile(re.escape(wanted), re.IGNORECASE).search(self._letters, start, end)
        return Spot(found.start(), found.end(), None, True, "", "", None, text) if found else None

    def _leading(self, offset: int, length: int) -> int:
        """The letters among so many characters from there on, once white space is normalised."""
        letters = 0
        for word in _WORD.finditer(self._text, offset):
            if length <= 0:
                break
            letters, length = letters + _count(word[0][:length]), length - len(word[0]) - 1
        return letters


@dataclass(frozen=True)
class Upload:
    page: Page
    owner: str | None


class OpenPage:
    """Raises `PageError` if analysis fails on it."""

    def __init__(self, workspace: Workspace, page: Page) -> None:
        self.page, self.sample = page, Sample(workspace, [page])
        self._places = self.sample.page(0).places

    @property
    def tree(self) -> etree._Element:
        return self._places.tree

    @cached_property
    def title(self) -> str:
        return " ".join(self.tree[0].findtext("{*}title", "").split()) or label_of(self.page.origin)

    @cached_property
    def offsets(self) -> Offsets:
        return Offsets(self.tree)

    @cached_property
    def opening(self) -> Spot | None:
        """The first line of the main text."""
        for index, element in enumerate(self.tree.iter()):
            if element.get(_H + "Line") and float(element.get(_H + "Main", 0)) >= _MAIN_TEXT:
                return self.offsets.spot(self.place(index))
        return None

    def place(self, index: int) -> Place:
        if index >= len(self.offsets.numbers):
            raise UsageError("The page has no such element.")
        return self._places.of(Mark("", self.offsets.numbers[index]))

    def spot_of(self, text: str, at: str) -> Spot | None:
        """The text, from the element `at` on; or that element, if the page words it otherwise."""
        place = self._places.at(at)
        element = self.offsets.spot(place) if place else None
        if element is None or element.start < 0:  # it was copied from the head
            return self.offsets.find(text)
        return self.offsets.find(text, element.start) or element

    @cached_property
    def frame(self) -> str:
        return frame_of(self.page, self.tree)


class OpenPages:
    """What was used longest ago is closed. An upload lives in memory, and only its owner sees it."""

    def __init__(self, workspace: Workspace, corpus: Corpus | None) -> None:
        self._workspace, self._corpus = workspace, corpus
        self._uploads: OrderedDict[str, Upload] = OrderedDict()
        self._open: OrderedDict[Hashable, OpenPage] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, upload: Upload) -> str:
        page_id = UPLOAD + secrets.token_hex(8)
        with self._lock:
            self._uploads[page_id] = upload
            own = [key for key, each in self._uploads.items() if each.owner == upload.owner]
            for key in own[:-_MOST_UPLOADS]:
                del self._uploads[key]
        return page_id

    def uploads(self, owner: str | None) -> dict[str, Page]:
        with self._lock:
            return {key: each.page for key, each in self._uploads.items() if each.owner == owner}

    def label_upload(self, page_id: str, owner: str | None, genre: str | None) -> None:
        page = replace(self.open(page_id, owner, None).page, label=genre)
        with self._lock:
            self._uploads[page_id] = Upload(page, owner)

    def upload_labels(self) -> dict[str, str]:
        with self._lock:
            return {key: each.page.label for key, each in self._uploads.items() if each.page.label}

    def open(self, page_id: str, owner: str | None, label: str | None) -> OpenPage:
        """`label` is the one that the corpus has for this id."""
        if page := self.uploads(owner).get(page_id):
            return self._page((page_id, page.label), lambda: page)
        if page_id.startswith(UPLOAD) or self._corpus is None:
            raise RefusedError(404, "This page is not on the server any more. Drop its file again.")
        with self._corpus.snapshot() as snapshot:
            stored = stored_page(snapshot, page_id)
            key = stored.segment.name, stored.entry.number, label
            return self._page(key, lambda: replace(stored.version().analysed_page(), label=label))

    def changed(self, page: Page) -> OpenPage:
        """One that was made from an open page."""
        return self._page((page.origin, page.label, digest_of(page.content)), lambda: page)

    def _page(self, key: Hashable, page: Callable[[], Page]) -> OpenPage:
        with self._lock:
            opened = self._open.get(key)
        opened = opened or OpenPage(self._workspace, page())
        with self._lock:
            opened = self._open.setdefault(key, opened)
            self._open.move_to_end(key)
            evicted = self._open.popitem(last=False)[1] if len(self._open) > _MOST_OPEN else None
        if evicted:
            evicted.sample.close()
        return opened

    def close(self) -> None:
        for each in self._open.values():
            each.sample.close()


def stored_page(snapshot: Snapshot, page_id: str) -> Stored:
    """By its id alone: `find` would take a file's path too."""
    try:
        if _ID.fullmatch(page_id):
            return snapshot.find(page_id)
    except UsageError:
        pass
    raise RefusedError(404, "The corpus has no page with this id. It may have been removed.")


def _letters(text: str) -> str:
    """With two stand-ins for each character that takes two UTF-16 units."""
    return _ASTRAL.sub("\ufffd\ufffd", "".join(text.split()))


def _count(text: str) -> int:
    return len(_letters(text))
