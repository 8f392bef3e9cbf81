"""A course's page and a list of courses become records."""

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
