"""What a page shows in place of its scripts' work: notices that ask for JavaScript, or an empty shell."""

import re
from collections.abc import Iterator

from webgenre.analysis.style import class_kinds
from webgenre.languages import phrase_pattern, words
from webgenre.model.names import BLOCKS
from webgenre.model.tree import Node
from webgenre.parse.tree import ParsedPage

_JAVASCRIPT = re.compile(r"java[ -]?s[ck]ript|(?<![\w.])js\b", re.IGNORECASE)
_BROWSER = re.compile(r"\bs[ck]ript|browser", re.IGNORECASE)
_ADDRESS = re.compile(r"\w ?(?:@|[\[({]at[\])}]| at \w+ dot) ?\w", re.IGNORECASE)
_ABOUT_SCRIPTS = "html > :not(head) :is(noscript, [class*=js i], [class*=script i], [id*=js i], [id*=script i])"
_LONGEST_NOTICE = 500
_MOUNTING = re.compile(r"ng-view|ui-view|ng-app|data-reactroot|sveltekit")
_FRAME = frozenset({"nav", "header", "footer", "button", "dialog", "script", "style"})
_MEDIA = frozenset({"img", "frame", "iframe", "embed", "object", "applet", "video", "audio", "input", "area"})
_PLACEHOLDER = re.compile(r"\{\{[^{}]*\}\}")
_FEW_WORDS = 6


def script_notices(parsed: ParsedPage, body: Node) -> list[Node]:
    """The elements that ask for JavaScript, and each `noscript` that only repeats what the page shows anyway."""
    notices, fallbacks = [], []
    for node in parsed.select(_ABOUT_SCRIPTS):
        if node.tag == "noscript" and node.children:
            fallbacks.append(node)
        else:
            names = f"{node.attributes.get('class', '')} {node.attributes.get('id', '')}".lower()
            if "NoScriptClass" in class_kinds(names) and _asks(node):
                notices.append(node)
    shown = set(_texts(body)) if fallbacks else set()
    for node in fallbacks:
        if _is_notice(node) or shown.issuperset(_texts(node)):
            notices.append(node)
        else:
            notices += [each for each in node.walk() if _is_line(each) and _asks(each) and _is_at_edge(each, node)]
    return notices


def _texts(node: Node) -> Iterator[str]:
    for child in node.children:
        if isinstance(child, str):
            yield from filter(None, [" ".join(child.split())])
        elif child.tag != "noscript":
            yield from _texts(child)


def _is_notice(noscript: Node) -> bool:
    """A single remark on scripts needs no verb that we know, so that it is found in any language."""
    text = " ".join(noscript.text().split())
    if len(text) > _LONGEST_NOTICE or _ADDRESS.search(text):
        return False
    lines = [each for each in noscript.walk() if _is_line(each) and each.text().strip()]
    return bool(_JAVASCRIPT.search(text) or _BROWSER.search(text)) if len(lines) <= 2 else _asks(noscript)


def _is_line(node: Node) -> bool:
    return node.tag in BLOCKS and not any(child.tag in BLOCKS for child in node.elements())


def _is_at_edge(line: Node, noscript: Node) -> bool:
    """Amid the content, it is somebody's post."""
    text, own = noscript.text().strip(), line.text().strip()
    return text.startswith(own) or text.endswith(own)


def _asks(node: Node) -> bool:
    text = " ".join(node.text().lower().split()) if node.size < 30 else ""
    return len(text) <= _LONGEST_NOTICE and bool(_JAVASCRIPT.search(text)) and _requests(text)


def _requests(text: str) -> bool:
    return bool(phrase_pattern("ScriptRequest").search(text))


def is_shell(root: Node, body: Node) -> bool:
    """Whether the page has a script and, outside its menus, next to no text but a sign that a script is to fill it."""
    texts: list[str] = []
    if not _gather(body, texts) or not any(_runs(node) for node in root.walk()):
        return False
    text = " ".join(" ".join(texts).split())
    if _JAVASCRIPT.search(text) and _requests(text.lower()):
        return True
    nodes, own = list(body.walk()), _PLACEHOLDER.sub("", text).strip()
    if len(own.split()) > _FEW_WORDS or len(own) > 8 * _FEW_WORDS or _ADDRESS.search(own):
        return False
    if own != text or any(map(_is_empty_mount, nodes)):
        return True
    if any(node.tag in _MEDIA or "href" in node.attributes for node in nodes):
        return False
    return (
        not own
        or own.endswith(("...", "…"))
        or any(_JAVASCRIPT.search(n.attributes.get("h:Unseen", "")) for n in nodes)
    )


def _gather(node: Node, texts: list[str]) -> bool:
    """Collects the text outside the site's frame, and gives up once there is more of it than a notice has."""
    for child in node.children:
        if isinstance(child, str):
            texts += child.split()
        elif child.tag not in _FRAME and not _gather(child, texts):
            return False
    return len(texts) <= 25


def _runs(node: Node) -> bool:
    return node.tag == "script" and "json" not in node.attributes.get("type", "")


def _is_empty_mount(node: Node) -> bool:
    attributes = node.attributes
    names = (node.tag, attributes.get("h:Tag"), attributes.get("id", "").lower())
    if words("MountName").isdisjoint(names) and not _MOUNTING.search(attributes.get("h:Data", "")):
        return False
    text = node.text().strip().lower()
    is_waiting = len(text.split()) <= 3 and (text.endswith(("...", "…")) or text.startswith("loading"))
    return is_waiting or not (text or any(each.tag in _MEDIA for each in node.walk()))
