import re
import shutil

import pytest
import trustme
from playwright.sync_api import expect

from browsing import button, click_page, link, sign_in
from command_line import ROOT
from corpora import ROE, SITE
from loopback import Site, proxy_to

NOBODY = "https://uni.example/~nobody/"
PHONE = {"width": 360, "height": 700}
PREFIXES = """@prefix wg: <urn:webgenre:core#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix my: <urn:my#> .
"""
MOTTO = 'my:Motto a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "motto" ; wg:rule my:Rule .\n'


def refuse(tab, pattern, method):
    tab.route(
        pattern,
        lambda route: (
            route.fulfill(status=503, json={"error": "It is busy."})
            if route.request.method == method
            else route.fallback()
        ),
    )


def saved(tab, name):
    with tab.expect_download() as download:
        button(tab, name).click()
    return download.value.path().read_bytes()


def test_the_token_leaves_the_address_and_the_session_outlasts_a_reload(tab):
    assert "token" not in tab.url
    tab.reload()
    expect(tab.locator(".total")).to_have_text("8 pages")


def test_accounts_work_behind_a_proxy_with_tls(blank_tab, team, ids, labels):
    tab = blank_tab
    with Site(authority=trustme.CA(), otherwise=proxy_to(team.base_url.port)) as proxy:
        tab.goto(proxy.url)
        sign_in(tab, "ada", "moths by day")
        expect(tab.locator("main")).to_contain_text("password is wrong")
        sign_in(tab, "ada")
        tab.get_by_role("link", name="Prof. Dr. Ada Roe").click()
        assert [(each["secure"], each["httpOnly"]) for each in tab.context.cookies()] == [(True, True)]
        expect(tab.frame_locator("iframe").locator("h1")).to_have_text("Prof. Dr. Ada Roe")
        tab.get_by_label("Genre").select_option("article")
        button(tab, "Correct").click()
        expect(tab.locator(".why")).to_contain_text("article 100%, as it is labelled")

        button(tab, "Sign out ada").click()
        sign_in(tab, "tom")
        expect(tab.locator(".heading .genre")).to_have_text("article labelled")
        expect(tab.get_by_label("Genre")).to_have_count(0)
        expect(link(tab, "Rule editor")).to_have_count(0)

        refuse(tab, "**/ui/session", "DELETE")
        button(tab, "Sign out tom").click()
        expect(tab.locator("#toast")).to_have_text("You are still signed in. It is busy.")
        tab.close()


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
    tab.get_by_label("Module").select_option("award")
    click_page(tab, "Textsorten im Netz")
    expect(tab.locator(".candidate")).to_have_text([re.compile("Textsorten im Netz.*a trained model takes it for")])


def test_an_open_page_follows_an_imported_file_and_its_library(tab, ids, rules, tmp_path):
    library, imported = tmp_path / "lines.xqm", tmp_path / "imported.ttl"
    library.write_text("module namespace mine = 'urn:mine'; declare function mine:number() { 1 };")
    rule = 'my:Rule wg:priority 900 ;\n  wg:match "//li[mine:number()]" .'
    imported.write_text(f'{PREFIXES}[] wg:import [ wg:prefix "mine" ; wg:file "lines.xqm" ] .\n{MOTTO}{rule}')
    tab.goto(f"/#/page/{ids[ROE]}")
    expect(tab.locator(".xml")).to_be_visible()

    rules.write_text(f"{PREFIXES}<urn:own> a owl:Ontology ; owl:imports <{imported.as_uri()}> .")
    expect(tab.locator(".xml")).to_contain_text("Museen</motto>")
    library.write_text(library.read_text().replace("1", "2"))
    expect(tab.locator(".xml")).to_contain_text("Netz</motto>")

    imported.write_text(imported.read_text().replace("number()]", "number()"))
    expect(tab.locator("#problem")).to_contain_text("imported.ttl:6")
    expect(tab.locator(".xml")).to_contain_text("Netz</motto>")
    link(tab, "Rule editor").click()
    expect(tab.locator("#problem")).to_contain_text("the files are broken")
    rules.unlink()
    expect(tab.locator("#problem")).to_be_empty()


def test_a_dropped_file_is_converted_and_a_wrong_one_is_named(tab):
    def drop(name, content):
        fill = """([name, bytes]) => {
            const d = new DataTransfer(); d.items.add(new File([Uint8Array.from(bytes)], name)); return d }"""
        tab.dispatch_event("main", "drop", {"dataTransfer": tab.evaluate_handle(fill, [name, list(content)])})

    drop("Müller & Söhne.html", (ROOT / "examples" / "roe-1997.html").read_bytes())
    expect(tab.locator(".xml")).to_contain_text("Universität Beispielstadt</affiliation>")
    drop("thesis.pdf", b"%PDF-1.4\n\0\1")
    expect(tab.locator("#toast")).to_contain_text("thesis.pdf")


def test_a_typed_rule_lights_up_is_counted_saved_changed_and_removed(tab, ids, rules):
    tab.goto(f"/#/rules/{ids[ROE]}")
    tab.get_by_label("Expression").press_sequentially("//li[")
    expect(tab.locator(".matches .problem")).to_contain_text("Line 1")
    tab.get_by_label("Expression").press_sequentially("contains(., 'Muse')]")
    expect(tab.locator(".box.match")).to_have_count(1)
    expect(tab.locator(".counts .count")).to_have_text("2 matches on 2 of 8 pages")
    tab.get_by_label("Element").fill("exhibit")
    button(tab, "Save to mine.ttl").click()
    expect(tab.locator(".done")).to_contain_text("It makes 1 mark here: “Die Sprache der Museen”.")
    button(tab, "Save to mine.ttl").click()
    expect(tab.locator("form .problem")).to_contain_text("saved already")
    link(tab, "Page").click()
    expect(tab.locator(".label", has_text="exhibit")).to_be_visible()

    tab.go_back()
    tab.locator(".saved .place").click()
    tab.get_by_label("Expression").fill("//li[2]")
    button(tab, "Change my:ExhibitRule").click()
    expect(tab.locator(".done")).to_contain_text("“Textsorten im Netz”")
    expect(tab.locator(".saved li")).to_have_text(["exhibitmy:ExhibitRule//li[2]"])
    tab.locator(".saved .place").click()
    button(tab, "Remove").click()
    expect(tab.locator(".done")).to_contain_text("Removed")
    assert "xhibit" not in rules.read_text()


def test_a_running_expression_does_not_show_the_last_result(tab, ids):
    tab.goto(f"/#/rules/{ids[ROE]}")
    tab.get_by_label("Expression").fill("//h1")
    expect(tab.locator(".box.match")).to_have_count(1)
    held = []
    tab.route("**/trial", lambda route: held.append(route))
    tab.get_by_label("Expression").fill("//li")
    expect(tab.locator(".matches")).to_have_text("Running …")
    expect(tab.locator(".box.match")).to_have_count(0)
    held[0].continue_()
    expect(tab.locator(".matches .count")).to_have_text("2 matches")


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


def test_a_search_is_made_again_and_an_offset_past_the_end_gives_the_last_hits(tab):
    tab.goto("/#/corpus/search?q=Falter&offset=500")
    expect(tab.locator(".hit .title")).to_have_text(["Museum der Falter"])
    expect(tab.locator(".pager")).to_have_count(0)
    for _ in range(2):
        with tab.expect_response("**/search?*"):
            button(tab, "Search").click()


def test_a_genre_that_is_corrected_among_the_hits_holds_for_the_search(tab, labels):
    tab.goto("/#/corpus/search?q=Falter")
    expect(tab.locator(".total")).to_have_text("1 page")
    tab.get_by_label("Genre").select_option("event")
    button(tab, "Correct").click()
    expect(tab.locator(".facets").get_by_title("event")).to_be_visible()
    button(tab, "Take back").click()
    expect(tab.locator(".facets").get_by_title("event")).to_have_count(0)


def test_the_genre_of_a_dropped_file_is_corrected_too(tab, upload):
    tab.goto(f"/#/page/{upload('<h1>Moths</h1><p>They fly at night.')}")
    expect(tab.locator(".xml")).to_be_visible()
    tab.get_by_label("Genre").select_option("event")
    button(tab, "Correct").click()
    expect(tab.locator(".xml")).to_contain_text("<event ")


def test_the_chart_of_hosts_says_that_it_leaves_some_out(tab, api):
    tab.route(
        "**/ui/statistics", lambda route: route.fulfill(json=api.get("/ui/statistics").json() | {"host_count": 41})
    )
    link(tab, "Statistics").click()
    expect(tab.locator("figcaption", has_text="hosts")).to_have_text("The 2 largest of 41 hosts")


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


def test_review_saves_the_chosen_genre_by_keyboard_and_says_if_that_fails(tab, labels, ids):
    tab.goto("/#/review/invalid")
    expect(tab.locator(".verdict .note").first).to_contain_text("identification")
    expect(tab.frame_locator("iframe").locator("h1")).to_have_text("Welcome to my home page")
    refuse(tab, "**/ui/labels/*", "PUT")
    for key in "e", "p", "a", "Escape", "y":
        tab.keyboard.press(key)
    expect(tab.locator(".verdict .problem")).to_have_text("It is busy.")
    tab.unroute("**/ui/labels/*")
    tab.keyboard.press("y")
    expect(tab.locator(".verdict")).to_have_text("Nothing waits here.")
    expect(tab.get_by_label("Queues")).to_contain_text("Invalid0Corrected0Labelled1")
    assert labels.read_text(encoding="utf-8").endswith(",page\n")


def test_review_reads_labels_as_people_write_them_and_back_finds_the_place(tab, labels, ids):
    labels.write_text(f"page_id,genre\n{ids[ROE]},Academic Homepage\n{ids[NOBODY]},academic_homepage\n")
    tab.goto("/#/review/labelled")
    expect(tab.locator(".verdict select")).to_have_value("academicHomepage")
    first = tab.locator(".verdict h2").text_content()
    tab.keyboard.press("j")
    (second,) = {"Welcome to my home page", "Prof. Dr. Ada Roe"} - {first}
    tab.locator(".pane > a", has_text=ROE if "Roe" in second else NOBODY).click()
    expect(tab.locator(".xml")).to_be_visible()
    tab.go_back()
    expect(tab.locator(".verdict h2")).to_have_text(second)
    labels.unlink()  # no page was converted by them


def test_the_taxonomy_shows_where_a_module_belongs_and_its_rules(tab):
    tab.get_by_role("link", name="Ontology").click()
    homepage = tab.locator(".taxonomy ul > li", has=button(tab, "homepage"))
    expect(homepage.locator("li .genre")).to_have_text(["academicHomepage", "staffHomepage", "studentHomepage"])
    homepage.get_by_role("button", name="researchInterests").click()
    expect(tab.locator(".details")).to_contain_text("wg:ResearchSection")
    button(tab, "staffList").click()
    expect(tab.locator(".details")).to_contain_text("at least 2 person")
    expect(tab.locator(".details")).to_contain_text(re.compile("Inherited from page.*email"))
    link(tab, "Its pages in the corpus").click()
    expect(tab.locator(".total")).to_be_visible()
    tab.go_back()
    expect(tab.locator(".details h1")).to_have_text("staffList")


def test_a_hel_rule_is_shown_as_it_was_written(tab, rules):
    rules.write_text(f'{PREFIXES}{MOTTO}my:Rule wg:hel "html.body->li[*]" ; wg:host "uni.example" .')
    tab.goto("/#/ontology/page?module=my:Motto")
    expect(tab.locator(".details pre")).to_have_text("html.body->li[*]")
    expect(tab.locator(".details h3")).to_contain_text("only on uni.example")


def test_concepts_are_unticked_added_and_saved(tab, ids):
    tab.goto(f"/#/enrich/{ids[ROE]}")
    block = tab.locator("ins").last
    expect(block).to_contain_text('content="Germanistik"')
    tab.get_by_label("Germanistik").uncheck()
    tab.get_by_label("Add a concept").fill("Ökol")
    tab.keyboard.press("Enter")
    expect(block).to_contain_text('content="&#214;kologie"')
    link(tab, "Page").click()
    expect(tab.locator(".xml")).to_be_visible()
    link(tab, "Enrich").click()
    expect(tab.get_by_label("Germanistik")).not_to_be_checked()
    page = saved(tab, "Save page").decode()
    assert ('content="&#214;kologie"' in page, 'content="Germanistik"' in page) == (True, False)
    assert page.replace(block.text_content(), "") == SITE[ROE]


def test_no_view_is_wider_than_a_phone(tab, ids):
    tab.set_viewport_size(PHONE)
    views = {f"page/{ids[ROE]}": ".xml", f"rules/{ids[ROE]}": "textarea", f"enrich/{ids[ROE]}": ".sources pre"}
    views |= {"corpus": ".hit", "corpus/statistics": ".chart", "review/invalid": ".frame", "ontology": ".node"}
    for view, ready in views.items():
        tab.goto(f"/#/{view}")
        expect(tab.locator(ready).first).to_be_visible()
        assert tab.evaluate("document.documentElement.scrollWidth") == 360, view


def test_on_a_phone_what_a_click_explains_is_in_sight(tab, ids):
    tab.set_viewport_size(PHONE)
    tab.goto(f"/#/page/{ids[ROE]}")
    expect(tab.locator(".xml")).to_be_visible()
    click_page(tab, "Prof. Dr. Ada Roe")
    expect(tab.locator(".why dd").first).to_be_in_viewport()
    tabs = tab.locator(".side > .tabs").bounding_box()
    assert tab.locator(".toggle").bounding_box()["y"] >= tabs["y"] + tabs["height"]

    link(tab, "Ontology").click()
    button(tab, "staffList").click()
    expect(tab.locator(".details h1", has_text="staffList")).to_be_in_viewport()
    expect(button(tab, "staffList")).to_be_in_viewport()
