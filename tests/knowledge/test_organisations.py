"""Projects and departments become records."""

PROSE = (
    "The project studies how the genres of the web change, and builds a corpus of pages from three decades for that."
)


def test_a_project_yields_its_record(convert):
    document = convert(
        f"""<h1>Welcome to the Genre Project</h1><p>{PROSE}</p><p>Duration: 2021-2025</p>
        <h2>Team</h2><ul><li>Prof. Ada Roe, Director<li>Ben Poe, ben@uni.example</ul>
        <h2>Keynote speakers</h2><ul><li>Tom Quill<li>Eva Doe</ul>
        <p>Our work is funded by the Example Foundation and ESF.</p>""",
        genre="project",
    )
    assert document.texts("title[not(ancestor::metadata)]") == ["Genre Project"]
    assert document.texts("description") == [PROSE]
    assert document.texts("members//member//name") == ["Ada Roe", "Ben Poe"]
    assert document.values("member//email") == ["ben@uni.example"]
    assert document.texts("funder") == ["Example Foundation", "ESF"]
    assert [(each.get("from"), each.get("until")) for each in document.find("duration")] == [("2021", "2025")]
    assert document.status == "valid"


def test_a_department_has_its_units_and_is_none_of_them(convert):
    document = convert(
        """<h1>Institut für Germanistik</h1><p>Leitung: Prof. Dr. Ada Roe<br>Tel.: 0641 99-12345</p>
        <h2>Lehrstuhl für Textlinguistik</h2><p>Texte</p><h2>Professur für Mediävistik</h2><p>Alte Texte</p>""",
        genre="department",
    )
    assert document.texts("title[not(ancestor::metadata)]") == ["Institut für Germanistik"]
    assert document.texts("unit") == ["Lehrstuhl für Textlinguistik", "Professur für Mediävistik"]
    assert document.texts("member//name") == ["Ada Roe"]
    assert document.values("contact//phone") == ["+496419912345"]


def test_a_departments_name_is_neither_a_welcome_nor_a_phrase_about_it(convert):
    pages = {
        "<h1>Willkommen am Institut für Falterkunde!</h1>": "Institut für Falterkunde",
        "<title>Department of Ecology</title><h2>About the Department</h2><p>Department of Ecology, 2 Elm Road</p>": (
            "Department of Ecology"
        ),
    }
    for html, name in pages.items():
        assert convert(html, genre="department").texts("title[not(parent::metadata)]") == [name]


def test_news_and_timetables_are_no_units(convert):
    links = "".join(f"<p><a href='a'>{text}</a></p>" for text in ("Lab Schedules", "Ein Gast am Lehrstuhl", "Moth Lab"))
    assert convert(f"<h1>Department of Ecology</h1>{links}", genre="department").texts("unit") == ["Moth Lab"]


def test_a_heading_of_a_part_is_not_the_projects_title(convert):
    document = convert("<title>Moth Group</title><img src='logo.gif'><h2>Current Members</h2>", genre="project")
    assert not document.find("title[not(parent::metadata)]")
