"""Derives the model that tells the words of personal names from other capitalised words.

    PYTHONPATH=engine python bench/training/name_words.py DATA_FOLDER

The folder's `*.train.warc.gz` files go in, with the names that `staff.train.jsonl` lists. Out comes
`name_words.json`: common words that hardly ever stand in a name, and weights for hashed character n-grams.
Neither holds a name. Needs scikit-learn.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import turbohtml
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from warcio import ArchiveIterator

from webgenre.analysis.text import names as name_model

WORD = r"[^\W\d_]{2,24}"
PLAIN_WORD = re.compile(rf"(?<= )({WORD})(?=[,.]? )")
# German capitalises its nouns, which an article or a preposition gives away.
NOUN = re.compile(
    rf" (?:[Dd](?:ie|as|e[rsmn])|[Ee]ine?[rsmn]?|zu[rm]|im|[Ii]hre|[Uu]nsere) (?:[a-zäöüß]+e[nrs]? )?({WORD})(?![\w-])"
)
BESIDE_INITIAL = re.compile(rf"(?:Dr\.|Prof\.|[a-z]{{2}} [A-Z]\.) ({WORD})\b|\b({WORD}), [A-Z]\.[ ,]")
FEWEST_SITES = 3


def texts(folder: Path) -> Iterator[tuple[str, str]]:
    """Each page's site and text. A university's sections count as sites, since few hosts hold most pages."""
    for path in sorted(folder.glob("*.train.warc.gz")):
        with path.open("rb") as stream:
            for record in ArchiveIterator(stream):
                if record.rec_type == "response":
                    url = urlsplit(record.rec_headers.get_header("WARC-Target-URI"))
                    site = url.netloc + (url.path.rpartition("/")[0][:16] if "uni" in url.netloc else "")
                    html = record.content_stream().read().decode(errors="replace")
                    html = re.sub(r"(?is)<(script|style)\b.*?</\1>", " ", html)
                    yield site, " ".join(turbohtml.unescape(re.sub(r"<[^<>]*>", " | ", html)).split())


def count_uses(folder: Path) -> tuple[Counter[str], Counter[str]]:
    """On how many sites each word is a common word, and on how many a part of a name."""
    common: dict[str, set[str]] = defaultdict(set)
    named: dict[str, set[str]] = defaultdict(set)
    for site, text in texts(folder):
        common[site].update(filter(str.islower, PLAIN_WORD.findall(text)))
        common[site].update(noun.lower() for noun in NOUN.findall(text) if noun.istitle())
        named[site].update((a or b).lower() for a, b in BESIDE_INITIAL.findall(text) if (a or b).istitle())
    for line in (folder / "staff.train.jsonl").read_bytes().splitlines():
        page = json.loads(line)
        named[page["url"]].update(re.findall(WORD, " ".join(page["names"]).lower()))
    return Counter(w for found in common.values() for w in found), Counter(w for found in named.values() for w in found)


def fit(names: list[str], others: list[str]) -> tuple[int, list[int]]:
    rows = [name_model.buckets(word) for word in names + others]
    offsets = np.cumsum([0, *map(len, rows)])
    features = csr_matrix((np.ones(offsets[-1]), np.concatenate(rows), offsets), (len(rows), name_model.BUCKETS))
    model = LogisticRegression(C=0.15, class_weight="balanced", max_iter=300)
    model.fit(features, [1] * len(names) + [0] * len(others))
    return round(model.intercept_[0] * name_model.SCALE), np.rint(model.coef_[0] * name_model.SCALE).astype(
        int
    ).tolist()


def main(folder: Path) -> None:
    common, named = count_uses(folder)
    names = sorted(word for word in named if common[word] <= 2 * named[word])
    others = sorted(word for word in common if not named[word] and (common[word] > 1 or len(word) > 8))
    bias, weights = fit(names, others)
    # A word that is rare in lower case may be a user name, so it must also look unlike a name.
    listed = sorted(
        word
        for word, sites in common.items()
        if sites >= FEWEST_SITES + 12 * named[word]
        and (sites >= 3 * FEWEST_SITES or bias + sum(weights[bucket] for bucket in name_model.buckets(word)) < 0)
    )
    model = {"version": name_model.VERSION, "bias": bias, "weights": weights, "common": " ".join(listed)}
    name_model.MODEL.write_text(json.dumps(model, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")
    print(f"{len(names)} name words, {len(others)} others, {len(listed)} common words listed")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
