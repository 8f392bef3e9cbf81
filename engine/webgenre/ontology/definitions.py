"""What an ontology defines, free of RDF."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from webgenre.languages import Lexicon

Role = Literal["module", "field", "metadata"]
"""A module consumes what it matches, a field only marks it, and metadata copies it to the document's head."""


@dataclass(frozen=True)
class Expression:
    """XQuery, or a regular expression, as an ontology gives it."""

    text: str
    place: str
    """The file, the rule and the property, for messages."""
    bundled: bool


@dataclass(frozen=True)
class Marker:
    """How matches become elements: a rule's own, or one of its fields'."""

    element: str
    select: Expression
    pattern: Expression | None = None
    value: Expression | None = None
    datatype: str | None = None
    """The local name of an XML Schema type."""
    attributes: tuple["Marker", ...] = ()
    fields: tuple["Marker", ...] = ()
    required: bool = False

    def walk(self) -> Iterator["Marker"]:
        yield self
        for field in self.fields:
            yield from field.walk()

    def expressions(self) -> Iterator[Expression]:
        """All XQuery at or below this marker."""
        yield from filter(None, (self.select, self.value))
        for part in (*self.attributes, *self.fields):
            yield from part.expressions()


@dataclass(frozen=True)
class Rule:
    name: str
    module: str
    marker: Marker
    priority: int
    uses: frozenset[str]
    """Names of modules. A class stands for all below it."""
    genres: frozenset[str] | None
    """The genres to which the rule is limited."""
    hosts: tuple[str, ...] = ()
    """The hosts to which it is limited, if any. Its marker tests for them."""
    examples: tuple[str, ...] = ()
    """HTML in which it finds its module, and the module's other rules do not."""
    written: str = ""
    """Its wg:match or wg:hel as the file gives it."""
    is_hel: bool = False
    named_uses: frozenset[str] = frozenset()
    """Those of `uses` that the file names itself."""


@dataclass(frozen=True)
class Bound:
    """How many of some modules, taken together, a genre or a module holds at any depth."""

    elements: tuple[str, ...]
    least: int
    most: int | None


@dataclass(frozen=True)
class Module:
    name: str
    element: str
    role: Role
    description: str
    excludes: frozenset[str]
    """Elements."""
    joins: bool
    bounds: tuple[Bound, ...]
    examples: tuple[str, ...]
    counter_examples: tuple[str, ...]


@dataclass(frozen=True)
class Genre:
    element: str
    description: str
    ancestors: frozenset[str]
    """Elements of the genres above it."""
    lineage: tuple[str, ...]
    """Its own element and all above, the nearest first. The abstract class `wg:Homepage` stands as `homepage`."""
    modules: frozenset[str]
    """Names of all modules that it allows."""
    bounds: tuple[Bound, ...]
    condition: Expression | None
    priority: int


@dataclass(frozen=True)
class Library:
    """An XQuery module that expressions may call."""

    prefix: str
    namespace: str
    path: Path
    bundled: bool


@dataclass(frozen=True)
class Constant:
    """An IRI that a template gives as it is."""

    value: str


@dataclass(frozen=True)
class Template:
    """How elements of genre XML become things of schema.org. Its strings are XPath 1.0."""

    type: str | None
    subjects: str
    """Selects the elements that give one thing each."""
    properties: Mapping[str, tuple["str | Constant | Template", ...]]
    """Of a property's choices, the first that finds anything is taken."""
    subtypes: tuple["Template", ...] = ()
    """The first whose `subjects` finds anything gives the type instead."""


@dataclass(frozen=True)
class TeiMapping:
    """An element of genre XML, anywhere or `within` another, becomes TEI's element `tag`."""

    element: str
    within: str | None
    is_child: bool
    tag: str
    type: str | None


@dataclass(frozen=True)
class RecordMapping:
    """How an element of genre XML becomes a record in the directory of people."""

    kind: str
    paths: Mapping[str, tuple[str, ...]]
    """The steps to each field. A step is an element at any depth, or an attribute."""


@dataclass(frozen=True)
class Ontology:
    genres: Mapping[str, Genre]
    """By element."""
    modules: Mapping[str, Module]
    """By name, such as `wg:Greeting`."""
    rules: tuple[Rule, ...]
    """Those that are switched on, strongest first."""
    libraries: tuple[Library, ...]
    lexicon: Lexicon
    cues: Mapping[str, frozenset[tuple[str, str]]]
    """The classifier's priors by a genre's element, such as `("nameCue", "teaching")`."""
    templates: Mapping[str, Template]
    """By the element of a genre or a module."""
    columns: Mapping[str, tuple[str, ...]]
    """What tables show beside a module's own fields, by the module's name or a genre's element."""
    tables_on_request: frozenset[str]
    """Names of modules."""
    directory: Mapping[str, tuple[RecordMapping, ...]]
    """By the element of a genre or a module."""
    personal_genres: frozenset[str]
    """The elements of those that are as a rule about one person."""
    citing_genres: frozenset[str]
    """The elements of those whose works belong to nobody."""
    tei: tuple[TeiMapping, ...]
    """Of those that fit an element, the first holds."""
    question_words: Mapping[str, tuple[tuple[str, str], ...]]
    """What a plain question may call a genre, each with its language, by the genre's name in a lineage."""
    weights: Mapping[str, float]
    """How much a concept counts within an element of genre XML."""
    entry_genres: tuple[str, ...]
    """Those of a hypertext's first page, by their names in a lineage."""
    owner_fields: tuple[tuple[str, str], ...]
    """The elements of each module and its field that name a page's owner."""
    people_elements: frozenset[str]
    """The elements whose words are people's names and addresses, and no subject matter."""
    digest: str
    """A hash of all files that went into it."""
    files: tuple[Path, ...] = ()
    """Those of the user's that were read, with their imports and libraries."""

    @property
    def word_lists(self) -> dict[str, tuple[str, ...]]:
        return {name: tuple(self.lexicon.phrases(name)) for name in self.lexicon.lists}

    @property
    def shared_modules(self) -> frozenset[str]:
        """Names of the modules that all genres allow."""
        return frozenset.intersection(*(genre.modules for genre in self.genres.values()))

    def rules_of(self, genre: str) -> list[Rule]:
        modules = self.genres[genre].modules
        return [rule for rule in self.rules if rule.module in modules and (rule.genres is None or genre in rule.genres)]
