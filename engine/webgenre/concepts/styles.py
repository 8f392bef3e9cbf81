"""A page and its description → the page with that description in its head."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

import turbohtml

from webgenre.concepts.description import Description
from webgenre.concepts.head import Script, with_block
from webgenre.model.markup import escape, xml_safe
from webgenre.model.page import Page
from webgenre.parse.encoding import decode

Style = Literal["dc", "schulz"]

_SAFE_IN_SCRIPT = {ord(char): f"\\u{ord(char):04x}" for char in "<>&\u2028\u2029"}


def enriched(page: Page, description: Description, style: Style = "dc") -> bytes:
    """All other bytes stay as they are. What an earlier call has written is replaced."""
    if style == "schulz":
        return with_block(page, partial(_schulz, replace(description, title=_title_element(page) or description.title)))
    return with_block(page, partial(_dublin_core, description))


def _title_element(page: Page) -> str | None:
    """Schulz takes the title as the page states it, with the site's name and all."""
    title = turbohtml.parse(decode(page).text, positions=False).select_one("head > title")
    return None if title is None else " ".join(title.text.split())


def _dublin_core(description: Description, script: Script) -> Iterator[str]:
    tag = partial(_tag, script)
    stated: dict[str, Sequence[str | None]] = {
        "title": [description.title],
        "type": [description.genre],
        "language": [description.language],
        "creator": description.authors,
        "subject": [topic.label for topic in description.abstract.topics],
    }
    yield tag("link", {"rel": "schema.DC", "href": "http://purl.org/dc/elements/1.1/"})
    for name, values in stated.items():
        yield from (tag("meta", {"name": f"DC.{name}", "content": value}) for value in values if value)
    is_unicode = script.encoding.startswith("utf") and not script.escapes
    data = json.dumps(description.json_ld(), ensure_ascii=not is_unicode).translate(_SAFE_IN_SCRIPT)
    yield f'<script type="application/ld+json">{data}</script>'


def _schulz(description: Description, script: Script) -> Iterator[str]:
    """An element for each word and path. The word is a form of its concept, or of an instance's class."""
    tag = partial(_tag, script)
    stated = [("Titel", description.title), ("Genre", description.genre), ("Sprache", description.language)]
    for name, value in (*stated, *(("Autor", author) for author in description.authors)):
        if value:
            yield tag("meta", {"name": "Metadaten_gewrappt", name: value})
    # The name of an attribute cannot be escaped.
    form_of = "Ausprägung_von" if "ä".encode(script.encoding, "ignore") else "Auspraegung_von"
    for topic in description.abstract.topics:
        paths = [":".join(path[1:] or path if topic.is_instance else path) for path in topic.paths]
        for words in topic.words or [topic.label]:
            found = {"name": "Metadaten_aus_Ontologiewissen", "Originaltext": words}
            yield from (tag("meta", found | {form_of: path}) for path in paths)


def _tag(script: Script, name: str, attributes: dict[str, str]) -> str:
    written = " ".join(f'{key}="{_value(value, script)}"' for key, value in attributes.items())
    return f"<{name} {written}{' /' * script.is_xml}>"


def _value(text: str, script: Script) -> str:
    text = escape(xml_safe(text))
    return text.encode("ascii", "xmlcharrefreplace").decode() if script.escapes else text
