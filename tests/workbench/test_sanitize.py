import pytest
from playwright.sync_api import expect

BUSY = """<html><head><meta http-equiv=refresh content="0; url={url}/refresh"><base href="{url}/">
<link rel=stylesheet href="{url}/sheet"><link rel=prefetch href="{url}/next"><script src="{url}/script"></script>
<style>@import "{url}/import"; @font-face {{ font-family: f; src: url({url}/font) }}
h1 {{ color: rgb(1, 2, 3); font-family: f;
  background: u\\72l({url}/escaped), image-set("{url}/set" 1x) }}</style></head>
<body background="{url}/ground" onload="fetch('{url}/onload')"><h1>Moths</h1>
<p style="background: url('{url}/inline')"><a href="{url}/link" ping="{url}/ping">Away</a>
<img src="{url}/image" srcset="{url}/large 2x" onerror="alert(1)"><iframe src="{url}/frame"></iframe>
<object data="{url}/object"></object><video poster="{url}/poster"></video><svg><image href="{url}/svg"/></svg>
<form action="{url}/form"><input type=image src="{url}/button"></form><script>top.document.title = "taken"</script>"""


def test_the_frame_is_written_without_scripts_and_references(api, upload):
    answer = api.get(f"/ui/pages/{upload(BUSY.format(url='https://uni.example'))}/frame")
    assert "Moths" in answer.text
    assert not any(each in answer.text for each in ("uni.example", "<script", "onload", "onerror", "<iframe", "<form"))
    assert answer.headers["content-security-policy"].startswith("sandbox allow-same-origin; default-src 'none'")


@pytest.mark.parametrize("is_rewritten", [True, False], ids=["rewritten", "by the sandbox alone"])
def test_a_page_keeps_its_look_but_runs_and_loads_nothing(tab, upload, elsewhere, monkeypatch, is_rewritten):
    if not is_rewritten:
        monkeypatch.setattr("webgenre.workbench.pages.frame_of", lambda page, _: page.content.decode())
    tab.goto(f"/#/page/{upload(BUSY.format(url=elsewhere.url))}")
    page = tab.frame_locator("iframe")
    expect(page.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
    page.get_by_text("Away").click(force=True)
    expect(tab.locator(".why")).to_be_visible()
    tab.get_by_role("button", name="Annotations").click()
    expect(tab.locator(".tree")).to_contain_text("body")
    assert tab.title() != "taken"
    assert elsewhere.requests == []


def test_markup_in_a_pages_text_stays_text_in_every_view(tab, ids):
    tab.goto("/#/corpus/search?q=Zebras")
    expect(tab.locator(".hit .title")).to_have_text(["<img src=x onerror=alert(1)>"])
    for view, ready in (("page", ".xml"), ("rules", "textarea"), ("enrich", ".sources pre")):
        tab.goto(f"/#/{view}/{ids['https://uni.example/markup']}")
        expect(tab.locator(ready).first).to_be_visible()
        expect(tab.locator(".heading h1")).to_have_text("<img src=x onerror=alert(1)>")
        expect(tab.locator("main img")).to_have_count(0)
