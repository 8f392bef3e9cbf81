"""Writes the HTML of the PDF file that is named, or why there is none."""

import re
import sys
from contextlib import closing

import pypdfium2

from webgenre.errors import NotAPageError, PageError
from webgenre.parse.conversion import FAILED, SKIPPED
from webgenre.parse.pdf.blocks import body_html
from webgenre.parse.pdf.margins import take_running_heads
from webgenre.parse.pdf.order import reading_order
from webgenre.parse.pdf.text import read_sheet
from webgenre.parse.runs import Run, inline_html, page_html

_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
_STAND_IN_TITLE = re.compile(r"untitled|\(anonymous\)|about:blank|.*\.(?:docx?|odt|rtf|tex|dvi|ps|pdf|html?)", re.I)


def html_of_pdf(source: str | bytes) -> str:
    try:
        with closing(pypdfium2.PdfDocument(source)) as document:
            sheets = [read_sheet(document, number) for number in range(len(document))]
            title, producer = map(document.get_metadata_value, ("Title", "Producer"))
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise NotAPageError("The PDF file is encrypted. Save a copy without the password.") from error
        raise PageError("The PDF file is cut off or damaged.") from error
    text = "".join(line.text for sheet in sheets for line in sheet.lines)
    if sum(sheet.unreadable for sheet in sheets) > len(text) or not any(map(str.isalnum, text)):
        raise NotAPageError("The file has no readable text, as in a scan. OCR, such as ocrmypdf's, adds it.")
    heads = "".join(f"<p>{inline_html([Run(head)])}</p>" for head in take_running_heads(sheets))
    flow = [item for sheet in sheets for item in reading_order(sheet)]
    # Browsers print through Skia, and break a line only at a hyphen that is written.
    body = body_html(flow, hyphenates="Skia" not in producer) + (heads and f"\n<footer>{heads}</footer>")
    return page_html("" if _STAND_IN_TITLE.fullmatch(title.strip()) else title, body)


if __name__ == "__main__":
    try:
        output, status = html_of_pdf(sys.argv[1]), 0
    except PageError as refusal:
        output, status = str(refusal), SKIPPED if isinstance(refusal, NotAPageError) else FAILED
    sys.stdout.buffer.write(output.encode(errors="replace"))
    sys.exit(status)
