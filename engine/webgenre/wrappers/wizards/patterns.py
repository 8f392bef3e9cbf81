"""Regular expressions that cut examples out of longer texts. Python and Java read them alike."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, product, takewhile

_LETTERS = r"[^\W\d_]"
_CAPITALISED = r"[^\Wa-z\d][\w.'-]*"
_DELIMITERS = ",;:(|[<–—"
_MOST_WORDS = 6
_LONGEST_CONTEXT = 20


def cut(pattern: str | None, text: str) -> str:
    """What `match` gives, or nothing."""
    if pattern is None:
        return text
    match = re.search(pattern, text)
    return match[1] if match else ""


def patterns_for(shown: Sequence[tuple[str, str]], siblings: Sequence[str]) -> list[str | None]:
    """For pairs of a text and its example, the plainest first. None leaves a text whole.

    The examples' `siblings` may have titles and additions where the examples have none.
    """
    examples = [example for _, example in shown]
    befores, _, afters = zip(*(text.partition(example) for text, example in shown), strict=True)
    leading = {word for text in befores for word in text.split()}
    openings = [*_openings(befores, leading), *_openings(befores, leading | _edge_words(siblings, examples, 0))]
    trailing = {word for text in afters for word in text.split()[:1] if word[0].isalpha()}
    trailing |= _edge_words(siblings, examples, -1) if trailing else set()
    parts = product(dict.fromkeys(openings), _bodies(examples), _closings(examples, afters, trailing))
    usual = [None, *(f"^{opening}({body}){closing}" for opening, body, closing in parts)]
    usual += [f"^{opening}({_CAPITALISED}(?: {_CAPITALISED})*)" for opening in openings if trailing]

    def fits(pattern: str | None) -> bool:
        return all(cut(pattern, text) == example for text, example in shown)

    resorts = islice(filter(fits, _last_resorts(examples, befores, afters)), 1)
    return [*dict.fromkeys(filter(fits, usual))] or [*resorts]


def _openings(befores: Sequence[str], words: set[str]) -> Iterator[str]:
    abbreviation = rf"{_LETTERS}{{2,}}\.[\s-]*"
    plain = [_literal(word) for word in sorted(words) if not re.fullmatch(f"(?:{abbreviation})+", word)]
    yield ""
    yield f"(?:{abbreviation})*"
    if 0 < len(plain) <= _MOST_WORDS:
        yield rf"(?:{abbreviation}|{_either(plain)}\s+)*"
    for sign in sorted({text.strip()[-1:] for text in befores}):
        if sign and not sign.isalnum():
            yield rf"(?:.*?{_literal(sign)}\s*)?(?:{abbreviation})*"


def _bodies(examples: Sequence[str]) -> Iterator[str]:
    yield ".+?"
    if any("," in example for example in examples):
        yield "(?:[^,]+,)?.+?"


def _closings(examples: Sequence[str], afters: Sequence[str], words: set[str]) -> Iterator[str]:
    seen = {text.strip()[:1] for text in afters}
    signs = [sign for sign in _DELIMITERS if sign == "," or not any(sign in example for example in examples)]
    others = [rf"\s{_literal(sign)}" for sign in sorted(seen - {"", *signs}) if not sign.isalnum()]
    others += [r"\s\d"] if any(map(str.isdigit, seen)) else []
    plain = [_literal(word) for word in sorted(words) if word[0].isalpha()]
    yield "$"
    for chosen in ([sign for sign in signs if sign in seen], signs):
        stops = [rf"\s*[{''.join(chosen).replace('[', _literal('['))}]"] * bool(chosen) + others
        yield _either([*stops, "$"])
        if 0 < len(plain) <= _MOST_WORDS:
            yield _either([*stops, rf"\s{_either(plain)}(?!\w)", "$"])


def _edge_words(siblings: Sequence[str], examples: Sequence[str], edge: int) -> set[str]:
    """Words with which many siblings open or end, among those that are longer than an example."""
    shortest = min(len(example.split()) for example in examples)
    counts = Counter(words[edge] for words in map(str.split, siblings) if len(words) > shortest)
    frequent = {
        word for word, count in counts.items() if count >= max(3, len(siblings) / 20) and len(word.strip(".")) > 1
    }
    return frequent.difference(*map(str.split, examples))


def _last_resorts(examples: Sequence[str], befores: Sequence[str], afters: Sequence[str]) -> Iterator[str]:
    """By the words on both sides, by the examples' runs of letters and digits, or by counting words."""
    before = _shared_start([text[::-1] for text in befores])[::-1]
    after = _shared_start(afters)
    opening = _literal(before) if before.strip() else "^"
    yield f"{opening}(.+?){_literal(after) if after.strip() else '$'}"
    shapes = "|".join(dict.fromkeys(map(_shape, examples)))
    yield f"{_literal(before)}({shapes})"
    yield f"({shapes}){_literal(after)}"
    skipped, count = len(befores[0].split()), len(examples[0].split())
    yield rf"^(?:\S+ ){{{skipped}}}(\S+(?: \S+){{{count - 1}}})"


def _shape(example: str) -> str:
    kinds = (r"\d+" if char.isdigit() else f"{_LETTERS}+" if char.isalpha() else _literal(char) for char in example)
    return "".join(kind if kind.endswith("+") and kind != r"\+" else "".join(run) for kind, run in groupby(kinds))


def _shared_start(texts: Sequence[str]) -> str:
    columns = zip(*(text[:_LONGEST_CONTEXT] for text in texts), strict=False)
    return "".join(chars[0] for chars in takewhile(lambda chars: len(set(chars)) == 1, columns))


def _either(choices: Sequence[str]) -> str:
    return f"(?:{'|'.join(choices)})" if len(choices) > 1 else choices[0]


def _literal(text: str) -> str:
    return re.sub(r"[\\^$.|?*+()\[\]{}/]", r"\\\g<0>", text)
