"""The persons of a staff list, however it is laid out."""

import pytest

PEOPLE = [("Ada", "Roe", "Professor"), ("Ben", "Poe", "Lecturer"), ("Clara", "Zoe", "Secretary")]
LAYOUTS = {
    "rows": ("<table>{}</table>", "<tr><td><a href='{last}'>Dr. {first} {last}</a><td>{post}<td>{mail}"),
    "split cells": ("<table>{}</table>", "<tr><td>{first}<td>{last}<td>{post}<td>{mail}"),
    "cards": ("<div>{}</div>", "<div class='card'><h3>{first} {last}</h3><p>{post}</p><p>{mail}</p></div>"),
    "items": ("<ul>{}</ul>", "<li>Dr. {first} {last}, {post} ({mail})"),
    "lines": ("{}", "<b>{first} {last}</b><br>{post}<br>{mail}<br><br>"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_person_has_a_name_a_position_and_an_address(convert, layout):
    frame, entry = LAYOUTS[layout]
    entries = [entry.format(first=a, last=b, post=post, mail=f"{b.lower()}@uni.example") for a, b, post in PEOPLE]
    page = convert("<h1>Our Team</h1>" + frame.format("".join(entries)), genre="staffList")
    assert page.status == "valid"
    assert page.texts("person//name") == ["Ada Roe", "Ben Poe", "Clara Zoe"]
    assert page.texts("person//position") == ["Professor", "Lecturer", "Secretary"]
    assert [len(person.findall(".//email")) for person in page.find("person")] == [1, 1, 1]


def test_a_list_of_linked_names_is_no_menu(convert):
    links = "".join(f"<li><a href='{last}.html'>{first} {last}</a>" for first, last, _ in PEOPLE)
    page = convert(f"<h1>People</h1><ul class='menu'>{links}</ul>", genre="staffList")
    assert (len(page.find("person")), page.find("navigation")) == (3, [])


def test_a_supervisor_is_no_entry(convert):
    cards = "".join(f"<li><b>{first} {last}</b><br>Advisor: Prof. Dora Moe" for first, last, _ in PEOPLE)
    assert convert(f"<ul>{cards}</ul>", genre="staffList").texts("person//name") == ["Ada Roe", "Ben Poe", "Clara Zoe"]


def test_a_staff_list_of_one_is_invalid(convert):
    assert convert("<p>Prof. Dr. Ada Roe</p>", genre="staffList").status == "invalid"
