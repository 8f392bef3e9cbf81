from playwright.sync_api import expect

from corpora import corpus


def test_a_keyword_has_its_bars_and_leads_to_as_many_lines_as_it_counts(tab):
    tab.get_by_role("link", name="Keywords").click()
    tab.locator("select[name=language]").select_option("de")
    tab.locator("select[name=by]").select_option("lemma")
    tab.get_by_role("button", name="Show").click()
    row = tab.locator("tbody tr").first
    expect(row.locator("th")).to_have_text("der")
    expect(row.locator(".length")).to_have_count(2)
    count = int(row.locator("td").nth(1).inner_text())
    row.get_by_role("link").click()
    expect(tab.locator(".concordance tr")).to_have_count(count)
    assert {"der", "die"} <= set(tab.locator(".concordance mark").all_inner_texts())


def test_a_frequency_list_is_that_of_the_command(api, workbench):
    asked = {"ngram": 2, "language": "en", "limit": 1}
    (row,) = api.get("/ui/words/frequencies", params=asked).json()["rows"]
    printed = corpus("frequencies", workbench.setup.corpus, "--ngram", 2, "--lang", "en", "--limit", 1).stdout
    assert printed.splitlines()[1].split()[:3] == [*row["word"].split(), str(row["count"])]


def test_a_sample_shows_its_filters_and_can_be_deleted(tab, api):
    api.post("/ui/samples", json={"name": "german", "size": 2, "language": ["de"]}).raise_for_status()
    tab.get_by_role("link", name="Samples").click()
    entry = tab.locator(".samples li", has_text="german")
    expect(entry).to_contain_text("2 pages from language de")
    entry.get_by_role("button").click()
    expect(entry).to_have_count(0)
