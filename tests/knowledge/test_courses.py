"""A course's page and a list of courses become records."""

import pytest

ENGLISH = """
<h1>LING 240: Genres of the Web (Fall 1996)</h1>
<p>Instructors: Ada Roe and Ben Poe<br>Teaching assistant: Tom Quill<br>Lectures: Tue/Thu 1:25pm-2:40pm<br>
Office hours: Monday 10:00-11:00</p>
<h2>Schedule</h2><table><tr><td>Week 1<td>Text types<tr><td>Week 2<td>Hypertext</table>
<h2>Handouts</h2><ul><li><a href="types.ps">Text types</a></ul>
"""
GERMAN = """
<h1>Proseminar: Textsorten im Netz</h1><p>Prof. Dr. Ada Roe</p><p>Wintersemester 2001/02</p>
<ul><li>Zeit: Freitags, 9.45-11.15 Uhr<li>Raum: B 12</ul>
<h2>Seminarplan</h2><p>25.10.: Einführung</p><p>08.11.: Hypertext</p>
"""


def record(document, *names):
    return [document.texts(f"{name}[not(ancestor::metadata)]") for name in names]


def test_an_english_course_yields_its_record(convert):
    document = convert(ENGLISH, genre="course")
    assert record(document, "title", "courseCode", "term") == [["Genres of the Web"], ["LING 240"], ["Fall 1996"]]
    assert record(document, "lecturer", "time") == [["Ada Roe", "Ben Poe"], ["Tue/Thu 1:25pm-2:40pm"]]
    assert document.texts("schedule//session//label") == ["Week 1", "Week 2"]
    assert document.texts("materials//link") == ["Text types"]
    assert document.status == "valid"


def test_a_german_course_yields_its_record(convert):
    document = convert(GERMAN, genre="course")
    assert record(document, "title", "term") == [["Proseminar: Textsorten im Netz"], ["Wintersemester 2001/02"]]
    assert record(document, "lecturer", "time", "room") == [["Ada Roe"], ["Freitags, 9.45-11.15 Uhr"], ["B 12"]]
    assert document.texts("schedule//session") == ["25.10.: Einführung", "08.11.: Hypertext"]


def test_a_timetable_has_an_entry_for_each_row(convert):
    document = convert(
        """<table><tr><th>Zeit<th>Titel<th>Dozent<th>Raum
        <tr><td>Mo 10-12<td>Textsorten<td>Roe<td>B 12<tr><td>Di 14-16<td>Korpora<td>Poe/Doe<td>B 14</table>""",
        genre="courseList",
    )
    assert document.texts("courseEntry//title") == ["Textsorten", "Korpora"]
    assert document.texts("courseEntry//lecturer") == ["Roe", "Poe", "Doe"]
    assert document.texts("courseEntry//time") == ["Mo 10-12", "Di 14-16"]


def test_a_list_of_linked_courses_is_no_menu(convert):
    items = "".join(
        f"<li><a href='{number}.html'>CS {number} Topic {number // 100}</a>" for number in range(100, 900, 100)
    )
    document = convert(f"<h1>Courses</h1><ul>{items}</ul>", genre="courseList")
    assert len(document.find("courseEntry[not(ancestor::navigation)]")) == 8
    assert document.texts("courseEntry//courseCode")[0] == "CS 100"


@pytest.mark.parametrize(
    ("html", "code", "title"),
    [
        ("<h1>LING 498-2: Web Genres</h1>", ["LING 498-2"], "Web Genres"),
        ("<h1>C.S. 544 - Web Genres</h1>", ["C.S. 544"], "Web Genres"),
        ("<h1>Ling 50 / Fall 96 -- Web Genres</h1>", ["Ling 50"], "Web Genres"),
        ("<h1>[TXT] Textsorten</h1><p>Dienstag, 09:20-10:50 in ABC/D129</p>", [], "Textsorten"),
        ("<title>LING 121: Web Genres</title><h1>Web Genres</h1><p>Elm 241</p>", [], "Web Genres"),
    ],
)
def test_a_code_is_told_from_the_title_and_from_a_room(convert, html, code, title):
    assert record(convert(html, genre="course"), "courseCode", "title") == [code, [title]]


def test_a_textbooks_author_is_no_lecturer(convert):
    document = convert("<h1>Logik</h1><h2>Literatur</h2><ul><li>Thomas Quill: Mengen</ul>", genre="course")
    assert not document.find("lecturer")


def test_items_without_a_code_are_courses_among_those_with_one(convert):
    html = """<h1>Courses</h1><ul><li>Academic Writing, Graduate, Fall 2022<li>LING 240 Web Genres, Prof. Ada Roe
        <li>LING 310 Corpora<br>BSc in Lingua Italiana</ul>"""
    document = convert(html, genre="courseList")
    assert document.texts("courseEntry//title") == ["Academic Writing", "Web Genres", "Corpora"]
    assert document.texts("lecturer") == ["Ada Roe"]


def test_days_may_be_listed_without_spaces(convert):
    assert convert("<h1>Logic</h1><p>M,W,F 10:30-11:20</p>", genre="course").texts("time") == ["M,W,F 10:30-11:20"]


@pytest.mark.parametrize("genre", ["page", "courseList", "listing", "collection", "faq", "academicHomepage"])
def test_a_wrong_genre_loses_no_course(convert, genre):
    titles = ["Introduction to Logic", "Advanced Statistics", "Methods of Text Analysis"]
    cards = "".join(
        f"<div><h3><a href='{number}.html'>{title}</a></h3><p>Fall 202{number}, graduate seminar</p></div>"
        for number, title in enumerate(titles)
    )
    document = convert(f"<title>Teaching</title><h1>Courses</h1>{cards}", genre=genre)
    assert document.texts("courseEntry//title") == titles


def test_a_course_may_hold_the_address_of_the_owner(convert):
    titles = ["Introduction to Logic", "Advanced Statistics", "Methods of Text Analysis"]
    items = "".join(f"<li>LING 24{n}: {title}, Fall 2024 (ask roe@uni.example)" for n, title in enumerate(titles))
    document = convert(
        f"<title>Ada Roe</title><h1>Ada Roe</h1><h2>Teaching</h2><ul>{items}</ul>", genre="academicHomepage"
    )
    assert document.texts("courseEntry//title") == titles
