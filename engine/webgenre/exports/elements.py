"""An element of genre XML → its name and its text."""

from lxml import etree

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def name_of(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def text_of(element: etree._Element) -> str:
    """On one line."""
    return " ".join("".join(element.itertext()).split())
