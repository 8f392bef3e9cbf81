"""The Rule editor. An expression is code, so all of it is for authors."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter
from lxml import etree
from pydantic import BaseModel, Field

from webgenre.authoring import try_expression
from webgenre.authoring.lints import lints_in
from webgenre.authoring.rule_file import Draft, RuleFile, Saved
from webgenre.corpus import Selection, Snapshot, samples
from webgenre.corpus.versions import page_id
from webgenre.errors import UsageError
from webgenre.model.names import ANALYSIS, BLOCKS
from webgenre.model.page import Page
from webgenre.workbench.pages import OpenPage
from webgenre.workbench.routes import AUTHORS_ONLY, QUEUED, CurrentPage, CurrentUser, CurrentWorkbench
from webgenre.workbench.state import Counted, Workbench
from webgenre.wrappers.wizards import paths_for_element

router = APIRouter(dependencies=[AUTHORS_ONLY, QUEUED])

_RANDOM_PAGES, _MOST_PAGES = 40, 200
_LONGEST_VALUE = 200
_Short = Annotated[str, Field(max_length=255)]

_H = f"{{{ANALYSIS}}}"


class Query(BaseModel):
    expression: Annotated[str, Field(min_length=1, max_length=10_000)]
    hel: bool = False


class Count(Query):
    sample: _Short = ""
    """One of the corpus's. Without a name, pages are drawn at random; without a corpus, the uploads are taken."""


class Rule(Query):
    element: _Short
    host: _Short = ""
    priority: Annotated[int, Field(ge=0, le=1_000_000)] = 900
    replacing: _Short = ""
    """The name of a saved rule."""


class Click(BaseModel):
    element: Annotated[int, Field(ge=0)]
    hel: bool = False


@router.post("/pages/{page_id}/trial")
def trial(query: Query, page: CurrentPage, workbench: CurrentWorkbench) -> dict[str, Any]:
    tried = try_expression(page.sample, query.expression, hel=query.hel, seconds=workbench.setup.trial_seconds)
    fault = tried.fault or tried.pages[0].fault
    matches = [
        {
            "spot": match.place and vars(page.offsets.spot(match.place)),
            "value": match.value and match.value[:_LONGEST_VALUE],
            "nested": match.nested,
        }
        for each in tried.pages
        for match in each.matches
    ]
    hints = [] if query.hel else [lint.message for lint in lints_in(query.expression, workbench.workspace.ontology)]
    return {"count": tried.count, "matches": matches, "fault": fault and asdict(fault), "hints": hints}


@router.post("/counts")
def counts(asked: Count, workbench: CurrentWorkbench, user: CurrentUser) -> list[Counted]:
    if workbench.corpus is None:
        uploads = workbench.pages.uploads(user.name)
        return workbench.counter.count(tuple(uploads), uploads.items, asked.expression, hel=asked.hel)
    with workbench.snapshot() as snapshot:
        named = samples.load(snapshot.folder, asked.sample).ids[:_MOST_PAGES] if asked.sample else None
        key = snapshot.manifest.segments, named
        return workbench.counter.count(key, lambda: _pages(snapshot, named), asked.expression, hel=asked.hel)


@router.post("/pages/{page_id}/suggestions")
def suggestions(click: Click, page: CurrentPage, workbench: CurrentWorkbench) -> list[dict[str, Any]]:
    element = next(islice(page.tree.iter(), click.element, None), None)
    if element is None:
        raise UsageError("The page has no such element.")
    offers = dict(_hel_paths(page, click.element, workbench) if click.hel else xpaths_for(element))
    counts = {text: try_expression(page.sample, text, hel=click.hel, most=0).count for text in offers}
    return [{"expression": text, "reason": offers[text], "count": count} for text, count in counts.items() if count]


@router.get("/rules")
def saved_rules(workbench: CurrentWorkbench) -> dict[str, Draft]:
    return RuleFile(workbench.workspace, workbench.rules).rules() if workbench.rules and not workbench.problem else {}


@router.post("/pages/{page_id}/rules")
def save(rule: Rule, page: CurrentPage, workbench: CurrentWorkbench) -> Saved:
    expression, host = rule.expression.strip().replace("\r\n", "\n"), rule.host.strip().lower() or None
    draft = Draft(rule.element.strip(), expression, rule.hel, host, rule.priority)
    with workbench.rule_file() as file:
        return file.save(draft, page.sample, workbench.setup.trial_seconds, rule.replacing or None)


@router.delete("/rules", status_code=204)
def remove(name: _Short, workbench: CurrentWorkbench) -> None:
    with workbench.rule_file() as file:
        file.remove(name)


def _hel_paths(page: OpenPage, index: int, workbench: Workbench) -> list[tuple[str, str]]:
    paths = (
        each.path
        for each in paths_for_element(page.page, page.place(index).at, workbench.spare_server(), workbench.setup.limits)
    )
    return list(zip(paths, ("this element alone", "it and its like"), strict=False))[::-1]


def _pages(snapshot: Snapshot, named: tuple[str, ...] | None) -> Iterator[tuple[str, Page]]:
    ids = samples.draw(snapshot, "random", _RANDOM_PAGES).ids if named is None else named
    versions = snapshot.versions(Selection(ids=frozenset(ids)))
    return ((page_id(each.page), each.analysed_page()) for each in versions if each.conversion.xhtml)


def xpaths_for(element: etree._Element) -> list[tuple[str, str]]:
    """Each with what it goes by. For a link or a bold word, the block around it is offered too."""
    block = next((each for each in (element, *element.iterancestors()) if _tag_of(each) in BLOCKS), element)
    found = [*_alike(element), *(() if block is element else _alike(block)), (_exact(element), "this element alone")]
    return list(dict(found).items())


def _alike(element: etree._Element) -> Iterator[tuple[str, str]]:
    tag, text = _tag_of(element), _text(element)
    for span in (*element.iter(_H + "span"), *element.iterancestors(_H + "span")):
        if _text(span) == text:
            yield f"$spans({_literal(span.get(_H + 'Kind', ''))})", "by what analysis sees in it"
    if labelled := [each for each in element.iterancestors() if each.get(_H + "Label")]:
        yield f"$labelled[@h:Label = {_literal(labelled[0].get(_H + 'Label', ''))}]//{tag}", "by its heading or label"
    if own := _named(element):
        yield f"//{own}", "by its class or id"
    elif above := next(filter(None, map(_named, element.iterancestors())), None):
        yield f"//{above}//{tag}", "by an element around it"
    if (parent := element.getparent()) is not None and len(parent.findall(str(element.tag))) > 1:
        yield f"{_exact(parent)}/{tag}", "it and its siblings"


def _named(element: etree._Element) -> str | None:
    if _tag_of(element) in ("html", "body"):
        return None
    if classes := element.get("class", "").split():
        return f"{_tag_of(element)}[contains-token(@class, {_literal(classes[0])})]"
    return f"{_tag_of(element)}[@id = {_literal(name)}]" if (name := element.get("id")) else None


def _exact(element: etree._Element) -> str:
    namesakes = list(element.getroottree().iter(str(element.tag)))
    return f"(//{_tag_of(element)})[{namesakes.index(element) + 1}]"


def _tag_of(element: etree._Element) -> str:
    return "h:" * str(element.tag).startswith(_H) + etree.QName(element).localname


def _text(element: etree._Element) -> list[str]:
    return "".join(element.itertext()).split()


def _literal(text: str) -> str:
    return "'" + text.replace("&", "&amp;").replace("'", "''") + "'"
