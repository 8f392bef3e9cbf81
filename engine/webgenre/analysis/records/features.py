"""Lines and their tokens → what the two networks see of them.

A feature is a short text such as `tag=li`, kept as its checksum, so that the weights hold no word of any page. An odd
checksum marks a feature that depends on one particular word; training leaves those out at random.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, compress, groupby, pairwise
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from webgenre.analysis.boxes import Box
from webgenre.analysis.records.outline import NO_HEADING, Block, headings_above
from webgenre.analysis.text.names import name_odds
from webgenre.languages import per_lexicon, words
from webgenre.languages.patterns import any_phrase

Keys = tuple[int, ...]
Integers = NDArray[np.int64]

TOKEN = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+|\d+|\S")
_MOST_TOKENS = 1200
_PROSE_WINDOW, _LOWER_CASE_IN_PROSE = 70, 46
"""A line is read until this many of its last tokens are words in lower case: a list of names whole, an abstract not."""
_LINE_OPENING, _LINE_ENDING = 160, 40
_NEIGHBOURS = 6
_CLASS_WORD = re.compile(r"[A-Za-z][a-z]{2,}")
_YEAR = re.compile(r"(?:19|20)\d\d")
_TARGET = re.compile(r"\.pdf|doi\.org|arxiv|scholar|github|orcid|^#|^mailto|~")
_LISTS = """
    StaffPosition PositionWord OwnersPost PostModifier Degree CareerStep CareerTitle MembersTitle FormerMembers
    PublicationsTitle ReadingsTitle TalksTitle AwardsTitle VenueWord ConferenceWord PreprintWord ThesisWord PublishedIn
    Forthcoming EditorWord OtherAuthors SameAuthor CoauthorWord DownloadWord TeachingTitle CoursesTitle CourseKind
    CourseLevel TermWord LecturerLabel NewsTitle ScheduleTitle SessionWord ResearchTitle Month Since Ongoing
    FunctionWord AndWord NameParticle Honorific PostNominal OrganisationHead DepartmentWord Narration
""".split()
"""The word lists that the networks know. A phrase that a user adds to one counts like the others."""
_MARKS = str.maketrans("“„”«»‘’—−‐•·", '"""""\'\'––-**')


@dataclass(frozen=True)
class Bags:
    """A bag of features for each of some rows. None is empty."""

    keys: Integers
    sizes: Integers

    @classmethod
    def of(cls, bags: Sequence[Sequence[int]]) -> Self:
        sizes = np.fromiter(map(len, bags), np.int64)
        return cls(np.fromiter(chain.from_iterable(bags), np.int64, sizes.sum()), sizes)


@dataclass(frozen=True)
class LineFeatures:
    words: Bags
    facts: Bags
    page: Bags
    ranges: Integers
    """For each relation, such as "the heading above", each line's first related line and the one after its last."""
    groups: Integers
    """For each way of being alike, a number that alike lines share."""


class Token(NamedTuple):
    line: Block
    start: int
    """Offsets count in the line's text as `h:text` gives it."""
    end: int
    text: str
    look: str
    """The inline markup around it."""
    keys: Keys


@lru_cache(maxsize=1 << 16)
def _key(feature: str) -> int:
    return crc32(feature.encode(errors="replace")) & ~1


@lru_cache(maxsize=1 << 14, typed=True)
def _keys(templates: str, *values: object) -> Keys:
    """Several features, with `|` between them. Few sets of values occur, so each is written only once."""
    return tuple(map(_key, templates.format(*values).split("|")))


def _word_key(feature: str) -> int:
    return crc32(feature.encode(errors="replace")) | 1


def _size(number: int) -> int:
    """About twice the logarithm."""
    return (number * number).bit_length()


# Words


class Word(NamedTuple):
    shape: str
    meaning: Keys
    """The word itself, and the word lists that hold it."""
    spelling: Keys


def lists_of(lower: str) -> list[str]:
    """The lists that hold a word. A list that has it only within a phrase is marked with a plus."""
    whole, open_ended, patterns = _index()
    if not open_ended.fullmatch(lower):
        return list(whole.get(lower, ()))
    return [*whole.get(lower, ()), *(name for name, pattern in patterns if pattern.fullmatch(lower))]


@per_lexicon()
def _index() -> tuple[dict[str, set[str]], re.Pattern[str], list[tuple[str, re.Pattern[str]]]]:
    """The lists of each word; a pattern for all words with a wildcard; and one for those of each list."""
    whole: dict[str, set[str]] = {}
    for name in _LISTS:
        for phrase in words(name):
            parts = re.findall(r"[\w*]+", phrase.lower())
            for part in parts:
                whole.setdefault(part, set()).add(name if len(parts) == 1 else f"{name}+")
    single = {name: [each for each in words(name) if "*" in each and " " not in each] for name in _LISTS}
    patterns = [(name, re.compile(any_phrase(phrases))) for name, phrases in single.items() if phrases]
    return whole, re.compile(any_phrase(chain(*single.values()))), patterns


@per_lexicon(1 << 16)
def word(text: str) -> Word:
    shape, lower = _shape(text), text.lower()
    if not text[0].isalpha():
        return Word(shape, (_key(f"shape={shape}"),), ())
    meaning = [_word_key(f"word={lower}"), *[_key(f"list={name}") for name in set(lists_of(lower))]]
    spelling = [*_keys("shape={}|letters={}|ascii={}", shape, _size(len(text)), text.isascii())]
    if len(text) > 3:
        spelling += [_word_key(f"opens={lower[:4]}"), _word_key(f"ends={lower[-3:]}")]
    if len(text) > 1 and text[0].isupper():
        meaning.append(_key(f"name={round(name_odds(text) / 1.5)}"))
    return Word(shape, tuple(meaning), tuple(spelling))


def _shape(text: str) -> str:
    if text.isdigit():
        return "year" if _YEAR.fullmatch(text) else "9" * min(len(text), 5)
    if not text[0].isalpha():
        mark = text.translate(_MARKS)
        return mark if mark.isascii() or mark in "–†©" else "symbol"
    if text.isupper():
        return "A" * min(len(text), 4)
    return "Aa" if text.istitle() else "a" if text.islower() else "aA"


def _meanings(text: str, role: str) -> Keys:
    """The words of a title or a column's head, kept apart from those of the line itself."""
    salt = _key(role)
    return tuple({key ^ salt for token in TOKEN.findall(text[:_LINE_OPENING]) for key in word(token).meaning})


@lru_cache(maxsize=1 << 12)
def _class_words(names: str, role: str) -> Keys:
    return tuple({_word_key(f"{role}={name.lower()}") for name in _CLASS_WORD.findall(names[:80])})


def _classes(box: Box, role: str) -> Keys:
    attributes = box.attributes
    if "id" in attributes or "itemprop" in attributes:
        return _class_words(" ".join([attributes.get(name, "") for name in ("class", "id", "itemprop")]), role)
    return _class_words(attributes["class"], role) if "class" in attributes else ()


# Lines


def line_features(lines: list[Block], about_page: str) -> LineFeatures:
    """`about_page` is the page's title and the path of its URL."""
    surroundings = _Surroundings()
    texts = [_text_features(_shortened(line.box.line)) for line in lines]
    names = [token for token in TOKEN.findall(about_page[:_LINE_OPENING]) if _is_name(token)]
    facts = [
        (*text[1], *_look(line), *_place(line), *surroundings.keys(line), _names_owner(line, names))
        for line, text in zip(lines, texts, strict=True)
    ]
    above = headings_above(lines, lambda line: line.level)
    alike = [surroundings.signature(line) for line in lines]
    return LineFeatures(
        Bags.of([text[0] for text in texts]),
        Bags.of(facts),
        Bags.of([(_key("page"), *_meanings(about_page, "page"))]),
        _ranges(lines, np.array(above)),
        np.array([numbered(alike), numbered(zip(alike, above, strict=True))]),
    )


def _is_name(token: str) -> bool:
    return len(token) > 2 and token.istitle() and name_odds(token) > 0


def _names_owner(line: Block, names: list[str]) -> int:
    """The owner stands among the authors of their own works, and is no listed person."""
    return _key(f"owner={any(map(line.box.line.__contains__, names)) if names else None}")


def _shortened(text: str) -> str:
    return text if len(text) <= _LINE_OPENING + _LINE_ENDING else f"{text[:_LINE_OPENING]} {text[-_LINE_ENDING:]}"


@per_lexicon(1 << 12)  # the pages of a site share their menus and footers
def _text_features(text: str) -> tuple[Keys, Keys]:
    shapes, meanings, spellings = zip(*map(word, TOKEN.findall(text) or "?"), strict=True)
    pairs, facts = _shape_features(shapes)
    opener, salt = next(compress(meanings, spellings), meanings[0]), _key("opener")
    return tuple(pairs.union(*meanings)), (*facts, *[key ^ salt for key in opener])


@lru_cache(maxsize=1 << 12)
def _shape_features(shapes: tuple[str, ...]) -> tuple[frozenset[int], Keys]:
    runs = [shape for shape, _ in groupby(shapes)]
    lower, capitalised = shapes.count("a"), shapes.count("Aa")
    facts = [
        f"first={shapes[0]}", f"opening={list(shapes[:2])}", f"pattern={runs[:4]}", f"last={shapes[-1]}",
        f"ending={runs[-2:]}", f"lower={round(5 * lower / (lower + capitalised or 1))}",
        *[f"count of {shape}={_size(shapes.count(shape))}" for shape in (",", ".", "year")],
    ]  # fmt: skip
    return frozenset(map(_key, map(" ".join, pairwise(runs)))), tuple(map(_key, facts))


def _look(line: Block) -> Keys:
    box = line.box
    keys = _keys(
        "words={}|level={}|emphasis={}|hidden={}|links={}|linked={}",
        _size(box.words), line.level, box.emphasis, box.hidden, _size(box.links), round(4 * box.link_size / box.size),
    )  # fmt: skip
    inner: set[str] = set()
    for child in box.walk():
        attributes = child.attributes
        if kind := attributes.get("h:Kind"):
            inner.add(
                f"span={kind} {round(2 * child.size / box.size)} {round(2 * float(attributes.get('h:Score', 0)))}"
            )
        elif child.tag == "a":
            target = _TARGET.search(attributes.get("href", ""))
            inner.update((f"link={attributes.get('h:LinkType')}", f"target={target and target[0]}"))
        elif child is not box:
            inner.add(f"holds={child.tag}")
    return (*keys, *map(_key, inner))


def _place(line: Block) -> list[int]:
    """The blocks that open and close with the line. A record is mostly one of several such blocks that are alike."""
    keys: list[int] = []
    opened, closed = line, line
    while opened.parent and opened.parent.first == line.first:
        opened = opened.parent
        keys += _keys("opens={} {}", opened.box.tag, opened.is_item) + _classes(opened.box, "opens")
    while closed.parent and closed.parent.stop == line.stop:
        closed = closed.parent
    keys += _keys(
        "opened={} {}|opened lines={}|closed={} {}|closed lines={}",
        opened.box.tag, opened.is_item, _size(opened.stop - opened.first),
        closed.box.tag, closed.is_item, _size(closed.stop - closed.first),
    )  # fmt: skip
    if parent := opened.parent:
        marker = parent.box.attributes.get("h:Marker")
        keys += _keys("among={} {}|siblings={}", parent.box.tag, marker, _size(len(parent.children)))
    item = line.item
    keys.append(
        _key(f"in item={min(line.first - item.first, 5)} {min(item.stop - line.stop, 3)}" if item else "no item")
    )
    keys += _column(line)
    return keys


def _column(line: Block) -> Keys:
    """The head of the table's column that the line stands in."""
    cell = line if line.box.tag == "td" else line.parent
    if not cell or cell.box.tag != "td" or not (row := cell.parent) or not row.parent or not row.parent.parent:
        return ()
    top = row.parent.parent.children[0].children[:1]
    if not top or top[0] is row or top[0].box.emphasis == 0:
        return ()
    heads = top[0].box.elements()[row.box.elements().index(cell.box) :]
    return _meanings(heads[0].text(), "column") if heads else ()


class _Surroundings:
    """What the blocks around a line have in common, worked out once for each block."""

    def __init__(self) -> None:
        self._known: dict[Block, tuple[frozenset[int], int]] = {}

    def keys(self, line: Block) -> Keys:
        near = _classes(line.parent.box, "parent") if line.parent else ()
        return _key(f"tag={line.box.tag}"), *_classes(line.box, "class"), *near, *self._of(line)[0]

    def signature(self, line: Block) -> int:
        """The same for lines that the same elements lead to, and that are emphasised alike."""
        return hash((self._of(line)[1], line.box.emphasis, line.box.links > 0))

    def _of(self, block: Block) -> tuple[frozenset[int], int]:
        if block not in self._known:
            keys, path = self._of(block.parent) if block.parent else (frozenset(), 0)
            box = block.box
            if block.parent and not box.tag.startswith("h:"):
                keys |= {_key(f"within={box.tag}"), *_classes(box, "within")}
                path = hash((path, box.tag, box.attributes.get("class", "").partition(" ")[0]))
            self._known[block] = keys, path
        return self._known[block]


def _ranges(lines: list[Block], above: Integers) -> Integers:
    numbers = np.arange(len(lines))
    blocks = list(map(_with_neighbours, lines))
    items = [line.item or line for line in lines]
    ranges = [
        (numbers - 1, numbers),
        (numbers + 1, numbers + 2),
        (numbers - _NEIGHBOURS, numbers),
        (numbers + 1, numbers + 1 + _NEIGHBOURS),
        (above, np.where(above == NO_HEADING, 0, above + 1)),
        ([block.first for block in blocks], [block.stop for block in blocks]),
        ([item.first for item in items], [item.stop for item in items]),
    ]
    return np.array(ranges).clip(0, len(lines))


def _with_neighbours(line: Block) -> Block:
    """The smallest block that holds other lines too."""
    block = line
    while block.parent and block.stop - block.first == 1:
        block = block.parent
    return block


def numbered(values: Iterable[object]) -> list[int]:
    numbers: dict[object, int] = {}
    return [numbers.setdefault(value, len(numbers)) for value in values]


# Tokens


def record_tokens(kind: str, lines: Sequence[Block]) -> list[Token]:
    tokens: list[Token] = []
    for number, line in enumerate(lines):
        box = line.box
        facts = f"kind={kind}", f"line={min(number, 4)}", f"words={_size(box.words)}", f"heading={line.level > 0}"
        shared = *map(_key, facts), *_classes(box, "class"), *_column(line)
        tokens += _line_tokens(line, shared)
        if len(tokens) >= _MOST_TOKENS:
            break
    return tokens[:_MOST_TOKENS]


def _line_tokens(line: Block, shared: Keys) -> list[Token]:
    tokens: list[Token] = []
    end, is_spaced = 0, False
    for text, look, span, markup in _runs(line.box, _look_of(line.box, ""), "", ()):
        keys, done = (*shared, *markup, _key(f"look={look}"), _key(f"span={span}")), 0
        for found in TOKEN.finditer(text):
            is_spaced = is_spaced or found.start() > done
            start = end + (is_spaced and end > 0)
            edge = "line" if not tokens else f"{is_spaced} {done == 0} {look != tokens[-1].look}"
            end, done, own = start + len(found[0]), found.end(), word(found[0])
            tokens.append(
                Token(line, start, end, found[0], look, (*own.meaning, *own.spelling, *keys, _key(f"after={edge}")))
            )
            is_spaced = False
            if len(tokens) % 10 == 0 and _has_read_enough(tokens):
                return tokens
        is_spaced = is_spaced or done < len(text)
    return tokens


def _has_read_enough(tokens: list[Token]) -> bool:
    if len(tokens) < _PROSE_WINDOW:
        return False
    lower = sum(token.text.islower() for token in tokens[-_PROSE_WINDOW:])
    return lower >= _LOWER_CASE_IN_PROSE or len(tokens) >= _MOST_TOKENS


def _runs(box: Box, look: str, span: str, markup: Keys) -> Iterator[tuple[str, str, str, Keys]]:
    """Each piece of text with its look, the kind of span that it lies in, and its inline elements' classes."""
    for child in box.children:
        if isinstance(child, str):
            yield child, look, span, markup
        elif child.tag.startswith("h:"):
            kind = child.attributes.get("h:Kind")
            yield from _runs(
                child, look, f"{kind} {round(2 * float(child.attributes.get('h:Score', 0)))}" if kind else span, markup
            )
        else:
            yield from _runs(child, _look_of(child, look), span, _classes(child, "class") or markup)


def _look_of(box: Box, outer: str) -> str:
    emphasis = box.emphasis if box.has_text and box.pixels < 1000 else 0
    has = {"b": emphasis & 1, "i": emphasis & 2, "a": box.tag == "a" and box.links, "s": box.tag == "sup"}
    return "".join([letter for letter, holds in has.items() if holds or letter in outer])
