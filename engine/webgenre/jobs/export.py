"""Stored pages → results, and → every format that `convert` writes, WARC, and the bytes that were kept."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, cast

from webgenre.concepts import Abstract
from webgenre.corpus import Snapshot
from webgenre.corpus.versions import Version, label_of, page_id
from webgenre.documents import Vocabulary
from webgenre.errors import UsageError
from webgenre.exports import Result, Tables
from webgenre.exports.bibliography import WRITERS
from webgenre.files import atomic, writing
from webgenre.jobs.corpus_settings import recalled
from webgenre.jobs.folder import OutputFolder
from webgenre.jobs.formats import Format, Layout, Renderer, Rendering
from webgenre.model.page import Refusal
from webgenre.ontology import Ontology, load_ontology
from webgenre.parse.media import suffix_for
from webgenre.people import corrections_of, kinds_of
from webgenre.people.amendment import amended
from webgenre.people.corrections import Corrector
from webgenre.pipeline.settings import Settings
from webgenre.read.warc_writer import WarcWriter

_VERBATIM = {"original": ".html", "xhtml": ".xhtml"}
_TYPED = ("jsonl", "csv", "jsonld", *WRITERS)


class StoredResults:
    """With the corpus's corrections. The ontology is the one that the corpus remembers, unless one is given."""

    def __init__(self, ontologies: Sequence[Path], snapshot: Snapshot) -> None:
        kept, self._corrections = snapshot.manifest.options, corrections_of(snapshot.folder)
        self._given, self._kept = Settings(ontologies), {"ontologies": kept.get("ontologies", ())}
        self.has_abstracts = "vocabulary" in kept
        self._vocabularies: dict[str, Vocabulary] = {}

    @cached_property
    def ontology(self) -> Ontology:
        return recalled(self._given, self._kept).ontology

    def of(self, version: Version, *, typed: bool = True) -> Result:
        """Without `typed`, it has no record, and the ontology is not needed."""
        done, origin = version.conversion, version.page.origin
        is_typed = typed or self._corrections
        vocabulary = self._vocabulary(done.genre, label_of(origin)) if is_typed and done.genre else None
        abstract = Abstract.from_json(done.abstract) if done.abstract else None
        result = Result(origin, done.status, done.messages, done.genre, done.confidence, done.xml, vocabulary, abstract)
        if not (self._corrections and vocabulary):
            return result
        with self.ontology.lexicon.in_use():
            return amended(result, vocabulary, self._corrector, self.ontology)

    @cached_property
    def _corrector(self) -> Corrector:
        return Corrector(self._corrections, kinds_of(self.ontology))

    def _vocabulary(self, genre: str, page: str) -> Vocabulary:
        if genre not in self.ontology.genres:
            raise UsageError(
                f"{page} is stored as '{genre}', which the ontology does not have. "
                "Give the --ontology that does, or run `webgenre corpus convert`."
            )
        if genre not in self._vocabularies:
            self._vocabularies[genre] = Vocabulary.of(self.ontology, genre)
        return self._vocabularies[genre]


@dataclass(frozen=True)
class Export:
    results: StoredResults
    format: str
    """One of `convert`'s, or `original`, `xhtml` or `warc`."""
    redacts: bool = False
    all_tables: bool = False

    def __post_init__(self) -> None:
        if self.redacts and self.format in ("warc", *_VERBATIM):
            raise UsageError(f"--format {self.format} gives pages as they are stored, so --redact cannot apply.")

    def save(self, corpus: Path, versions: Iterable[Version], out: Path, say: Callable[[str], None]) -> int:
        """Into a folder as `convert` fills it, or into a WARC file. Returns the number of pages."""
        if self.format == "warc":
            return self._save_warc(versions, out)
        count, layout = 0, replace(self._layout, suffix=_VERBATIM.get(self.format) or self._layout.suffix)
        with self._ontology.lexicon.in_use(), OutputFolder(out, layout, say=say) as folder:
            for version in versions:
                page = version.page
                alias = str(corpus.resolve()), page_id(page)
                name, suffix = self._renderer.name_of(page.origin), self._suffix(version)
                slot = folder.slot(page, name.removesuffix(suffix), alias, suffix=suffix)
                page = replace(page, origin=replace(page.origin, name=slot.name))
                folder.write(slot, self._rendering(replace(version, page=page)))
                count += 1
        return count

    def show(self, version: Version, file: BinaryIO) -> None:
        if self.format == "warc":
            WarcWriter(file, compress=False).write(version.page)
            return
        with self._ontology.lexicon.in_use():
            rendering = self._rendering(version)
        if rendering.report["output"] is None:
            outcome = "has failed" if version.conversion.status == "failed" else "was skipped"
            raise UsageError(f"{label_of(version.page.origin)} {outcome}: {version.conversion.messages[0]}")
        content = rendering.whole(self._layout)
        file.write(content if isinstance(content, bytes) else content.encode())

    @cached_property
    def _renderer(self) -> Renderer:
        form = "xml" if self.format in _VERBATIM else cast(Format, self.format)
        return Renderer(form, self.redacts, self.results.has_abstracts, self.all_tables)

    @cached_property
    def _ontology(self) -> Ontology:
        return (
            self.results.ontology
            if self.redacts or self.format in (*_TYPED, "tei", "tei-words", "vrt")
            else load_ontology()
        )

    @cached_property
    def _layout(self) -> Layout:
        return self._renderer.layout(self._ontology)

    @cached_property
    def _csv(self) -> Tables | None:
        return self._renderer.tables(self._ontology)

    def _rendering(self, version: Version) -> Rendering:
        origin, done = version.page.origin, version.conversion
        if done.xml is None:
            refusal = Refusal(origin, "skipped" if done.status == "skipped" else "failed", done.messages[0])
            rendering = self._renderer.refusal(refusal, self._ontology)
        else:
            result = self.results.of(version, typed=self.format in _TYPED)
            rendering = self._renderer.render(result, self._ontology, self._csv)
        original = (version.page.original or version.page).content
        if content := {"original": original, "xhtml": done.xhtml}.get(self.format):
            return Rendering(
                rendering.report | {"output": origin.name + self._suffix(version)}, content, rendering.lines
            )
        return rendering

    def _suffix(self, version: Version) -> str:
        return suffix_for(version.page.content) if self.format == "original" else _VERBATIM.get(self.format, "")

    def _save_warc(self, versions: Iterable[Version], out: Path) -> int:
        if out.is_dir() or not out.name.endswith((".warc", ".warc.gz")):
            out = out / "corpus.warc.gz"
        if out.exists():
            raise UsageError(f"{out} exists, and an archive is never overwritten. Choose another --out.")
        count = 0
        with writing(out.parent):
            out.parent.mkdir(parents=True, exist_ok=True)
            with atomic(out) as file:
                writer = WarcWriter(file, compress=out.suffix == ".gz")
                for version in versions:
                    writer.write(version.page)
                    count += 1
        return count
