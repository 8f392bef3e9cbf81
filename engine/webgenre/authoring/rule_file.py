"""Writes a user's Turtle file: a starter, and rules from the editor. It changes only if the result loads."""

import os
import re
import secrets
import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from rdflib import OWL, RDFS, Graph, URIRef

from webgenre.authoring.lints import Dependencies, marks_read
from webgenre.authoring.locations import Location, file_name
from webgenre.authoring.trial import try_expression
from webgenre.authoring.workspace import Sample, Workspace
from webgenre.errors import OntologyError, UsageError
from webgenre.model.names import CORE
from webgenre.ontology import Ontology, load_ontology
from webgenre.ontology.loading import bundled_files
from webgenre.ontology.rdf import parse_graph
from webgenre.ontology.sources import WG, Sources, read_text

_STARTER = Path(__file__).with_name("starter.ttl")

_ELEMENT = re.compile(r"[A-Za-z][A-Za-z0-9]*")
_OWN_NAMESPACE = "https://example.org/rules#"
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\t": "\\t"}


def write_starter(path: Path) -> None:
    """Raises `UsageError` rather than overwrite a file."""
    name = re.sub(r"[^a-z0-9]+", "-", path.stem.lower()).strip("-") or "rules"
    text = _STARTER.read_text(encoding="utf-8").replace("/NAME#", f"/{name}#")
    text = re.sub(
        r"(?m)^(#   webgenre .*?) {2,}", lambda line: line[1].replace("FILE", _shown(path)).ljust(56) + "  ", text
    )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        cause = "exists already" if path.exists() else f"cannot be written: {error.strerror}"
        raise UsageError(f"{path} {cause}. Choose another name.") from error


def _shown(path: Path) -> str:
    return shlex.quote(path.name) if path.name.isprintable() else "FILE"


@dataclass(frozen=True)
class NewRule:
    element: str
    """That of its module. If no module has it, one is added."""
    expression: str
    hel: bool = False
    """Whether the expression is a HEL path, which needs a host."""
    host: str | None = None
    priority: int = 900
    example: str | None = None


@dataclass(frozen=True)
class Added:
    name: str
    source: Location
    turtle: str


def add_rule(workspace: Workspace, ontologies: Sequence[Path], file: Path, rule: NewRule) -> Added:
    """The workspace goes on with `ontologies` and `file`, which may be new. An error changes nothing."""
    if not _ELEMENT.fullmatch(rule.element):
        raise UsageError(f"'{rule.element}' cannot name an element. Use ASCII letters and digits, as in labAnimal.")
    file = file.resolve()
    with workspace.exclusive():
        with Sample(workspace, []) as no_pages:
            if fault := try_expression(no_pages, rule.expression, hel=rule.hel).fault:
                raise UsageError(fault.message)
        content, text = (file.read_bytes(), read_text(file)) if file.is_file() else (b"", "")
        if file.suffix.lower() in (".owl", ".rdf", ".xml") and not re.search(r"(?im)^\s*@?prefix\s", text):
            raise UsageError(f"{file_name(file)} is not Turtle, so no rule can be appended. Choose a .ttl file.")
        present = [*(each for each in ontologies if each.resolve() != file), *[file] * bool(text.strip())]
        writer = _Writer(Sources(bundled_files(), [each.resolve() for each in present]), file, load_ontology(present))
        name, statements = writer.statements(rule)
        with _beside(file, (writer.prefixes(every=True) + statements).encode()) as addition:
            _check(workspace, [*present, addition])
            stated = set(parse_graph(addition))
        turtle = writer.prefixes(every=False) + statements
        gap = "\n" * (bool(text) + (bool(text) and not text.endswith("\n")))
        with _beside(file, content.rstrip(b"\x1a") + _encoded(gap + turtle, content)) as draft:
            if not stated <= set(parse_graph(draft)):
                raise UsageError(
                    f"{file_name(file)} would not read as intended with the rule at its end. Add it by hand."
                )
            if (file.read_bytes() if file.is_file() else b"") != content:
                raise UsageError(f"{file_name(file)} has changed meanwhile. Save the rule again.")
            draft.replace(file)
        workspace.reload([*present, file])
    lines = (text + gap + turtle).split("\n")
    line = max(number for number, each in enumerate(lines, 1) if each.startswith(f"{name} "))
    return Added(name, Location(file_name(file), line), turtle)


class _Writer:
    def __init__(self, sources: Sources, file: Path, ontology: Ontology) -> None:
        self._sources, self._ontology = sources, ontology
        graph = next((source.graph for source in sources.files if source.path == file), Graph(bind_namespaces="none"))
        self._declared = {prefix: str(iri) for prefix, iri in graph.namespaces()}
        own = [(prefix, iri) for prefix, iri in sorted(self._declared.items()) if prefix and _defines_in(graph, iri)]
        self._prefix, self._namespace = own[0] if own else ("my", self._declared.get("my", _OWN_NAMESPACE))
        self._needed = {"wg": CORE, "owl": str(OWL), "rdfs": str(RDFS), self._prefix: self._namespace}

    def prefixes(self, *, every: bool) -> str:
        lines = [
            f"@prefix {name}: <{iri}> .\n"
            for name, iri in self._needed.items()
            if every or self._declared.get(name) != iri
        ]
        return "".join(lines) + "\n" * bool(lines)

    def statements(self, rule: NewRule) -> tuple[str, str]:
        stem = rule.element[0].upper() + rule.element[1:]
        modules = sorted(self._ontology.modules.values(), key=lambda module: module.role == "metadata")
        module = next((self._written(each.name) for each in modules if each.element == rule.element), None)
        name = self._unused(f"{stem}Rule")
        of_module = [f"wg:rule {name}", *([f"wg:example {_literal(rule.example)}"] if rule.example else [])]
        if module is None:
            module = self._unused(stem)
            of_module[:0] = ["a owl:Class ; rdfs:subClassOf wg:Module", f'wg:element "{rule.element}"']
        of_rule = [
            f"wg:{'hel' if rule.hel else 'match'} {_literal(rule.expression)}",
            f"wg:priority {int(rule.priority)}",
        ]
        of_rule += [f"wg:host {_literal(rule.host)}"] if rule.host else []
        of_rule += [f"wg:uses {self._written(used)}" for used in self._uses(rule)]
        return name, "\n".join(
            f"{subject} " + " ;\n    ".join(said) + " .\n" for subject, said in ((module, of_module), (name, of_rule))
        )

    def _uses(self, rule: NewRule) -> list[str]:
        dependencies = Dependencies(self._ontology)
        return sorted({each.module for read in marks_read(rule.expression) for each in dependencies.makers(*read)})

    def _written(self, module: str) -> str:
        iri = next(str(term) for term in self._sources.graph.subjects(WG.element) if self._sources.name(term) == module)
        prefix, _, local = module.partition(":")
        return module if self._needed.get(prefix, "") + local == iri else f"<{iri}>"

    def _unused(self, local: str) -> str:
        graph = self._sources.graph
        taken = {str(term) for term in graph.all_nodes()}
        names = (local + str(number) * (number > 1) for number in range(1, len(taken) + 2))
        return f"{self._prefix}:{next(each for each in names if self._namespace + each not in taken)}"


def _defines_in(graph: Graph, namespace: str) -> bool:
    return namespace != CORE and any(
        isinstance(term, URIRef) and term.startswith(namespace) for term in graph.subjects()
    )


def _literal(text: str) -> str:
    lines = text.replace("\r\n", "\n").split("\n")
    body = "\n".join(
        "".join(_ESCAPES.get(each, each if each.isprintable() else _code(each)) for each in line) for line in lines
    )
    return f'"""{body}"""' if len(lines) > 1 else f'"{body}"'


def _code(character: str) -> str:
    return f"\\U{ord(character):08X}"


def _check(workspace: Workspace, files: list[Path]) -> None:
    try:
        workspace.under(files)
    except OntologyError as error:
        raise OntologyError(str(error).replace(f"{files[-1]}: ", "")) from None


def _encoded(text: str, like: bytes) -> bytes:
    """As the file is: with its line ends, and in its encoding or else in ASCII."""
    encoding = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(like[:2], "utf-8")
    if like.decode(encoding, "replace").encode(encoding) != like:
        text = "".join(each if each.isascii() else _code(each) for each in text)
    return text.replace("\n", "\r\n" if "\r\n".encode(encoding) in like else "\n").encode(encoding)


@contextmanager
def _beside(file: Path, content: bytes) -> Iterator[Path]:
    """A temporary file in the same folder, with the same permissions."""
    draft = file.with_name(f".{file.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if file.is_file():
            shutil.copymode(file, draft)
        yield draft
    except OSError as error:
        raise UsageError(f"{file_name(file)} cannot be written: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
