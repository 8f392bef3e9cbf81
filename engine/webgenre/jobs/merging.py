"""The pages of a hypertext → one record."""

from collections.abc import Iterable, Mapping
from typing import Any

from webgenre.corpus.hypertexts import Hypertext
from webgenre.jobs.export import StoredResults


def merged_record(hypertext: Hypertext, results: StoredResults) -> dict[str, Any]:
    """The entry page's record, with the modules and the text of all pages."""
    pages = (hypertext.entry, *hypertext.others)
    records = {page.entry.id: results.of(page.version()).record() for page in pages}
    return records[hypertext.entry.entry.id] | {
        "pages": [page.entry.summary() for page in pages],
        "modules": _merged((page, record["modules"]) for page, record in records.items()),
        "text": "\n\n".join(record["text"] for record in records.values()),
    }


def _merged(parts: Iterable[tuple[str, Mapping[str, list[Any]]]]) -> dict[str, list[Any]]:
    """What several pages repeat stands once. A module names the first `page` that has it."""
    merged: dict[str, dict[str, Any]] = {}
    for page, modules in parts:
        for name, members in modules.items():
            for member in members:
                placed = member | {"page": page} if isinstance(member, dict) else member
                merged.setdefault(name, {}).setdefault(repr(member), placed)
    return {name: list(members.values()) for name, members in merged.items()}
