"""The marks of records and their parts, and the file of the model that gives them."""

import numpy as np
import pytest

from webgenre.analysis.records import model
from webgenre.errors import WebgenreError

REFERENCE = "Roe, A., & Poe, B. ({year}). Genres of the web. <i>Journal of Examples</i>, 12(3), 1-20."
NAMES = ["Ada Roe", "Ben Poe", "Eva Doe", "Tom Quill", "Mara Fink", "Jonas Wagner"]


def parts(page, label):
    lines = zip(page("//*[@h:Parts]"), page("//@h:Parts"), strict=True)
    cells = [(text, part.split(":")) for text, marks in lines for part in marks.split()]
    return [text[int(start) - 1 :][: int(length)] for text, (name, start, length, _) in cells if name == label]


def listed(*entries, heading="Publications"):
    return f"<h2>{heading}</h2><ul>{''.join(f'<li>{entry}' for entry in entries)}</ul>"


def test_a_record_has_its_kind_its_parts_and_its_headings(see):
    page = see("<h1>Ada Roe</h1>" + listed(REFERENCE.format(year=2019), REFERENCE.format(year=2021)))
    assert page("//li/@h:Record") == ["publication"] * 2
    assert page("//li/@h:Headings") == ["Publications|Ada Roe"] * 2
    assert (parts(page, "year"), parts(page, "author")) == (["2019", "2021"], ["Roe, A.", "Poe, B."] * 2)


def test_an_odd_entry_is_trusted_less_than_the_plain_ones_around_it(see):
    plain = [REFERENCE.format(year=year) for year in range(2015, 2020)]
    page = see(listed(*plain, "Roe Poe genres web 2020 examples journal of the"))
    *others, odd = map(float, page("//@h:Confidence"))
    assert odd < 0.7 < 0.9 <= min(others)


def test_a_title_is_found_after_a_hundred_authors(see):
    authors = ", ".join(f"{name[0]}. {name.split()[1]}" for name in NAMES * 17)
    page = see(listed(f"{authors}. Genres of the web. Journal of Examples, 12, 2019."))
    assert (len(parts(page, "author")), parts(page, "title")) == (102, ["Genres of the web"])


def test_the_years_of_a_filter_head_no_record(see):
    choice = "<h1>Publications</h1><select><option>2021<option>2020</select>"
    page = see(choice + "<p>A. Roe and B. Poe. Genres of the web. Journal of Examples, 12(3), 1-20.</p>")
    assert page("//@h:Headings") == ["Publications"]


def test_a_menu_within_main_lists_no_persons(see):
    topics = ["Campus Life", "Student Union", "Open Day", "Green Campus", "Alumni Relations", "Career Service"]
    menu = "".join(f"<li><a href='/{number}'>{topic}</a>" for number, topic in enumerate(topics))
    cards = "".join(f"<div><h3>{name}</h3><p>Research Associate</p></div>" for name in NAMES)
    assert parts(see(f"<main><ul>{menu}</ul><h1>Team</h1>{cards}</main>"), "name") == NAMES


def test_an_award_is_no_step_of_a_career(see):
    posts = listed("2019-2022 Lecturer, Example University", "2015-2019 Postdoc, Sample College", heading="Positions")
    prizes = listed("2021 Teaching Award, Example University", "2016 Travel Grant, Sample College", heading="Awards")
    assert see(posts + prizes)("//@h:Record") == ["career", "career", "award", "award"]


@pytest.mark.parametrize("url", ["http://[", "", "https://uni.example"])
def test_a_page_at_any_url_has_its_records(see, url):
    assert see(listed(REFERENCE.format(year=2019)), url)("//@h:Record") == ["publication"]


def test_the_weights_hold_no_words_but_the_names_of_kinds_and_labels():
    with np.load(model.BUNDLED, allow_pickle=False) as arrays:
        assert {name for name, each in arrays.items() if each.dtype.kind not in "fiu"} == {
            "kinds",
            "decisive",
            "labels",
        }


def test_weights_of_another_format_are_refused():
    with pytest.raises(WebgenreError, match="format 99"):
        model.Model({"version": np.array(99)})
