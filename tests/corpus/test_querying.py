import pytest

from command_line import files
from corpora import ROE, add, corpus, note
from loopback import Site
from webgenre.corpus import Corpus, Selection
from webgenre.corpus.querying import Query, run_query
from webgenre.errors import UsageError
from webgenre.resources import QUERIES


@pytest.fixture
def ask(snapshot, engine):
    def ask(text, selection=Selection(), **bindings):  # noqa: B008
        return b"".join(run_query(snapshot, engine.access(), Query(text), selection, bindings)).decode()

    return ask


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("count($pages), count($documents)", "6\n6"),
        ("$documents//email/@value/string()", "ada@uni.example\nquill@uni.example"),
        ("count($pages//h1), count($pages//a[@h:LinkType])", "6\n9"),
        ("$documents[.//phone] ! corpus:page(.)//x:h1 ! h:text(.)", "Prof. Dr. Ada Roe"),
        ("$pages[.//nav] ! corpus:url(.)", "https://uni.example/index.html"),
        (
            """xquery version "3.1"; (: a comment; with a semicolon :) declare namespace d = 'urn:webgenre:document';
            declare default element namespace "urn:a;b"; declare variable $documents as node()* external;
            declare function local:f() { count($documents//d:email) }; local:f()""",
            "2",
        ),
    ],
)
def test_the_variables_span_all_segments(ask, query, expected):
    assert ask(query) == expected


def test_a_selection_and_changed_pages_narrow_the_variables(ask, folder, engine):
    assert ask("count($pages), count($documents)", Selection(languages=("en",))) == "1\n1"
    add(folder, engine, [note(1, "Old."), note(2), note(1, "New.")])
    with Corpus(folder).snapshot() as snapshot:
        result = run_query(snapshot, engine.access(), Query("$documents//p ! substring-before(., '.')"))
        assert b"".join(result) == b"Moths fly at night\nNew"


@pytest.mark.parametrize(
    "query",
    ["delete node $pages[1]//h1", "db:drop(db:name($pages[1]))", "file:write('{0}/x', 'a')", "put(<a/>, '{0}/x')"],
)
def test_a_query_cannot_write(ask, site, query):
    before = files(site)
    with pytest.raises(UsageError, match="may only read"):
        ask(query.format(site.as_posix()))
    assert files(site) == before


def test_a_query_fetches_nothing(ask, tmp_path):
    (file := tmp_path / "diary.csv").write_text("Moths")
    with Site() as elsewhere:
        for query in (f"csv:doc('{file}')", f"fetch:text('{elsewhere.url}')", f"xslt:transform(<a/>, '{file}')"):
            with pytest.raises(UsageError, match="may only read"):
                ask(query)
    assert elsewhere.requests == []


def test_an_error_has_the_users_line(ask):
    with pytest.raises(UsageError, match=r"the query, line 3: \[XPST0017\]"):
        ask("declare namespace a = 'a';\ncount($pages),\nno-such-function()")


def test_an_endless_result_arrives_at_once(snapshot, engine):
    endless = Query("for $n in 1 to 9000000000000 return count($pages) + $n")
    result = run_query(snapshot, engine.access(), endless)
    assert next(result).startswith(b"7\n8\n9\n")
    result.close()


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("contacts", f"\t{ROE}\tAda Roe\tInstitut für Germanistik\tada@uni.example\t'+496419912345"),
        ("publications", f"1991\tRoe, A.\tDer Gruß als Textsorte\t{ROE}pubs.html"),
        ("module-texts", "1\tAda Roe\n1\tTom Quill"),
        ("modules-by-genre", "studentHomepage\tidentification\t1\t1.000"),
        ("linked-hosts", "1\tmoths.example"),
        ("html-elements", "6\th1"),
    ],
)
def test_the_bundled_queries(ask, name, line):
    assert line in ask((QUERIES / f"{name}.xq").read_text(), module="name")


def test_a_file_as_windows_saves_it_may_import_its_neighbour_and_take_values(site, tmp_path):
    (tmp_path / "my.xqm").write_text("module namespace my = 'my'; declare function my:twice($n) { 2 * $n };")
    text = "import module namespace my = 'my' at 'my.xqm';\r\ndeclare variable $a external;\r\n"
    text += "$a, 'ä', my:twice(count($pages))"
    (tmp_path / "q.xq").write_text(text, encoding="utf-16", newline="")
    assert corpus("query", site, tmp_path / "q.xq", "--bind", "a=' or 1=1").stdout == "' or 1=1\nä\n12\n"
    with pytest.raises(UsageError, match=r"none\.xq: cannot be read"):
        corpus("query", site, "none.xq")
