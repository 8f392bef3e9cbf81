import pytest
from typer.testing import CliRunner

from webgenre.authoring import Sample, Workspace
from webgenre.basex import Server
from webgenre.commands import app
from webgenre.pipeline.settings import Settings
from webgenre.read.inputs import page_from

ANIMALS = """
ex:Cat a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "cat" ; wg:rule ex:CatLine ;
    wg:example "<p>Our cat: <b>Mimi</b></p>" , "<p>Our cats: <b>Mimi</b></p>" ;
    wg:counterExample "<p>No cats here</p>" , "<p>Our cat: <b>none</b></p>" .
ex:CatLine wg:match '''//p[@h:Words <= 6]
        [starts-with(h:text(.), 'Our cat:')]''' ; wg:priority 900 ;
    wg:field [ wg:element "name" ; wg:select ".//b" ; wg:required true ] .

ex:Note a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "note" ; wg:rule ex:AnyNote , ex:LateNote .
ex:AnyNote wg:match "//p[@class = 'note']" ; wg:priority 800 .
ex:LateNote wg:match "//p[@class = 'late']" ; wg:priority 950 ; wg:uses ex:Cat .

ex:Box a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "box" ; wg:rule ex:Nested ;
    wg:example "<blockquote><p>Our cat: <b>Mimi</b></p></blockquote>" .
ex:Nested wg:uses ex:Box , ex:Cat ; wg:priority 900 ;
    wg:match "//blockquote[h:children(.)[$within(., ('cat', 'box'))]]" .

ex:Weight a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "weight" ; wg:rule ex:Kilos ;
    wg:example "<dl><dd>4 kg</dl>" .
ex:Kilos wg:match "//dd" ; wg:pattern "\\\\d+ kg" ; wg:host "zoo.example" ; wg:priority 900 .

ex:Keeper a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "keeper" ; wg:rule ex:Signature ;
    wg:example "<address>Pip</address>" .
ex:Signature wg:match "//address[@id > 0]" ; wg:priority 900 ; wg:genre ex:Zoo .

ex:Zoo a owl:Class ; rdfs:subClassOf wg:Page ; wg:element "zoo" ; wg:allowsModule ex:Keeper ;
    wg:condition "contains((//title)[1], 'Zoo')" .
"""


@pytest.fixture(scope="session")
def animals(harness, tmp_path_factory):
    path = tmp_path_factory.mktemp("authoring") / "animals.ttl"
    path.write_text(harness.PREFIXES.strip() + ANIMALS, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def workspace(harness, animals):
    return Workspace(harness.server, Settings([animals]))


@pytest.fixture
def sample(workspace):
    """Makes a sample of HTML pages, and closes it after the test."""
    made = []

    def make(*pages, url=None, genre=None):
        made.append(Sample(workspace.assuming(genre) if genre else workspace, [page_from(page, url) for page in pages]))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def run(harness, monkeypatch, tmp_path):
    """Runs a command in this process and in the test's folder, on the server that all tests share."""

    class Lent(Server):
        def __enter__(self):
            return self

        def __exit__(self, *_):
            pass

        access = property(lambda _: harness.server.access)
        pid = property(lambda _: harness.server.pid)

    for module in ("webgenre.basex", "webgenre.authoring.workspace"):
        monkeypatch.setattr(f"{module}.Server", Lent)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")
    return lambda *arguments, **options: CliRunner().invoke(
        app, list(map(str, arguments)), catch_exceptions=False, **options
    )
