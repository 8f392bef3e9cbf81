from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from corpora import ROE

ENDLESS = "//h1[sum(for $n in 1 to 1000000000000 return string-length(. || $n)) = 0]"


@pytest.fixture
def trial(api, ids):
    return lambda expression: api.post(f"/ui/pages/{ids[ROE]}/trial", json={"expression": expression}).json()


@pytest.fixture
def save(api, ids, rules):
    return lambda page=ids[ROE], **rule: api.post(f"/ui/pages/{page}/rules", json={"element": "motto"} | rule)


def test_a_runaway_expression_is_stopped_and_not_saved_while_the_server_goes_on(
    api, workbench, trial, save, rules, monkeypatch
):
    monkeypatch.setattr(workbench, "setup", replace(workbench.setup, trial_seconds=2))
    with ThreadPoolExecutor() as pool:
        runaway = pool.submit(save, expression=ENDLESS)
        assert api.get("/api/v1/search?q=Falter").json()["total"] == 1
        assert "stopped after 2 seconds" in runaway.result().json()["error"]
    assert not rules.exists()
    monkeypatch.undo()
    assert trial("//h1")["count"] == 1


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ({"expression": "//h1["}, "is not closed"),
        ({"expression": "//a/@href"}, "an attribute or a value"),
        ({"expression": "string(//h1)"}, "an attribute or a value"),
        ({"expression": "//li", "element": "offer"}, "does not allow wg:Offer"),
        ({"expression": "//li", "host": "zoo.example"}, "this page is on uni.example"),
    ],
)
def test_a_rule_that_cannot_work_is_not_saved(save, rules, rule, cause):
    assert cause in save(**rule).json()["error"]
    assert not rules.exists()


def test_a_rule_for_a_host_is_not_saved_on_a_page_without_a_url(save, upload):
    assert "has no URL" in save(upload("<p>Moths"), expression="//p", host="zoo.example").json()["error"]


def test_of_two_equal_rules_that_are_sent_at_once_one_is_saved(save, rules):
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _: save(expression="//li[1]"), range(2)))
    assert sorted(answer.status_code for answer in answers) == [200, 400]
    assert rules.read_text().count("//li[1]") == 1
