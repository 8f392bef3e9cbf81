"""Proposes a retrieval rule for each form of a page. What a reader would fill in becomes a parameter."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

import turbohtml

from webgenre.errors import UsageError
from webgenre.model.limits import DEFAULT_LIMITS
from webgenre.model.page import Page
from webgenre.urls import is_web_address, join
from webgenre.wrappers.syntax import quoted
from webgenre.wrappers.tree import parsed
from webgenre.wrappers.wizards.outline import normalised

_MOST_CHOICES = 8
_UNSENT = ("button", "reset", "image", "file")


class _Field(NamedTuple):
    name: str
    value: str | None
    """None if the reader gives it."""
    choices: tuple[str, ...] = ()


def spec_for_forms(page: Page) -> str:
    """Raises `UsageError` if there is no form."""
    root = parsed(page, DEFAULT_LIMITS.max_nodes).root
    base = root.select_one("base[href]")
    url = join(page.origin.url or "", (base.attr("href") or "") if base is not None else "")
    controls = _controls(root)
    if not controls:
        raise UsageError(f"{page.origin.source} has no form. For an extraction rule, give an example value or two.")
    names: set[str] = set()
    rules = ["\n".join(_rule(form, own, url, names)) for form, own in controls.items()]
    return "RETRIEVAL_RULES {\n" + "\n\n".join(rules) + "\n}\n\nEXTRACTION_RULES {\n  title = html.head.title.txt;\n}\n"


def _controls(root: turbohtml.Element) -> dict[turbohtml.Element, list[turbohtml.Element]]:
    """A form that is opened between table rows is left empty by the parser, and owns the controls that follow."""
    owned: dict[turbohtml.Element, list[turbohtml.Element]] = {form: [] for form in root.select("form")}
    by_id = {form.attr("id"): form for form in owned if form.attr("id")}
    emptied = None
    for element in root.select("form, input[name], select[name], textarea[name], button[name]"):
        if element.tag == "form":
            emptied = None if list(element) else element
            continue
        owners = (by_id.get(element.attr("form")), element.closest("form"), emptied)
        owner = next((form for form in owners if form is not None), None)
        if owner is not None and element.attr("name") and not element.matches(":disabled"):
            owned[owner].append(element)
    return owned


def _rule(form: turbohtml.Element, controls: list[turbohtml.Element], base: str, names: set[str]) -> Iterator[str]:
    method = "POST" if (form.attr("method") or "").lower() == "post" else "GET"
    # A browser replaces the action's query with the fields of a GET.
    action = re.split("#" if method == "POST" else "[?#]", join(base, form.attr("action") or ""))[0]
    parameters: set[str] = set()
    signature, pairs = [], []
    url = _constant(quote(action, safe="%/:?&=@+,;$~!*'()[]"))
    if not is_web_address(action):
        yield f"  // url: the whole URL of {action or 'the page'!r}. With --base-url, it is filled in."
        signature.append(_identifier("url", parameters))
        url = "$url$"
    for field in _fields(controls):
        if field.value is None:
            signature.append(_identifier(field.name, parameters))
        if field.choices:
            listed = ", ".join(map(repr, field.choices[:_MOST_CHOICES])) + ", …" * (len(field.choices) > _MOST_CHOICES)
            yield f"  // {signature[-1]}: {listed}"
        value = f"${signature[-1]}$" if field.value is None else _constant(field.value)
        pairs.append(f"{quoted(normalised(field.name))} = {value}")
    name = _identifier(form.attr("name") or form.attr("id") or "send", names)
    yield f"  {name}({', '.join(f'String {parameter}' for parameter in signature)}) {{"
    yield f"    METHOD: {method};\n    URL: {url};"
    if pairs:
        yield "    PARAM: " + ",\n           ".join(pairs) + ";"
    yield "  }"


def _fields(controls: list[turbohtml.Element]) -> Iterator[_Field]:
    """What a browser sends when the first button is pressed."""
    done: set[str] = set()
    for control in controls:
        name, value = control.attr("name") or "", control.attr("value")
        kind = (control.attr("type") or ("submit" if control.tag == "button" else "text")).lower()
        if control.tag == "select":
            options = control.select("option")
            yield _Field(
                name, None, tuple(normalised(o.text) if (v := o.attr("value")) is None else v for o in options)
            )
        elif kind == "radio" and f"radio {name}" not in done:
            done.add(f"radio {name}")
            yield _Field(
                name, None, tuple(each.attr("value") or "on" for each in controls if each.attr("name") == name)
            )
        elif kind == "hidden" or (kind == "submit" and kind not in done):
            done.add(kind)
            yield _Field(name, value or "")
        elif kind == "checkbox" and "checked" in control.attrs:
            yield _Field(name, "on" if value is None else value)
        elif kind not in (*_UNSENT, "radio", "submit", "checkbox"):
            yield _Field(name, None)


def _constant(text: str) -> str:
    return quoted(re.sub(r"[\r\n]+", " ", text).replace("$", "$$"))


def _identifier(wish: str, taken: set[str]) -> str:
    plain = unicodedata.normalize("NFKD", wish).encode("ascii", "ignore").decode()
    stem = re.sub(r"\W+", "_", plain).strip("_").lstrip("0123456789") or "field"
    name = next(
        name for number in range(len(taken) + 1) if (name := f"{stem}{number + 1 if number else ''}") not in taken
    )
    taken.add(name)
    return name
