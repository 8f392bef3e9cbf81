"""Events and posts become records."""

import json


def declaring(**thing):
    return f'<script type="application/ld+json">{json.dumps(thing)}</script>'


def test_an_event_has_its_own_date_and_not_that_of_its_posting(convert):
    document = convert(
        """<p>02.05.2025</p><h1>Textsorten im Netz</h1><p>Referentin: Prof. Dr. Ada Roe</p>
        <p>Beginn: 03.06.2025 18:15<br>Ende: 05.06.2025 19:45<br>Ort: Hörsaal 2</p>
        <p>Bitte melden Sie sich bis zum 20. Mai 2025 an.</p>""",
        genre="event",
    )
    [date] = document.find("eventDate")
    assert (date.get("value"), date.get("until")) == ("2025-06-03", "2025-06-05")
    assert document.values("time") == ["18:15:00"]
    assert (document.texts("place"), document.texts("speaker")) == (["Hörsaal 2"], ["Ada Roe"])
    assert document.values("deadline") == ["2025-05-20"]
    assert document.status == "valid"


def test_what_an_event_declares_decides_among_its_dates_and_names(convert):
    declared = declaring(
        **{"@type": "EducationEvent"},
        startDate="2025-06-03T18:00",
        location={"@type": "Place", "name": "the Old Mill"},
        performer={"@type": "Person", "name": "Ben Poe"},
    )
    text = "Ada Roe spoke on May 2, 2024. Now Ben Poe follows her to the Old Mill on June 3, 2025."
    document = convert(f"{declared}<h1>Genres</h1><p>{text}</p>", genre="event")
    assert document.values("eventDate") == ["2025-06-03"]
    assert (document.texts("place"), document.texts("speaker")) == (["the Old Mill"], ["Ben Poe"])


def test_a_german_post_yields_its_record(convert):
    document = convert(
        """<h1>Wissenschaftliche Mitarbeiterin (m/w/d)</h1>
        <p>Die Universität Beispielstadt sucht Verstärkung, befristet bis zum 31.12.2027.
        Die Vergütung erfolgt nach E 13 TV-L.</p><p>Bewerbungsfrist: 15.03.2025</p>""",
        genre="jobPosting",
    )
    assert document.texts("title[not(ancestor::metadata)]") == ["Wissenschaftliche Mitarbeiterin (m/w/d)"]
    assert document.texts("employer") == ["Universität Beispielstadt"]
    assert document.texts("payGrade") == ["E 13 TV-L"]
    assert document.values("deadline") == ["2025-03-15"]
    assert document.status == "valid"


def test_what_a_post_declares_is_marked_where_the_page_shows_it(convert):
    declared = declaring(
        **{"@type": "JobPosting"},
        title="Corpus Builder",
        hiringOrganization={"@type": "Organization", "name": "Wordworks"},
        validThrough="2025-03-15",
    )
    text = "Wordworks needs a Corpus Builder from May 1, 2025. Write until March 15, 2025. Salary: $50,000 to $60,000."
    document = convert(f"{declared}<h1>Join us</h1><p>{text}</p>", genre="jobPosting")
    assert document.texts("title[not(ancestor::metadata)]") == ["Corpus Builder"]
    assert (document.texts("employer"), document.texts("payGrade")) == (["Wordworks"], ["$50,000 to $60,000"])
    assert document.values("deadline") == ["2025-03-15"]


def test_a_call_for_papers_is_named_after_its_event(convert):
    document = convert("<h1>Call for Papers</h1><h1>Moths at Night</h1>", genre="event")
    assert document.texts("title[not(parent::metadata)]") == ["Moths at Night"]


def test_a_programme_names_its_speakers_and_not_its_organisers(convert):
    html = """<h1>Faltertag</h1><h2>Programm</h2><p>Prof. Dr. Ada Roe, Beispielstadt</p><p>Dr. Jonas Fink</p>
        <h2>Organisation</h2><p>Dr. Tom Quill</p>"""
    assert convert(html, genre="event").texts("speaker") == ["Ada Roe", "Jonas Fink"]


def test_a_label_names_the_post(convert):
    document = convert("<p>Position: Lamp Technician</p><h2>Duties of the Technician</h2>", genre="jobPosting")
    assert document.texts("title[not(parent::metadata)]") == ["Lamp Technician"]
