"""The networks of `webgenre.analysis.records.model` in PyTorch, and their training."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np
import torch
from examples import KINDS, LABELS, UNKNOWN, PageExample, RecordExample
from torch import Tensor, nn
from torch.nn import functional
from vectors import WordVectors

from webgenre.analysis.records.features import Bags, Integers
from webgenre.analysis.records.model import LINE_LAYERS, TABLE_STEP, TOKEN_LAYERS

LINE_WIDTH, TOKEN_WIDTH, MEMORY = 64, 56, 64
DISTILLED = 20
RELATIONS = 10
"""What a line sees in each layer: itself, seven ranges and two groups."""
LEFT_OUT = (0.06, 0.4)
"""The share of features that a batch lacks: of general ones, and of those that depend on a particular word."""
VECTORS_LEFT_OUT = 0.12
LINES_OF_A_BATCH, TOKENS_OF_A_BATCH = 700, 1000

_FOR_TRAINING = "table", "distil", "aside"

E = TypeVar("E")


class Network(nn.Module):
    """A feature has a row of its own, or a word's pretrained vector reduced to a few columns, or the sum of both."""

    def __init__(self, keys: Integers, vectors: WordVectors, width: int) -> None:
        super().__init__()
        self.keys, self.vectors = keys, vectors
        self.table = nn.Embedding(len(keys), width)
        self.distil = nn.Linear(vectors.rows.shape[1], DISTILLED, bias=False)
        with torch.no_grad():
            self.table.weight *= torch.tensor(np.where(keys & 1, 0.02, 0.2)[:, None])

    def embedded(self, bags: Sequence[Bags]) -> Tensor:
        keys, sizes = np.concatenate([each.keys for each in bags]), np.concatenate([each.sizes for each in bags])
        distinct, numbers = np.unique(keys, return_inverse=True)
        own, is_known = _places(self.keys, distinct)
        is_known &= np.random.random(len(distinct)) >= np.take(LEFT_OUT, distinct & 1)
        rows = self.table(torch.tensor(own)) * torch.tensor(is_known[:, None])
        places, has_vector = _places(self.vectors.keys, distinct)
        has_vector &= np.random.random(len(distinct)) >= VECTORS_LEFT_OUT
        vectors = functional.dropout(torch.tensor(self.vectors.rows[places[has_vector]]), 0.1)
        rows = rows.index_add(0, torch.tensor(np.flatnonzero(has_vector)), self._distilled(vectors))
        sums = functional.embedding_bag(torch.tensor(numbers), rows, torch.tensor(sizes.cumsum() - sizes), mode="sum")
        return sums / torch.tensor(sizes[:, None]).sqrt()

    def _distilled(self, vectors: Tensor) -> Tensor:
        return functional.pad(self.distil(vectors) * 0.3, (0, self.table.embedding_dim - DISTILLED))

    @torch.no_grad()
    def arrays(self, name: str) -> dict[str, np.ndarray]:
        keys = np.union1d(self.keys, self.vectors.keys)
        table = np.zeros((len(keys) + 1, self.table.embedding_dim))
        table[np.searchsorted(keys, self.keys)] += self.table.weight.numpy()
        table[np.searchsorted(keys, self.vectors.keys)] += self._distilled(torch.tensor(self.vectors.rows)).numpy()
        layers = {part: each for part, each in self.state_dict().items() if not part.startswith(_FOR_TRAINING)}
        return {f"{name}.{part}": each.numpy().astype(np.float16) for part, each in layers.items()} | {
            f"{name}.keys": keys.astype(np.uint32),
            f"{name}.table": np.round(table / TABLE_STEP).clip(-127, 127).astype(np.int8),
        }


def _places(known: Integers, keys: Integers) -> tuple[Integers, np.ndarray]:
    places = np.searchsorted(known, keys).clip(max=len(known) - 1)
    return places, known[places] == keys


class LineNetwork(Network):
    def __init__(self, keys: Integers, vectors: WordVectors) -> None:
        super().__init__(keys, vectors, LINE_WIDTH)
        self.layers = nn.ModuleList(nn.Linear(RELATIONS * LINE_WIDTH, LINE_WIDTH) for _ in range(LINE_LAYERS))
        self.hidden = nn.Linear(LINE_WIDTH, 2 * LINE_WIDTH)
        self.out = nn.Linear(2 * LINE_WIDTH, 1 + 2 * len(KINDS))
        self.aside = nn.Linear(2 * LINE_WIDTH, len(LABELS))

    def loss(self, batch: Sequence[PageExample]) -> Tensor:
        pages, sizes = [each.features for each in batch], np.array([len(each.targets) for each in batch])
        starts = sizes.cumsum() - sizes
        ranges = torch.tensor(
            np.concatenate([page.ranges + start for page, start in zip(pages, starts, strict=True)], -1)
        )
        groups = torch.tensor(
            np.concatenate([page.groups + start for page, start in zip(pages, starts, strict=True)], -1)
        )
        about = functional.dropout1d(self.embedded([page.page for page in pages]), 0.3)
        state = self.embedded([page.words for page in pages]) + self.embedded([page.facts for page in pages])
        state = functional.dropout(state + about.repeat_interleave(torch.tensor(sizes), dim=0), 0.1)
        first, stop = ranges[:, 0].T.flatten(), ranges[:, 1].T.flatten()
        lengths = (stop - first).clamp(min=1)[:, None]
        members = [torch.bincount(group)[group][:, None] for group in groups]
        for layer in self.layers:
            sums = functional.pad(state, (0, 0, 1, 0)).cumsum(0)
            around = ((sums.index_select(0, stop) - sums.index_select(0, first)) / lengths).view(len(state), -1)
            alike = [
                torch.zeros_like(state).index_add(0, group, state).index_select(0, group) / number
                for group, number in zip(groups, members, strict=True)
            ]
            state = state + functional.dropout(layer(torch.cat([state, around, *alike], 1)).relu(), 0.1)
        targets = torch.tensor(np.concatenate([each.targets for each in batch]))
        hidden = self.hidden(state).relu()
        losses = functional.cross_entropy(
            self.out(hidden), targets, ignore_index=UNKNOWN, reduction="none", label_smoothing=0.002
        )
        labels = torch.tensor(np.concatenate([each.labels for each in batch])).float()
        wrong = functional.binary_cross_entropy_with_logits(self.aside(hidden), labels.clamp(min=0), reduction="none")
        losses = losses + 0.5 * (wrong * (labels >= 0)).sum(1)
        # A long list or menu teaches little more than a short one.
        return (losses * (6 / members[1][:, 0].clamp(min=6)).sqrt()).sum() / LINES_OF_A_BATCH


class TokenNetwork(Network):
    def __init__(self, keys: Integers, vectors: WordVectors) -> None:
        super().__init__(keys, vectors, TOKEN_WIDTH)
        self.lstm = nn.LSTM(TOKEN_WIDTH, MEMORY, TOKEN_LAYERS, batch_first=True, bidirectional=True)
        self.out = nn.Linear(2 * MEMORY, len(LABELS) + 1)

    def loss(self, batch: Sequence[RecordExample]) -> Tensor:
        """The records of a batch have one length, so none is padded."""
        state = functional.dropout(self.embedded([each.bags for each in batch]), 0.1)
        state = self.lstm(state.view(len(batch), -1, TOKEN_WIDTH))[0].flatten(0, 1)
        scores = self.out(functional.dropout(state, 0.15))
        labels = torch.tensor(np.concatenate([each.labels for each in batch]))
        openings = torch.tensor(np.concatenate([each.openings for each in batch])).float()
        wrong_labels = functional.cross_entropy(scores[:, :-1], labels, reduction="sum", label_smoothing=0.002)
        wrong_openings = functional.binary_cross_entropy_with_logits(scores[:, -1], openings, reduction="sum")
        return (wrong_labels + wrong_openings) / TOKENS_OF_A_BATCH


def page_batches(pages: list[PageExample]) -> Iterator[list[PageExample]]:
    batch, lines = [], 0
    for page in random.sample(pages, len(pages)):
        batch.append(page)
        if (lines := lines + len(page.targets)) >= LINES_OF_A_BATCH:
            yield batch
            batch, lines = [], 0


def record_batches(records: list[RecordExample]) -> list[list[RecordExample]]:
    by_length = defaultdict(list)
    for record in random.sample(records, len(records)):
        by_length[len(record.labels)].append(record)
    batches = []
    for length, alike in by_length.items():
        number = min(TOKENS_OF_A_BATCH // length, 64)
        if len(alike) * length > TOKENS_OF_A_BATCH * random.random():  # a small batch costs as much as a full one
            batches += [alike[start : start + number] for start in range(0, len(alike), number)]
    return random.sample(batches, len(batches))


def train(network: Network, loss: Callable[[E], Tensor], epochs: Iterable[Iterable[E]], rate: float) -> None:
    batches = [batch for epoch in epochs for batch in epoch]
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, len(batches), pct_start=0.08, anneal_strategy="linear"
    )
    for batch in batches:
        optimiser.zero_grad()
        loss(batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
