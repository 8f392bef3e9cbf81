"""Small corpora for tests, made on an engine that they share."""

import os
from dataclasses import replace

from typer.testing import CliRunner

from webgenre.commands import app
from webgenre.corpus import Corpus
from webgenre.corpus.manifest import Listing
from webgenre.corpus.versions import Assets, Conversion, Version
from webgenre.corpus.writer import build_segment, open_writer
from webgenre.jobs.corpus import add_pages
from webgenre.jobs.corpus_settings import remember
from webgenre.read.inputs import page_from


def page(url, html, date=None, record=None):
    made = page_from(html, url)
    return replace(made, origin=replace(made.origin, date=date, record=record))


def note(number, text="Moths fly at night."):
    return page(f"https://uni.example/notes/{number}", f"<title>Note {number}</title><p>{text} This is note {number}.")


def add(folder, engine, pages, segment_pages=5_000):
    """The lines that report on the pages."""
    lines = []
    with open_writer(folder, print, create=True) as writer:
        remember(writer, engine.settings)
        add_pages(writer, engine, pages, lines.append, segment_pages)
    return lines


def add_documents(folder, engine, documents):
    """A segment of pages whose genre XML is given, as a URL, a genre, a language and a body each."""
    versions = []
    for url, genre, language, body in documents:
        xml = f'<{genre} xmlns="urn:webgenre:document" xml:lang="{language}"><metadata/>{body}</{genre}>'
        original = replace(page(url, f"<p>{body}"), surroundings=Assets())
        versions.append(Version(original, Conversion("valid", (), genre, 1.0, xml)))
    with open_writer(folder, print, create=True) as writer:
        remember(writer, engine.settings)
        segment = build_segment(versions, writer.segments_folder, engine.access, "")
        writer.append(Listing(segment.name, len(versions)), {})


def stored(folder, **options):
    """Each version's URL, original and XML."""
    with Corpus(folder).snapshot() as snapshot:
        return [(each.page.origin.url, each.page.content, each.conversion.xml) for each in snapshot.versions(**options)]


def fatal_to_its_worker(_, pages):
    if any(b"Fatal." in each.content for each in pages):
        os._exit(1)
    return len(pages)


def corpus(*arguments):
    """Runs `webgenre corpus` in this process, and lets its errors pass."""
    return CliRunner().invoke(app, ["corpus", *map(str, arguments)], catch_exceptions=False)


ROE = "https://uni.example/~roe/"
SITE = {
    ROE: """<title>Prof. Dr. Ada Roe</title><h1>Prof. Dr. Ada Roe</h1><p>Professorin für Linguistik<br>
        Institut für Germanistik<br>Universität Beispielstadt<p>Tel.: +49 641 99-12345<br>E-Mail: ada@uni.example
        <h2>Forschungsschwerpunkte</h2><ul><li>Die Sprache der Museen<li>Textsorten im Netz</ul>
        <p>Hier stehen mein <a href="cv.html">Lebenslauf</a> und meine <a href="pubs.html">Schriften</a>.
        Mit mir arbeitet <a href="../~quill/">Tom Quill</a> am <a href="/index.html">Institut</a>.""",
    f"{ROE}cv.html": """<title>Lebenslauf</title><h1>Lebenslauf</h1><ul>
        <li>1985-1990 Studium der Germanistik an der Universität Beispielstadt
        <li>1990-1994 Mitarbeiterin am Museum für Briefe
        <li>seit 1995 Professorin an der Universität Beispielstadt</ul>""",
    f"{ROE}pubs.html": """<title>Publikationen</title><h1>Publikationen</h1><ul>
        <li>Roe, A. (1991): Der Gruß als Textsorte. Beispielstadt: Musterverlag.
        <li>Roe, A. &amp; Quill, T. (1995): Anrede und Abschied in der Post.
        In: Zeitschrift für Beispiele 12, 33-58.</ul>""",
    "https://uni.example/~quill/": """<title>Tom Quill's Home Page</title><h1>Tom Quill</h1>
        <p>I am a graduate student in the Department of Zoology, and my advisor is <a href="/~roe/">Ada Roe</a>.
        I study mice, and the kind of <a href="//moths.example:81/">moths</a> that live in museums.
        <p>Email: quill@uni.example""",
    "https://uni.example/index.html": """<title>Institut</title><nav><a href="/a">Kantine</a> <a href="/b">Lehre</a>
        <a href="/c">Forschung</a></nav><h1>Institut</h1>
        <p>Die Kinder gehen schon heute in das neue Museum an der Straße.""",
    "https://www.museum.example/falter": """<title>Museum der Falter</title><h1>Museum der Falter</h1>
        <p>Das Museum ist schön, und es liegt am Strand.<p>Unser Museum zeigt die Falter aus neuen Museen der Welt.""",
}
