"""A line goes in; its e-mail addresses come out, also those disguised against harvesters."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from webgenre.analysis.text.span import Span
from webgenre.languages import any_of, meanings, per_lexicon, with_capitals, words

DISGUISED = (("Disguised", "true"),)
REACH = 90  # characters that a local part may take, with its disguises

_USER = re.compile(r"\w[\w.+-]*+")
_DOMAIN_DOT = re.compile(r"\.(?:[A-Za-z]{2}|[\])}]|(?<= \.) )")


class _Patterns(NamedTuple):
    at: re.Pattern[str]
    dot: re.Pattern[str]
    dot_word: re.Pattern[str]
    local: re.Pattern[str]
    domain: re.Pattern[str]
    label: re.Pattern[str]
    group: re.Pattern[str]
    template: re.Pattern[str]


def may_hold_email(line: str) -> bool:
    """A cheap test for the last dot of a domain, which prose seldom passes."""
    return "@" in line or bool(_DOMAIN_DOT.search(line) or _patterns().dot_word.search(line.lower()))


def find_emails(line: str) -> Iterator[Span]:
    """Starts at each sign for "at" and reads outwards, so that other text costs one scan."""
    patterns, done = _patterns(), 0
    for at in patterns.at.finditer(line):
        if at.start() < done or not (domain := patterns.domain.match(line, at.end())):
            continue
        end = len(line[max(0, at.start() - 1) : at.start()].strip()) + at.start() - 1
        host = patterns.dot.sub(".", domain[0]).lower()
        if not host.endswith(tuple(words("FileEnding"))):
            for span in _addresses(line, max(done, end - REACH), end, at[0], domain, host):
                done = span.end
                yield span


def _addresses(line: str, start: int, end: int, at: str, domain: re.Match[str], host: str) -> Iterator[Span]:
    """Before the sign stands a pattern to fill in, a group of users as in "{ada,ben}@", or one user."""
    patterns = _patterns()
    if template := patterns.template.search(line, start, end):
        if template["second"] or template["mine"] or _is_meant(line, template, at, domain, host):
            yield Span(template.start(), domain.end(), "emailPattern", f"{_placeholders(template)}@{host}")
    elif group := patterns.group.search(line, start, end):
        users = list(_USER.finditer(line, *group.span()))
        for user in users:
            first = group.start() if user is users[0] else user.start()
            last = domain.end() if user is users[-1] else user.end()
            yield Span(first, last, "email", f"{user[0]}@{host}", DISGUISED)
    elif local := patterns.local.search(line, start, end):
        address = f"{patterns.dot.sub('.', local[0])}@{host}"
        plain = line[local.start() : domain.end()].lower() == address.lower()
        if plain or _is_meant(line, local, at, domain, host):
            yield Span(local.start(), domain.end(), "email", address, () if plain else DISGUISED)


def _placeholders(template: re.Match[str]) -> str:
    """`{given}.{family}` for "firstname.lastname". A bare "name" is the part that the other placeholder leaves."""
    parts = [_name_parts()[word.casefold()] for word in template.group("first", "second") if word]
    if len(parts) == 2 and parts.count("name") == 1:
        parts[parts.index("name")] = "given" if "family" in parts else "family"
    joint = _patterns().dot.sub(".", template["joint"] or "").strip(" +")
    return joint.join(f"{{{part}}}" for part in parts)


def _is_meant(line: str, local: re.Match[str], at: str, domain: re.Match[str], host: str) -> bool:
    """Tells "ada at uni.example" from "look at uni.example"."""
    ending = host.rpartition(".")[2]
    if len(ending) > 2 and ending not in words("DomainEnding"):
        return False
    if local[0].lower() in words("FunctionWord") or host.startswith("www.") or line.startswith("/", domain.end()):
        return False
    if at.strip().lower() not in words("AtLikeWord") or at.isupper() or host != domain[0].lower():
        is_handle = at == "@" and line[local.end()] == " "  # "follow @ada.example"
        return not is_handle or host.count(".") > 1
    before = line[max(0, local.start() - 16) : local.start()]
    stands_alone = not before and len(line) - domain.end() < 2 and local[0].islower()
    return stands_alone or bool(_patterns().label.search(before))


@per_lexicon()
def _name_parts() -> dict[str, str]:
    """Each placeholder, in each way of joining its words, with the part of a name that it stands for."""
    return {word.replace(" ", joint): part for word, part in meanings("NamePart").items() for joint in ("", *" _-")}


@per_lexicon()
def _patterns() -> _Patterns:
    at, dot = (any_of(with_capitals(words(name)) | {word.title() for word in words(name)}) for name in ("At", "Dot"))
    opening, closing = r"[\[({<_*/|\"'-]", r"[\])}>_*/|\"'-]"
    at_sign = rf"@|＠|[\[({{<][ _*-]?(?:{at}|@|a)[ _*-]?[\])}}>]|_{at}_|-{at}-(?= )| {opening}{at}{closing}| {at} "
    dot_sign = rf" ?[\[({{<] ?(?:{dot}|\.) ?[\])}}>] ?| ?_{dot}_ ?| {opening}{dot}{closing} | {dot} | \. | \.(?=[a-z])"
    part = r"[A-Za-z0-9äöü][A-Za-z0-9äöü-]{0,62}+"
    placeholder = any_of(word for word in _name_parts() if len(word) > 1)
    opens, closes = r"[\[({<]?", r"[\])}>]?"
    return _Patterns(
        at=re.compile(rf"(?:{at_sign}) ?"),
        dot=re.compile(dot_sign),
        dot_word=re.compile(any_of(words("Dot"))),
        local=re.compile(rf"(?<![\w+%-])\w[\w+%'-]*+(?:(?:\.|{dot_sign})[\w+%'-]++){{0,5}}\Z"),
        domain=re.compile(
            rf"(?:{part}(?:\.|{dot_sign})){{1,6}}(?:[a-z]{{2,24}}+|[A-Z]{{2,24}}+(?![a-z])|[A-Z][a-z]{{1,2}}\b)"
        ),
        label=re.compile(rf"{any_of(words('EmailLabel'))}\W{{1,4}}$", re.I),
        group=re.compile(
            rf"\{{ ?{_USER.pattern} ?\}}\Z|[\[({{] ?{_USER.pattern}(?: ?[,;|] ?{_USER.pattern})+ ?[\])}}]\Z"
        ),
        template=re.compile(
            rf"(?<![\w.+-]){opens}(?P<mine>{any_of(words('Possessive'))}[ ._-]?)?"
            rf"(?P<first>{any_of(_name_parts())}){closes}"
            rf"(?:(?P<joint>[._-]?| ?\+ ?|{dot_sign}){opens}(?:{any_of(words('Possessive'))}[ _-]?)?"
            rf"(?P<second>{placeholder}){closes}|(?<=\w\w)|(?<=\w\w\W))\Z",
            re.I,
        ),
    )
