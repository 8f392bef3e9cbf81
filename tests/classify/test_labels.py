import hashlib
from pathlib import Path

import pytest

from webgenre.corpus.labels import read_table
from webgenre.errors import UsageError
from webgenre.jobs.labels import LabelledPages, site_of

GENRES = ["page", "staffList", "cv"]
TABLE = "file,genre\nä.html,cv\nsub/b.html,staffList\n"


@pytest.fixture
def read(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "ä.html").write_text("<p>a")
    (tmp_path / "sub/b.html").write_text("<p>b")

    def labelled(table, pages=()):
        (tmp_path / "labels.csv").write_bytes(table if isinstance(table, bytes) else table.encode())
        return LabelledPages([tmp_path / "labels.csv"], pages, GENRES)

    return labelled


def summary(labelled):
    return [(page.content.decode(), *label.genres) for page, label in labelled]


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.encode("utf-8-sig"),
        TABLE.encode("cp1252"),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace("\n", "\r"),
        "sep=;\r\n" + TABLE.replace(",", ";").replace("\n", "\r\n"),
        "Our labels, second try\n,\n" + TABLE + ",\n\n",
        'Note; Genre ;File name\n"x;y"; CV ;a\u0308.html\n;Staff list;sub\\b.html',
    ],
)
def test_a_table_reads_alike_however_it_was_saved(read, table):
    assert summary(read(table)) == [("<p>a", "cv"), ("<p>b", "staffList")]


def test_the_end_of_a_code_fence_is_no_row(tmp_path):
    (tmp_path / "pasted.csv").write_text(f"```csv\n{TABLE}```\n", encoding="utf-8")
    assert [row.genre for row in read_table(tmp_path / "pasted.csv")] == ["cv", "staffList"]


def test_a_cell_may_admit_several_genres(read):
    labelled = read('file,genre\nä.html,cv page\nsub,"staff list, cv"')
    assert summary(labelled) == [("<p>a", "cv", "page"), ("<p>b", "staffList", "cv")]


def test_a_url_beside_a_file_is_the_pages_address_and_site(read):
    [(page, label)] = read("file,url,genre\nä.html,https://www.cs.uni.example/a,cv")
    assert (page.origin.url, label.site) == ("https://www.cs.uni.example/a", "uni.example")


def test_rows_find_their_pages_by_hash_and_the_rest_are_reported(read, tmp_path):
    digest = hashlib.sha256(b"<p>b").hexdigest()
    labelled = read(f"sha256,genre\n{digest},cv\n{'0' * 64},cv\n{'1' * 64},\n", [tmp_path / "sub"])
    assert summary(labelled) == [("<p>b", "cv")]
    assert [warning.partition(", ")[2] for warning in labelled.warnings] == [
        "line 4: gives no genre",
        "line 3: its page is not among --pages",
    ]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("ä.html,cv", "found no header"),
        ("file,genre\n", "found no labelled page"),
        ("file,genre\nä.html,poem", "line 2: there is no genre 'poem'.*--ontology"),
        ("file,genre\nc.html,cv", "line 2: there is no file"),
        ("file,genre\n,cv", "line 2: gives the genre 'cv' but no page"),
        ("file,genre\nä.html,cv,page", "line 2: has more cells"),
        ("file,genre\nä.html,cv\n./ä.html,page", "line 3: labels the same page as .*line 2"),
        ("file,genre,label\nä.html,cv,page", "two columns give the genre"),
        ("url,genre\nhttps://a.example/,cv", "--pages"),
        (b"PK\x03\x04", "Save the table as CSV"),
    ],
)
def test_a_faulty_table_is_refused_with_the_cause(read, table, message):
    with pytest.raises(UsageError, match=message):
        read(table)


def test_folders_are_named_after_genres(tmp_path):
    for name in ("cv/deep/a.html", "Staff_List/b.html", ".git/c.html", "stray.html"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"<p>{name[-6]}")
    labelled = LabelledPages([tmp_path], (), GENRES)
    assert sorted(summary(labelled)) == [("<p>a", "cv"), ("<p>b", "staffList")]
    assert labelled.warnings == [f"{tmp_path / 'stray.html'}: lies in no genre's folder"]


@pytest.mark.parametrize("url", [None, "http://[", "a.html"])
def test_an_address_without_a_host_has_no_site(url):
    assert site_of(url) is None


def test_the_label_table_of_a_corpus_of_the_first_release_opens():
    rows = read_table(Path(__file__).with_name("stored") / "labels.csv")
    assert [(row.page_id, row.sha256[:4], row.genre) for row in rows] == [
        ("6a09d65473356b44", "8f69", "cv"),
        ("e8dc8178602b79e0", "cebc", "staffList"),
    ]
