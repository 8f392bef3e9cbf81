import pytest
from lxml import etree


@pytest.fixture
def parse():
    return lambda xml: etree.fromstring(xml.encode())


@pytest.fixture
def genre_xml():
    """Genre XML around some content."""

    def write(content, *, genre="page", metadata="", url="https://uni.example/"):
        root = f'{genre} xmlns="urn:webgenre:document" version="1" xml:lang="en" url="{url}"'
        return f"<{root}>\n<metadata>{metadata}</metadata>\n{content}\n</{genre}>"

    return write


@pytest.fixture
def animals(ontology):
    """A user's module, followed by further statements."""
    return lambda more="": ontology(
        """
        @prefix schema: <https://schema.org/> .
        ex:LabAnimal a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "labAnimal" ;
            wg:rule [ wg:match "//p[starts-with(h:text(.), 'Our cat:')]" ; wg:priority 900 ;
                      wg:field [ wg:element "name" ; wg:select ".//b" ] , [ wg:element "source" ; wg:select ".//i" ] ] .
        """
        + more
    )
