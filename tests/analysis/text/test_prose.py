"""The language of a page and the sentences of a line."""

import pytest

from webgenre.analysis.text import detect_language, find_sentences

GERMAN = "Ich arbeite seit zwei Jahren am Institut und befasse mich mit der Sprache von Webseiten. "
ENGLISH = "I have been with the institute for two years, and my work is about the language that we use online. "
REFERENCE = "Roe, A.: On the Structure of Pages and Sites. Journal of Examples. "


@pytest.mark.parametrize(
    ("text", "declared", "wanted"),
    [
        (GERMAN, "en", "de"),
        (ENGLISH, "de-DE", "en"),
        (GERMAN + REFERENCE * 5, None, "de"),
        ("Zur Startseite\nKontakt und Anfahrt\nFür die Presse\nÜber uns\n" * 9 + ENGLISH * 3, "de", "en"),
        ("Ada Roe", "de_AT", "de"),
        ("Εργάζομαι στο ινστιτούτο εδώ και δύο χρόνια.", "en", "el"),
        ("", None, None),
    ],
)
def test_the_text_decides_the_language_and_the_declaration_breaks_ties(text, declared, wanted):
    assert detect_language(text, declared) == wanted


@pytest.mark.parametrize(
    "wanted",
    [
        ["Prof. Dr. A. Roe kommt am 3. Mai, z.B. mit dem Zug.", "Wir freuen uns!"],
        ["It was built in 1999.", "Is it old (cf. Fig. 2)?", "We think so"],
        ['She said "stop."', "They went on."],
    ],
)
def test_sentences_end_at_full_stops_but_not_at_abbreviations(wanted):
    line = " ".join(wanted)
    assert [line[start:end] for start, end in find_sentences(line)] == wanted


@pytest.mark.parametrize("line", ["", "Contact", "Department of Computer Science", "Prof. Dr. Ada B. Roe, M.A."])
def test_a_line_that_is_no_prose_has_no_sentences(line):
    assert find_sentences(line) == []
