from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from corpora import ROE


@pytest.fixture
def trial(api, ids):
    return lambda expression: api.post(f"/ui/pages/{ids[ROE]}/trial", json={"expression": expression}).json()


def test_a_runaway_expression_is_stopped_while_the_server_goes_on(api, workbench, trial, monkeypatch):
    monkeypatch.setattr(workbench, "setup", replace(workbench.setup, trial_seconds=2))
    with ThreadPoolExecutor() as pool:
        runaway = pool.submit(trial, "//h1[sum(for $n in 1 to 1000000000000 return string-length(. || $n)) = 0]")
        assert api.get("/api/v1/search?q=Falter").json()["total"] == 1
        assert "stopped after 2 seconds" in runaway.result()["fault"]["message"]
    monkeypatch.undo()
    assert trial("//h1")["count"] == 1


def test_a_broken_rule_is_not_saved(api, rules):
    answer = api.post("/ui/rules", json={"element": "motto", "expression": "//h1["})
    assert answer.status_code == 400
    assert not rules.exists()


def test_an_edit_of_the_file_is_taken_up_and_a_broken_one_leaves_the_rules_as_they_were(api, ids, rules):
    def explanation():
        return api.get(f"/ui/pages/{ids[ROE]}/explanation").json()

    api.post("/ui/rules", json={"element": "motto", "expression": "//li[1]"}).raise_for_status()
    rules.write_text(rules.read_text().replace("li[1]", "li[2]"))
    assert "Textsorten im Netz</motto>" in "".join(explanation()["xml"].split("</item>"))
    rules.write_text("This is no Turtle.")
    assert rules.name in explanation()["problem"]
    assert "<motto" in explanation()["xml"]
