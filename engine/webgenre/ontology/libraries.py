"""`wg:import` statements → the XQuery libraries that expressions may call."""

import re

from rdflib import BNode

from webgenre.ontology.definitions import Library
from webgenre.ontology.loading import bundled_libraries
from webgenre.ontology.sources import WG, Sources, local_path, read_text
from webgenre.ontology.statements import Subject

_DECLARATION = re.compile(r"""\bmodule\s+namespace\s+([\w.-]+)\s*=\s*["']([^"']+)["']\s*;""")
_TAKEN = ("h", "hypnotic", "xml", "xmlns", "xs", "fn", "map", "array", "math")


def read_libraries(sources: Sources) -> tuple[Library, ...]:
    """Bundled files see the bundled libraries, each under its file's name. A user's files share their imports."""
    libraries: dict[str, Library] = {}
    for holder, term in sorted(sources.graph.subject_objects(WG["import"])):
        source = sources.stating(holder, WG["import"], term)
        owner, details = Subject(sources, holder, "wg:import"), Subject(sources, term, "wg:import")
        file = details.one(WG.file) or (None if isinstance(term, BNode) else term)
        if file is None:
            raise details.fault('names no file. Write [ wg:prefix "my" ; wg:file "my.xqm" ].')
        path = local_path(str(file), source.path).resolve()
        if not path.is_file():
            raise owner.fault(f"names {path}, which does not exist.", WG["import"], term)
        declaration = _DECLARATION.search(read_text(path))
        if declaration is None:
            raise owner.fault(f"names {path}, which declares no module namespace.", WG["import"], term)
        library = Library(details.xml_name(WG.prefix) or declaration[1], declaration[2], path, bundled=False)
        if library.prefix in _TAKEN or libraries.setdefault(library.prefix, library) != library:
            raise owner.fault(f"binds the prefix {library.prefix}, which is taken.", WG["import"], term)
    return (*(libraries[prefix] for prefix in sorted(libraries)), *bundled_libraries())
