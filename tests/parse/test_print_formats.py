import io
import shutil
import sys

import pytest
from lxml import html as lxml_html
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, FrameBreak, PageBreak, PageTemplate, Paragraph, Table

from webgenre import errors
from webgenre.errors import NotAPageError, PageError
from webgenre.model.limits import Limits
from webgenre.model.page import Page
from webgenre.parse import conversion
from webgenre.parse.encoding import decode
from webgenre.parse.pdf.__main__ import html_of_pdf
from webgenre.read.inputs import page_from, read_pages
from webgenre.read.options import ReadOptions
from webgenre.read.warc_writer import WarcWriter

needs_ghostscript = pytest.mark.skipif(not shutil.which("gs"), reason="Ghostscript is not on the path")

CAREER = {
    "Positions": [
        ("2019–2024", "Professor of Linguistics, University of Westmoor"),
        ("2014–2019", "Postdoctoral Researcher, Eastfield Institute of Technology"),
    ],
    "Education": [
        ("2010–2014", "PhD in Computational Linguistics, University of Northam"),
        ("2008–2010", "MSc in Computer Science, Southby University"),
    ],
}
WORKS = [
    "Roe, A., &amp; Poe, B. (2021). Counting moths in the orchard. <i>Journal of Field Methods</i>, 12(3), 1–19.",
    "Roe, A. (2018). A grammar of signposts and their readers. <i>Language and Landscape</i>, 4(1), 33–58.",
    "Fink, C., Roe, A., &amp; Marlow, D. (2016). How lists are read aloud. <i>Studies in Prosody</i>, 9(2), 101–120.",
]
TEXT = ParagraphStyle("text", fontName="Times-Roman", fontSize=10, leading=12)
ENTRY = ParagraphStyle("entry", TEXT, leftIndent=14, firstLineIndent=-14)
HEADING = ParagraphStyle("heading", fontName="Helvetica-Bold", fontSize=13, leading=16, spaceBefore=12, spaceAfter=4)
NAME = ParagraphStyle("name", HEADING, fontSize=22, leading=26)


def two_column_cv():
    """A name across the page, the career on the left and the works on the right, and a running foot on two pages."""

    def foot(canvas, document):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(56, 40, "Curriculum vitae of Ada Roe")
        canvas.drawRightString(540, 40, f"Page {document.page}")

    story = [
        Paragraph("Ada Roe", NAME),
        Paragraph('<a href="mailto:ada@uni.example">Write to me</a>', TEXT),
        FrameBreak(),
    ]
    for heading, entries in CAREER.items():
        rows = [[period, Paragraph(entry, TEXT)] for period, entry in entries]
        story += [Paragraph(heading, HEADING), Table(rows, [62, 160], style=[("VALIGN", (0, 0), (-1, -1), "TOP")])]
    story += [
        FrameBreak(),
        Paragraph("Publications", HEADING),
        *(Paragraph(work, ENTRY) for work in WORKS),
        PageBreak(),
    ]
    story += [Paragraph("Interests", HEADING), *(Paragraph(each, TEXT, bulletText="•") for each in ("Moths", "Lists"))]
    frames = [Frame(50, 720, 500, 80), Frame(50, 60, 240, 660), Frame(305, 60, 240, 660)]
    file = io.BytesIO()
    BaseDocTemplate(file, pageTemplates=[PageTemplate(frames=frames, onPage=foot)], title="CV").build(story)
    return file.getvalue()


def drawn(*strings, turn=0, **options):
    """Each string is (x, y, text), with y from the top, and is painted in that order. `PDF` and `DOI` are links."""
    canvas = Canvas(None, **options)
    canvas.setFont("Times-Roman", 10)
    if turn:
        canvas.translate(595, 0)
        canvas.rotate(turn)
    for x, y, text in strings:
        canvas.drawString(x, (500 if turn else 800) - y, text)
        if text in ("PDF", "DOI"):
            canvas.linkURL(f"https://uni.example/{text}", (x, 798 - y, x + 20, 810 - y))
    canvas.showPage()
    return canvas.getpdfdata()


def texts(html, path):
    return [" ".join(" ".join(each.itertext()).split()) for each in lxml_html.fromstring(html).xpath(path)]


def body(content):
    return decode(page_from(content)).text.partition("<body>")[2].partition("</body>")[0].replace("\n", "")


@pytest.fixture(scope="module")
def cv():
    return two_column_cv()


def test_a_two_column_cv_keeps_its_structure(cv):
    html = html_of_pdf(cv)
    assert texts(html, "//h1 | //h2") == ["Ada Roe", "Positions", "Education", "Publications", "Interests"]
    assert texts(html, "//td") == [cell for entries in CAREER.values() for entry in entries for cell in entry]
    assert all(f"<p>{work}</p>" in html for work in WORKS)
    assert texts(html, "//ul/li") == ["Moths", "Lists"]
    assert '<a href="mailto:ada@uni.example">Write to me</a>' in html
    assert texts(html, "//footer/p") == ["Curriculum vitae of Ada Roe", "Page 1"]


def test_a_two_column_cv_gives_its_records(cv, convert):
    document = convert(cv)
    assert document.status == "valid", document
    assert [period.get("from") for period in document.find("careerEntry//period")] == ["2019", "2014", "2010", "2008"]
    assert document.texts("publication//title") == [work.split("). ")[1].split(". ")[0] for work in WORKS]
    assert "Curriculum vitae of Ada Roe" in document.texts("boilerplate")[-1]


FULL = (
    "and so this line of the paragraph runs on and on, until it has come to the very edge of the page's text, with the"
)


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("experi-", "ment", "experiment"),
        ("well-", "known, as is well-known", "well-known,"),
        ("Hesse-", "Nassau", "Hesse-Nassau"),
        ("101–", "120", "101–120"),
        ("https://a.example/", "roe/cv", "https://a.example/roe/cv"),
        ("plain", "words", "plain words"),
    ],
)
def test_a_broken_line_is_joined(end, start, joined):
    assert f"with the {joined}" in html_of_pdf(drawn((65, 50, f"{FULL} {end}"), (65, 62, start)))


def test_short_lines_stay_apart():
    assert "<p>Ada Roe<br>Room 12</p>" in html_of_pdf(drawn((50, 50, "Ada Roe"), (50, 62, "Room 12")))


def test_dates_that_are_painted_apart_stay_beside_their_entries():
    dates, entries = ["2001", "2005", "2009", "2012"], ["Student", "Tutor", "Lecturer", "Reader"]
    strings = [(x, 50 + 14 * row, text) for x, side in ((50, dates), (120, entries)) for row, text in enumerate(side)]
    assert texts(html_of_pdf(drawn(*strings)), "//tr") == ["2001 Student", "2005 Tutor", "2009 Lecturer", "2012 Reader"]


@pytest.mark.parametrize(
    "entries", [[["PhD, 2014", "Northam"], ["MSc, 2010", "Southby"]], [["Moths", "Roe", "PDF"], ["Lists", "DOI"]]]
)
def test_entries_without_space_between_them_are_parted_by_their_pattern_or_their_links(entries):
    lines = [line for entry in entries for line in entry]
    html = html_of_pdf(drawn(*((50, 50 + 12 * row, line) for row, line in enumerate(lines))))
    assert texts(html, "//p") == [" ".join(entry) for entry in entries]


def test_a_floated_date_stays_with_its_own_line():
    strings = [(500, 90, "2009"), (50, 50, "Ada Roe"), (50, 70, "Career"), (50, 90, "Lecturer")]
    assert "<p>Lecturer <span>2009</span></p>" in html_of_pdf(drawn(*strings))


def test_the_stretched_spaces_of_a_justified_line_part_no_cells():
    strings = [(50 + 45 * place, 50 + 12 * row, "moths") for row in range(2) for place in range(3)]
    assert "<td>" not in html_of_pdf(drawn(*strings))


def test_a_date_at_the_right_margin_ends_its_line():
    html = html_of_pdf(drawn((50, 50, "Lecturer"), (500, 50, "2009–2012"), (50, 62, "Northam University")))
    assert "<p>Lecturer <span>2009–2012</span><br>Northam University</p>" in html


def test_an_accent_that_is_painted_over_a_letter_is_a_part_of_it():
    assert "Müller" in html_of_pdf(drawn((50, 50, "M"), (59.7, 50, "¨"), (58.9, 50, "uller")))


def test_a_page_that_lies_on_its_side_is_read_and_text_stays_text():
    html = html_of_pdf(drawn((50, 50, "Ada <b> Roe"), (50, 62, "Room 12"), turn=90))
    assert "<p>Ada &lt;b&gt; Roe<br>Room 12</p>" in html


@pytest.mark.parametrize(
    ("content", "error", "cause"),
    [
        (drawn(), NotAPageError, "no readable text, as in a scan"),
        (drawn((50, 50, "Ada"), encrypt=StandardEncryption("secret")), NotAPageError, "encrypted"),
        (drawn((50, 50, "Ada"))[:300], PageError, "cut off or damaged"),
        (rb"{\rtf1 Ada {\b Roe", PageError, "cut off"),
    ],
    ids=["scan", "encrypted", "damaged", "rtf"],
)
def test_a_file_without_text_to_be_had_names_the_cause(content, error, cause):
    with pytest.raises(PageError, match=cause) as raised:
        decode(page_from(content))
    assert raised.type is error


def test_without_the_extra_a_pdf_is_skipped_with_the_command_that_installs_it(cv, monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda _: None)
    with pytest.raises(NotAPageError, match=r"pip install '\.\[pdf\]'"):
        decode(page_from(cv))


def test_a_crash_of_the_library_costs_only_the_file(cv, monkeypatch):
    run = conversion._run
    monkeypatch.setattr(
        conversion, "_run", lambda _, *rest: run([sys.executable, "-c", "import os; os.abort()"], *rest)
    )
    with pytest.raises(PageError, match="crashed on this file"):
        decode(page_from(cv))


def test_the_limit_on_bytes_holds_for_what_a_pdf_gives(cv):
    with pytest.raises(PageError, match="--max-bytes"):
        decode(page_from(cv), Limits(max_bytes=500))


def postscript(program):
    return f"%!PS\n/Times-Roman findfont 10 scalefont setfont 50 700 moveto {program} showpage\n".encode()


@needs_ghostscript
def test_postscript_is_read():
    assert body(postscript("(Ada Roe) show 50 688 moveto (Room 12) show")) == "<p>Ada Roe<br>Room 12</p>"


@needs_ghostscript
def test_postscript_reads_no_file(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    with pytest.raises(PageError, match="safe mode"):
        body(postscript(f"({tmp_path}/secret) (r) file 6 string readstring pop show"))


@needs_ghostscript
def test_postscript_that_never_ends_is_stopped():
    with pytest.raises(PageError, match="--max-seconds"):
        decode(page_from(postscript("{} loop")), Limits(max_seconds=0.3))


@pytest.mark.parametrize(
    ("rtf", "html"),
    [
        (r"{\fs40 Ada Roe\par}A line of text\line and more", "<h1>Ada Roe</h1><p>A line of text<br>and more</p>"),
        (
            r"\outlinelevel1 Works\par\pard {\b bold} \i <i>\i0  no",
            "<h2>Works</h2><p><b>bold</b> <i>&lt;i&gt;</i> no</p>",
        ),
        (r"Dvo\'f8\'e1k {\f1\'cc\'e8\'f0} \u252? \u-10179?\u-8704?", "<p>Dvořák Мир ü 😀</p>"),
        (r"2001\endash 05\tab PhD\par", "<table><tr><td>2001–05</td><td>PhD</td></tr></table>"),
        (
            r"\intbl 2001\cell PhD\cell\row\pard End",
            "<table><tr><td>2001</td><td>PhD</td></tr></table><p>End</p>",
        ),
        (r"{\listtext\'b7\tab}One\par\bullet\tab Two\par", "<ul><li>One</li><li>Two</li></ul>"),
        (
            r'{\field{\*\fldinst{HYPERLINK "http://a.example/"}}{\fldrslt{A}}} B',
            '<p><a href="http://a.example/">A</a> B</p>',
        ),
        (r"{\header CV\par}{\*\generator X}{\pict\bin2 }{}{\v unseen}Text", "<p>Text</p><footer>CV<br></footer>"),
    ],
)
def test_rtf_keeps_its_structure(rtf, html):
    start = r"{\rtf1\ansi\ansicpg1250{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset204 Arial;}}"
    assert body(f"{start}{rtf}}}".encode()) == html


def test_print_formats_in_folders_and_archives_are_pages_unless_they_are_left_out(cv, tmp_path):
    (site := tmp_path / "site").mkdir()
    (site / "index.html").write_text("<p>Ada Roe")
    (site / "cv.pdf").write_bytes(cv)
    (site / "pointer.pdf").write_text("version 1")
    with (tmp_path / "site.warc").open("wb") as file:
        writer = WarcWriter(file, compress=False)
        for name, kind in (("a.pdf", "application/pdf"), ("get?id=2", "application/octet-stream")):
            writer.write_response(page_from("", f"https://uni.example/{name}").origin, {"content-type": kind}, cv)
    inputs = [site, tmp_path / "site.warc"]
    assert [(each.origin.name, isinstance(each, Page)) for each in read_pages(inputs)] == [
        ("site/cv.pdf", True),
        ("site/index", True),
        ("site/pointer.pdf~unread", False),
        ("uni.example/a.pdf", True),
        ("uni.example/get@id=2", True),
    ]
    left = read_pages([*inputs, site / "cv.pdf"], options=ReadOptions(skip_pdf=True))
    assert [each.origin.name for each in left] == ["site/index", "cv.pdf"]


def test_a_date_is_a_cell_even_if_little_more_than_a_space_follows_it():
    html = html_of_pdf(drawn((50, 50, "2001–2005"), (100, 50, "Student"), (50, 62, "2005–2009"), (100, 62, "Tutor")))
    assert texts(html, "//td") == ["2001–2005", "Student", "2005–2009", "Tutor"]


def test_numbers_open_list_items_only_if_they_count():
    html = html_of_pdf(drawn((50, 50, "1. Moths"), (50, 62, "2. Lists"), (50, 120, "12. Mai 2010")))
    assert (texts(html, "//ol/li"), texts(html, "//body/p")) == (["Moths", "Lists"], ["12. Mai 2010"])
