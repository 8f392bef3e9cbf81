"""A page's URL in, its terms and measures out.

The host is left out, so that no model learns a site by its name. Only a cue such as `docs.` or `forum.` counts, as the
folder `docs/` would.
"""

import math
import re
from urllib.parse import unquote

from webgenre.classify.cues import count_cues, words_of
from webgenre.classify.outline import ANALYSIS, Outline, label_of

URL = "URL"
"""The name of the zone, and the start of the name of every measure, that a page without a URL lacks."""

_PARTS = re.compile(r"((?:[^:/?#]*:)?(?://[^/?#]*)?)([^?#]*)(?:\?([^#]*))?")
_PAGE_SUFFIX = re.compile(r"\.(?:[sxp]?html?|php\d?|aspx?|jsp|cfm)$")
_TARGET = f"{ANALYSIS}Target"
_LONGEST_ENTRY = 4  # words
_ENTRY_FILES = frozenset({"index", "default", "welcome", "home", "homepage", "main"})
_USER_FOLDERS = frozenset({"u", "user", "users", "home", "homes", "people", "homepages", "staff", "faculty"})


def url_features(url: str, outline: Outline) -> tuple[set[str], dict[str, float]]:
    parts = _PARTS.match(url[:500].lower())
    site, path, query = parts.groups("") if parts else ("", "", "")
    steps = [step for step in unquote(_PAGE_SUFFIX.sub("", path)).split("/") if step]
    is_folder = not _PAGE_SUFFIX.search(path)
    if not is_folder and _is_entry(steps):
        is_folder, steps = True, steps[:-1]
    last, folders = words_of(" ".join(steps[-1:])), words_of(" ".join(steps[:-1]))
    users = [at for at, step in enumerate(steps) if step[0] == "~" or (at and steps[at - 1] in _USER_FOLDERS)]
    measures = {
        "given": 1,
        "is the site's root": not steps,
        "is a folder": is_folder,
        "is a user's root": len(steps) - 1 in users,
        "is below a user's root": bool(users) and len(steps) - 1 not in users,
        "depth": math.log1p(len(steps)),
        "words at the end": math.log1p(len(last)),
        "ends in a number": bool(last) and last[-1].isdigit(),
        "has a long number": "00000" in last + folders,
        "has a year": "0000" in last + folders,
        "has a query": bool(query),
    }
    measures |= _echoes(last, outline) | _neighbours(site + path.rpartition("/")[0] + "/", outline)
    measures |= _place_in_menus(url, outline)
    measures |= {f"end cue {cue}": 1 for cue in count_cues(last)}
    measures |= {f"folder cue {cue}": 1 for cue in count_cues(folders)}
    subdomain = site.rpartition("/")[2].split(".")[:-2][:1]
    measures |= {f"folder cue {cue}": 1 for cue in count_cues(subdomain)}
    terms = {*last, *(f"{word}/" for word in folders), *(f"?{word}" for word in words_of(query))}
    return terms, {f"{URL} {name}": float(value) for name, value in measures.items()}


def _is_entry(steps: list[str]) -> bool:
    """Whether the last step is the file that opens its folder: `roe/index.html`, or `roe/roe.html`."""
    return bool(steps) and (steps[-1] in _ENTRY_FILES or [steps[-1]] == [step.lstrip("~") for step in steps[-2:-1]])


def _echoes(last: list[str], outline: Outline) -> dict[str, float]:
    """The URL of a person's page tends to end in their name or their account."""
    end = "".join(last)
    mails = [*outline.emails, *(link.get(f"{ANALYSIS}Email", "") for link in outline.links)]
    names = words_of(" ".join(outline.names[:2]))
    return {
        "ends in an account": bool(end) and any("".join(words_of(m.partition("@")[0])) == end for m in mails if m),
        "ends in a name": any(len(name) > 2 and name in end for name in names),
        "repeats the title": len(set(last) & set(words_of(outline.title))) / (len(last) + 0.1),
    }


def _neighbours(folder: str, outline: Outline) -> dict[str, float]:
    """An entry page links down into its folder; the pages there link back up."""
    targets = [(link.get(_TARGET) or link.get("href", "")).lower() for link in outline.links[:60]]
    targets = [target for target in targets if "#" not in target]
    down = sum(target.startswith(folder) and target != folder for target in targets)
    up = sum(target.count("/") > 3 and folder.startswith(target.removesuffix("index.html")) for target in targets)
    return {"links down": math.log1p(down), "links up": math.log1p(up)}


def _place_in_menus(url: str, outline: Outline) -> dict[str, float]:
    """Menus and breadcrumbs link to the page itself and to those above it, and their labels say what these are."""
    here = _plain(url)
    own: list[str] = []
    above: dict[str, str] = {}
    below = 0
    for link in outline.first_links:
        target = link.get(_TARGET) or link.get("href", "")
        if "#" in target:
            continue
        target = _plain(target)
        if target == here:
            own += words_of(label_of(link))[:_LONGEST_ENTRY]
        elif here.startswith(target) and target.count("/") > 2:
            above[target] = label_of(link)
        else:
            below += target.startswith(here)
    parent = words_of(above[max(above)])[:_LONGEST_ENTRY] if above else []
    return (
        {"is in a menu": bool(own), "menus lead up": math.log1p(len(above)), "menus lead down": math.log1p(below)}
        | {f"menu cue {cue}": 1 for cue in count_cues(own)}
        | {f"parent cue {cue}": 1 for cue in count_cues(parent)}
    )


def _plain(url: str) -> str:
    """One spelling for a folder and its index page."""
    return url.removesuffix("index.html").removesuffix(".html").removesuffix("/") + "/"
