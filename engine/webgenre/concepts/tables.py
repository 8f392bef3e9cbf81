"""Reads tables of concepts and of forms, however a spreadsheet saved them, and the lines of a GETESS lexicon."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from webgenre.concepts.compiler import Draft, PlacedLabel, language_code
from webgenre.concepts.morphology import assumed_languages, fold, language_of
from webgenre.concepts.vocabulary import Label
from webgenre.errors import OntologyError
from webgenre.files import TableRow, read_typed, table_rows

_COLUMNS = {
    "concept": "vertreter konzept begriff concept preflabel".split(),
    "parent": "vorgaenger oberbegriff parent broader".split(),
    "form": "auspraegung form word wort label".split(),
    "synonyms": "synonyms synonyme synonym altlabel altlabels aliases".split(),
}
# Further columns, by their folded headings.
_MORE_SYNONYMS = re.compile(
    r"(?:synonym[se]?|alias|(?:alt|pref|hidden)?[\W_]?labels?)(?:[\W_]*\d+|[\W_]+(?P<tag>[a-z]{2,3}))?\W*"
)
_REMARKS = re.compile(
    r"note|notiz|comment|remark|kommentar|merkung|defini|descri|beschreibung|source|quelle|status"
    r"|(?<![a-z])(?:id|nr|no|code|uri|iri|url|notation)(?![a-z])"
)
_NOTHING = frozenset({"", "-", "–", "—", "<null>", "null", "none", "n/a", "na", "#n/a", "\\n"})
_INVISIBLE = dict.fromkeys(map(ord, "\x1a\u00ad\u200b\ufeff"))
_GETESS_LINE = re.compile(r"^[^#\n]*[^#\s][^#\n]*#[ \t]*[A-Za-z]+[ \t\";,]*#", re.MULTILINE)


def read_table(path: Path, text: str, draft: Draft, *, is_lexicon: bool, is_strict: bool) -> None:
    """Without a header, a table has two columns: concept and parent, or in a lexicon form and concept.

    If `is_strict`, an unknown column that holds words is refused, since they may be meant as labels.
    """
    text = text.translate(_INVISIBLE)
    if _GETESS_LINE.search(text):
        draft.entries += _getess_entries(path, text)
        return
    usual = ["form", "concept"] if is_lexicon else ["concept", "parent"]
    rows = table_rows(path, _COLUMNS, _suffice, headless=usual, fault=OntologyError)
    if rows is None and text.strip():
        raise OntologyError(
            f"{path}: is neither RDF, a GETESS lexicon nor a table with the columns {' and '.join(usual)}."
        )
    if not rows:
        raise OntologyError(f"{path}: holds no {usual[0]}.")
    for row in rows:
        _add_row(row, draft, defines="parent" in row.cells or not (is_lexicon or "form" in row.cells))
        draft.entries += _synonyms(row, is_strict)


def read_list(path: Path) -> list[str]:
    """An entry a line, typed or saved as a table's only column."""
    lines = read_typed(path).translate(_INVISIBLE).split("\n")
    entries = (" ".join(line.split()).strip('";, ') for line in lines)
    return [entry for entry in entries if entry and not entry.startswith(("#", "```"))]


def _suffice(columns: Collection[str]) -> bool:
    return "concept" in columns and len(columns) > 1


def _add_row(row: TableRow, draft: Draft, *, defines: bool) -> None:
    concept, parent, form, synonyms = (" ".join(row.cells.get(column, "").split()) for column in _COLUMNS)
    if not concept:
        if given := form or parent or synonyms:
            raise OntologyError(f"{row.place}: gives '{given}' but no concept. Fill it in, or delete the line.")
        return
    if defines:
        sketch = draft.add_named(concept)
        if parent.lower() not in _NOTHING:
            sketch.typed_parents.setdefault(parent, row.place)
    if form:
        draft.entries.append(PlacedLabel(Label(form, "", concept, "form"), row.place))
    elif not defines and "synonyms" not in row.cells:
        raise OntologyError(f"{row.place}: gives the concept '{concept}' but no form. Fill it in, or delete the line.")


def _synonyms(row: TableRow, is_strict: bool) -> Iterator[PlacedLabel]:
    """Commas divide a cell's synonyms only if nothing else does."""
    concept = " ".join(row.cells["concept"].split())
    for heading, cell in {**row.others, "synonyms": row.cells.get("synonyms", "")}.items():
        if not concept or cell.lower() in _NOTHING:
            continue
        if column := _MORE_SYNONYMS.fullmatch(fold(heading)):
            texts = (
                " ".join(text.split()) for text in re.split(r"[;|\n]" if re.search(r"[;|\n]", cell) else ",", cell)
            )
            language = language_code(column["tag"] or "")
            yield from (PlacedLabel(Label(text, language, concept, "alternative"), row.place) for text in texts if text)
        elif is_strict and not _REMARKS.search(fold(heading)) and any(map(str.isalpha, cell)):
            raise OntologyError(
                f"{row.place}: '{cell}' stands in the unknown column '{heading}'. Head it 'synonyms' or 'synonyms_en' "
                "if its words are to be found, or else begin its heading with 'note'."
            )


def _getess_entries(path: Path, text: str) -> Iterator[PlacedLabel]:
    """A line is `stem # category # concept # slot`. The slot may be missing, and a name may begin with a colon."""
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith(("#", "```")):
            continue
        place, cells = f"{path}, line {number}", [cell.strip(' \t\xa0";,').lstrip(":") for cell in line.split("#")]
        if len(cells) not in (3, 4) or not all(cells[:3]):
            raise OntologyError(
                f"{place}: is not of the form 'stem # category # concept # slot'. Only the slot is optional."
            )
        stem, category, concept, slot = (*cells, "")[:4]
        for spelling in _spellings(stem, category.upper()):
            yield PlacedLabel(Label(spelling, "", concept, "form", slot=slot), place)


def _spellings(stem: str, category: str) -> list[str]:
    """Stems are in lower case, and a verb's lacks the ending that the dictionary gives it."""
    if category == "V":
        endings = (language_of(code).infinitive for code in assumed_languages())
        return [stem, *(stem + ending for ending in endings if not stem.endswith(ending))]
    return [stem[:1].upper() + stem[1:] if category.startswith("N") else stem]
