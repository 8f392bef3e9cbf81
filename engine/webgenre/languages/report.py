"""The lexicon as text for people: all lists with what a language lacks, or one list with its phrases."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import groupby
from textwrap import fill

from webgenre.errors import UsageError
from webgenre.languages.lexicon import Lexicon

_WIDTH = 120


def overview_lines(lexicon: Lexicon, language: str | None) -> Iterator[str]:
    """Each list under its file, with the number of its phrases."""
    width = max(map(len, lexicon.lists))
    for topic, names in groupby(lexicon.lists, key=lambda name: _file(lexicon, name)):
        yield topic
        for name in names:
            yield f"  {name:{width}} {len(lexicon.phrases(name, language)):5}  {_purpose(lexicon, name)}".rstrip()
        yield ""
    for code in [language] if language else lexicon.languages():
        lacking = lexicon.lacking(code)
        yield _wrapped(f"{code} lacks {', '.join(lacking)}." if lacking else f"{code} lacks no list.")


def list_lines(lexicon: Lexicon, name: str, language: str | None) -> Iterator[str]:
    if name not in lexicon.lists:
        hint = "".join(f" Did you mean {close}?" for close in get_close_matches(name, lexicon.lists, n=1))
        raise UsageError(f"There is no word list '{name}'.{hint or ' `webgenre rules words` names them all.'}")
    yield f"{name}, in {_file(lexicon, name)}. {_purpose(lexicon, name)}".rstrip()
    for (code, key), phrases in sorted(lexicon.lists[name].items()):
        if language in (code, None):
            yield _wrapped(f"{' '.join(filter(None, (code, key)))}: {', '.join(phrases)}")


def _file(lexicon: Lexicon, name: str) -> str:
    return f"{lexicon.catalogue[name].topic}.toml" if name in lexicon.catalogue else "your own files"


def _purpose(lexicon: Lexicon, name: str) -> str:
    if not (described := lexicon.catalogue.get(name)):
        return ""
    return described.purpose + " Case counts." * described.cased + " Optional." * described.optional


def _wrapped(text: str) -> str:
    return fill(text, _WIDTH, subsequent_indent="    ", break_on_hyphens=False)
