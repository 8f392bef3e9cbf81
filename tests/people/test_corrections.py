import csv
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from directories import ONTOLOGY, UNI, called, home, joined, listed, module, result, staff, work
from webgenre import UsageError, export
from webgenre.documents import Validator
from webgenre.people import (
    Correction,
    Corrector,
    add_corrections,
    corrections_of,
    kinds_of,
    read_corrections,
    withdraw_corrections,
)
from webgenre.people.amendment import amended
from webgenre.people.folder import DirectoryFolder

TITLE = "Slow light in a lattice of cold atoms"
DOUBTFUL = 'confidence="0.4" type="book"'
SLOW = work(TITLE, "A. Roe", "B. Doe", year="2032", attributes=DOUBTFUL)
FOAMS = work("Contact us", "A. Roe", attributes='confidence="0.2"')
ROE = home("/~roe/", "Ada Roe", SLOW, FOAMS, email="ada@uni.example")


def record(directory, label, number=0):
    mentions = [each for person in directory.people for each, _ in person.mentions]
    return [each for each in (*mentions, *(x for w in directory.works for x in w.records)) if each.label == label][
        number
    ]


def answer(path, **answers):
    """As a user does in a spreadsheet, by a word of each row."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    with path.open("w", encoding="cp1252", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(
            row | next((cells for word, cells in answers.items() if word in row["found"]), {}) for row in rows
        )


def test_answers_in_a_spreadsheet_outlast_a_new_crawl_and_stay_in_their_file(tmp_path):
    first = joined(ROE)
    folder = DirectoryFolder(tmp_path, first.kinds)
    folder.write(first)
    assert [each.record.label for each in first.doubts] == ["Contact us", TITLE]
    answer(
        tmp_path / "doubtful.csv",
        Contact={"verdict": " Wrong", "note": "a menu"},
        lattice={"field": "Year", "value": "2023"},
    )
    moved = work(TITLE, "A. Roe", "B. Doe", year="2032", volume="4", attributes=DOUBTFUL)
    again = joined(home("/~roe/", "Ada Roe", work("New"), FOAMS, moved), corrections=folder.answers())
    assert [(each.first("title"), each.first("year"), each.confidence) for each in again.works] == [
        (TITLE, "2023", 1.0),
        ("New", "", 0.95),
    ]
    assert (again.doubts, again.stale) == ([], [])
    folder.write(again)
    assert [(row.verdict, row.note) for row in folder.answers()] == [("wrong", "a menu"), ("corrected", "")]


def test_a_row_no_longer_fits_if_its_record_is_gone_or_the_page_has_changed_the_field():
    first = joined(ROE)
    rows = [
        Correction.about(record(first, TITLE), "corrected", field="year", value="2023"),
        Correction.about(record(first, "Contact us"), "wrong"),
    ]
    again = joined(home("/~roe/", "Ada Roe", SLOW.replace("2032", "2024")), corrections=rows)
    assert (again.stale, again.works[0].first("year")) == (rows, "2024")


def test_a_corrected_work_stays_one_with_its_other_entries():
    other = result("/papers", work(TITLE, "Roe, Ada", year="2032", volume="4"), genre="publicationList")
    row = Correction.about(record(joined(ROE), TITLE), "corrected", field="title", value="Fast light; a review")
    (merged,) = (each for each in joined(ROE, other, corrections=[row]).works if each.first("year"))
    assert (merged.first("title"), merged.first("volume")) == ("Fast light; a review", "4")


def test_persons_are_merged_and_split_and_the_later_word_holds():
    pages = ROE, staff("/team", listed("Ada Roe")), staff("https://b.example/", listed("Ada Quill"))
    first = joined(*pages)
    own, entry, quill = record(first, "Ada Roe"), record(first, "Ada Roe", 1), record(first, "Ada Quill")
    merge, split = Correction.about(quill, "same", other=own.key), Correction.about(quill, "different")

    def sizes(*rows):
        return sorted(len(each.mentions) for each in called(joined(*pages, corrections=rows), "Ada"))

    assert sizes() == sizes(merge, split) == [1, 2]
    assert sizes(merge) == sizes(split, merge) == [3]
    assert sizes(Correction.about(own, "different", other=entry.key)) == [1, 1, 1]


@pytest.mark.parametrize("value", ["Roe, Ada", "ADA@uni.example"])
def test_a_person_is_left_out_with_what_is_theirs_alone(value):
    directory = joined(
        ROE, staff("/", listed("Ada Roe"), listed("Ben Doe")), corrections=[Correction("omit", value=value)]
    )
    assert not called(directory, "Roe")
    assert [(each.first("title"), each.holders) for each in directory.works] == [
        (TITLE, (called(directory, "Doe")[0].id,))
    ]


def test_corrections_reach_the_document_and_so_every_export():
    first = joined(ROE)
    slow, added = record(first, TITLE), {"url": f"{UNI}/~roe/", "kind": "awards", "text": "a prize"}
    changes = {"year": "2023", "author": "Ada Roe; Ben Doe; Eva Poe", "venue": "Optics & Co", "type": "chapter"}
    rows = [Correction.about(slow, "corrected", field=field, value=value) for field, value in changes.items()]
    rows += [
        Correction.about(record(first, "Contact us"), "wrong"),
        Correction.about(record(first, "Ada Roe"), "corrected", field="position", value="Professor"),
        Correction("added", "title", "Moth Prize", **added),
        Correction("added", "year", "2001", **added),
    ]
    after = amended(ROE, ROE.vocabulary, Corrector(rows, kinds_of(ONTOLOGY)), ONTOLOGY)
    assert after.text().split() == ROE.text().split()
    assert Validator(ROE.vocabulary, ()).reasons(after.document) == []
    modules = after.record()["modules"]
    assert (modules["award"][0]["year"], modules["identification"][0]["position"]) == ([2001], ["Professor"])
    (item,) = json.loads(export(after, "csljson"))
    assert item == joined(ROE, corrections=rows).works[0].item
    assert [name["family"] for name in item["author"]] == ["Roe", "Doe", "Poe"]
    assert "Optics & Co" in export(after, "jsonld")
    assert called(joined(ROE, corrections=rows), "Roe")[0].lists["awards"][0].label == "Moth Prize"


def test_a_rejected_owner_leaves_the_document():
    page = home("/cv", "Curriculum Vitae", module("award", title="Prize"), genre="cv")
    row = Correction.about(joined(page).people[0].mentions[0].record, "wrong")
    after = amended(page, page.vocabulary, Corrector([row], kinds_of(ONTOLOGY)), ONTOLOGY)
    assert (list(after.record()["modules"]), after.text()) == (["award"], page.text())


def test_authors_at_once_lose_nothing_and_a_row_can_be_withdrawn(tmp_path):
    rows = [Correction("corrected", "phone", f"+49 {n}", key=f"k{n}-0") for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda row: add_corrections(tmp_path, [row]), rows))
    withdraw_corrections(tmp_path, "k0-0")
    assert {replace(row, date="") for row in corrections_of(tmp_path)} == set(rows[1:])


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name,year\nAda,1", "no header"),
        ("verdict,key\nmaybe,k1-2", "line 2: 'maybe' is no verdict"),
        ("verdict,key\nwrong,", "line 2: names no record"),
        ("verdict,key,other\nright,k1-2,k3-4", "Write same or different"),
        ("verdict,key,field\n,k1-2,year", "line 2: gives no value"),
        ("verdict,key,version\nwrong,k1-2,2", "needs a newer webgenre"),
        ("verdict,key,kind,field,value\n,k1-2,work,yaer,2001", "line 2: 'work' has no field 'yaer'"),
    ],
)
def test_a_faulty_table_is_refused_with_its_line(tmp_path, table, message):
    (tmp_path / "mine.csv").write_text(table)
    with pytest.raises(UsageError, match=message):
        joined(corrections=read_corrections(tmp_path / "mine.csv"))
