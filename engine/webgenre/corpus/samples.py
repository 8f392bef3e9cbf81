"""Random samples that can be drawn again, and are kept by name."""

import hashlib
import heapq
import json
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal

from webgenre.corpus.snapshot import EVERYTHING, Selection, Snapshot
from webgenre.errors import CorpusError, UsageError
from webgenre.files import replace_file, writing
from webgenre.wording import counted

Stratum = Literal["genre", "host", "language"]

_FORMAT = 2
SAMPLES = "samples"
"""Their folder within a corpus."""
_NAME = re.compile(r"\w[\w.-]{0,79}")


@dataclass(frozen=True)
class Sample:
    name: str
    seed: int
    by: Stratum | None
    ids: tuple[str, ...]
    equal: bool = False
    drawn_from: str | None = None
    """The selection, in words. Format 1 lacks it, and `equal`."""

    def __str__(self) -> str:
        source = f" from {self.drawn_from}" if self.drawn_from else ""
        strata = f"; {'equally ' * self.equal}by {self.by}" if self.by else ""
        return f"{counted(len(self.ids), 'page')}{source}{strata}; seed {self.seed}"


def draw(
    snapshot: Snapshot,
    name: str,
    size: int,
    *,
    seed: int = 0,
    by: Stratum | None = None,
    equal: bool = False,
    selection: Selection = EVERYTHING,
) -> Sample:
    """The pages whose ids hash lowest with the seed, so the order of adding plays no part.

    Each stratum gets its share of the size, or with `equal` the same number as far as it has them.
    """
    _path(snapshot.folder, name)
    lots: dict[str, list[tuple[bytes, str]]] = {}
    for segment, mask in snapshot.select(selection):
        for number, page, stratum in segment.rows(f"SELECT number, id, {by or 'NULL'} FROM pages"):
            if mask[number]:
                lots.setdefault(stratum or "", []).append((_lot(seed, page), page))
    quotas = _quotas({key: len(lots[key]) for key in sorted(lots, key=lambda key: _lot(seed, key))}, size, equal)
    drawn = sorted(lot for stratum, quota in quotas.items() for lot in heapq.nsmallest(quota, lots[stratum]))
    return Sample(name, seed, by, tuple(page for _, page in drawn), equal, str(selection))


def keep(folder: Path, sample: Sample, *, overwrite: bool = False) -> None:
    path = _path(folder, sample.name)
    if path.exists() and not overwrite and load(folder, sample.name).ids != sample.ids:
        raise UsageError(f"{folder} has another sample '{sample.name}'. Choose a new name, or add --replace.")
    with writing(folder):
        path.parent.mkdir(exist_ok=True)
        replace_file(path, json.dumps({"format": _FORMAT} | asdict(sample), indent=1) + "\n")


def load(folder: Path, name: str) -> Sample:
    path = _kept_path(folder, name)
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > _FORMAT:
            raise UsageError(f"{path} has the format {data['format']}, and needs a newer webgenre.")
        return Sample(
            name, data["seed"], data["by"], tuple(data["ids"]), data.get("equal", False), data.get("drawn_from")
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise CorpusError(f"{path} is damaged: {error}. Draw it again with --replace, or delete it.") from error


def delete(folder: Path, name: str) -> None:
    """Its pages stay in the corpus."""
    with writing(folder):
        _kept_path(folder, name).unlink()


def narrowed(selection: Selection, folder: Path, name: str | None) -> Selection:
    """To the pages of the sample, if one is named."""
    return replace(selection, ids=frozenset(load(folder, name).ids), sample=name) if name is not None else selection


def names(folder: Path) -> list[str]:
    return sorted(path.stem for path in (folder / SAMPLES).glob("*.json") if _NAME.fullmatch(path.stem))


def forget_pages(folder: Path, ids: Collection[str]) -> None:
    for sample in (load(folder, name) for name in names(folder)):
        if len(kept := tuple(page for page in sample.ids if page not in ids)) < len(sample.ids):
            keep(folder, replace(sample, ids=kept), overwrite=True)


def _path(folder: Path, name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise UsageError(f"{name!r} cannot name a sample. Use up to 80 letters, digits, dots and dashes.")
    return folder / SAMPLES / f"{name}.json"


def _kept_path(folder: Path, name: str) -> Path:
    if not (path := _path(folder, name)).exists():
        known = f"It has {', '.join(names(folder))}." if names(folder) else "`webgenre corpus sample` draws one."
        raise UsageError(f"{folder} has no sample '{name}'. {known}")
    return path


def _lot(seed: int, key: str) -> bytes:
    return hashlib.blake2b(f"{seed} {key}".encode(), digest_size=8).digest()


def _quotas(sizes: Mapping[str, int], size: int, equal: bool) -> Counter[str]:
    """Seats are given out one by one, as by Sainte-Laguë's method. A tie goes to the stratum that comes first."""
    seats = (
        (seat if equal else (seat + 0.5) / count, order, stratum)
        for order, (stratum, count) in enumerate(sizes.items())
        for seat in range(min(count, size))
    )
    return Counter(stratum for *_, stratum in heapq.nsmallest(size, seats))
