"""An RTF file → HTML.

striprtf supplies the syntax, the control words and the code pages. It gives only plain text, so styles and paragraphs
are followed here. Pandoc is not used: it garbles most code pages, and drops tabs and font sizes.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby

from striprtf.striprtf import FONTTABLE, PATTERN, charset_map, destinations, font_table_group, specialchars

from webgenre.errors import NotAPageError, PageError
from webgenre.parse.runs import Run, Style, inline_html, page_html

_PLACES = dict.fromkeys("header headerl headerr headerf footer footerl footerr footerf".split(), "margin") | {
    "listtext": "marker",
    "pntext": "marker",
    "fldinst": "instruction",
    "footnote": "note",
    "title": "title",
}
_TRANSPARENT = frozenset({"field", "fldrslt", "shp", "shpinst", "shptxt", "upr"})
_STYLES = {"b": "bold", "i": "italic", "super": "raised"}
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')
_MARKER = re.compile(r"[-–•·▪◦o*§\uf000-\uf0ff]|(\d{1,3})[.)]")
_DEEPEST = 1000


@dataclass(frozen=True)
class _State:
    """What holds until the group ends."""

    place: str = "text"
    """Where text goes: one of `_PLACES`, or nowhere if it is empty."""
    style: Style = field(default_factory=Style)
    size: int = 24
    font: int = 0
    fallback: int = 1
    """The characters after a Unicode character, for programs that lack it."""
    is_hidden: bool = False
    level: int = 0
    in_table: bool = False


@dataclass
class _Paragraph:
    runs: list[Run]
    size: int
    level: int
    marker: str

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


_Row = list[list[_Paragraph]]


def html_of_rtf(content: bytes) -> str:
    reader = _Reader(content.decode("latin-1"))
    reader.read()
    paragraphs = [each for each in reader.blocks if isinstance(each, _Paragraph)]
    if not reader.blocks:
        raise NotAPageError("Not a page: the RTF file has no text.")
    sizes: Counter[int] = Counter()
    for paragraph in [
        *paragraphs,
        *(each for row in reader.blocks if isinstance(row, list) for c in row for each in c),
    ]:
        sizes[paragraph.size] += len(paragraph.text)
    large = sorted((size for size in sizes if size > 1.13 * sizes.most_common(1)[0][0]), reverse=True)
    body = _html(reader.blocks, large)
    for place, tag in (("note", "p"), ("margin", "footer")):
        if (html := inline_html(reader.runs[place]).strip()).replace("<br>", ""):
            body += f"\n<{tag}>{html}</{tag}>"
    html = page_html("".join(run.text for run in reader.runs["title"]), body)
    return html.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # RTF spells a surrogate pair in halves


class _Reader:
    def __init__(self, source: str) -> None:
        self.blocks: list[_Paragraph | _Row] = []
        self.runs: dict[str, list[Run]] = {place: [] for place in ("text", *_PLACES.values())}
        self._source, self._position, self._states = source, source.index("{"), [_State()]
        fonts = FONTTABLE.findall(" ".join(font_table_group(source).split())[: 1 << 16])
        self._codecs = {int(font): charset_map.get(int(charset)) for font, charset, _ in fonts if int(charset)}
        self._codec, self._bytes, self._skipped = "cp1252", bytearray(), 0
        self._row: _Row = [[]]
        self._sizes: Counter[int] = Counter()

    def read(self) -> None:
        while token := PATTERN.search(self._source, self._position):
            self._position = token.end()
            word, number, escaped, symbol, brace, plain = token.groups()
            if escaped or plain:
                if self._skipped:
                    self._skipped -= 1
                else:
                    self._bytes.append(int(escaped, 16) if escaped else ord(plain))
            elif word or symbol or brace:
                self._flush()
                if brace:
                    self._nest(brace)
                else:
                    self._control(word or symbol, int(number or 1))
                if len(self._states) == 1:
                    return self._end_paragraph()
        raise PageError("The RTF file is cut off.")

    def _set(self, **changes: object) -> None:
        self._states[-1] = replace(self._states[-1], **changes)  # type: ignore[arg-type]

    def _nest(self, brace: str) -> None:
        if brace == "{":
            self._states.append(self._states[-1])
        elif len(self._states) == 2:
            self._end_paragraph()
            self._states.pop()
        else:
            self._states.pop()
        if len(self._states) > _DEEPEST:
            raise PageError(f"The RTF file is damaged: its groups nest more than {_DEEPEST:,} deep.")

    def _control(self, word: str, number: int) -> None:
        state = self._states[-1]
        if word in ("par", "sect", "page", "\n", "\r", "cell", "row"):
            self._end(word)
        elif word in specialchars:
            self._write(" " if word == "nestcell" else specialchars[word])
        elif word == "u":
            self._write(chr(number % 0x10000))
            self._skipped = state.fallback
        elif word == "bin":
            self._position += max(number, 0)
        elif word == "*" or word in destinations or word in _PLACES or word in _TRANSPARENT:
            self._enter(word)
        elif word in _STYLES:
            self._set(style=state.style._replace(**{_STYLES[word]: bool(number)}))  # type: ignore[arg-type]
        elif word == "ansicpg":
            self._codec = f"cp{number}"
        else:
            self._set(**_changes(word, number, state))

    def _enter(self, word: str) -> None:
        """A star announces a part that a reader may pass over, unless it knows the next word."""
        following = PATTERN.match(self._source, self._position)
        if word == "*" and following and following[1] in ("fldinst", "shpinst", "footnote"):
            return
        if word == "fldrslt" and (link := _HYPERLINK.match("".join(run.text for run in self.runs["instruction"]))):
            self._set(style=self._states[-1].style._replace(link=link[1]))
        elif word == "field":
            self.runs["instruction"].clear()
        elif word not in _TRANSPARENT:
            self._set(place=_PLACES.get(word, "") if self._states[-1].place or word == "title" else "")
            self._write("\n" * (word == "footnote"))

    def _flush(self) -> None:
        self._skipped = 0
        if self._bytes:
            text = self._bytes.decode("cp1252", "replace")
            with suppress(LookupError):
                text = self._bytes.decode(self._codecs.get(self._states[-1].font) or self._codec, "replace")
            self._write(text)
            self._bytes.clear()

    def _write(self, text: str) -> None:
        state = self._states[-1]
        if state.place and not state.is_hidden:
            self.runs[state.place].append(Run(text, state.style))
            self._sizes[state.size] += len(text) * (state.place == "text")

    def _end(self, word: str) -> None:
        if self._states[-1].place != "text":
            return self._write("\n")
        self._end_paragraph(in_table=word == "cell")
        if word == "cell":
            self._row.append([])
        elif word == "row":
            self._end_row()
        return None

    def _end_row(self) -> None:
        if any(self._row):
            self.blocks.append(self._row if self._row[-1] else self._row[:-1])
        self._row = [[]]

    def _end_paragraph(self, *, in_table: bool = False) -> None:
        state, marker = self._states[-1], "".join(run.text for run in self.runs["marker"]).strip()
        paragraph = _Paragraph(
            self.runs["text"], max(self._sizes, key=self._sizes.__getitem__, default=0), state.level, marker
        )
        self.runs["text"], self.runs["marker"], self._sizes = [], [], Counter()
        if not (in_table or state.in_table) or len(self._states) == 1:
            self._end_row()
        if paragraph.text.strip():
            (self._row[-1] if in_table or state.in_table else self.blocks).append(paragraph)


def _changes(word: str, number: int, state: _State) -> dict[str, object]:
    changes: dict[str, dict[str, object]] = {
        "plain": {"style": Style(state.style.link), "size": _State.size, "is_hidden": False},
        "nosupersub": {"style": state.style._replace(raised=False)},
        "pard": {"level": 0, "in_table": False},
        "fs": {"size": number},
        "f": {"font": number},
        "deff": {"font": number},
        "uc": {"fallback": max(number, 0)},
        "v": {"is_hidden": bool(number)},
        "deleted": {"is_hidden": bool(number)},
        "outlinelevel": {"level": number + 1 if 0 <= number < 6 else 0},
        "intbl": {"in_table": True},
    }
    return changes.get(word, {})


def _html(blocks: list[_Paragraph | _Row], large: list[int]) -> str:
    """`large` are the sizes of headings."""
    parts = []
    for container, group in groupby((_block(block, large) for block in blocks), lambda block: block[0]):
        inner = "\n".join(html for _, html in group)
        parts.append(f"<{container}>\n{inner}\n</{container}>" if container else inner)
    return "\n".join(parts)


def _block(block: _Paragraph | _Row, large: list[int]) -> tuple[str, str]:
    """The element that must be around it, and its HTML. A tab parts a bullet from its item, or the cells of a row."""
    if isinstance(block, list):
        cells = [re.sub("^<p>(.*)</p>$", r"\1", _html(list(cell), large)) for cell in block]
        return "table", f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
    parts = [list(runs) for is_tab, runs in groupby(block.runs, lambda run: not run.text.strip("\t")) if not is_tab]
    cells = [cell for runs in parts if (cell := inline_html(runs).strip())]
    marker = block.marker
    if len(cells) > 1 and _MARKER.fullmatch(typed := "".join(run.text for run in parts[0]).strip()):
        marker, cells = typed, cells[1:]
    is_large = block.size in large and len(block.text.split()) <= 15
    if level := block.level or (is_large and min(large.index(block.size) + 1, 6)):
        return "", f"<h{level}>{' '.join(cells)}</h{level}>"
    if marker:
        return "ol" if any(map(str.isdigit, marker)) else "ul", f"<li>{' '.join(cells)}</li>"
    if len(cells) > 1:
        return "table", f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
    return "", f"<p>{' '.join(cells)}</p>"
