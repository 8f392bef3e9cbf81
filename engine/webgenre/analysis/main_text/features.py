"""An outline → a row of numbers for each line: what it looks like, and what its surroundings look like."""

import numpy as np

from webgenre.analysis.main_text.outline import LINKED, PLACES, SENTENCE, Floats, Outline, running

_GROUP_SIZES = (2, 5, 16, 50)
"""A line's groups are the smallest blocks around it that hold this many lines."""
_REACHES = np.array([[1], [4], [16]])
"""A line's neighbours are this many lines before it, and as many after it."""
_POOLED_TRAITS = 7
_LANDMARKS = 6
_HEADLINE = PLACES.index("h1")


class Surroundings:
    """For each line, the stretches of lines that it is seen with: its groups, then its neighbours."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        count = len(outline.words)
        self.groups = np.zeros((len(_GROUP_SIZES), count), np.intp)
        ranks = np.searchsorted(_GROUP_SIZES, outline.stops - outline.starts, side="right")
        for block in np.flatnonzero(ranks).tolist():
            self.groups[: ranks[block], outline.starts[block] : outline.stops[block]] = block
        here = np.broadcast_to(np.arange(count), (len(_REACHES), count))
        self.starts = np.vstack([outline.starts[self.groups], np.maximum(here - _REACHES, 0), here + 1]).T
        self.stops = np.vstack([outline.stops[self.groups], here, np.minimum(here + 1 + _REACHES, count)]).T

    def means(self, values: Floats, weights: Floats) -> Floats:
        """The weighted mean of each column in each stretch, side by side."""
        totals = running(np.column_stack([values * weights[:, None], weights]))
        sums = (totals[self.stops] - totals[self.starts]).astype(np.float32)
        return (sums[:, :, :-1] / (sums[:, :, -1:] + 1e-3)).reshape(len(weights), -1)

    def shares(self, amounts: Floats) -> Floats:
        """The share of the page's amount that lies in each of the line's groups, and the share before the line."""
        totals = running(amounts) / (amounts.sum() + 1e-3)
        groups = slice(len(_GROUP_SIZES))
        return np.column_stack([totals[self.stops[:, groups]] - totals[self.starts[:, groups]], totals[:-1]])


def first_look(around: Surroundings, naming: Floats, wording: Floats) -> Floats:
    """`naming` is what each block's names say for the main text, and `wording` what each line's words say."""
    outline = around.outline
    words, traits, count = outline.words, outline.traits, len(outline.words)
    length, places = np.log(words), outline.in_places()
    inherited = _inherited(outline, naming)
    pooled = np.column_stack([traits[:, :_POOLED_TRAITS], traits[:, -1], length, wording, inherited[:, 0]])
    unlinked = words * (1 - traits[:, LINKED])
    group_starts, group_stops = outline.starts[around.groups].T, outline.stops[around.groups].T
    after_headline = np.arange(count) - places[:, _HEADLINE].argmax()
    page = [
        np.log(words.sum()),
        np.log(count),
        unlinked.sum() / words.sum(),
        *(words @ traits[:, 1:_POOLED_TRAITS] / words.sum()),
        *(words @ places[:, :_LANDMARKS] / words.sum()),
        *outline.declared,
        sum(len(names) > 1 for names in outline.names) / len(outline.names),
    ]
    columns = [
        traits,
        places,
        length,
        wording,
        naming[outline.blocks],
        inherited,
        around.means(pooled, np.sqrt(words)),
        around.shares(words),
        around.shares(unlinked * traits[:, SENTENCE]),
        outline.of_style(length),
        outline.of_style(traits[:, LINKED]),
        outline.of_style(wording),
        np.log(np.bincount(outline.styles))[outline.styles],
        np.bincount(outline.styles, words)[outline.styles] / words.sum(),
        naming[around.groups].T,
        wording[group_starts],
        np.log(group_stops - group_starts),
        np.arcsinh(after_headline) * places[:, _HEADLINE].any(),
        np.arange(count) / count,
        np.broadcast_to(page, (count, len(page))),
    ]
    return np.column_stack(columns).astype(np.float32)


def second_look(around: Surroundings, chances: Floats) -> Floats:
    """How a line stands to the main text as the first look found it."""
    outline = around.outline
    words, lines = outline.words, np.arange(len(chances))
    best = outline.in_blocks(words * (chances - 0.5)).argmax()
    start, stop = outline.starts[best], outline.stops[best]
    columns = [
        chances,
        around.means(chances[:, None], words),
        around.shares(words * chances),
        outline.of_style(chances),
        (start <= lines) & (lines < stop),
        np.arcsinh(lines - start) / 4,
        np.arcsinh(lines - stop) / 4,
        np.full(len(lines), np.log1p(words @ chances) / 4),
        np.full(len(lines), words @ chances / words.sum()),
    ]
    return np.column_stack(columns).astype(np.float32)


def _inherited(outline: Outline, naming: Floats) -> Floats:
    """For each line, the lowest and the highest of the namings above it, and a mean that favours the nearest."""
    rows = [(0.0, 0.0, 0.0)]
    for parent, own in zip(outline.parents[1:], naming[1:].tolist(), strict=True):
        lowest, highest, mean = rows[parent]
        rows.append((min(own, lowest), max(own, highest), 0.8 * mean + 0.2 * own))
    return np.array(rows, np.float32)[outline.blocks]
