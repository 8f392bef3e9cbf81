"""Turn web pages from unseen sites into typed, validated XML.

    with webgenre.Converter() as converter:
        result = converter.convert(html)

The names in `__all__` are the public interface. The packages below this one are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from webgenre.errors import OntologyError, SetupError, UsageError, WebgenreError

if TYPE_CHECKING:
    from webgenre.exports import Result
    from webgenre.jobs.interface import Corpus, People, Person, Publication, export
    from webgenre.jobs.wrapper import Wrapper
    from webgenre.pipeline.converter import Converter

__all__ = [
    "Converter", "Corpus", "OntologyError", "People", "Person", "Publication", "Result", "SetupError", "UsageError",
    "WebgenreError", "Wrapper", "export",
]  # fmt: skip

# Imported on first use, so that `webgenre --help` does not wait for them.
_LAZY = {
    "Converter": "webgenre.pipeline.converter",
    "Result": "webgenre.exports",
    "Wrapper": "webgenre.jobs.wrapper",
    **dict.fromkeys(("Corpus", "People", "Person", "Publication", "export"), "webgenre.jobs.interface"),
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'webgenre' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
