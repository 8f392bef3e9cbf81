import random

import pytest

from directories import UNI, called, home, joined, links, listed, module, result, staff, work
from webgenre.ontology import load_ontology
from webgenre.people import join, kinds_of, page_records
from webgenre.people.rows import person_line

CAREER = module("careerEntry", role="Lecturer", organisation="Sampleford University")
PDF = "https://b.example/cv.pdf"
ORCID = "https://orcid.org/0000-0000-0000-0001"


def test_a_homepage_is_joined_with_its_pages_and_its_entry_in_a_list():
    pages = [
        home("/~roe/", "Ada Roe", module("affiliation", "Example University"), email="ada@uni.example"),
        result("/~roe/cv.html", CAREER, genre="cv"),
        result("/~roe/old/cv.html", CAREER, genre="cv"),
        staff("/physics/staff", listed("Roe, A.", position="Professor", href="/~roe/index.html")),
    ]
    directory = joined(*pages)
    (roe,) = called(directory, "Roe")
    line = person_line(roe, directory)
    assert (line["name"], line["email"], line["position"]) == ("Ada Roe", ["ada@uni.example"], ["Professor"])
    assert [(each["role"], each["page"]) for each in line["career"]] == [("Lecturer", f"{UNI}/~roe/cv.html")]
    assert line["evidence"]["affiliation"] == [
        {"value": "Example University", "confidence": 0.9, "page": f"{UNI}/~roe/", "at": "/html/body/p[3]"}
    ]
    assert sorted(line["pages"]) == sorted(page.url for page in pages)
    random.Random(0).shuffle(pages)
    assert person_line(called(joined(*pages), "Roe")[0], directory) == line


@pytest.mark.parametrize(
    "pages",
    [
        [home("/a/", "Ada Roe", email="ada@uni.example"), staff("//b/", listed("A. Roe", email="Ada@uni.example"))],
        [home("/a/", "Ada Roe", links(ORCID)), home("https://b.example/", "Ada B. Roe", links(ORCID))],
        [home("/a/", "Ada Roe", links(PDF)), home(PDF, "Ada Roe", genre="cv")],
        [home("/a/", "Thomas Roe"), staff("https://b.example/", listed("Tom Roe", href="/a/"))],
        [staff("/team/now", listed("Ada Roë")), staff("/team/all", listed("Roe, Ada"), listed("A. Roe"))],
        [home(url, "Ada Roe", work("How foams forget their shape")) for url in ("/a/", "https://b.example/")],
    ],
    ids=["address", "orcid", "linked cv", "link", "name", "work"],
)  # fmt: skip
def test_evidence_makes_one_person(pages):
    assert len(called(joined(*pages), "Ro")) == 1


@pytest.mark.parametrize(
    "pages",
    [
        [home("https://a.example/", "Ada Roe"), home("https://b.example/", "Ada Roe")],
        [staff(f"https://{part}.uni.example/", listed("Ada Roe")) for part in ("law", "art")],
        [staff(f"/{part}/", listed("Ada Roe", email=f"roe.{part}@uni.example")) for part in ("law", "art")],
        [staff("/law/", listed("Ada Roe", position="Dean")), staff("/art/", listed("Ada Roe", position="Student"))],
        [staff("/", listed("Ada Roe", href="/1"), listed("Ada Roe", href="/2"))],
        [home("/a/", "Ada Roe", links(ORCID)), home("/b/", "Ada Roe", links(ORCID.replace("0001", "0002")))],
        [staff("/", listed("Ada Roe", email="roe@uni.example"), listed("Alan Roe", email="roe@uni.example"))],
    ],
    ids=["sites", "subdomains", "addresses", "positions", "links", "orcids", "family address"],
)  # fmt: skip
def test_namesakes_stay_two(pages):
    roes = called(joined(*pages), "Roe")
    assert len({each.id for each in roes}) == len(roes) == 2


def test_initials_that_fit_two_people_join_neither_and_are_asked_about():
    directory = joined(staff("/", listed("Ada Roe"), listed("Alan Roe"), listed("A. Roe")))
    assert len(called(directory, "Roe")) == 3
    assert [(each.record.label, each.joined) for each in directory.doubts if each.other] == [("A. Roe", False)]


def test_an_office_address_joins_nobody_and_stays_with_the_one_whose_name_it_has():
    entries = [listed(name, email="roe@uni.example") for name in ("Ada Roe", "Tom Quill")]
    entries += [listed(name, email="office@uni.example") for name in ("Ben Doe", "Eva Poe")]
    people = {each.name: each for each in joined(staff("/", *entries)).people}
    assert {name: each.texts("email") for name, each in people.items() if each.texts("email")} == {
        "Ada Roe": ["roe@uni.example"]
    }
    assert people["Ben Doe"].texts("shared_email") == ["office@uni.example"]


def test_a_secretarys_page_in_a_professors_folder_is_his_own():
    directory = joined(home("/~roe/", "Ada Roe"), home("/~roe/office.html", "Tom Quill", CAREER))
    assert {each.name: list(each.lists) for each in directory.people} == {"Ada Roe": [], "Tom Quill": ["career"]}


def test_a_department_that_is_taken_for_a_homepage_does_not_own_its_site():
    members = [home(f"/people/{n}", name) for n, name in enumerate(["Ben Doe", "Eva Poe", "Tom Quill"])]
    directory = joined(home("/", "Ada Roe"), *members, result("/jobs", CAREER))
    assert not any(each.lists for each in directory.people)


def test_a_nameless_cv_elsewhere_belongs_to_the_one_who_links_to_it():
    cv, roe = result("/files/7.pdf", CAREER, genre="cv"), home("/people/1", "Ada Roe", links("/files/7.pdf"))
    assert list(joined(cv, roe).people[0].lists) == ["career"]
    assert not any(each.lists for each in joined(cv, roe, home("/people/2", "Ben Doe", links("/files/7.pdf"))).people)


def test_only_those_whom_no_list_has_as_current_are_former():
    alumni = [listed(name, 'former="true"') for name in ("Ada Roe", "Ben Doe")]
    directory = joined(staff("/team/alumni", *alumni), staff("/team/", listed("Ben Doe")))
    assert [each.name for each in directory.people if each.former] == ["Ada Roe"]


def test_where_pages_disagree_the_persons_own_comes_first():
    own = home("/~roe/", "Ada Roe", module("identification", position="Professor"))
    directory = joined(staff("/a", listed("Ada Roe", position="Lecturer", href="/~roe/")), own)
    assert called(directory, "Roe")[0].texts("position") == ["Professor", "Lecturer"]


def test_a_course_goes_to_its_lecturer():
    entry = module("courseEntry", title="Optics", lecturer="A. Roe")
    directory = joined(staff("/", listed("Ada Roe")), result("/courses", entry, genre="courseList"))
    assert [each.label for each in called(directory, "Roe")[0].lists["courses"]] == ["Optics"]


def test_on_an_owners_course_page_only_their_own_address_is_theirs():
    pages = [home(f"/~roe/{n}", "Ada Roe", genre="course", email=f"{n}@uni.example") for n in ("tutor", "aroe")]
    assert joined(*pages).people[0].texts("email") == ["aroe@uni.example"]


def test_a_users_module_becomes_a_list_of_its_owner(ontology):
    own = load_ontology([ontology("""
        ex:Patent a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "patent" ;
            wg:rule [ wg:match "//q" ;
                wg:field [ wg:element "title" ; wg:select "b" ] , [ wg:element "no" ; wg:select "i" ] ] ;
            wg:directory [ wg:as "patents" ; wg:columns ( "title" "number=no" ) ] .
    """)])  # fmt: skip
    page = page_records(home("/", "Ada Roe", module("patent", title="Trap", no="7")), own)
    directory = join([page], kinds_of(own))
    (patent,) = person_line(directory.people[0], directory)["patents"]
    assert (patent["title"], patent["number"]) == ("Trap", "7")


def test_the_careers_on_a_teams_page_are_not_its_owners():
    team = result("/~roe/team.html", listed("Ben Doe"), CAREER, listed("Eva Poe"), genre="staffList")
    assert called(joined(home("/~roe/", "Ada Roe"), team), "Roe")[0].lists == {}
    assert called(joined(home("/~roe/", "Ada Roe"), result("/~roe/team.html", CAREER)), "Roe")[0].lists["career"]


def test_a_member_does_not_own_the_groups_folder():
    pages = result("/~optics/", genre="project"), home("/~optics/doe.html", "Ben Doe"), result("/~optics/jobs", CAREER)
    assert joined(*pages).people[0].lists == {}
