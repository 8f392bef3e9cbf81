"""A marked stretch of one line of text."""

from typing import NamedTuple


class Span(NamedTuple):
    """Offsets into the line, what stands there, its normalised value, and further attributes by name."""

    start: int
    end: int
    kind: str
    value: str | None = None
    details: tuple[tuple[str, str], ...] = ()

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by, self.kind, self.value, self.details)
