"""Genre XML written by hand, so that the tests of joining depend on no model."""

from xml.sax.saxutils import escape, quoteattr

from webgenre.documents import Vocabulary
from webgenre.exports import Result
from webgenre.model.page import Origin
from webgenre.ontology import load_ontology
from webgenre.people import join, kinds_of, page_records

UNI = "https://uni.example"
ONTOLOGY = load_ontology()


def result(url, *parts, genre="page", title=""):
    url = url if "://" in url else UNI + url
    root = f'{genre} xmlns="urn:webgenre:document" version="1" xml:lang="en" url={quoteattr(url)}'
    body = "\n".join(part.replace("@AT", f"/html/body/p[{n}]") for n, part in enumerate(parts, 1))
    xml = f"<{root}><metadata><title>{escape(title)}</title></metadata>\n{body}\n</{genre}>"
    vocabulary = Vocabulary.of(ONTOLOGY, genre)
    return Result(Origin("crawl.warc", "page", url), "valid", (), genre, 0.95, xml, vocabulary)


def home(url, name, *parts, genre="academicHomepage", **contact):
    details = [module("contact", **contact)] if contact else []
    return result(url, module("identification", name=name), *details, *parts, genre=genre, title=name)


def module(element, lead="", attributes="", **fields):
    inner = (
        link(value) if field == "href" else f"<{field}>{escape(value)}</{field}>"
        for field, values in fields.items()
        for value in ([values] if isinstance(values, str) else values)
    )
    return f'<{element} at="@AT" {attributes}>{lead}{", ".join(inner)}</{element}>'


def link(url):
    return f"<link href={quoteattr(url if '://' in url else UNI + url)}>more</link>"


def links(*urls):
    return f"<text>{' '.join(map(link, urls))}</text>"


def listed(name, attributes='confidence="0.95"', **fields):
    return module("person", attributes=attributes, name=name, **fields)


def staff(url, *entries):
    """With two bystanders, so that it is a list."""
    return result(url, *entries, listed("Nina Marlow"), listed("Paul Wren"), genre="staffList")


def work(title, *authors, lead="", attributes='confidence="0.95" type="article-journal"', **fields):
    return module("publication", lead, attributes, author=authors, title=title, **fields)


def joined(*results, corrections=(), redacts=False):
    pages = [page_records(each, ONTOLOGY, redacts=redacts) for each in results]
    return join(pages, kinds_of(ONTOLOGY), corrections, redacts=redacts)


def called(directory, surname):
    return [each for each in directory.people if surname in each.name]
