"""Pages for sites on loopback, and crawls of them."""

import json
import os

from command_line import webgenre
from loopback import reply
from webgenre.read.inputs import read_pages

DIRECT = os.environ | {"no_proxy": "*"}


def page(*links, text="Ada Roe", head="", **headers):
    anchors = "".join(f'<a href="{link}">.</a>' for link in links)
    return reply(f"<html><head>{head}</head><body><p>{text}</p>{anchors}</body></html>", **headers)


def robots(rules):
    return reply(rules, content_type="text/plain")


class Crawl:
    """One run of the command into `folder`, without pauses."""

    def __init__(self, folder, *arguments, env=DIRECT):
        self.warc, report = folder / "site.warc.gz", folder / "report.jsonl"
        self.run = webgenre("crawl", "--out", self.warc, "--report", report, "--delay", 0, *arguments, env=env)
        assert report.exists(), self.run.stderr
        self.entries = {line["url"]: line for line in map(json.loads, report.read_text().splitlines())}
        self.pages = list(read_pages([self.warc]))
        self.urls = [page.origin.url for page in self.pages]

    def outcome(self, url):
        return self.entries[url]["outcome"]
