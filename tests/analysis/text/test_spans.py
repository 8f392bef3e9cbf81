"""Each kind of span, with its value, and the near misses that must get none."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webgenre.analysis.text import SpanFinder

US, GERMANY = "https://cs.example.edu/", "https://uni.example.de/"


def spans(line, kind, url=US):
    return [span for span in SpanFinder(line, language=None, url=url).find(line) if span.kind == kind]


def texts(line, kind, url=US):
    return [line[span.start : span.end] for span in spans(line, kind, url)]


def values(line, kind, url=US):
    return [span.value for span in spans(line, kind, url)]


def names(line):
    return [line[s.start : s.end] for s in spans(line, "name") if float(dict(s.details)["Score"]) >= 0.5]


@pytest.mark.parametrize(
    "line",
    [
        "ada [at] uni [dot] example",
        "Write to ada(at)uni.example.",
        "ada AT uni DOT example",
        "E-mail: ada at uni.example",
        "ada at uni dot example",
        "ada @ uni . example",
        "ada {ät} uni (punkt) example",
        "ada [-AT-] uni.example",
        "ada_at_uni.example",
    ],
)
def test_a_disguised_address_gets_its_plain_value(line):
    assert [(s.value, s.details) for s in spans(line, "email")] == [("ada@uni.example", (("Disguised", "true"),))]


def test_a_plain_address_ends_before_the_full_stop():
    assert [(s.value, s.details) for s in spans("Ask ada.roe@Uni.example.", "email")] == [("ada.roe@uni.example", ())]


@pytest.mark.parametrize(
    "line", ["Have a look at uni.example today", "I work at home. It is fine", "logo@2x.png", "Follow @ada.example"]
)
def test_prose_holds_no_address(line):
    assert not spans(line, "email")


@pytest.mark.parametrize(
    ("line", "url", "wanted"),
    [
        ("Tel.: 0641 99-12345", GERMANY, ["+496419912345"]),
        ("+49 (0)641 / 99 - 12345", US, ["+496419912345"]),
        ("0641 9912345 / 0641 9912349", GERMANY, ["+496419912345", "+496419912349"]),
        ("(607) 555-0134 (office), 607.555.0199 (fax)", US, ["+16075550134", "+16075550199"]),
        ("Phone: 555-0134", US, [None]),
        ("Tel. 9912345", GERMANY, [None]),
        ("pages 950-1010, 1995-1997", US, []),
        ("ISBN 0-201-55802-5", US, []),
        ("01.02.2020 - 03.04.2020", GERMANY, []),
    ],
)
def test_a_phone_number_has_a_value_where_it_is_whole(line, url, wanted):
    assert values(line, "phone", url) == wanted


def test_the_region_follows_the_pages_own_international_numbers():
    finder = SpanFinder("Call +44 20 7946 0000", language="en", url="https://shop.example/")
    assert finder.phone("tel:020%207946%200001") == "+442079460001"


@pytest.mark.parametrize(
    ("line", "url", "wanted"),
    [
        ("Stand: 3. März 2021", GERMANY, ["2021-03-03"]),
        ("3/4/97", US, ["1997-03-04"]),
        ("3/4/97", GERMANY, ["1997-04-03"]),
        ("Wed Oct 2 11:44:23 PDT 1996", US, ["1996-10-02"]),
        ("March 3-5, 2020 and June 2021", US, ["2020-03-03", "2021-06"]),
        ("2020-02-30, version 1.2.10", US, []),
    ],
)
def test_a_date_has_an_iso_value(line, url, wanted):
    assert values(line, "date", url) == wanted


def test_a_date_without_a_year_is_a_day():
    assert values("Due on March 5th", "day") == ["--03-05"]


def test_a_year_is_found_inside_and_outside_of_dates():
    assert values("Roe (1999a), 3.10.2001, page 12345", "year") == ["1999", "2001"]


def test_times_are_on_the_24_hour_clock():
    assert values("1:30-3pm or 10.15 Uhr", "time") == ["13:30:00", "15:00:00", "10:15:00"]
    assert values("Tuesday 11:00-2:30", "time") == ["11:00:00", "14:30:00"]


def test_a_price_has_an_amount_and_a_currency():
    found = spans("1.299,50 € or $1,400", "price")
    assert [(s.value, dict(s.details)["Currency"]) for s in found] == [("1299.50", "EUR"), ("1400", "USD")]


def test_a_doi_leaves_out_the_closing_punctuation():
    assert values("(https://doi.org/10.1000/x(1)2).", "doi") == ["10.1000/x(1)2"]


def test_titles_stand_apart_from_the_name():
    line = "Prof. Dr. med. Ada Roe, Ph.D."
    assert (texts(line, "honorific"), names(line)) == (["Prof. Dr. med.", "Ph.D."], ["Ada Roe"])


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Roe, Ada B.", ["Roe, Ada B."]),
        ("ROE Ada", ["ROE Ada"]),
        ("Ada van der Roe, Assistant Professor", ["Ada van der Roe"]),
        ("Ada Roe, Ben Poe and C. Zoe", ["Ada Roe", "Ben Poe", "C. Zoe"]),
        ("Roe, M.A., Poe, B.", ["Roe, M.A.", "Poe, B."]),
        ("van der Roe, Ada", ["van der Roe, Ada"]),
        ("Ada McRoeAssociate Professor", ["Ada McRoe"]),
        ("Ada Roe M.A.", ["Ada Roe"]),
        ("Ask Dr. Roe about it", ["Roe"]),
        ("Computer Science", []),
        ("Contact Us", []),
        ("Aktuelle Veranstaltungen", []),
        ("Poe Hall", []),
    ],
)
def test_names_score_above_other_capitalised_phrases(line, wanted):
    assert names(line) == wanted


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        (
            "Department of Computer Science, Example University",
            ["Department of Computer Science", "Example University"],
        ),
        ("Department of Physics Example University", ["Department of Physics", "Example University"]),
        (
            "Institut für deutsche Sprache der Universität Neustadt",
            ["Institut für deutsche Sprache", "Universität Neustadt"],
        ),
        ("I lead the Text Mining Research Group at TU Neustadt.", ["Text Mining Research Group", "TU Neustadt"]),
        ("The University is closed", []),
    ],
)
def test_each_organisation_gets_one_span(line, wanted):
    assert texts(line, "organisation") == wanted


@pytest.mark.parametrize(
    ("line", "url", "wanted"),
    [
        ("Ada-Roe-Str. 10 a, 35390 Beispielstadt", GERMANY, [["Ada-Roe-Str. 10 a"], ["35390"], ["Beispielstadt"]]),
        (
            "12 N. Elm Street, Suite 5, Little Town, NY 14850",
            US,
            [["12 N. Elm Street, Suite 5"], ["14850"], ["Little Town"]],
        ),
        ("1 High Road, Exampleton EX1 2AB", US, [["1 High Road"], ["EX1 2AB"], ["Exampleton"]]),
        ("Im Jahr 2019 kamen 12000 Besucher zu uns, Spring 96", GERMANY, [[], [], []]),
    ],
)
def test_an_address_has_a_street_a_code_and_a_city(line, url, wanted):
    assert [texts(line, kind, url) for kind in ("street", "postalCode", "city")] == wanted


PIECES = (
    "Dr. Ada Roe , University of Institut für @ [at] uni.de 12 2020 35390 + ( ) - / . : May Uhr € Street weg NY ² ٣ \0"
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", " ", " "]) | st.text(max_size=3), max_size=30).map("".join))
def test_spans_of_any_line_are_sorted_and_never_cross(text):
    line = " ".join(text.split())
    found = SpanFinder(line, language="de", url=None).find(line)
    assert all(0 <= span.start < span.end <= len(line) for span in found)
    assert all(a.end <= b.start or a.start <= b.start < b.end <= a.end for a, b in combinations(found, 2))
