"""Results → what is written for them in each format. This runs in the workers, so that writing is all that is left."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal
from urllib.parse import quote

from webgenre.basex import Access
from webgenre.exports import Tables, json_ld_of, redact, redact_text, tei_of
from webgenre.exports.cells import cell_of
from webgenre.model.names import FORMAT_VERSION
from webgenre.model.page import Origin, Refusal
from webgenre.ontology import Ontology
from webgenre.pipeline.result import Result, parse_document, refused
from webgenre.pipeline.stages import Batch, Stages
from webgenre.read.names import Names, name_for_path, name_for_url

Format = Literal["xml", "jsonl", "text", "csv", "jsonld", "tei"]

RECORDS = "records.jsonl"
PAGES = "pages.csv"
ABSTRACTS = "abstracts.ttl"
_TOPICS, _TOPIC_COLUMNS = "abstracts.csv", ("page", "source", "url", "concept", "label", "weight", "words", "path")
_SUFFIXES = {"xml": ".xml", "text": ".txt", "jsonld": ".jsonld", "tei": ".tei.xml"}
_SHARED_OUTPUTS = {"jsonl": RECORDS, "csv": PAGES}
_LINE_SEPARATORS = str.maketrans({"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"})


@dataclass(frozen=True)
class Rendering:
    report: dict[str, Any]
    """The page's line in the report."""
    content: str | bytes | None = None
    """That of the page's own file."""
    lines: tuple[tuple[str, str], ...] = ()
    """Each with the shared file that it goes into. A table's row lacks the page's number, which begins it."""


@dataclass(frozen=True)
class Layout:
    """The files of a run."""

    suffix: str | None
    """That of each page's own file, if it has one."""
    headers: Mapping[str, str]
    """The files that all pages share, each with what it begins with."""
    redacts: bool


@dataclass(frozen=True)
class Renderer:
    format: Format
    redacts: bool
    describes: bool = False
    """Whether the pages' abstracts are written too."""

    def __call__(self, stages: Stages, batch: Batch, access: Access) -> list[Rendering | Refusal]:
        ontology = stages.settings.ontology
        tables = Tables(ontology) if self.format == "csv" else None
        outcomes = stages.convert(batch, access)
        return [each if isinstance(each, Refusal) else self.render(each, ontology, tables) for each in outcomes]

    def refusal(self, refusal: Refusal) -> Rendering:
        nothing: dict[str, Any] = {"concepts": [], "relations": []} if self.describes else {}
        return Rendering(_report(self._masked(refused(refusal)), None) | nothing)

    @property
    def suffix(self) -> str | None:
        return _SUFFIXES.get(self.format)

    def name_of(self, origin: Origin) -> str:
        """What the page's own file would best be called."""
        return _redacted_name(origin) if self.redacts else origin.name

    def output_of(self, origin: Origin) -> str:
        return origin.name + self.suffix if self.suffix else _SHARED_OUTPUTS[self.format]

    def layout(self, ontology: Ontology) -> Layout:
        return Layout(self.suffix, self._headers(ontology), self.redacts)

    def _headers(self, ontology: Ontology) -> dict[str, str]:
        abstracts = {ABSTRACTS: ""} if self.describes else {}
        if self.format != "csv":
            return ({RECORDS: ""} if self.format == "jsonl" else {}) | abstracts
        columns: dict[str, Iterable[str]] = {f"{table}.csv": names for table, names in Tables(ontology).columns.items()}
        columns |= {_TOPICS: _TOPIC_COLUMNS} if self.describes else {}
        return {name: "\ufeff" + _csv_line(names) for name, names in columns.items()} | abstracts

    def render(self, result: Result, ontology: Ontology, tables: Tables | None) -> Rendering:
        result = self._masked(result)
        rendering = self._converted(result, ontology, tables)
        if not (self.describes and result._abstract):
            return rendering
        name = result._origin.name if self.format in _SHARED_OUTPUTS else self.output_of(result._origin)
        lines = [(ABSTRACTS, result._description().turtle(result.url or quote(name)))]
        for topic in result._abstract.topics if tables else ():
            cells = [
                cell_of([value]) for value in (result.source, result.url, topic.concept, topic.label, topic.weight)
            ]
            lines.append((_TOPICS, _csv_line(["", *cells, cell_of(topic.words), cell_of(map(":".join, topic.paths))])))
        return Rendering(rendering.report | result._abstract.record(), rendering.content, (*rendering.lines, *lines))

    def _converted(self, result: Result, ontology: Ontology, tables: Tables | None) -> Rendering:
        assert result.xml is not None
        report = _report(result, self.output_of(result._origin))
        if tables:
            rows = tables.rows(0, result.record())
            return Rendering(
                report, lines=tuple((f"{table}.csv", _csv_line(["", *cells[1:]])) for table, cells in rows)
            )
        match self.format:
            case "jsonl":
                return Rendering(report, lines=((RECORDS, json_line(result.record())),))
            case "text":
                return Rendering(report, result.text() + "\n")
            case "tei":
                return Rendering(report, tei_of(parse_document(result.xml)))
            case "jsonld":
                data = json_ld_of(parse_document(result.xml), ontology)
                return Rendering(report, json.dumps(data, ensure_ascii=False, indent=2) + "\n")
        return Rendering(report, result.xml)

    def _masked(self, result: Result) -> Result:
        if not self.redacts:
            return result
        abstract = result._abstract
        return replace(
            result,
            _origin=_redacted_origin(result._origin),
            messages=tuple(map(redact_text, result.messages)),
            xml=result.xml and redact(result.xml),
            _abstract=abstract and abstract.from_json(json.dumps(_redacted_data(json.loads(abstract.to_json())))),
        )


def json_line(data: dict[str, Any]) -> str:
    """Some readers end a line at characters that JSON need not escape."""
    line = json.dumps(data, ensure_ascii=False)
    return (line if line.isascii() else line.translate(_LINE_SEPARATORS)) + "\n"


def _redacted_origin(origin: Origin) -> Origin:
    url, record = origin.url and redact_text(origin.url), origin.record and redact_text(origin.record, is_url=True)
    return replace(origin, source=redact_text(origin.source), url=url, record=record)


def _redacted_name(origin: Origin) -> str:
    """A name has lost the characters that tell an address, so it is made anew from the redacted URL or path."""

    def path_of(origin: Origin) -> str:
        steps = f"{origin.source}/{origin.record or ''}".replace("\\", "/").rstrip("/").split("/")
        return "/".join(steps[-1 - origin.name.count("/") :])

    redacted = _redacted_origin(origin)
    if redacted.url and redacted.url != origin.url:
        return Names().claim(name_for_url(redacted.url))
    if path_of(redacted) != path_of(origin):
        return Names().claim(name_for_url(origin.url) if origin.url else name_for_path(path_of(redacted)))
    return origin.name


def _redacted_data(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _redacted_data(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(_redacted_data, data))
    return redact_text(data, is_url="://" in data) if isinstance(data, str) else data


def _report(result: Result, output: str | None) -> dict[str, Any]:
    origin = result._origin
    identity = {"source": origin.source, "url": origin.url, "record": origin.record, "date": origin.date}
    outcome = {"status": result.status, "genre": result.genre, "confidence": result.confidence, "output": output}
    return identity | outcome | {"messages": list(result.messages), "version": int(FORMAT_VERSION)}


def _csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
