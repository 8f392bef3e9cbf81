import struct

import pytest

from webgenre.read.inputs import read_pages

PROSE = "<p>This paragraph is the running text of the page.</p>"


@pytest.mark.parametrize(
    "heading",
    [
        "<h4>Moths</h4>",
        "<font size=5>Moths</font><br>",
        "<center><font size=+2>Moths</font></center>",
        "<p><b>Moths</b></p>",
        "<div style='font-size: 24px'>Moths</div>",
        "<style>#a .b { font: bold 150%/1 serif }</style><div id=a><div class=b>Moths</div></div>",
        "<style><!-- .b { font-size: x-large } --></style><div class=b>Moths</div>",
    ],
)
def test_a_line_that_stands_out_is_a_heading_and_opens_a_section(see, heading):
    page = see(heading + PROSE)
    assert page("//*[@h:TagGroup='heading']") == ["Moths"]
    assert page("//h:section[.//p]/@h:Label") == ["Moths"]


@pytest.mark.parametrize(
    "html",
    [
        "<p><b>Note</b> that this is prose.</p>",
        "<p><b>This whole sentence is set in bold type.</b></p>",
        "<ul><li><b>Moths</b><li><b>Flies</b></ul>",
        "<style>@media print { div { font-size: 3em } } div:hover { font-size: 3em }</style><div>Moths</div>",
    ],
)
def test_other_emphasis_makes_no_heading(see, html):
    assert not see(html + PROSE)("//*[@h:TagGroup='heading']")


def test_the_cascade_goes_by_importance_then_specificity_then_order(see):
    page = see(
        "<style>#x { font-size: 2em } p { font-size: 3em } p { font-size: 4em }"
        " .loud { font-size: 5em !important }</style>"
        "<p id=x>a</p><p>b</p><p class=loud style='font-size: 6em'>c</p><p id=x style='font-size: 50%'>d</p>"
    )
    assert page("//p/@h:FontScale") == ["2", "4", "5", "0.5"]


def test_emphasis_is_what_all_words_share(see):
    page = see("<style>i { font-weight: 700 }</style><p><i>all</i>,</p><p><b>some</b> only</p>")
    assert page("//p/@h:Emphasis") == ["bold italic"]


def test_a_local_style_sheet_and_its_import_are_read(see, tmp_path):
    (tmp_path / "css").mkdir()
    (tmp_path / "css" / "site.css").write_text("@import 'type.css';")
    (tmp_path / "css" / "type.css").write_text(".big { font-size: 2rem }")
    (tmp_path / "page.html").write_text(
        f"<link rel=stylesheet href='css/site.css?v=2'><div class=big>Moths</div>{PROSE}"
    )
    assert see(next(read_pages([tmp_path / "page.html"])))("//div/@h:TagGroup") == ["heading"]


@pytest.mark.parametrize(
    ("size", "group"), [((500, 4), "separator"), ((468, 60), "banner"), ((16, 16), "icon"), ((300, 200), "inline")]
)
def test_an_image_is_grouped_by_its_size(see, size, group):
    assert see("<p>a</p><img src=x.gif width={} height={}>".format(*size))("//img/@h:TagGroup") == [group]


def test_an_image_file_gives_the_size_that_attributes_do_not(see, tmp_path):
    (tmp_path / "rule.gif").write_bytes(b"GIF89a" + struct.pack("<HH", 600, 6) + bytes(30))
    (tmp_path / "broken.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    (tmp_path / "page.html").write_text("<p>a</p><img src=rule.gif><img src=rule.gif width=300><img src=broken.png>")
    page = see(next(read_pages([tmp_path / "page.html"])))
    assert page("//img/@h:Width | //img/@h:Height") == ["600", "6", "300", "3"]


def test_countless_broad_rules_are_cut_short_and_narrow_ones_still_apply(see):
    broad = "".join(f"div > p:not(.a{n}) {{ font-style: italic }}" for n in range(500))
    page = see(f"<style>#x {{ font-weight: bold }}{broad}</style><div><p id=x>a{'<p>b' * 500}")
    assert page("//p[@id]/@h:Emphasis") == ["bold italic"]
    assert "CSS rules" in page.messages[0]


def test_a_link_to_a_bare_fragment_leads_to_the_page(see):
    assert see("<a href='#'>a</a> <a href='b#'>b</a>", "https://uni.example/a")("//@h:Target") == [
        "https://uni.example/a",
        "https://uni.example/b",
    ]
