"""A person's name as a page writes it → its parts, and whether two names may be one person's."""

import re
import sys
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from anyascii import anyascii

from webgenre.languages import per_lexicon, words

_Spellings = frozenset[str]
"""Of one word, folded: Müller is both `muller` and `mueller`."""

_WORD = re.compile(r"[^\W_]+")
_REMARK = re.compile(r"\([^()]*\)|\[[^][]*]|[\"“„][^\"“”]*[\"“”]|[^\w\s,.'’‐‑-]|[\d_¹²³]")
_NICKNAME = re.compile(r"[(\"“]([^\W\d_]{2,})[)\"”]")
_INITIALS = re.compile(r"(?:[^\W\d_][.‐‑-]+)*[^\W\d_]\.?")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_UMLAUT_SPELT_OUT = re.compile("(?<=[aou])e+|(?<=a)a+")
_MOST_INITIALS, _MOST_WORDS = 3, 7


def folded_words(text: str) -> list[str]:
    """In lower case and without accents. Other scripts stay, since a transcription would join different names."""
    if not text.isascii():
        text = "".join(map(_unaccented, unicodedata.normalize("NFKC", text)))
    return _WORD.findall(text.casefold())


def folded(text: str) -> str:
    return "".join(folded_words(text))


@cache
def _unaccented(char: str) -> str:
    return anyascii(char) if unicodedata.name(char, "").startswith(("LATIN", "COMBINING")) else char


@dataclass(frozen=True, slots=True)
class Name:
    given: str
    particle: str
    family: str
    """All of a name that has one word, or that is no person's."""
    suffix: str
    nickname: str
    words: tuple[_Spellings, ...] = field(compare=False)
    """Those of `given` and `family`."""
    blocks: tuple[str, ...] = field(compare=False)
    """Names that fit have one of these in common, so that not all pairs need comparing."""

    def __str__(self) -> str:
        nickname = self.nickname and f"({self.nickname})"
        return " ".join(filter(None, (self.given, nickname, self.particle, self.family, self.suffix)))

    @property
    def is_full(self) -> bool:
        """Whether it has a given name that is more than an initial."""
        return sum(not _is_initial(word) for word in self.words) > 1 or _is_logographic(self.family)

    @property
    def surname(self) -> str:
        """The last word, folded."""
        return min(self.words[-1], key=len) if self.words else ""

    def equals(self, other: "Name") -> bool:
        """But for accents, titles, order and initials beside a full name."""
        ours, theirs = ([word for word in name.words if not _is_initial(word)] for name in (self, other))
        return self.fits(other) and (len(ours) == len(theirs) or _joined(ours) == _joined(theirs))

    def fits(self, other: "Name") -> bool:
        """Whether one may be short for the other, as "Roe, A." is for "Ada B. Roe"."""
        ours, theirs = self.words, other.words
        if not any(map(self.blocks.__contains__, other.blocks)):
            return False
        if self.suffix and other.suffix and _generation(self.suffix) != _generation(other.suffix):
            return False
        if len(ours) < 2 or len(theirs) < 2:
            return len(ours) == len(theirs) == 1 and bool(ours[0] & theirs[0])
        if _is_short_for(ours, theirs) or _is_short_for(theirs, ours):
            return True
        turned = (ours, (ours[-1], *ours[:-1]), (*ours[1:], ours[0]))  # a page may put the family name first
        return self.is_full and other.is_full and _joined(theirs) in map(_joined, turned)

    def resembles(self, other: "Name") -> bool:
        """Enough where a link says that they are one: Tom Quill and Thomas Quill, or Ada and Ada Roe."""
        ours, theirs = sorted((self.words, other.words), key=len)
        if len(ours) < 2:
            return any(word & each for word in ours for each in theirs)
        return self.fits(other) or (bool(ours[-1] & theirs[-1]) and min(ours[0])[0] == min(theirs[0])[0])

    def is_abbreviated_as(self, short: "Name") -> bool:
        """As people write themselves in their own lists: "Roe", "A. R.", "AR" or "Ada R."."""
        if not (self.words and short.words) or (len(short.words) > 1 and not _is_initial(short.words[-1])):
            return False
        if len(short.words) > 1:
            return _agree(short.words[0], self.words[0]) and _agree(short.words[-1], self.words[-1])
        initials = "".join(min(word)[0] for word in self.words)
        return bool(short.words[0] & {*self.words[-1], initials, initials[0] + initials[-1]})

    def is_in(self, text: str) -> bool:
        """Whether a mailbox, a host or a folder is called after it."""
        letters = folded(text)
        spellings = {each for word in self.words for each in word}
        initials = "".join(min(word)[0] for word in self.words)
        return (
            any(len(each) > 3 and each in letters for each in spellings)
            or any(len(each) > 1 and each in spellings for each in folded_words(text))
            or letters.rstrip("0123456789") in (initials, initials[:1] + self.surname, self.surname + initials[:1])
        )


@per_lexicon(1 << 16)
def name_of(text: str) -> Name:
    plain = unicodedata.normalize("NFC", re.sub(r"\.(?=[^\W\d_]{2})", ". ", _REMARK.sub(" ", text)))
    parts = [tokens for part in plain.split(",") if (tokens := _without_titles(part.split()))]
    parts[1:] = [part for part in parts[1:] if " ".join(part) not in words("PostNominal")]
    if len(parts) > 1 and len(parts[0]) > 1 and " ".join(parts[-1]) in words("PostNominalLikeInitials"):
        parts = parts if _is_particle(parts[0][0]) or parts[0][0].lower() not in words("GivenName") else parts[:-1]
    tokens = [token for part in parts for token in part]
    if not tokens or len(tokens) > _MOST_WORDS or words("CorporateAuthor") & {token.lower() for token in tokens}:
        whole = _spellings(folded(text))
        return Name("", "", " ".join(text.split()), "", "", whole, _blocks(whole))
    ends = [part[-1] for part in parts if part[-1] != tokens[0]] if len(tokens) > 2 else []
    suffix = next((token for token in ends if token.rstrip(".") in words("NameSuffix")), "")
    parts = [kept for part in parts if (kept := [token for token in part if token != suffix])]
    given, family = (parts[1], parts[0]) if len(parts) > 1 else _split(parts[0])
    particle: list[str] = []
    while len(given) > 1 and given[-1].islower() and _is_particle(given[-1]):
        particle.insert(0, given.pop())
    while len(family) > 1 and family[0].islower() and _is_particle(family[0]):
        particle.append(family.pop(0))
    is_shouted = plain.isupper() and len(parts) == 1
    first = " ".join(_dotted(each) if _are_initials(each) and not is_shouted else _calm(each) for each in given)
    last = " ".join(map(_calm, family)).rstrip(".")
    core = [each for each in last.split()[:-1] if not _is_particle(each)] + last.split()[-1:]
    spelt = _spellings(" ".join([first, *core]))
    return Name(first, " ".join(particle), last, suffix, _nickname(text) if first else "", spelt, _blocks(spelt))


def _generation(suffix: str) -> str:
    """The same for Jr. and Junior."""
    return suffix if suffix.isupper() else suffix[0]


def _nickname(text: str) -> str:
    nicknames = (word for word in _NICKNAME.findall(text) if word.istitle())
    return next((word for word in nicknames if word.lower() not in words("PositionWord") | words("NeverName")), "")


def _blocks(name: Sequence[_Spellings]) -> tuple[str, ...]:
    """An initial with a later word, in each order that a page may have written the name in."""
    plain = [_UMLAUT_SPELT_OUT.sub("", min(word)) for word in name]
    if len(plain) < 2:
        return tuple(plain)
    ways = (plain, [plain[-1], *plain[:-1]], [*plain[1:], plain[0]])
    pairs = (f"{first[0]} {word}" for first, *rest in ways for word in rest if not _is_initial(frozenset([word])))
    return tuple(map(sys.intern, sorted(set(pairs))))


def _split(tokens: list[str]) -> tuple[list[str], list[str]]:
    """The given and the family names of a name without a comma."""
    if len(tokens) < 2:
        return [], tokens
    capitals = [token for token in tokens if _is_family_in_capitals(token, tokens)]
    if capitals and len(capitals) < len(tokens):
        return [token for token in tokens if token not in capitals], capitals
    start = next((place for place in range(len(tokens)) if all(map(_are_initials, tokens[place:]))), 0)
    if start and not _are_initials(tokens[0]) and not "".join(tokens).isupper():  # "Roe AB"
        return tokens[start:], tokens[:start]
    earliest = 1 + max((place for place, token in enumerate(tokens) if token.endswith(".")), default=0)
    start = next((place for place in range(earliest, len(tokens)) if _is_particle(tokens[place])), len(tokens) - 1)
    return tokens[:start], tokens[start:]


def _without_titles(tokens: list[str]) -> list[str]:
    start, titles = 0, {*words("Honorific"), *words("DottedHonorific")} - words("HonorificLikeWord")
    while start < len(tokens) - 1:
        bare = tokens[start].rstrip(".")
        if not (bare.partition(".-")[0] in titles or bare in titles or (start and bare in words("HonorificAddition"))):
            break
        start += 1
    tokens = [token for token in tokens[start:] if any(map(str.isalpha, token))]
    return tokens[:-1] if len(tokens) > 2 and tokens[-1] in words("PostNominal") else tokens


def _is_particle(token: str) -> bool:
    return token.lower() in words("NameParticle") and (token.islower() or len(token) > 1)


def _are_initials(token: str) -> bool:
    return token.isupper() and (bool(_INITIALS.fullmatch(token)) or len(token.rstrip(".")) <= _MOST_INITIALS)


def _is_family_in_capitals(token: str, tokens: list[str]) -> bool:
    """As in "ROE Ada" and "Wei LI", and unlike "Roe AB"."""
    if not token.isupper() or _INITIALS.fullmatch(token) or "".join(tokens).isupper():
        return False
    has_given_name = any(each.lower() in words("GivenName") for each in tokens if each != token)
    return len(token) > _MOST_INITIALS or (has_given_name and bool(set(token[1:]) & set("AEIOU")))


def _dotted(initials: str) -> str:
    return "-".join(" ".join(f"{letter}." for letter in part if letter.isalpha()) for part in initials.split("-"))


def _calm(token: str) -> str:
    return token.title() if token.isupper() else token


def _spellings(text: str) -> tuple[_Spellings, ...]:
    text = re.sub("['’]", "", text.lower())
    return tuple(map(_word, folded_words(text), folded_words(text.translate(_UMLAUTS))))


@lru_cache(1 << 16)
def _word(*spellings: str) -> _Spellings:
    """Names share their words, to save memory."""
    return frozenset(spellings)


@lru_cache(1 << 16)
def _is_initial(word: _Spellings) -> bool:
    return any(len(each) == 1 and not _is_logographic(each) for each in word)


def _is_logographic(text: str) -> bool:
    return bool(text) and unicodedata.east_asian_width(text[0]) == "W"


def _joined(name: Sequence[_Spellings]) -> str:
    return "".join(min(word, key=len) for word in name)


def _agree(one: _Spellings, other: _Spellings) -> bool:
    if _is_initial(one) or _is_initial(other):
        return min(one)[0] == min(other)[0]
    return not one.isdisjoint(other)


def _is_short_for(short: Sequence[_Spellings], long: Sequence[_Spellings]) -> bool:
    """The first words agree, and the others stand among those of the longer name, the last of them in full."""
    rest = iter(long[1:])
    return (
        _agree(short[0], long[0])
        and all(any(_agree(word, each) for each in rest) for word in short[1:-1])
        and not _is_initial(short[-1])
        and any(short[-1] & each for each in rest)
    )
