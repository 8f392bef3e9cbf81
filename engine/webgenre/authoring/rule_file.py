"""Writes a user's Turtle file: a starter, and the rules of the editor. All else in the file keeps its bytes."""

import re
import secrets
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from rdflib import OWL, RDF, RDFS, Graph, URIRef
from rdflib.compare import isomorphic
from rdflib.term import Node

from webgenre.authoring.lints import Dependencies, marks_read
from webgenre.authoring.locations import Location, Locations, file_name
from webgenre.authoring.misses import why_not
from webgenre.authoring.trial import try_expression
from webgenre.authoring.workspace import Sample, Workspace
from webgenre.errors import OntologyError, UsageError
from webgenre.files import replace_file, writing
from webgenre.model.names import CORE
from webgenre.ontology import Rule
from webgenre.ontology.rdf import parse_graph
from webgenre.ontology.sources import WG, Sources
from webgenre.urls import host_of

_STARTER = Path(__file__).with_name("starter.ttl")
_ELEMENT = re.compile(r"[A-Za-z][A-Za-z0-9]*")
_OWN_NAMESPACE = "https://example.org/rules#"
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\t": "\\t"}
_OF_A_PLAIN_RULE = {WG.match, WG.hel, WG.priority, WG.host, WG.uses}
_OF_A_PLAIN_MODULE = {RDF.type, RDFS.subClassOf, WG.element}
_STRING = r"""(?P<quote>"{3}|'{3}|["'])(?:\\.|[^\\])*?(?P=quote)"""
_REST_OF_STATEMENT = rf"""(?>(?:{_STRING}|<[^>]*>|#[^\n]*|\.(?=[^\s#])|[^."'<#])*)\.[ \t]*(?:\r?\n){{0,2}}"""


@dataclass(frozen=True)
class Draft:
    """A rule as the editor shows it."""

    element: str
    """That of its module. If no module has it, one is added."""
    expression: str
    hel: bool = False
    """Whether the expression is a HEL path, which needs a host."""
    host: str | None = None
    priority: int = 900


@dataclass(frozen=True)
class Saved:
    name: str
    source: Location
    marks: tuple[str, ...]
    """The text of each mark that it makes on the page on which it was tried."""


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


class RuleFile:
    """A file as it is now, which may be new. It changes only if the result loads, and never after a `UsageError`."""

    def __init__(self, workspace: Workspace, path: Path) -> None:
        self._workspace, self._path = workspace, path.resolve()
        self._others = [each for each in workspace.stages.settings.ontologies if each.resolve() != self._path]
        self._content = self._read()
        self._encoding = _encoding_of(self._content)
        self._text = self._content.decode(self._encoding).rstrip("\x1a")
        self._sources = Sources([], [*self._others, *[self._path] * bool(self._text.strip())])
        own = (source.graph for source in self._sources.files if source.path == self._path)
        self._graph = next(own, Graph(bind_namespaces="none"))
        self._declared = {prefix: str(iri) for prefix, iri in self._graph.namespaces()}
        defined = (each for each in sorted(self._declared.items()) if each[0] and _defines_in(self._graph, each[1]))
        self._prefix, self._namespace = next(defined, ("my", self._declared.get("my", _OWN_NAMESPACE)))

    def rules(self) -> dict[str, Draft]:
        """By name, those that say no more than the editor can."""
        return {
            rule.name: _draft_of(rule)
            for rule in self._workspace.ontology.rules
            if (term := self._term(rule.name))
            and len(rule.hosts) < 2
            and set(self._sources.graph.predicates(term)) <= _OF_A_PLAIN_RULE
            and (term, WG.priority, None) in self._graph
        }

    def save(self, draft: Draft, sample: Sample, seconds: float, replacing: str | None = None) -> Saved:
        """Try the rule on the sample's page, and append it unless it cannot work there."""
        if self._path.suffix.lower() != ".ttl" and not re.search(r"(?i)prefix\s", self._text):
            raise UsageError(f"{file_name(self._path)} is not Turtle, so no rule can be appended. Choose a .ttl file.")
        self._check(draft, replacing)
        matches = _count_matches(draft, sample, seconds)
        text = self._without(replacing, keeping=draft.element) if replacing else self._text
        name = replacing or self._unused(f"{_capitalised(draft.element)}Rule")
        gap = "\n" * (2 - len(re.findall(r"\n(?=(?:\r?\n)?\Z)", text))) if text else ""
        with self._replacement(text + self._as_the_file(gap + self._statements(name, draft))) as edited:
            rule = next((each for each in edited.ontology.rules if each.name == name), None)
            if rule is None or rule.written != draft.expression:
                raise self._beyond_the_editor()
            with sample.under(edited) as tried:
                marks = _marks(rule, tried, matches)
            line = Locations().of_subject(rule.marker.select).line
        return Saved(name, Location(file_name(self._path), line), marks)

    def remove(self, name: str) -> None:
        """With its module, if that is of no further use."""
        with self._replacement(self._without(name)):
            pass

    def _check(self, draft: Draft, replacing: str | None) -> None:
        if not _ELEMENT.fullmatch(draft.element):
            raise UsageError(
                f"'{draft.element}' cannot name an element. Use ASCII letters and digits, as in labAnimal."
            )
        for rule in self._workspace.ontology.rules:
            other = _draft_of(rule)
            is_same = (other.element, other.expression, other.host) == (draft.element, draft.expression, draft.host)
            if is_same and rule.name != replacing:
                raise UsageError(f"This rule is saved already, as {rule.name}.")

    def _statements(self, name: str, draft: Draft) -> str:
        ontology = self._workspace.ontology
        modules = sorted(ontology.modules.values(), key=lambda module: module.role == "metadata")
        module = next((self._written(each.name) for each in modules if each.element == draft.element), None)
        of_module = [f"wg:rule {name}"]
        if module is None:
            module = self._unused(_capitalised(draft.element))
            of_module[:0] = ["a owl:Class ; rdfs:subClassOf wg:Module", f'wg:element "{draft.element}"']
        makers = Dependencies(ontology).makers
        used = sorted({each.module for read in marks_read(draft.expression) for each in makers(*read)})
        of_rule = [
            f"wg:{'hel' if draft.hel else 'match'} {_literal(draft.expression)}",
            f"wg:priority {draft.priority:d}",
            *([f"wg:host {_literal(draft.host)}"] if draft.host else []),
            *(f"wg:uses {self._written(each)}" for each in used),
        ]
        needed = {"wg": CORE, "owl": str(OWL), "rdfs": str(RDFS), self._prefix: self._namespace}
        prefixes = "".join(
            f"@prefix {key}: <{iri}> .\n" for key, iri in needed.items() if self._declared.get(key) != iri
        )
        statements = (
            f"{key} " + " ;\n    ".join(said) + " .\n" for key, said in ((module, of_module), (name, of_rule))
        )
        return "\n".join(filter(None, (prefixes, *statements)))

    def _without(self, name: str, keeping: str = "") -> str:
        """The text is cut by patterns, so its graph is compared with the one that is meant."""
        if name not in self.rules():
            raise UsageError(
                f"{file_name(self._path)} has no rule {name} any more, or it says more than the editor can."
            )
        rule, meant, token = self._term(name), Graph() + self._graph, rf"{re.escape(name)}(?![\w-])"
        module = self._graph.value(None, WG.rule, rule)
        meant.remove((rule, None, None)).remove((None, WG.rule, rule))
        cuts = [
            rf"^{token}{_REST_OF_STATEMENT}",
            rf"^\S+\s+wg:rule\s+{token}\s*\.[ \t]*(?:\r?\n){{0,2}}",
            rf"\s*;\s*wg:rule\s+{token}(?!\s*,)|\s*,\s*{token}|{token}\s*,\s*",
        ]
        is_bare = module and set(meant.predicates(module)) == _OF_A_PLAIN_MODULE
        is_kept = (None, None, module) in self._sources.graph or str(meant.value(module, WG.element)) == keeping
        if module and is_bare and not is_kept:
            meant.remove((module, None, None))
            cuts.append(rf"^{re.escape(self._sources.name(module))}\s{_REST_OF_STATEMENT}")
        text = self._text
        for cut in cuts:
            text = re.sub(cut, "", text, count=1, flags=re.MULTILINE | re.DOTALL)
        if not len(meant):  # a file without a statement would not load
            meant.add((URIRef(self._namespace), RDF.type, OWL.Ontology))
            text += self._as_the_file(f"\n<{self._namespace}> a <{OWL.Ontology}> .\n")
        with self._beside(text) as draft:
            if not isomorphic(parse_graph(draft), meant):
                raise self._beyond_the_editor()
        return text

    @contextmanager
    def _replacement(self, text: str) -> Iterator[Workspace]:
        """A workspace with the new text, which replaces the file if the block ends without an error."""
        with self._beside(text) as draft:
            yield self._workspace.under([*self._others, draft])
            if self._read() != self._content:
                raise UsageError(f"{file_name(self._path)} has changed meanwhile. Try again.")
            replace_file(self._path, text.encode(self._encoding))

    @contextmanager
    def _beside(self, text: str) -> Iterator[Path]:
        """In the same folder, so that its imports resolve alike."""
        draft = self._path.with_name(f".{self._path.name}.{secrets.token_hex(4)}.tmp")
        with writing(self._path):
            try:
                replace_file(draft, text.encode(self._encoding), private=True, durable=False)
                yield draft
            except OntologyError as error:
                raise OntologyError(str(error).replace(f"{draft}: ", "")) from None
            finally:
                draft.unlink(missing_ok=True)

    def _read(self) -> bytes:
        return self._path.read_bytes() if self._path.is_file() else b""

    def _as_the_file(self, text: str) -> str:
        if self._encoding == "latin-1":
            text = "".join(each if each.isascii() else _code(each) for each in text)
        return text.replace("\n", "\r\n") if "\r\n" in self._text else text

    def _term(self, name: str) -> Node | None:
        return next((each for each in self._graph.objects(None, WG.rule) if self._sources.name(each) == name), None)

    def _written(self, module: str) -> str:
        terms = (term for term in self._sources.graph.subjects(WG.element) if self._sources.name(term) == module)
        iri, (prefix, _, local) = next(terms, None), module.partition(":")
        return module if iri is None or (prefix, str(iri)) == (self._prefix, self._namespace + local) else f"<{iri}>"

    def _unused(self, local: str) -> str:
        taken = {str(term) for term in self._sources.graph.all_nodes()}
        names = (local + str(number) * (number > 1) for number in range(1, len(taken) + 2))
        return f"{self._prefix}:{next(each for each in names if self._namespace + each not in taken)}"

    def _beyond_the_editor(self) -> UsageError:
        return UsageError(f"{file_name(self._path)} would not read as intended after this change. Make it by hand.")


def _count_matches(draft: Draft, sample: Sample, seconds: float) -> int:
    """Raises `UsageError` if the expression is refused, fails, does not end, or returns what cannot be marked."""
    trial = try_expression(sample, draft.expression, hel=draft.hel, seconds=seconds)
    if fault := trial.fault or trial.pages[0].fault:
        raise UsageError(fault.message)
    roles = {each.role for each in sample.workspace.ontology.modules.values() if each.element == draft.element}
    if roles != {"metadata"} and any(match.value is not None for match in trial.pages[0].matches):
        raise UsageError("A rule marks text of the page, and this returns an attribute or a value. Return its element.")
    host = host_of(sample.page(0).origin.url)
    if draft.host and not f".{host}".endswith(f".{host_of(f'//{draft.host}')}"):
        cause = f"is on {host}" if host else "has no URL"
        raise UsageError(f"The rule is for {draft.host}, and this page {cause}. Save it on a page of that host.")
    return trial.count


def _marks(rule: Rule, sample: Sample, matches: int) -> tuple[str, ...]:
    """Raises `UsageError`, with the reason, if none of its matches becomes a mark."""
    trace, places = sample.trace(0), sample.page(0).places
    marks = [places.of(claim.mark).text for claim in trace.claims() if claim.rule == rule and claim.winner is None]
    marks += [metadatum.text for metadatum, maker, _ in trace.metadata() if maker == rule]
    if matches and not marks:
        notes = next(each.notes for each in why_not(sample, rule.module).attempts if each.rule.name == rule.name)
        raise UsageError(" ".join(["The rule would mark none of its matches here.", *notes]))
    return tuple(marks)


def _draft_of(rule: Rule) -> Draft:
    return Draft(rule.marker.element, rule.written, rule.is_hel, next(iter(rule.hosts), None), rule.priority)


def _encoding_of(content: bytes) -> str:
    """One in which the text encodes to the same bytes."""
    encoding = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(content[:2], "utf-8")
    return encoding if content.decode(encoding, "replace").encode(encoding) == content else "latin-1"


def _capitalised(element: str) -> str:
    return element[0].upper() + element[1:]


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
