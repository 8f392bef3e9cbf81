import re

import pytest

from corpora import ROE
from webgenre.workbench.accounts import editing
from webgenre.workbench.auth import Throttle
from webgenre.workbench.errors import RefusedError
from webgenre.workbench.routes import api as public
from webgenre.workbench.routes import corpus, editor, enrich, ontology, page, people, review

PASSWORD = "moths by night"


def routes(*modules):
    for module in modules:
        for route in module.router.routes:
            yield (
                min(route.methods),
                ("/api/v1" if module is public else "/ui") + re.sub(r"{\w+}", "0" * 16, route.path),
            )


def sign_in(client, name, password=PASSWORD):
    return client.post("/ui/session", json={"name": name, "password": password})


def test_every_route_wants_the_token(stranger):
    for method, path in routes(public, page, editor, corpus, people, review, ontology, enrich):
        assert stranger.request(method, path).status_code == 401, path
        assert stranger.request(method, path, headers={"Authorization": "Bearer guess"}).status_code == 401, path
    assert stranger.get("/ui/session").json() == {"accounts": False}


def test_the_token_buys_a_cookie_that_scripts_and_other_sites_cannot_use(api, stranger):
    answer = stranger.post("/ui/session", json={"token": api.headers["Authorization"].split()[1]})
    assert {"HttpOnly", "SameSite=strict"} <= set(answer.headers["set-cookie"].split("; "))
    cookie = answer.headers["set-cookie"].partition(";")[0]
    assert stranger.get("/api/v1/search").status_code == 200
    stranger.delete("/ui/session")
    assert stranger.get("/api/v1/search", headers={"Cookie": cookie}).status_code == 401


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "uni.example"}, 421),
        ({"Host": "localhost.uni.example"}, 421),
        ({"Origin": "https://uni.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Host": "localhost:8421", "Origin": "http://localhost:8421"}, 200),
    ],
)
def test_other_host_names_and_origins_are_refused_even_with_the_token(api, headers, status):
    answer = api.get("/api/v1/search", headers=headers)
    assert answer.status_code == status
    assert "access-control-allow-origin" not in answer.headers
    assert "default-src 'self'" in answer.headers["content-security-policy"]


def test_a_reader_reads_but_runs_and_changes_nothing(team, ids):
    sign_in(team, "Tom").raise_for_status()
    assert team.get(f"/ui/pages/{ids[ROE]}/explanation").status_code == 200
    changing = [(method, path) for method, path in routes(corpus, people, review) if method != "GET"]
    for method, path in [*routes(editor), *changing]:
        assert team.request(method, path, json={"expression": "//h1"}).status_code == 403, path


def test_an_author_runs_rules_and_a_script_may_send_its_password(team, ids):
    answer = team.post(f"/ui/pages/{ids[ROE]}/trial", json={"expression": "//h1"}, auth=("ada", PASSWORD))
    assert answer.json()["count"] == 1
    assert team.get("/api/v1/search", auth=("ada", "moths by day")).status_code == 401


def test_an_upload_is_its_owners_alone(team):
    page_id = team.post("/ui/uploads?name=diary.html", content="<p>Moths", auth=("tom", PASSWORD)).json()["id"]
    assert team.get(f"/ui/pages/{page_id}", auth=("tom", PASSWORD)).status_code == 200
    assert team.get(f"/ui/pages/{page_id}", auth=("ada", PASSWORD)).status_code == 404


def test_a_removed_account_is_signed_out_at_once(team, accounts):
    sign_in(team, "tom").raise_for_status()
    with editing(accounts) as listed:
        del listed["tom"]
    assert team.get("/api/v1/search").status_code == 401


def test_a_refusal_does_not_tell_whether_the_name_exists(team):
    assert sign_in(team, "tom", "moths by day").json() == sign_in(team, "nobody").json()


def test_each_wrong_password_after_the_free_ones_doubles_the_wait():
    now = [0.0]
    throttle = Throttle(free=2, clock=lambda: now[0])
    throttle.attempt("tom")
    for wait in (2, 4, 8):
        throttle.attempt("tom")
        with pytest.raises(RefusedError, match=f"in {wait} s"):
            throttle.attempt("tom")
        now[0] += wait
    throttle.attempt("ada")
