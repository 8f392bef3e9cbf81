"""Whether what a server sends is what the plan wants: by size, media type and language."""

from collections.abc import Mapping

from webgenre.analysis.annotate import lay_out
from webgenre.crawl.outcomes import Outcome, SkipError
from webgenre.crawl.plan import Plan
from webgenre.model.page import Page
from webgenre.parse.media import HTML_TYPES, VAGUE_TYPES, looks_like_html, media_type


def is_worth_loading(plan: Plan, headers: Mapping[str, str]) -> bool:
    """HTML is loaded for its links even if it is not wanted, and a vague type may turn out to be HTML."""
    stated = media_type(headers)
    return (plan.wants(stated) or stated in HTML_TYPES | VAGUE_TYPES) and _stated_size(headers) <= plan.max_bytes


def type_of(page: Page) -> str:
    stated = media_type(page.headers)
    return "text/html" if stated in VAGUE_TYPES and looks_like_html(page.content) else stated


def check_size(plan: Plan, page: Page) -> None:
    if max(len(page.content), _stated_size(page.headers)) > plan.max_bytes:
        raise SkipError(Outcome.TOO_LARGE, f"more than --max-bytes {plan.max_bytes}")


def check_type(plan: Plan, kind: str) -> None:
    if not plan.wants(kind):
        raise SkipError(Outcome.MEDIA_TYPE, kind or "none stated")


def check_language(plan: Plan, page: Page, kind: str) -> None:
    """It is the language that a conversion will state. Only HTML and plain text have one."""
    if plan.languages and (kind in HTML_TYPES or kind == "text/plain"):
        language = lay_out(page).attributes.get("h:Language", "unknown")
        if language not in plan.languages:
            raise SkipError(Outcome.LANGUAGE, language)


def _stated_size(headers: Mapping[str, str]) -> int:
    length = headers.get("content-length", "")
    return int(length[:20]) if length.isdecimal() else 0
