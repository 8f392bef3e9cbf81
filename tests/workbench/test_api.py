import gzip
import io
import zipfile

import pytest

from corpora import ROE, SITE
from webgenre.workbench.uploads import MAX_BYTES


def zipped(content):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("page.html", content)
    return archive.getvalue()


def test_a_page_converts_as_it_does_in_a_batch(api, ids):
    answer = api.post("/api/v1/convert", params={"url": ROE}, content=SITE[ROE]).json()
    stored = api.get(f"/api/v1/pages/{ids[ROE]}").json()
    assert (answer["status"], answer["genre"]) == ("valid", "academicHomepage")
    assert answer["xml"].partition("<metadata>")[2] == stored["xml"].partition("<metadata>")[2]
    assert answer["record"]["modules"] == stored["record"]["modules"]


def test_a_stated_genre_holds_and_an_unknown_one_is_refused(api):
    assert api.post("/api/v1/convert?genre=cv", content=SITE[ROE]).json()["genre"] == "cv"
    refusal = api.post("/api/v1/convert?genre=sonnet", content=SITE[ROE])
    assert refusal.status_code == 400
    assert "sonnet" in refusal.json()["error"]


def test_the_address_of_a_page_is_never_fetched(api, elsewhere):
    answer = api.post("/api/v1/convert", params={"url": elsewhere.url}, content="<iframe src=/a></iframe><p>Moths")
    assert "Moths" in answer.json()["xml"]
    assert elsewhere.requests == []


@pytest.mark.parametrize(
    ("content", "media_type"),
    [
        ("<p>Привет, мир".encode("koi8-r"), "text/html; charset=koi8-r"),
        ("<p>Привет, мир".encode("utf-16"), "application/octet-stream"),
        (gzip.compress("<p>Привет, мир".encode(), mtime=0), "application/x-www-form-urlencoded"),
    ],
    ids=["charset", "utf-16", "gzip"],
)
def test_a_page_may_come_as_it_was_saved(api, content, media_type):
    answer = api.post("/api/v1/convert", content=content, headers={"Content-Type": media_type})
    assert "Привет, мир" in answer.json()["xml"]


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (lambda: b"", 422, "empty"),
        (lambda: b"%PDF-1.4\n\0\1\2", 422, "pdf"),
        (lambda: zipped("<p>Moths"), 422, "archive"),
        (lambda: b"<p>" + b" " * MAX_BYTES, 413, "larger than"),
        (lambda: iter([b"<p>", b" " * MAX_BYTES]), 413, "larger than"),
        (lambda: gzip.compress(b"<p>" + b" " * MAX_BYTES), 413, "unpacked"),
        (lambda: b"<br>" * 100_001, 422, "100,000"),
    ],
)
def test_what_is_no_page_or_too_large_is_refused_with_its_cause(api, content, status, cause):
    answer = api.post("/api/v1/convert", content=content())
    assert answer.status_code == status
    assert cause in answer.json()["error"].lower()


def test_a_search_gives_marked_snippets_and_facets(api):
    found = api.get("/api/v1/search", params={"q": "Museen", "language": "de", "limit": 1}).json()
    (hit,) = found["hits"]
    assert hit["url"] == "https://www.museum.example/falter"
    assert {hit["snippet"][start:end] for start, end in hit["marks"]} == {"Museum", "Museen"}
    assert found["total"] == sum(value["pages"] for value in found["facets"]["host"]) == 4
    assert [value["value"] for value in found["facets"]["language"]] == ["de"]


def test_a_question_is_read_as_genre_and_concept(api):
    found = api.get("/api/v1/search", params={"q": "professors of linguistics"}).json()
    assert [hit["url"] for hit in found["hits"]] == [ROE]
    assert found["reading"]["genres"] == ["academicHomepage"]
    assert [concept["label"] for concept in found["reading"]["concepts"]] == ["linguistics"]


def test_concepts_are_named_in_english_unless_the_question_is_german(api):
    def labels(words):
        return {value["label"] for value in api.get("/api/v1/search", params={"q": words}).json()["facets"]["concept"]}

    assert "linguistics" in labels("Beispielstadt")
    assert "Sprachwissenschaft" in labels("Professorin")


@pytest.mark.parametrize("form", ["\0{}\1", "') {} ('", "{{{}}}", "<{}/> &"])
def test_words_stay_words(api, form):
    found = api.get("/api/v1/search", params={"q": f'"{form.format("Zebras")}"'}).json()
    assert [hit["url"] for hit in found["hits"]] == ["https://uni.example/markup"]


def test_a_search_for_signs_alone_is_refused(api):
    answer = api.get("/api/v1/search", params={"q": "') ('"})
    assert (answer.status_code, "word" in answer.json()["error"]) == (400, True)


@pytest.mark.parametrize(
    ("query", "cause"),
    [("limit=1000", "limit"), ("gnere=cv", "gnere"), ("genre=sonnet", "sonnet"), ("sample=../manifest", "manifest")],
)
def test_a_wrong_parameter_is_named(api, query, cause):
    answer = api.get(f"/api/v1/search?{query}")
    assert answer.status_code == 400
    assert cause in answer.json()["error"]


def test_an_original_is_a_download(api, ids):
    answer = api.get(f"/api/v1/pages/{ids[ROE]}/original")
    assert answer.content == SITE[ROE].encode()
    assert answer.headers["content-type"] == "application/octet-stream"
    assert answer.headers["content-disposition"].startswith("attachment")


@pytest.mark.parametrize("page_id", ["0" * 16, "manifest.json"])
def test_an_unknown_page_is_not_found(api, page_id):
    assert api.get(f"/api/v1/pages/{page_id}").status_code == 404


def test_the_manual_has_every_route_and_parameter(api, request):
    manual = (request.config.rootpath / "docs" / "api.md").read_text(encoding="utf-8")
    for path, methods in api.get("/api/v1/openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            assert f"{method.upper()} {path}" in manual
            assert all(f"`{each['name']}`" in manual for each in operation["parameters"])
