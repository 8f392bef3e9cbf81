"""Results → what is written for them in each format. This runs in the workers, so that writing is all that is left."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import quote

from webgenre.basex import Access
from webgenre.exports import (
    Result,
    Tables,
    cell_of,
    csv_line,
    json_ld_of,
    json_line,
    redacted,
    redacted_name,
    tei_of,
    vrt_of,
)
from webgenre.exports.bibliography import WRITERS
from webgenre.model.names import FORMAT_VERSION
from webgenre.model.page import Origin, Refusal
from webgenre.ontology import Ontology
from webgenre.people import page_records
from webgenre.people.csl import page_items
from webgenre.pipeline.stages import Batch, Stages

Format = Literal["xml", "jsonl", "text", "csv", "jsonld", "csljson", "bibtex", "ris", "tei", "tei-words", "vrt"]

RECORDS = "records.jsonl"
PAGES = "pages.csv"
VERTICAL = "corpus.vrt"
ABSTRACTS = "abstracts.ttl"
_TOPICS, _TOPIC_COLUMNS = "abstracts.csv", ("page", "source", "url", "concept", "label", "weight", "words", "path")
_SUFFIXES = {"xml": ".xml", "text": ".txt", "jsonld": ".jsonld", "tei": ".tei.xml", "tei-words": ".tei.xml"}
_SUFFIXES |= {"csljson": ".json", "bibtex": ".bib", "ris": ".ris"}
_SHARED_OUTPUTS = {"jsonl": RECORDS, "csv": PAGES, "vrt": VERTICAL}


@dataclass(frozen=True)
class Rendering:
    report: dict[str, Any]
    """The page's line in the report."""
    content: str | bytes | None = None
    """That of the page's own file."""
    lines: tuple[tuple[str, str], ...] = ()
    """Each with the shared file that it goes into. A table's row lacks the page's number, which begins it."""

    def whole(self, layout: "Layout") -> str | bytes:
        """As if the page were the only one. An empty line stands between the tables of CSV."""
        if self.content is not None:
            return self.content
        files = {name: layout.headers[name].lstrip("\ufeff") for name, _ in self.lines if name != ABSTRACTS}
        for name, line in (each for each in self.lines if each[0] in files):
            files[name] += f"1{line}" if name.endswith(".csv") else line
        return "\r\n".join(files.values())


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
    all_tables: bool = False

    def __call__(self, stages: Stages, batch: Batch, access: Access) -> list[Rendering | Refusal]:
        ontology = stages.settings.ontology
        tables = self.tables(ontology)
        outcomes = stages.convert(batch, access)
        return [each if isinstance(each, Refusal) else self.render(each, ontology, tables) for each in outcomes]

    def tables(self, ontology: Ontology) -> Tables | None:
        return Tables(ontology, every=self.all_tables) if self.format == "csv" else None

    def refusal(self, refusal: Refusal, ontology: Ontology) -> Rendering:
        nothing: dict[str, Any] = {"concepts": [], "relations": []} if self.describes else {}
        result = Result.of(refusal)
        return Rendering(_report(redacted(result, ontology) if self.redacts else result, None) | nothing)

    @property
    def suffix(self) -> str | None:
        return _SUFFIXES.get(self.format)

    def name_of(self, origin: Origin) -> str:
        """What the page's own file would best be called."""
        return redacted_name(origin) if self.redacts else origin.name

    def output_of(self, origin: Origin) -> str:
        return origin.name + self.suffix if self.suffix else _SHARED_OUTPUTS[self.format]

    def layout(self, ontology: Ontology) -> Layout:
        return Layout(self.suffix, self._headers(ontology), self.redacts)

    def _headers(self, ontology: Ontology) -> dict[str, str]:
        abstracts = {ABSTRACTS: ""} if self.describes else {}
        if not (tables := self.tables(ontology)):
            return ({} if self.suffix else {_SHARED_OUTPUTS[self.format]: ""}) | abstracts
        columns: dict[str, Iterable[str]] = {f"{table}.csv": names for table, names in tables.columns.items()}
        columns |= {_TOPICS: _TOPIC_COLUMNS} if self.describes else {}
        return {name: "\ufeff" + csv_line(names) for name, names in columns.items()} | abstracts

    def render(self, result: Result, ontology: Ontology, tables: Tables | None) -> Rendering:
        result = redacted(result, ontology) if self.redacts else result
        rendering = self._converted(result, ontology, tables)
        if not (self.describes and result.abstract):
            return rendering
        name = result.origin.name if self.format in _SHARED_OUTPUTS else self.output_of(result.origin)
        lines = [(ABSTRACTS, result.description().turtle(result.url or quote(name)))]
        for topic in result.abstract.topics if tables else ():
            cells = [
                cell_of([value]) for value in (result.source, result.url, topic.concept, topic.label, topic.weight)
            ]
            lines.append((_TOPICS, csv_line(["", *cells, cell_of(topic.words), cell_of(map(":".join, topic.paths))])))
        return Rendering(rendering.report | result.abstract.record(), rendering.content, (*rendering.lines, *lines))

    def _converted(self, result: Result, ontology: Ontology, tables: Tables | None) -> Rendering:
        assert result.xml is not None
        report = _report(result, self.output_of(result.origin))
        if tables:
            rows = tables.rows(0, result.record())
            return Rendering(report, lines=tuple((f"{table}.csv", csv_line(["", *cells[1:]])) for table, cells in rows))
        match self.format:
            case "jsonl":
                return Rendering(report, lines=((RECORDS, json_line(result.record())),))
            case "text":
                return Rendering(report, result.text() + "\n")
            case "tei" | "tei-words":
                return Rendering(report, tei_of(result.document, ontology, words=self.format == "tei-words"))
            case "vrt":
                return Rendering(report, lines=((VERTICAL, vrt_of(result)),))
            case "jsonld":
                data = json_ld_of(result.document, ontology)
                return Rendering(report, json.dumps(data, ensure_ascii=False, indent=2) + "\n")
            case form if form in WRITERS:
                return Rendering(report, "".join(WRITERS[form](page_items(page_records(result, ontology)))))
        return Rendering(report, result.xml)


def _report(result: Result, output: str | None) -> dict[str, Any]:
    origin = result.origin
    identity = {"source": origin.source, "url": origin.url, "record": origin.record, "date": origin.date}
    outcome = {"status": result.status, "genre": result.genre, "confidence": result.confidence, "output": output}
    return identity | outcome | {"messages": list(result.messages), "version": int(FORMAT_VERSION)}
