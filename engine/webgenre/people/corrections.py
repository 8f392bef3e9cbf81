"""What users have said of records and merges: the table that holds it, and what it makes of a page's records."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from dataclasses import field as dataclass_field
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from filelock import FileLock

from webgenre.errors import UsageError
from webgenre.exports import cell_of, csv_line, redact_text
from webgenre.files import replace_file, table_rows, writing
from webgenre.people.names import folded, name_of
from webgenre.people.records import LISTED, OWNER, WORK, Fields, PageRecords, Record, Source, key_of, page_key

CORRECTIONS = "corrections.csv"
"""In a corpus's folder."""
VERSION = 1

_VERDICTS = ("right", "wrong", "corrected", "same", "different", "omit", "added")
_SYNONYMS = {"correct": "right", "yes": "right", "ok": "right", "no": "wrong", "notsame": "different"}
_LONGEST = 10_000
"""A spreadsheet's cell has room for it."""
_MASK = "REDACTED"


@dataclass(frozen=True)
class Correction:
    """A row of the table. Without a verdict it is a question."""

    verdict: str = ""
    field: str = ""
    value: str = ""
    confidence: str = ""
    question: str = ""
    whose: str = ""
    kind: str = ""
    found: str = ""
    """The record's fields when the row was made."""
    text: str = ""
    url: str = ""
    other_url: str = ""
    key: str = ""
    other: str = ""
    by: str = ""
    date: str = ""
    note: str = ""
    """With what stands in columns of the user's own."""
    place: str = dataclass_field(default="", compare=False)
    """The file and the line, for messages."""

    @classmethod
    def about(cls, record: Record, verdict: str = "", **more: str) -> Self:
        known = {"kind": record.kind, "found": summary(record.found or record.fields), "text": record.text[:_LONGEST]}
        return cls(verdict, **known | {"url": record.source.url, "key": record.key} | more)

    @property
    def is_answer(self) -> bool:
        return bool(self.verdict or self.field or self.value)

    @property
    def record_key(self) -> str:
        """An added record has one too."""
        if self.verdict != "added":
            return self.key
        return key_of(
            Source("", self.url, "", "", page_key(self.url)), self.kind, {"added": (self.text or self.value,)}
        )

    @property
    def complaint(self) -> str:
        about = (self.whose or self.value) if self.verdict == "omit" else self.found or self.text
        subject = " at ".join(filter(None, [about, self.url])) or self.key
        return f"{self.place}: '{self.verdict}' no longer fits any record, and was not applied: {subject}"

    @property
    def subject(self) -> tuple[str, ...]:
        """Of two rows with the same subject, the later holds."""
        if not self.verdict:
            return self.note, self.key, self.other
        if self.verdict == "added":
            return self.verdict, self.url, self.kind, self.text, self.field
        if self.verdict in ("same", "different"):
            return "pair", *sorted(map(_label_part, (self.key, self.other)))
        return ("omit", self.key, self.value) if self.verdict == "omit" else (self.key, folded(self.field))


_COLUMNS = [each.name for each in fields(Correction) if each.compare]


def summary(record: Fields) -> str:
    return " | ".join(f"{name}: {'; '.join(values)}" for name, values in record.items() if name != "url")[:_LONGEST]


def read_corrections(path: Path) -> list[Correction]:
    """The rows that have an answer or a note. Raises `UsageError`."""
    columns = {name: [name] for name in (*_COLUMNS, "version")}
    rows = table_rows(path, columns, lambda found: "verdict" in found and ("key" in found or "value" in found))
    if rows is None:
        raise UsageError(f"{path}: found no header with the columns 'verdict' and 'key', as doubtful.csv has.")
    corrections = []
    for row in rows:
        cells = {name: _unguarded(cell) for name, cell in row.cells.items()}
        version = cells.pop("version", "").replace(",", ".").partition(".")[0]
        if version.isdigit() and int(version) > VERSION:
            raise UsageError(f"{row.place}: has the version {version}, and needs a newer webgenre.")
        own = (f"{heading}: {cell}" for heading, cell in row.others.items())
        cells["note"] = " | ".join(filter(None, [cells.get("note"), *own]))
        found = Correction(**cells, place=row.place)
        if found.is_answer or found.note:
            corrections.append(checked(found) if found.is_answer else found)
    return corrections


def checked(row: Correction) -> Correction:
    """In the one spelling that the rest relies on. Raises `UsageError`."""
    verdict = _SYNONYMS.get(folded(row.verdict), folded(row.verdict))
    place = f"{row.place}: " * bool(row.place)
    if verdict and verdict not in _VERDICTS:
        raise UsageError(f"{place}'{row.verdict}' is no verdict. Write one of {', '.join(_VERDICTS)}.")
    verdict = "corrected" if verdict in ("", "right", "wrong") and row.value else verdict
    if not row.value and bool(row.field) != (verdict == "corrected"):
        raise UsageError(f"{place}gives no value. To remove a field, name it, and write corrected as the verdict.")
    if row.other and verdict in ("right", "wrong"):
        raise UsageError(f"{place}this row asks whether two are one. Write same or different.")
    if verdict == "added" and not (row.url and row.kind and row.value):
        raise UsageError(f"{place}an added record needs its url, its kind and a value.")
    if verdict != "added" and not (row.key or (verdict == "omit" and row.value)):
        raise UsageError(f"{place}names no record. Keep the column 'key' as doubtful.csv has it.")
    if verdict == "same" and not row.other:
        raise UsageError(f"{place}'same' needs the key of a second record in the column 'other'.")
    return replace(row, verdict=verdict, key=row.key.lower(), other=row.other.lower())


def table_of(rows: Iterable[Correction]) -> Iterator[str]:
    yield "\ufeff" + csv_line([*_COLUMNS, "version"])
    for row in rows:
        yield csv_line([*(cell_of([getattr(row, name)]) for name in _COLUMNS), str(VERSION)])


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it."""
    return cell[1:] if cell_of([cell[1:]]) == cell else cell


def corrections_of(corpus: Path) -> list[Correction]:
    return read_corrections(corpus / CORRECTIONS) if (corpus / CORRECTIONS).exists() else []


def add_corrections(corpus: Path, corrections: Iterable[Correction]) -> None:
    today = datetime.now(UTC).date().isoformat()
    new = [replace(checked(row), date=row.date or today) for row in corrections if row.is_answer]
    _rewrite(corpus, lambda rows: latest([*rows, *new]))


def withdraw_corrections(corpus: Path, key: str, other: str = "") -> None:
    """All rows on one record, or on one pair."""

    def is_meant(row: Correction) -> bool:
        keys = {row.record_key, ""} if row.verdict == "added" else {row.key, row.other}
        return set(map(_label_part, keys)) == set(map(_label_part, (key, other)))

    _rewrite(corpus, lambda rows: [row for row in rows if not is_meant(row)])


def _rewrite(corpus: Path, change: Callable[[list[Correction]], Iterable[Correction]]) -> None:
    with writing(corpus), FileLock(corpus / f".{CORRECTIONS}.lock"):
        replace_file(corpus / CORRECTIONS, "".join(table_of(change(corrections_of(corpus)))))


def latest(rows: Iterable[Correction]) -> list[Correction]:
    """A corrected field also takes back an earlier `wrong`, and splitting a record off all that has joined it."""
    kept: dict[tuple[str, ...], Correction] = {}
    for row in rows:
        if row.verdict == "corrected" and (earlier := kept.get((row.key, ""))) and earlier.verdict == "wrong":
            del kept[row.key, ""]
        if row.verdict == "different" and not row.other:
            kept = {key: old for key, old in kept.items() if old.verdict != "same" or _label_part(row.key) not in key}
        kept.pop(row.subject, None)
        kept[row.subject] = row
    return list(kept.values())


@dataclass(frozen=True)
class Pairs:
    """Today's keys of the records that are one, and of those that are not."""

    same: list[tuple[str, str]]
    apart: list[tuple[str, str]]

    def among(self, records: Sequence[Record]) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
        places = {record.key: place for place, record in enumerate(records)} if self.same or self.apart else {}
        same, apart = (
            [(places[one], places[other]) for one, other in pairs if one in places and other in places]
            for pairs in (self.same, self.apart)
        )
        return same, apart


class Corrector:
    """Corrects one page at a time, and notes which rows have found their records."""

    def __init__(self, corrections: Iterable[Correction], kinds: Mapping[str, Sequence[str]], redacts: bool = False):
        self._kinds, self._redacts = kinds, redacts
        self.rows = latest(self._in_own_words(checked(row), row.kind) for row in corrections if row.is_answer)
        self._by_part: dict[str, list[Correction]] = defaultdict(list)
        self._added: dict[str, dict[str, list[Correction]]] = defaultdict(lambda: defaultdict(list))
        self._keys: dict[str, str] = {}
        """Today's key for each that a row names."""
        self._used: set[Correction] = set()
        for row in self.rows:
            if row.verdict == "added":
                self._added[page_key(row.url)][row.record_key].append(row)
            for part in {part for key in (row.key, row.other) for part in _parts(key)[:2] if part}:
                self._by_part[part].append(row)
        self._omitted = [row for row in self.rows if row.verdict == "omit"]

    def page(self, page: PageRecords) -> PageRecords:
        if not self.rows:
            return page
        added = [self._new(page.source, *each) for each in self._added.get(page.source.key, {}).items()]
        labels = defaultdict[str, int](int)
        for record in page.records:
            labels[_label_part(record.key)] += 1
        records = [self._corrected(each, labels[_label_part(each.key)] < 2) for each in (*added, *page.records)]
        kept = sorted(filter(None, records), key=lambda record: record.kind != OWNER)
        return replace(page, records=tuple(kept[:1] + [each for each in kept[1:] if each.kind != OWNER]))

    def pairs(self) -> Pairs:
        """Once all pages are corrected."""
        pairs = Pairs([], [])
        for row in self.rows:
            one, other = self._keys.get(row.key), self._keys.get(row.other or row.key)
            if row.verdict in ("same", "different") and one and other:
                (pairs.same if row.verdict == "same" else pairs.apart).append((one, other))
                self._used.add(row)
        return pairs

    def holders(self) -> dict[str, str]:
        """By an added record's key, that of a mention of the person whose it is."""
        rows = (row for row in self.rows if row.verdict == "added" and row.other in self._keys)
        return {row.record_key: self._keys[row.other] for row in rows}

    def omits(self, record: Record) -> bool:
        """A person is known by the key of an entry, or by a name, an address or an ORCID."""
        for row in self._omitted if record.is_mention else ():
            given, is_near = row.value or row.whose, row.value or page_key(row.url).startswith(f"{record.source.host}/")
            is_named = is_near and not any(map(str.isdigit, given)) and name_of(given).equals(name_of(record.label))
            identifiers = (*record.mailboxes, *map(str.lower, record.all("orcid")))
            if self._keys.get(row.key) == record.key or is_named or given.lower().rpartition("/")[2] in identifiers:
                self._used.add(row)
                return True
        return False

    def stale(self) -> list[Correction]:
        return [row for row in self.rows if row not in self._used]

    def _corrected(self, record: Record, is_unique: bool) -> Record | None:
        label, content, _ = _parts(record.key)
        rows = dict.fromkeys([*self._by_part.get(label, ()), *self._by_part.get(content, ())])
        found, is_wrong = record, False
        for row in rows:
            named = [key for key in (row.key, row.other) if _names(key, found, is_unique)]
            self._keys |= {key: record.key for key in named if _parts(key)[0] == label or key not in self._keys}
            if row.key not in named or not _still_fits(row, found):
                continue
            self._used.add(row)
            is_wrong |= row.verdict == "wrong"
            record = self._with_field(record, row) if row.verdict == "corrected" else record
            record = replace(record, confidence=1.0, verdict=record.verdict or "right")
        return None if is_wrong or not record.fields or (record.is_mention and not record.first("name")) else record

    def _with_field(self, record: Record, row: Correction) -> Record:
        order = self._kinds[record.kind]
        name = self._in_own_words(row, record.kind).field or order[0]
        is_single = name in (order[0], "venue", "publisher")
        values = tuple(filter(None, map(str.strip, [row.value] if is_single else row.value.split(";"))))
        changed = {**record.fields, name: tuple(map(redact_text, values)) if self._redacts else values}
        return replace(
            record,
            fields={name: changed[name] for name in (*order, *changed) if changed.get(name)},
            found=record.found or record.fields,
            mailboxes=tuple(map(str.lower, values)) if name == "email" else record.mailboxes,
            verdict="added" if record.verdict == "added" else "corrected",
        )

    def _new(self, source: Source, key: str, rows: list[Correction]) -> Record:
        text = redact_text(rows[0].text) if self._redacts else rows[0].text
        record = Record(key, rows[0].kind, {}, 1.0, source, "", text, verdict="added")
        for row in rows:
            record = self._with_field(record, row)
        self._used.update(rows)
        return replace(record, found=None)

    def _in_own_words(self, row: Correction, kind: str) -> Correction:
        """With its kind and field as the ontology spells them. Raises `UsageError` if that has none such."""
        place = f"{row.place}: " * bool(row.place)
        known = next((each for each in self._kinds if folded(each) == folded(kind)), None)
        if known is None and row.verdict == "added":
            raise UsageError(f"{place}there is no kind of record '{kind}'. Write one of {', '.join(self._kinds)}.")
        if known is None:
            return row
        names = (*self._kinds[known], *["orcid"] * (known in (OWNER, LISTED)))
        field = next((each for each in ("", *names) if folded(each) == folded(row.field)), None)
        if field is None:
            raise UsageError(f"{place}'{known}' has no field '{row.field}'. It has {', '.join(names)}.")
        return replace(row, kind=known, field=field)


def _parts(key: str) -> tuple[str, str, str]:
    label, content, number, *_ = *key.split("-"), "", ""
    return label, content, number


def _label_part(key: str) -> str:
    """With its number where it has namesakes on its page."""
    return key if key.count("-") > 1 else key.partition("-")[0]


def _names(key: str, record: Record, is_unique: bool) -> bool:
    """A record is known again by its page and label. A work or an owner is also by its fields, anywhere on the site."""
    label, content, number = _parts(key)
    own_label, own_content, own_number = _parts(record.key)
    if content == own_content:
        return record.kind in (WORK, OWNER) or (label == own_label and (number or "1") == (own_number or "1"))
    return label == own_label and is_unique and not number


def _still_fits(row: Correction, record: Record) -> bool:
    """What a user has said of the fields as they were does not hold of a page that has changed them."""
    if row.verdict not in ("right", "corrected") or _parts(row.key)[1] == _parts(record.key)[1]:
        return row.verdict in ("right", "wrong", "corrected")
    if row.verdict == "right":
        return False
    now = folded("".join(record.all(row.field)))
    before = next((part for part in row.found.split(" | ") if part.startswith(f"{row.field}: ")), "").partition(":")[2]
    return not row.field or _MASK in before or now in (folded(before), folded(row.value))
