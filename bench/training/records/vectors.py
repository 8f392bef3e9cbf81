"""Pretrained word vectors, from which the networks learn about words that no example has.

They are the input embeddings of two multilingual models, both under Apache-2.0: one tells names from places and from
common words, and the other puts translations together. The weights keep only what the networks distil from them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from sklearn.decomposition import PCA
from tokenizers import Tokenizer

from webgenre.analysis.records.features import TOKEN, Integers, word

CASED = "google-bert/bert-base-multilingual-cased"
ALIGNED = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FEWEST_SITES = 3
_LATIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ž]{2,}")


class WordVectors(NamedTuple):
    keys: Integers
    rows: np.ndarray


def word_vectors(texts: Iterable[tuple[str, str]]) -> WordVectors:
    """For the words that the cased model knows whole, and those that the texts of several sites have."""
    of_site = defaultdict(set)
    for site, text in texts:
        of_site[site].update(TOKEN.findall(text.lower()))
    sites = Counter(each for own in of_site.values() for each in own)
    common = {each for each, number in sites.items() if number >= FEWEST_SITES} | set(_tokenizer(CASED).get_vocab())
    by_key = {word(each).meaning[0]: each.lower() for each in sorted(common) if _LATIN_WORD.fullmatch(each)}
    keys, words = zip(*sorted(by_key.items()), strict=True)
    titled = [each.title() for each in words]
    views = _embedded(CASED, titled, 80), _embedded(CASED, words, 32), _embedded(ALIGNED, words, 80)
    return WordVectors(np.array(keys), np.hstack(views))


def _tokenizer(model: str) -> Tokenizer:
    tokenizer = Tokenizer.from_file(hf_hub_download(model, "tokenizer.json"))
    tokenizer.no_padding()
    return tokenizer


def _embedded(model: str, words: Iterable[str], width: int) -> np.ndarray:
    """The principal components of the mean of each word's pieces."""
    with safe_open(hf_hub_download(model, "model.safetensors"), "np") as weights:
        names = weights.keys()
        table = weights.get_tensor(next(name for name in names if name.endswith("word_embeddings.weight")))
    pieces = _tokenizer(model).encode_batch(list(words), add_special_tokens=False)
    rows = np.array([table[each.ids].mean(axis=0) for each in pieces])
    reduced = PCA(width, svd_solver="covariance_eigh").fit_transform(rows)
    return (reduced / reduced.std(axis=0) ** 0.5 / (reduced.std(axis=0).mean() ** 0.5)).astype(np.float32)
