import re
import shutil

import pytest
from playwright.sync_api import expect

from command_line import ROOT
from corpora import ROE, SITE


def click_page(tab, text):
    """The click lands on the glass above the text."""
    expect(tab.locator(".frame")).not_to_have_attribute("aria-busy", "true")
    tab.frame_locator("iframe").get_by_text(text).first.click(force=True, position={"x": 8, "y": 8})


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True)


def saved(tab, name):
    with tab.expect_download() as download:
        button(tab, name).click()
    return download.value.path().read_bytes()


def test_the_token_leaves_the_address_and_the_session_outlasts_a_reload(tab):
    assert "token" not in tab.url
    tab.reload()
    expect(tab.locator(".total")).to_have_text("8 pages")


def test_a_reader_signs_in_and_has_no_rule_editor(blank_tab, team):
    blank_tab.goto(str(team.base_url))
    for password, outcome in (("moths by day", "password is wrong"), ("moths by night", "8 pages")):
        blank_tab.get_by_label("Name").fill("tom")
        blank_tab.get_by_label("Password").fill(password)
        button(blank_tab, "Sign in").click()
        expect(blank_tab.locator("main")).to_contain_text(outcome)
    expect(blank_tab.get_by_label("Views").get_by_role("link")).to_have_text(["Page", "Enrich", "Corpus", "Ontology"])
    button(blank_tab, "Sign out tom").click()
    expect(blank_tab.get_by_label("Password")).to_be_visible()


def test_a_click_on_either_side_finds_the_other_and_explains_it(tab, ids):
    tab.goto(f"/#/page/{ids[ROE]}")
    expect(tab.locator(".why")).to_contain_text("Runners-up")
    expect(tab.locator(".label", has_text="contact")).to_have_count(1)
    click_page(tab, "Textsorten im Netz")
    expect(tab.locator(".why")).to_contain_text(re.compile(r"researchInterests.*round \d.*wg:ResearchSection.*line 3"))
    expect(tab.locator(".xml .pointed").first).to_contain_text("<researchInterests")

    tab.locator(".xml").get_by_text("Schriften", exact=True).click()
    expect(tab.locator(".why")).to_contain_text("wg:Hyperlink")
    link = tab.frame_locator("iframe").get_by_role("link", name="Schriften")
    assert tab.locator(".box.pointed").last.bounding_box() == pytest.approx(link.bounding_box(), abs=1)
    assert b"<name>Ada Roe</name>" in saved(tab, "Save XML")


def test_an_element_made_of_several_lines_is_outlined_whole(tab, ids):
    tab.goto(f"/#/page/{ids[ROE]}")
    tab.locator(".xml").get_by_text("contact", exact=True).first.click()
    expect(tab.locator(".box.pointed")).to_have_count(1)
    whole = tab.locator(".box[data-element=contact]").bounding_box()
    assert tab.locator(".box.pointed").bounding_box() == pytest.approx(whole, abs=1)


def test_a_highlight_fits_its_words_whatever_precedes_them(tab, upload):
    html = "<pre>\n\n🦋 a\u00a0b\ufeff</pre><table><tr><td>c</table><textarea>d</textarea>"
    html += "<p>Write to <u>ada@uni.example</u> now"
    tab.goto(f"/#/page/{upload(html)}")
    box = tab.locator(".box[data-element=email]")
    expect(box).to_be_visible()
    assert box.bounding_box() == pytest.approx(tab.frame_locator("iframe").locator("u").bounding_box(), abs=1)


def test_the_tree_shows_the_annotations_of_what_is_clicked(tab, ids):
    tab.goto(f"/#/page/{ids[ROE]}")
    button(tab, "Annotations").click()
    expect(tab.locator(".tree")).to_contain_text("h:Language=de")
    click_page(tab, "Textsorten im Netz")
    expect(tab.locator(".tree .pointed")).to_contain_text(re.compile(r"^li .*h:Words=3"))


def test_a_miss_is_explained(tab, ids):
    tab.goto(f"/#/page/{ids[ROE]}")
    button(tab, "Why not?").click()
    tab.get_by_label("Module").select_option("greeting")
    expect(tab.locator(".check.failed").first).to_contain_text("Greeting")


def test_a_dropped_file_is_converted_and_a_wrong_one_is_named(tab):
    def drop(name, content):
        fill = """([name, bytes]) => {
            const d = new DataTransfer(); d.items.add(new File([Uint8Array.from(bytes)], name)); return d }"""
        tab.dispatch_event("main", "drop", {"dataTransfer": tab.evaluate_handle(fill, [name, list(content)])})

    drop("Müller & Söhne.html", (ROOT / "examples" / "roe-1997.html").read_bytes())
    expect(tab.locator(".xml")).to_contain_text("Universität Beispielstadt</affiliation>")
    drop("thesis.pdf", b"%PDF-1.4\n\0\1")
    expect(tab.locator("#toast")).to_contain_text("thesis.pdf")


def test_a_typed_rule_lights_up_is_counted_and_saved(tab, ids, rules):
    tab.goto(f"/#/rules/{ids[ROE]}")
    tab.get_by_label("Expression").press_sequentially("//li[")
    expect(tab.locator(".matches .problem")).to_contain_text("Line 1")
    tab.get_by_label("Expression").press_sequentially("contains(., 'Muse')]")
    expect(tab.locator(".box.match")).to_have_count(1)
    expect(tab.locator(".counts .count")).to_have_text("2 matches on 2 of 8 pages")
    tab.get_by_label("Element").fill("exhibit")
    button(tab, "Save to mine.ttl").click()
    expect(tab.locator(".done")).to_contain_text("mine.ttl")
    assert "contains(., 'Muse')" in rules.read_text()
    tab.get_by_role("link", name="Page", exact=True).click()
    expect(tab.locator(".label", has_text="exhibit")).to_be_visible()


@pytest.mark.parametrize(("language", "offer"), [("xpath", "by its heading or label"), ("hel", "it and its like")])
def test_a_click_suggests_an_expression(tab, ids, language, offer):
    tab.goto(f"/#/rules/{ids[ROE]}")
    tab.get_by_label("Language").select_option(language)
    click_page(tab, "Textsorten im Netz")
    tab.locator(".offer", has_text=offer).click()
    expect(tab.locator(".matches li span")).to_have_text(["Die Sprache der Museen", "Textsorten im Netz"])
    expect(tab.get_by_label("Only on host")).to_have_value("uni.example" if language == "hel" else "")


def test_facets_narrow_a_search(tab):
    tab.get_by_label("Words").fill("Museen")
    tab.keyboard.press("Enter")
    expect(tab.locator(".hit mark").first).to_contain_text("Muse")
    for value, total in (
        ("uni.example", "3 pages"),
        ("de", "3 pages"),
        ("linguistics", "1 page"),
        ("academicHomepage", "1 page"),
    ):
        tab.locator(".facets").get_by_title(value, exact=True).click()
        expect(tab.locator(".chip", has_text=f"{value} ✕")).to_be_visible()
        expect(tab.locator(".total")).to_have_text(total)
    tab.locator(".hit .title").click()
    expect(tab.locator(".heading")).to_contain_text(ROE)


def test_a_bar_of_the_statistics_leads_to_its_pages(tab):
    tab.get_by_role("link", name="Statistics").click()
    expect(tab.locator(".figures")).to_contain_text("8pages2hosts")
    tab.locator(".chart a", has_text="www.museum.example").click()
    expect(tab.locator(".hit .title")).to_have_text(["Museum der Falter"])


def test_a_sample_is_drawn_and_browsed(tab, workbench):
    tab.get_by_role("link", name="Samples").click()
    for label, value in (("Name", "three"), ("Pages", "3"), ("Only of language", "de")):
        tab.get_by_label(label, exact=True).fill(value)
    button(tab, "Draw").click()
    tab.get_by_role("link", name="three").click()
    expect(tab.locator(".total")).to_have_text("3 pages")
    shutil.rmtree(workbench.setup.corpus / "samples")


def test_a_genre_is_corrected_in_the_review_queue(tab, labels):
    tab.get_by_role("link", name="Review").click()
    tab.get_by_role("link", name="Invalid").click()
    expect(tab.locator(".hit .note")).to_contain_text("identification")
    tab.get_by_label("Genre").select_option("page")
    expect(tab.locator(".done")).to_have_text("Labelled page")
    assert labels.read_text(encoding="utf-8").endswith(",page\n")


def test_the_taxonomy_shows_where_a_module_belongs_and_its_rules(tab):
    tab.get_by_role("link", name="Ontology").click()
    homepage = tab.locator(".taxonomy ul > li", has=button(tab, "homepage"))
    expect(homepage.locator("li .genre")).to_have_text(["academicHomepage", "staffHomepage", "studentHomepage"])
    homepage.get_by_role("button", name="affiliation").click()
    expect(tab.locator(".details")).to_contain_text("wg:StatedEmployer")
    button(tab, "staffList").click()
    expect(tab.locator(".details")).to_contain_text("at least 2 person")


def test_concepts_are_unticked_added_and_saved(tab, ids):
    tab.goto(f"/#/enrich/{ids[ROE]}")
    block = tab.locator("ins").last
    expect(block).to_contain_text('content="Germanistik"')
    tab.get_by_label("Germanistik").uncheck()
    tab.get_by_label("Add a concept").fill("Ökol")
    tab.locator(".offer").first.click()
    expect(block).to_contain_text('content="Ökologie"')
    page = saved(tab, "Save page").decode()
    assert ('content="Ökologie"' in page, 'content="Germanistik"' in page) == (True, False)
    assert page.replace(block.text_content(), "") == SITE[ROE]


def test_no_view_is_wider_than_a_phone(tab, ids):
    tab.set_viewport_size({"width": 360, "height": 700})
    views = {f"page/{ids[ROE]}": ".xml", f"rules/{ids[ROE]}": "textarea", f"enrich/{ids[ROE]}": ".sources pre"}
    for view, ready in (views | {"corpus": ".hit", "corpus/statistics": ".chart", "ontology": ".node"}).items():
        tab.goto(f"/#/{view}")
        expect(tab.locator(ready).first).to_be_visible()
        assert tab.evaluate("document.documentElement.scrollWidth") == 360, view
