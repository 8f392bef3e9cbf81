"""The two networks that find records and label their parts. `bench/training/records/` trains them."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from webgenre.analysis.records.features import Bags, LineFeatures, Token
from webgenre.errors import WebgenreError

Floats = NDArray[np.float32]

VERSION = 1
"""Raise it when the file's layout or the meaning of a feature changes."""

BUNDLED = Path(__file__).with_name("weights.npz")
LINE_LAYERS, TOKEN_LAYERS = 3, 2
TABLE_STEP = 1 / 16
"""The features' rows are kept as small multiples of this."""


class Model:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        if (version := int(arrays["version"])) != VERSION:
            raise WebgenreError(f"The model of records has format {version}, not {VERSION}. Install webgenre again.")
        self.kinds: list[str] = arrays["kinds"].tolist()
        self.decisive: list[list[str]] = [labels.split() for labels in arrays["decisive"].tolist()]
        """For each kind, the parts that a record's confidence speaks for. The first names the record."""
        self.labels: list[str] = arrays["labels"].tolist()
        """The parts of a record. The first, which is empty, is for the text between them."""
        self.weights = {
            name: each.astype(np.float32) if each.dtype == np.float16 else each for name, each in arrays.items()
        }
        self._layers = [self._layer(layer) for layer in range(TOKEN_LAYERS)]

    def line_chances(self, page: LineFeatures) -> Floats:
        """For each line, the chance that it is no part of a record; opens one of each kind; carries one on.

        Each layer lets a line see its neighbours, its heading, its block and the lines that are marked up like it.
        """
        words, facts, whole = (self._embedded("lines", bags) for bags in (page.words, page.facts, page.page))
        state = words + facts + whole
        first, stop = page.ranges[:, 0], page.ranges[:, 1]
        lengths = np.maximum(stop - first, 1)[..., None]
        for layer in range(LINE_LAYERS):
            sums = np.vstack([np.zeros_like(state[:1]), state]).cumsum(axis=0, dtype=np.float64)
            around = ((sums[stop] - sums[first]) / lengths).astype(np.float32)
            seen = np.hstack([state, *around, *(group_means(state, groups) for groups in page.groups)])
            state = state + np.maximum(self._dense(f"lines.layers.{layer}", seen), 0)
        return _softmax(self._dense("lines.out", np.maximum(self._dense("lines.hidden", state), 0)))

    def token_chances(self, records: Sequence[Sequence[Token]]) -> tuple[Floats, Floats]:
        """For each token of all records, the chance of each label, and that of opening a part. A two-way LSTM."""
        state = self._embedded("tokens", Bags.of([token.keys for tokens in records for token in tokens]))
        lengths = np.array([len(tokens) for tokens in records])
        order = np.argsort(-lengths, kind="stable")
        ends = lengths.cumsum()[order]
        steps, readers = np.nonzero(np.arange(lengths.max())[:, None] < lengths[order])
        reading = np.array([(ends - lengths[order])[readers] + steps, ends[readers] - 1 - steps])
        for layer in range(TOKEN_LAYERS):
            state = self._recurrent(layer, state, reading, np.bincount(steps).tolist())
        scores = self._dense("tokens.out", state)
        return _softmax(scores[:, :-1]), _sigmoid(scores[:, -1])

    def confidence(self, evidence: Floats) -> Floats:
        return _sigmoid(self._dense("confidence", evidence))[:, 0]

    def _embedded(self, network: str, bags: Bags) -> Floats:
        known, table = self.weights[f"{network}.keys"], self.weights[f"{network}.table"]
        rows = np.searchsorted(known, bags.keys).clip(max=len(known) - 1)
        vectors = table.take(np.where(known[rows] == bags.keys, rows, len(known)), axis=0)  # the last row is zero
        sums = np.add.reduceat(vectors, bags.sizes.cumsum() - bags.sizes, dtype=np.int16)
        return np.asarray(sums * (TABLE_STEP / np.sqrt(bags.sizes, dtype=np.float32))[:, None])

    def _dense(self, name: str, rows: Floats) -> Floats:
        return np.asarray(rows @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"])

    def _recurrent(self, layer: int, rows: Floats, reading: NDArray[np.int64], running: list[int]) -> Floats:
        """Both directions of all records advance together.

        `reading` has each direction's rows in the order of reading, and `running` how many of them each step reads.
        """
        to_input, to_hidden, bias = self._layers[layer]
        width = to_hidden.shape[1]
        given = rows[reading] @ to_input + bias
        read = np.empty((2, len(rows), width), np.float32)
        hidden = cell = np.zeros((2, running[0], width), np.float32)
        for count, stop in zip(running, accumulate(running), strict=True):
            signed = np.tanh(given[:, stop - count : stop] + hidden[:, :count] @ to_hidden)
            gates = 0.5 * signed + 0.5
            cell = (
                gates[..., width : 2 * width] * cell[:, :count] + gates[..., :width] * signed[..., 2 * width : -width]
            )
            hidden = np.multiply(gates[..., -width:], np.tanh(cell), out=read[:, stop - count : stop])
        output = np.empty((len(rows), 2, width), np.float32)
        output[reading, [[0], [1]]] = read
        return output.reshape(len(rows), -1)

    def _layer(self, layer: int) -> tuple[Floats, Floats, Floats]:
        """The weights of both directions. The gates' are halved, so that one `tanh` serves for their sigmoids too."""

        def both(name: str) -> Floats:
            return np.array([self.weights[f"tokens.lstm.{name}_l{layer}{way}"].T for way in ("", "_reverse")])

        scale = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), both("weight_hh").shape[1])
        return (
            both("weight_ih") * scale,
            both("weight_hh") * scale,
            (both("bias_ih") + both("bias_hh"))[:, None] * scale,
        )


@cache
def bundled_model() -> Model:
    with np.load(BUNDLED, allow_pickle=False) as arrays:
        return Model(dict(arrays))


def group_means(rows: Floats, groups: NDArray[np.int64]) -> Floats:
    """For each row, the mean of the rows of its group. The groups are numbered from 0 without gaps."""
    sizes = np.bincount(groups)
    sums = np.add.reduceat(rows[np.argsort(groups, kind="stable")], sizes.cumsum() - sizes)
    return np.asarray((sums / sizes[:, None])[groups], np.float32)


def _sigmoid(scores: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * scores))


def _softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))
