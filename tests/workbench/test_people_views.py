import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

import corpora
from browsing import button, click_page, link, sign_in
from webgenre.corpus.versions import page_id
from webgenre.corpus.writer import open_writer
from webgenre.jobs.corpus_settings import recalled
from webgenre.people import CORRECTIONS, read_corrections
from webgenre.pipeline.engine import Engine
from webgenre.pipeline.settings import Settings
from webgenre.workbench.accounts import editing

FINK = corpora.page(
    "https://lab.example/~fink/",
    """<title>Dr. Mara Fink</title><h1>Dr. Mara Fink</h1><p>Lecturer in Zoology<br>Email: fink@lab.example
    <p>My friends once gave me a <i>Silver Lamp</i>, which pleased me.<h2>Publications</h2><ul>
    <li>Fink, M. (2019). Moths in the dark. Journal of Examples, 3, 1-20.
    <li>Fink, M. and Poe, B. (2021). How lamps mislead. Journal of Examples, 5, 33-58.</ul>""",
)
STAFF = corpora.page(
    "https://lab.example/staff.html",
    """<title>Staff</title><h1>Staff</h1><table><tr><th>Name<th>Position<th>E-mail
    <tr><td><a href="/~fink/">Dr. Mara Fink</a><td>Lecturer<td>fink@lab.example
    <tr><td>Dr. Ben Poe<td>Professor<td>poe@lab.example
    <tr><td>Nina Marlow<td>Technician<td>marlow@lab.example</table>""",
)
PASSWORD = "moths by night"


@pytest.fixture(scope="module")
def lab(workbench):
    """The shared corpus with two more pages, for a while. Whatever no author has confirmed counts as doubtful."""
    folder = workbench.setup.corpus
    with workbench.snapshot() as snapshot:
        engine = Engine(recalled(Settings(), snapshot.manifest.options), workbench.spare_server())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("webgenre.people.directory.TRUSTED", 1.0)
        corpora.add(folder, engine, [FINK, STAFF])
        yield folder
    with open_writer(folder, print) as writer:
        writer.remove(frozenset(map(page_id, (FINK, STAFF))), engine.access)


@pytest.fixture(autouse=True)
def table(lab):
    yield lab / CORRECTIONS
    (lab / CORRECTIONS).unlink(missing_ok=True)


def said(table):
    return [(row.verdict, row.field, row.value) for row in read_corrections(table)]


def open_person(tab, name):
    link(tab, "People").click()
    tab.get_by_label("Find a person").fill(name.lower())
    expect(tab.locator(".names > .total")).to_have_text("1 person")
    tab.locator(".name", has_text=name).click()
    expect(tab.locator(".person h1")).to_have_text(name)


def test_a_value_leads_to_its_place_and_a_correction_reaches_the_export(tab, lab, tmp_path):
    open_person(tab, "Mara Fink")
    tab.locator(".record-row", has_text="Staff").click()
    expect(tab.locator(".pane > a")).to_have_text(STAFF.origin.url)
    tab.locator(".record-row", has_text="Moths in the dark").click()
    tab.locator(".record-row[open]").get_by_role("button", name="2019", exact=True).click()
    expect(tab.locator(".box.pointed")).to_have_count(1)
    entry, year = (
        each.bounding_box() for each in (tab.frame_locator("iframe").locator("li").first, tab.locator(".box.pointed"))
    )
    assert entry["y"] - 1 <= year["y"] < entry["y"] + entry["height"]
    assert year["width"] < entry["width"] / 4

    tab.keyboard.press("e")
    tab.get_by_role("textbox", name="title").fill("Moths <b>by night")
    tab.keyboard.press("Enter")
    expect(tab.locator(".record-row[open] summary")).to_contain_text(re.compile("Moths <b>by night.*corrected"))
    corpora.corpus("export", lab, "--host", "lab.example", "--format", "ris", "--out", tmp_path)
    assert "Moths <b>by night" in "".join(path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.ris"))


def test_a_value_is_found_from_its_node_on_and_else_that_node_stands_for_it(api, upload):
    page = upload("<p>🦋 Dean</p><h1>Mara Fink</h1><p>DEAN, +44 20 7946 0123")

    def letters(text):
        spot = api.get(f"/ui/pages/{page}/spots", params={"at": "/html/body/h1[1]", "text": text}).json()["text"]
        return spot["start"], spot["end"]

    assert (letters("Dean"), letters("+442079460999")) == ((14, 18), (6, 14))


def test_a_person_is_split_and_merged_again(tab):
    open_person(tab, "Mara Fink")
    tab.locator(".record-row", has_text="Staff").click()
    button(tab, "This is another person").click()
    expect(tab.locator(".names > .total")).to_have_text("2 people")
    expect(tab.locator(".record-row", has_text="Staff")).to_have_count(0)
    tab.get_by_label("Merge with another person").fill("fink")
    tab.locator(".offer").click()
    expect(tab.locator(".names > .total")).to_have_text("1 person")
    expect(tab.locator(".record-row", has_text="Staff")).to_have_count(1)


def test_a_missed_record_is_added_by_selecting_its_text(tab, table):
    tab.goto(f"/#/page/{page_id(FINK)}")
    button(tab, "Records").click()
    click_page(tab, "My friends")
    tab.keyboard.press("a")
    tab.get_by_role("combobox", name="Kind").select_option("awards")
    title = tab.get_by_role("textbox", name="title")
    expect(title).to_have_value("My friends once gave me a Silver Lamp, which pleased me.")
    title.focus()
    words = tab.frame_locator("iframe").locator("i").bounding_box()
    tab.mouse.move(words["x"] + 1, words["y"] + 8)
    tab.mouse.down()
    tab.mouse.move(words["x"] + words["width"] - 1, words["y"] + 8, steps=2)
    tab.mouse.up()
    tab.keyboard.press("Enter")
    expect(tab.locator(".adder")).to_have_text("The record is added.")
    assert said(table) == [("added", "title", "Silver Lamp")]

    open_person(tab, "Mara Fink")
    tab.locator(".record-row", has_text="Silver Lamp").click()
    expect(tab.locator(".box.match")).to_have_count(1)
    tab.keyboard.press("u")
    expect(tab.locator(".record-row", has_text="Silver Lamp")).to_have_count(0)


def test_records_and_merges_are_reviewed_by_keyboard(tab, table, api):
    def press(key, queue, total):
        shown = tab.locator(".verdict").text_content()
        tab.keyboard.press(key)
        expect(tab.get_by_label("Queues").get_by_role("link", name=queue)).to_have_text(f"{queue}{total}")
        expect(tab.locator(".verdict")).not_to_have_text(shown)

    link(tab, "Review").click()
    expect(tab.locator(".box.match").first).to_be_visible()
    confidences = [each["confidence"] for each in api.get("/ui/review/records").json()["entries"]]
    assert confidences == sorted(confidences)
    press("y", "Corrected", 1)
    press("n", "Corrected", 2)
    assert said(table) == [("right", "", ""), ("wrong", "", "")]
    press("z", "Corrected", 1)

    tab.get_by_role("link", name="Merges").click()
    expect(tab.locator(".pane iframe")).to_have_count(2)
    press("n", "Corrected", 2)
    assert said(table)[-1] == ("different", "", "")
    tab.get_by_role("link", name="Corrected").click()
    expect(tab.locator(".verdict")).to_contain_text("It is not the same as another")
    press("u", "Corrected", 1)
    assert said(table) == [("right", "", "")]


def test_two_authors_at_once_lose_nothing(team, accounts, table):
    with editing(accounts) as listed:
        listed["eve"] = listed["ada"]
    records = team.get(f"/ui/pages/{page_id(STAFF)}/records", auth=("tom", PASSWORD)).json()
    record = next({"page": each["page"], "key": each["key"]} for each in records if "Marlow" in json.dumps(each))

    def correct(name, fields, **more):
        body = {"verdict": "corrected", "record": record, "fields": fields} | more
        return team.post("/ui/corrections", json=body, auth=(name, PASSWORD))

    with ThreadPoolExecutor() as pool:
        list(pool.map(correct, ("ada", "eve"), ({"position": "Engineer"}, {"phone": "12345"})))
    assert sorted(said(table)) == [("corrected", "phone", "12345"), ("corrected", "position", "Engineer")]
    assert correct("eve", {"position": "Dean"}).json()["error"] == "ada has decided otherwise: position is “Engineer”."
    correct("eve", {"position": "Dean"}, overrule=True).raise_for_status()
    assert said(table)[-1] == ("corrected", "position", "Dean")
    assert "no field 'shoe'" in correct("eve", {"shoe": "42"}).json()["error"]
    assert len(said(table)) == 2


def test_a_reader_on_a_phone_sees_people_and_can_change_nothing(blank_tab, team):
    tab = blank_tab
    tab.set_viewport_size({"width": 360, "height": 700})
    tab.goto(str(team.base_url))
    sign_in(tab, "tom")
    open_person(tab, "Mara Fink")
    tab.locator(".record-row", has_text="How lamps mislead").click()
    expect(tab.locator(".box.match").first).to_be_in_viewport()
    expect(tab.locator("main form")).to_have_count(0)
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    tab.close()
