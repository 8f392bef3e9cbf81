"""Reads a file of Turtle, RDF/XML or JSON-LD, for ontologies and vocabularies alike. Nothing is fetched."""

import json
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from rdflib import Graph
from rdflib.plugins.parsers.notation3 import BadSyntax

from webgenre.errors import OntologyError
from webgenre.files import read_typed

_XML = re.compile(r"\s*<(\?xml|!|[\w.:-]+\s)")  # an IRI in Turtle has no space
_XML_DECLARATION = re.compile(r"""\s*<\?xml(?:[^>]*encoding\s*=\s*["']([\w.-]+))?[^>]*>""")
_JSON = re.compile(r"\s*(\[\s*)?\{")
_TURTLE = re.compile(r"^\s*(@prefix|@base|PREFIX|BASE|<\w+:\S*>)\s", re.MULTILINE)
_SUFFIXES = (".ttl", ".nt", ".n3", ".owl", ".rdf", ".xml", ".jsonld", ".json")


def is_rdf(path: Path, text: str) -> bool:
    return path.suffix.lower() in _SUFFIXES or bool(_XML.match(text) or _JSON.match(text) or _TURTLE.search(text))


def parse_graph(path: Path) -> Graph:
    """The content decides the syntax. Raises `OntologyError`."""
    text = read_typed(path, OntologyError)
    syntax = "RDF/XML" if _XML.match(text) else "JSON-LD" if _JSON.match(text) else "Turtle"
    graph = Graph(bind_namespaces="none")
    try:
        if syntax == "RDF/XML":
            graph.parse(data=_rdf_xml(path, text), format="xml", publicID=path.as_uri())
        elif syntax == "JSON-LD":
            from rdflib.plugins.parsers.jsonld import to_rdf

            document = json.loads(text, object_hook=partial(_without_remote_context, path))
            to_rdf(document, graph, path.as_uri(), version=1.1)  # which merges named graphs
        else:
            graph.parse(data=text, format="turtle", publicID=path.as_uri())
    except OntologyError:
        raise
    except BadSyntax as error:
        raise OntologyError(f"{path}: line {error.lines + 1} is not valid Turtle: {_turtle_fault(error)}.") from error
    except Exception as error:  # rdflib's parsers share no base class of errors
        cause = "the file ends in the middle of a statement" if isinstance(error, IndexError) else error
        raise OntologyError(f"{path}: is not valid {syntax}: {cause}") from error
    if not len(graph):
        raise OntologyError(f"{path}: holds no statement.")
    return graph


def _turtle_fault(error: BadSyntax) -> str:
    cause = str(error._why).strip()
    return f"{cause}. In a Turtle string, write each backslash twice" if "escape" in cause else cause


def _rdf_xml(path: Path, text: str) -> str:
    """Without its declaration. A file that an editor has saved as UTF-8 is that, whatever it still declares."""
    if re.search(r"<Ontology\s", text) and not re.search(r"<([\w.-]+:)?RDF\s", text):
        raise OntologyError(f"{path}: is OWL/XML, which cannot be read. Save it as Turtle or RDF/XML.")
    declaration, content = _XML_DECLARATION.match(text), path.read_bytes()
    is_utf8 = content.decode(errors="ignore").encode() == content
    if declaration and declaration[1] and content.startswith(b"<?") and not is_utf8:
        with suppress(UnicodeDecodeError):
            text = content.decode(declaration[1])
    return text[declaration.end() :] if declaration else text


def _without_remote_context(path: Path, members: dict[str, Any]) -> dict[str, Any]:
    """rdflib would fetch a context that is named by its URL."""
    pending = [members.get("@context"), members.get("@import")]
    for stated in pending:
        if isinstance(stated, list):
            pending += stated
        elif isinstance(stated, str):
            raise OntologyError(
                f"{path}: names the context {stated}, and nothing is fetched. Put its content in the place of its name."
            )
    return members
