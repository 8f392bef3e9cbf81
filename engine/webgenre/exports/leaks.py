"""Any text → the stretches that give away an e-mail address or a telephone number. In doubt, a stretch counts."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from webgenre.analysis.text import SpanFinder
from webgenre.analysis.text.emails import find_emails, may_hold_email
from webgenre.analysis.text.phones import find_phones
from webgenre.languages import any_of, per_lexicon, words

Kind = Literal["email", "phone"]

_TELLING_DIGITS = 7
"""So many last digits identify a number, whatever prefix is dialled before them."""

_LINE = re.compile(r"\S[^\n]*")
_ESCAPE = re.compile(
    r"%(?:25)*([0-7][0-9a-f])|\\(?:u00|x)([2-7][0-9a-f])|&(?:amp;)*(#\d{2,3}|#x[0-9a-f]{2}|commat);", re.I
)
_PLAIN_EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]++[@＠][\w-]++(?:\.[\w-]++)+")
_LOCAL_EMAIL = re.compile(r"(?<![\w.+'/-])[a-z][\w.+-]*+@[a-z][\w-]++(?!\.\w)")
"""As colleagues write it, without the organisation's domain."""
_LABELLED_EMAIL = re.compile(
    r"mail: ?+(?!www\.|https?:)((?:[^\s:/,;@]{1,64}+ ){0,2}?[^\s:/,;]{1,90}\.[a-z]{2,24}+)(?![\w/@]|\.\w)", re.I
)
"""After such a label, whatever ends in a domain is an address, however it is disguised."""
_GUARDED_EMAIL = re.compile(r"(?<![\w./-])[\w.-]{1,64}?[_.-]no[_.-]?spam[_.-][\w.-]{1,90}\.[a-z]{2,24}\b", re.I)
_LINKED_EMAIL = re.compile(r"(?:mailto:|/email-protection#|cfemail=)([^\s?&\"<>]+)", re.I)
_PATH_PARTS = re.compile(r"/|\.(?:[msx]?html?|mht|php|txt|pdf|vcf|jpe?g|png|gif|warc|zip|gz)\b", re.I)
"""An address may be the name of a file or a folder."""
_DIGIT_RUN = re.compile(r"\+?\(?\d++(?:[ \xa0()./+\-‐‑–−_]{1,3}+\d++)*")
_DIGITS = re.compile(r"\d+")
_TOKEN = re.compile(r"[^\W_]+|@")


class Leak(NamedTuple):
    start: int
    end: int
    kind: Kind


class LeakFinder:
    """Knows a page's own addresses and numbers, so that it finds them again in forms that would pass unnoticed."""

    def __init__(
        self,
        emails: Iterable[str] = (),
        phones: Iterable[str] = (),
        language: str | None = None,
        url: str | None = None,
    ) -> None:
        self._spans = SpanFinder("", language=language, url=url)
        self._emails = {tuple(token for token, _ in _tokens(email)) for email in emails}
        self._shapes = {(each.index("@"), len(each)) for each in self._emails if "@" in each[1:-1]}
        digits = ("".join(_DIGITS.findall(phone)) for phone in phones)
        self._endings = {each[-_TELLING_DIGITS:] for each in digits if len(each) >= _TELLING_DIGITS}

    def find(self, text: str, *, is_url: bool = False) -> Iterator[Leak]:
        """Leaks may overlap. In a URL, a number is not judged by its shape, since identifiers look alike."""
        for line in _LINE.finditer(text):
            plain, places = _unescaped(line[0])
            for start, end, kind in (*self._emails_in(plain), *self._phones_in(plain, is_url)):
                yield Leak(line.start() + places[start], line.start() + places[end], kind)

    def _emails_in(self, line: str) -> Iterator[Leak]:
        if may_hold_email(line):
            for reading in {line, _PATH_PARTS.sub(lambda part: " " * len(part[0]), line)}:
                yield from (Leak(span.start, span.end, "email") for span in find_emails(reading))
        if "@" in line or "＠" in line:
            yield from (Leak(*found.span(), "email") for found in _PLAIN_EMAIL.finditer(line) if _is_email(found[0]))
            yield from (Leak(*found.span(), "email") for found in _LOCAL_EMAIL.finditer(line))
        if "mail" in (lower := line.lower()):
            for pattern in (_LINKED_EMAIL, _LABELLED_EMAIL):
                yield from (Leak(*found.span(1), "email") for found in pattern.finditer(line))
        if "spam" in lower:
            yield from (Leak(*found.span(), "email") for found in _GUARDED_EMAIL.finditer(line))
        if self._shapes and _at_sign().search(line):
            yield from self._known_emails_in(line)

    def _known_emails_in(self, line: str) -> Iterator[Leak]:
        found = list(_tokens(line))
        tokens = tuple(token for token, _ in found)
        for at in (place for place, token in enumerate(tokens) if token == "@"):
            for before, length in self._shapes:
                if at >= before and (known := tokens[at - before : at - before + length]) in self._emails:
                    yield Leak(found[at - before][1].start(), found[at - before + len(known) - 1][1].end(), "email")

    def _phones_in(self, line: str, is_url: bool) -> Iterator[Leak]:
        runs = [run for run in _DIGIT_RUN.finditer(line) if len(run[0]) >= 4]
        for run in runs:
            if _dialling().search(line, max(0, run.start() - 20), run.start()) or self._is_known(run[0]):
                yield Leak(*run.span(), "phone")
        if runs and not is_url and any(find_phones(line, None)):  # the full scan rules out dates, prices and DOIs
            yield from (Leak(span.start, span.end, "phone") for span in self._spans.find(line) if span.kind == "phone")

    def _is_known(self, run: str) -> bool:
        ending = ""
        return any((ending := (ending + group)[-_TELLING_DIGITS:]) in self._endings for group in _DIGITS.findall(run))


def _is_email(candidate: str) -> bool:
    """Neither `logo@2x.png` nor `library@3.5.1`, but `ada@uni.example.html`."""
    labels = re.split("[@＠]", candidate)[-1].lower().split(".")
    while labels and f".{labels[-1]}" in words("FileEnding"):
        labels.pop()
    return len(labels) > 1 and labels[-1][0].isalpha()


def _tokens(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """What all disguises of an address share: its words and the "at", without the dots."""
    for found in _TOKEN.finditer(text):
        if (word := found[0].lower()) not in words("Dot"):
            yield "@" if word in words("At") else word, found


def _unescaped(line: str) -> tuple[str, list[int] | range]:
    """The line without the escapes of URLs, HTML and scripts, and where each of its characters stood."""
    pieces: list[str] = []
    places: list[int] = []
    done = 0
    for escape in _ESCAPE.finditer(line):
        character = html.unescape(f"&{escape[3]};") if escape[3] else chr(int(escape[1] or escape[2], 16))
        pieces += [line[done : escape.start()], character[:1] if character > " " else " "]
        places += range(done, escape.start() + 1)
        done = escape.end()
    if not pieces:
        return line, range(len(line) + 1)
    return "".join(pieces) + line[done:], [*places, *range(done, len(line) + 1)]


@per_lexicon()
def _at_sign() -> re.Pattern[str]:
    return re.compile(rf"@|(?<![^\W_]){any_of(words('At'))}(?![^\W_])", re.I)


@per_lexicon()
def _dialling() -> re.Pattern[str]:
    """What stands before a number in a link: a scheme, a parameter's name, or a messenger's short address."""
    schemes = r"\b(?:tel|fax|sms|smsto|callto|sip|skype|facetime):/{0,2}"
    return re.compile(rf"(?:{schemes}|(?<![a-z]){any_of(words('PhoneWord'))}(?:_?number)?=|\bwa\.me/)\Z", re.I)
