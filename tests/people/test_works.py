import pytest

from directories import called, home, joined, listed, module, result, staff, work

TITLE = "Slow light in a lattice of cold atoms"


def lists(*entries):
    return [result(f"/list/{n}", entry, genre="publicationList") for n, entry in enumerate(entries)]


def test_a_work_stands_once_with_its_fullest_fields():
    directory = joined(
        *lists(
            work(f"“{TITLE},”", "Roe, A.", "Doe, B.", year="2023", volume="41", pages="pp. 101–118"),
            work(TITLE.title(), "Ada Roe", "et al.", venue="Example Optics", doi="10.5555/X.1"),
            work(f"{TITLE}: a review", "A. Roe", year="2023", href="https://doi.org/10.5555/x.1"),
        )
    )
    (item,) = (each.item for each in directory.works)
    assert item == {
        "id": item["id"],
        "type": "article-journal",
        "title": f"{TITLE}: a review",
        "author": [{"family": "Roe", "given": "Ada"}, {"family": "Doe", "given": "B."}],
        "issued": {"date-parts": [[2023]]},
        "container-title": "Example Optics",
        "volume": "41",
        "page": "101-118",
        "DOI": "10.5555/x.1",
    }


@pytest.mark.parametrize(
    ("other", "number"),
    [
        (work("Slow light in a latice of cold atoms", "Ada Roe", year="2023"), 1),
        (work(TITLE, "Roe, A."), 1),
        (work("Langsames Licht", "A. Roe", doi="10.5555/1"), 1),
        (work(TITLE, "A. Roe", year="2019"), 2),
        (work(TITLE, "T. Quill", year="2023"), 2),
        (work(TITLE, "A. Roe", year="2023", doi="10.5555/2"), 2),
        (work(f"{TITLE} II", "A. Roe", year="2023"), 2),
        (work("Slow light in a lattice of warm atoms", "A. Roe", year="2023"), 2),
    ],
    ids=["spelling", "no year", "doi", "other year", "other author", "other doi", "second part", "other word"],
)
def test_what_is_one_work(other, number):
    works = joined(*lists(work(TITLE, "A. Roe", year="2023", doi="10.5555/1"), other)).works
    assert len({each.id for each in works}) == len(works) == number


def test_two_introductions_by_one_author_stay_two():
    entries = (work("Introduction", "A. Roe", year="2023", venue=venue) for venue in ("Moths", "Foams"))
    assert len({each.id for each in joined(*lists(*entries)).works}) == 2


def test_a_key_does_not_depend_on_other_works():
    alone = joined(*lists(work(TITLE, "A. Roe", year="2023"))).works[0].id
    both = joined(*lists(work("Slow atoms", "A. Roe", year="2023"), work(TITLE, "A. Roe", year="2023"))).works
    assert alone.startswith("roe2023slow-")
    assert alone in [each.id for each in both]


def test_with_a_coauthor_has_both_as_authors():
    directory = joined(
        home("/~roe/", "Ada Roe", work(TITLE, "B. Doe", lead="With "), work("Foams")),
        home("/~doe/", "Ben Doe", work(TITLE, "A. Roe", lead="(joint work with ")),
    )
    assert {each.first("title"): sorted(each.fields["author"]) for each in directory.works} == {
        TITLE: ["Ada Roe", "Ben Doe"],
        "Foams": ["Ada Roe"],
    }
    assert [len(each.works) for each in directory.people] == [1, 2]


def test_a_groups_list_gives_each_work_to_the_members_among_its_authors():
    directory = joined(
        staff("/team", listed("Ada Roe"), listed("Ben Doe"), listed("Bea Doe"), listed("Eva Poe")),
        staff("https://other.example/", listed("Tom Quill")),
        *lists(work(TITLE, "Roe, A.", "Doe, B.", "Quill, T."), work("Foams", "X. Yew")),
    )
    assert [each.name for each in directory.people if each.works] == ["Ada Roe"]
    assert len(directory.works) == 2


def test_literature_belongs_to_nobody():
    directory = joined(
        home("/~roe/", "Ada Roe", work("Lenses", "S. Yew", attributes='cited="true"')),
        result("/~roe/optics/", work(TITLE, "A. Roe"), module("text", title="Optics"), genre="course"),
    )
    (roe,) = called(directory, "Roe")
    assert (roe.works, directory.works, roe.lists["courses"][0].label) == ([], [], "Optics")


def test_a_work_that_does_not_name_its_pages_owner_is_doubtful():
    directory = joined(home("/~roe/", "Ada Roe", work(TITLE, "B. Doe")))
    assert [(each.record.label, each.whose) for each in directory.doubts] == [(TITLE, "Ada Roe")]


def test_in_a_list_that_names_its_owner_a_work_by_others_is_not_theirs():
    entries = work("Foams", "Ben Doe, A. R.", "Eva Poe"), work("Moths", "B. Doe", "et al."), work(TITLE, "B. Doe")
    (roe,) = joined(home("/~roe/", "Ada Roe", *entries)).people
    assert {each.first("title"): each.fields["author"] for each in roe.works} == {
        "Foams": ("Ben Doe", "Ada Roe", "Eva Poe"),
        "Moths": ("B. Doe",),
    }
