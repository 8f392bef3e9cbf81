"""How many of the records that a page's HTML gives right are still right once Chromium has printed it to PDF.

It takes the labelled pages of `scholars` that hold a career or publications, in the order of their URLs' hashes.
"""

import argparse
import hashlib
import json
import runpy
import shutil
import xml.etree.ElementTree as ET
from collections import Counter
from functools import partial
from pathlib import Path

from playwright.sync_api import Request, Route, sync_playwright

from webgenre import Converter
from webgenre.model.page import Page
from webgenre.parse.encoding import decode
from webgenre.read.inputs import read_pages

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]
SHOWN = "<style>html { display: block !important }</style>"  # some pages hide until a script has run
MARGINS = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")


def name_of(url: str) -> str:
    return hashlib.sha256(url.encode()).hexdigest()[:8]


def answer(page: Page, route: Route, request: Request) -> None:
    if request.is_navigation_request() and request.url == page.origin.url:
        route.fulfill(body=decode(page).text + SHOWN, content_type="text/html; charset=utf-8")
    elif request.is_navigation_request():
        route.fulfill(status=204)
    elif sheet := request.resource_type == "stylesheet" and page.surroundings.load(request.url):
        route.fulfill(body=sheet, content_type="text/css")
    else:
        route.abort()


def print_missing(pages: list[Page], cache: Path) -> None:
    """No script runs and no request is sent. A style sheet is used if the archive has it."""
    missing = [page for page in pages if not (cache / f"{name_of(page.origin.url)}.pdf").exists()]
    if not missing:
        return
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        tab = browser.new_page(java_script_enabled=False)
        for page in missing:
            tab.route("**/*", partial(answer, page))
            tab.goto(page.origin.url)
            tab.pdf(path=cache / f"{name_of(page.origin.url)}.pdf", format="A4", margin=MARGINS)
            tab.unroute_all()
        browser.close()


def verdicts(score: dict, xml: str | None, gold: dict) -> dict[tuple[str, int], tuple[bool, str]]:
    """For each labelled record, whether all its fields are right, and else what was found."""
    root = ET.fromstring(xml or "<missing/>")
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    found = {}
    for name, (figure, elements, tests) in score["RECORDS"].items():
        tally, details = score["Tally"](), []
        tally.mean = lambda _, right, detail, details=details: details.append((bool(right), detail))
        score["records"](tally, root, gold[name], figure, elements, tests)
        found |= {(figure, number): verdict for number, verdict in enumerate(details)}
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evaluation", type=Path, help="the folder with score.py and data/")
    parser.add_argument("cache", type=Path, help="a folder for the PDF files, which are printed once")
    parser.add_argument("--split", default="train")
    parser.add_argument("--pages", type=int, help="take only so many")
    parser.add_argument("-v", "--verbose", action="store_true", help="list each record that is lost")
    arguments = parser.parse_args()
    score = runpy.run_path(str(arguments.evaluation / "score.py"))
    stem = arguments.evaluation / "data" / f"scholars.{arguments.split}"
    labels = {
        gold["url"]: gold
        for gold in map(json.loads, Path(f"{stem}.jsonl").read_bytes().splitlines())
        if "genres" in gold and (gold["publications"]["entries"] or gold["career"]["entries"])
    }
    pages = [page for page in read_pages([f"{stem}.warc.gz"]) if isinstance(page, Page) and page.origin.url in labels]
    pages = sorted(pages, key=lambda page: name_of(page.origin.url))[: arguments.pages]
    arguments.cache.mkdir(parents=True, exist_ok=True)
    print_missing(pages, arguments.cache)

    urls = [page.origin.url for page in pages]
    printed = [((arguments.cache / f"{name_of(url)}.pdf").read_bytes(), url) for url in urls]
    with Converter() as converter:
        from_html = list(converter.convert_many((decode(page).text, page.origin.url) for page in pages))
        from_pdf = list(converter.convert_many(printed))
    right, kept, gained = Counter(), Counter(), Counter()
    for url, html, pdf in zip(urls, from_html, from_pdf, strict=True):
        before, after = (verdicts(score, result.xml, labels[url]) for result in (html, pdf))
        for record, (was_right, _) in before.items():
            is_right, detail = after[record]
            for figure in (record[0], "all"):
                right[figure] += was_right
                (kept if was_right else gained)[figure] += is_right
            if arguments.verbose and was_right and not is_right:
                print(name_of(url), record[0], detail, sep="\t")
    print(f"{len(pages)} pages\n{'record':12}{'HTML':>6}{'kept':>6}{'share':>7}{'only PDF':>10}")
    for figure, count in sorted((+right).items(), key=lambda row: row[1]):
        print(f"{figure:12}{count:6}{kept[figure]:6}{kept[figure] / count:7.3f}{gained[figure]:10}")


if __name__ == "__main__":
    main()
