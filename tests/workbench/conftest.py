import io
import os
import shutil
import threading
from contextlib import contextmanager
from html import escape
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright
from warcio import WARCWriter

import corpora
from webgenre.workbench.accounts import Account, editing, hash_of
from webgenre.workbench.app import Address, application, server_of
from webgenre.workbench.auth import Authenticator
from webgenre.workbench.state import Setup, Workbench

MARKUP = "<img src=x onerror=alert(1)>"
PAGES = corpora.SITE | {
    "https://uni.example/markup": f"<title>{escape(MARKUP)}</title><p>Zebras {escape(MARKUP)}",
    "https://uni.example/~nobody/": """<title>Home Page</title><h1>Welcome to my home page</h1>
        <p>I am a graduate student in the Department of Computer Science. My advisor is away. My hobbies are few.""",
}
OFFLINE = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="session")
def workbench(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbench")
    with (folder / "site.warc").open("wb") as file:
        writer = WARCWriter(file, gzip=False)
        for url, html in PAGES.items():
            payload, media_type = io.BytesIO(html.encode()), "text/html"
            writer.write_record(writer.create_warc_record(url, "resource", payload, len(html.encode()), media_type))
    corpora.corpus("add", folder / "corpus", folder / "site.warc", "--vocabulary", "subjects")
    with Workbench(Setup(folder / "corpus", rules=folder / "mine.ttl")) as workbench:
        yield workbench


@pytest.fixture
def rules(workbench):
    """The file that the editor saves to, which no later test sees."""
    yield workbench.rules
    workbench.rules.unlink(missing_ok=True)
    workbench.refresh()


@pytest.fixture
def labels(workbench):
    """The corpus's table. No later test sees its labels."""
    file = workbench.setup.corpus / "labels.csv"
    yield file
    workbench.refresh()
    for page_id in workbench.labels:
        workbench.label(page_id, None)
    file.unlink(missing_ok=True)


@contextmanager
def running(workbench, authenticator):
    address = Address(port=0)
    with address.listen() as listener:
        server = server_of(application(workbench, authenticator))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with httpx.Client(base_url=address.url(listener), timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def api(workbench):
    """A client that holds the token."""
    authenticator = Authenticator()
    with running(workbench, authenticator) as client:
        client.headers["Authorization"] = f"Bearer {authenticator.token}"
        yield client


@pytest.fixture
def stranger(api):
    with httpx.Client(base_url=api.base_url, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def hashed():
    return hash_of("moths by night")


@pytest.fixture
def accounts(tmp_path, hashed):
    """Ada is an author and Tom a reader."""
    with editing(tmp_path / "users.json", create=True) as listed:
        listed.update(ada=Account("author", hashed), tom=Account("reader", hashed))
    return tmp_path / "users.json"


@pytest.fixture
def team(workbench, accounts):
    """A client of a server with accounts, not yet signed in."""
    with running(workbench, Authenticator(accounts)) as client:
        yield client


@pytest.fixture(scope="session")
def ids(api):
    """Those of the corpus's pages, by their address."""
    return {hit["url"]: hit["id"] for hit in api.get("/api/v1/search").json()["hits"]}


@pytest.fixture
def upload(api):
    def upload(html, name="page.html"):
        return api.post("/ui/uploads", params={"name": name}, content=html).raise_for_status().json()["id"]

    return upload


@pytest.fixture
def elsewhere(site):
    """Another site, which notes what is asked of it."""
    return site


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium")
    if path is None:
        (pytest.fail if os.environ.get("WEBGENRE_REQUIRE_BROWSER") else pytest.skip)("chromium is not on the path")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=OFFLINE) as browser:
        yield browser


@pytest.fixture
def blank_tab(browser, api):
    """A test fails if a script throws, or if anything is requested from another host."""
    options = {"viewport": {"width": 1300, "height": 800}, "ignore_https_errors": True}
    with browser.new_context(base_url=str(api.base_url), **options) as context:
        tab, faults = context.new_page(), []
        tab.on("pageerror", faults.append)
        tab.on("dialog", faults.append)
        tab.on("request", lambda request: urlsplit(request.url).hostname == "127.0.0.1" or faults.append(request))
        yield tab
    assert faults == []


@pytest.fixture
def tab(blank_tab, api):
    blank_tab.goto(f"/#token={api.headers['Authorization'].removeprefix('Bearer ')}")
    expect(blank_tab.locator(".total")).to_be_visible()
    return blank_tab
