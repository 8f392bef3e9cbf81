"""Where a rule, an expression or a word stands in an ontology's file. RDF keeps no lines, so the text is searched."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

from webgenre.authoring.lints import Severity
from webgenre.errors import OntologyError
from webgenre.ontology import Expression
from webgenre.ontology.sources import read_text
from webgenre.resources import ONTOLOGIES

_PLACE = re.compile(r"(?P<file>.*?): (?:(?:rule|genre|module|class) )?(?P<subject>[^\s,]+)")


@dataclass(frozen=True)
class Location:
    file: str
    """A bundled file is named from `ontologies/` on, and any other from the working folder if it lies below."""
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Locations:
    """Reads each file once, so it is made anew for each question."""

    def __init__(self) -> None:
        self._texts: dict[Path, str] = {}

    def of_subject(self, expression: Expression) -> Location:
        """Where the expression's rule or genre begins; for a rule without a name, the expression."""
        path, text, start = self._subject(expression.place)
        return self.of_expression(expression) if start is None else _location(path, text, start)

    def of_expression(self, expression: Expression, line: int = 1) -> Location:
        """Where that line of the expression stands."""
        path, text, start = self._subject(expression.place)
        lines = expression.text.split("\n")
        last = next((number for number in range(line, len(lines)) if lines[number - 1].strip()), len(lines))
        for part in filter(None, map(str.strip, lines[:last])):
            start = _first(_find(text, part, start or 0), _find(text, part, 0), start)
        return _location(path, text, start)

    def of_text(self, text: str, files: Iterable[Path]) -> Location | None:
        """Where a string, such as an example, begins in the first of the files that has it."""
        first_line = text.strip().partition("\n")[0].strip()
        for path in files:
            if first_line and (offset := _find(self._read(path), first_line, 0)) is not None:
                return _location(path, self._read(path), offset)
        return None

    def of_word(self, place: str, word: str = "") -> Location:
        """`place` begins with a file and a subject, as an expression's and an `OntologyError`'s message do."""
        path, text, start = self._subject(place)
        pattern = re.compile(rf"^(?![ \t]*#).*?(?<![\w-])(?P<word>{re.escape(word)})(?![\w-])", re.MULTILINE)
        found = word and (pattern.search(text, text.rfind("\n", 0, start or 0) + 1) or pattern.search(text))
        return _location(path, text, found.start("word") if found else start)

    def _subject(self, place: str) -> tuple[Path, str, int | None]:
        parts = _PLACE.match(place)
        path = ONTOLOGIES / (parts["file"] if parts else place)
        name = re.escape(parts["subject"].rpartition(":")[2]) if parts else "(?!)"
        in_turtle = rf"^[ \t]*(?:[\w.-]*:{name}|<[^>\s]*[#/]{name}>)(?=\s+[\w<])"
        found = re.search(rf"""{in_turtle}|about=["'][^"']*\b{name}["']""", self._read(path), re.MULTILINE)
        return path, self._read(path), found.start() if found else None

    def _read(self, path: Path) -> str:
        if path not in self._texts:
            self._texts[path] = ""
            with suppress(OntologyError):  # whoever needs the file reports its absence
                self._texts[path] = read_text(path)
        return self._texts[path]


def file_name(path: Path) -> str:
    for folder in (ONTOLOGIES.parent if path.is_relative_to(ONTOLOGIES) else None, Path.cwd()):
        if folder and path.is_relative_to(folder):
            return path.relative_to(folder).as_posix()
    return str(path)


def _location(path: Path, text: str, offset: int | None) -> Location:
    return Location(file_name(path), None if offset is None else text.count("\n", 0, offset) + 1)


def _find(text: str, part: str, start: int) -> int | None:
    """The part as Turtle or XML would write it."""
    doubled = part.replace("\\", "\\\\")
    forms = (doubled, doubled.replace('"', '\\"'), escape(part), escape(part, {'"': "&quot;", "'": "&apos;"}))
    return min((offset for form in forms if (offset := text.find(form, start)) >= 0), default=None)


def _first(*offsets: int | None) -> int | None:
    return next((offset for offset in offsets if offset is not None), None)


@dataclass(frozen=True)
class Problem:
    source: Location
    severity: Severity
    message: str


def problem(locations: Locations, message: str, word: str = "", severity: Severity = "error") -> Problem:
    """`message` begins with a file and a subject, as that of an `OntologyError` does."""
    source, cause = locations.of_word(message, word), message.partition(": ")[2] or message
    if stated := re.match(r"line (\d+) ", cause):
        return Problem(Location(source.file, int(stated[1])), severity, f"this line {cause[stated.end() :]}")
    return Problem(source, severity, cause)
