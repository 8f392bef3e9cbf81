"""A CV's dated entries become records."""

import pytest

LAYOUTS = {
    "list": "<ul><li>1994-97: Assistant, Example University<li>Since 2001: Professor</ul>",
    "table": "<table><tr><td>1994-97<td>Assistant, Example University<tr><td>Since 2001<td>Professor</table>",
    "definitions": "<dl><dt>1994-97<dd>Assistant, Example University<dt>Since 2001<dd>Professor</dl>",
    "siblings": "<div>1994-97</div><div>Assistant, Example University</div><div>Since 2001</div><div>Professor</div>",
    "cards": "<div><b>Assistant</b><p>Example University</p><p>1994-97</p></div>"
    "<div><b>Professor</b><p>Since 2001</p></div>",
}


@pytest.fixture(scope="module")
def laid_out(harness):
    pages = [
        f"<h1>Ada Roe</h1><h2>Employment</h2>{layout}<h2>Awards</h2><p>1999: A prize for Example University</p>"
        for layout in LAYOUTS.values()
    ]
    return dict(zip(LAYOUTS, harness.convert_all(pages, genre="cv"), strict=True))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_entry_has_its_period_and_organisation(laid_out, layout):
    document = laid_out[layout]
    periods = document.find("career//careerEntry//period")
    assert [(each.get("from"), each.get("until")) for each in periods] == [("1994", "1997"), ("2001", None)]
    assert document.texts("careerEntry//organisation") == ["Example University"]
    assert "Professor" in document.texts("careerEntry")[1]
    assert document.status == "valid"


def test_a_cv_names_its_owner(laid_out):
    assert laid_out["list"].texts("identification//name") == ["Ada Roe"]


def test_dated_news_on_a_homepage_are_no_career(convert):
    news = "<li>2021: Our paper won a prize<li>2020: Ben Poe joins as a PhD student"
    assert not convert(f"<h1>Ada Roe</h1><h2>News</h2><ul>{news}</ul>", genre="academicHomepage").find("career")


def test_a_month_with_a_two_digit_year_dates_an_entry(convert):
    posts = "<li>Aug 83 - May 88: Lecturer, Example College<li>Jun 88 - present: Professor, Example University"
    page = convert(f"<h1>Ada Roe</h1><h2>Experience</h2><ul>{posts}</ul>", genre="cv")
    assert page.texts("careerEntry//period") == ["Aug 83 - May 88", "Jun 88 - present"]


def test_posts_under_one_employer_each_have_it(convert):
    posts = "<ul><li>Associate Professor (2020–present)<li>Assistant Professor (2014–2020)</ul>"
    document = convert(f"<h2>Experience</h2><h3>Example University</h3>{posts}", genre="cv")
    assert document.texts("careerEntry//role") == ["Associate Professor", "Assistant Professor"]
    employers = [
        each.get("organisation") or each.findtext(".//{*}organisation") for each in document.find("careerEntry")
    ]
    assert employers == ["Example University"] * 2
