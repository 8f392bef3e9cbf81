"""An outline and its scores → rows of numbers that tell an article's prose from what stands in and around it.

They describe a line by how it relates to the *core*, the lines of the style that holds most of the main text. A line's
*inset* is the largest block around it without a line of the core: a figure, a box or a list, or else the line itself.
"""

import re
from collections.abc import Callable
from functools import lru_cache, reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from webgenre.analysis.boxes import Box
from webgenre.analysis.main_text.outline import (
    HEADING,
    LINKED,
    SENTENCE,
    TITLE_ECHOES,
    Floats,
    Integers,
    Outline,
    bits,
    running,
)
from webgenre.analysis.style import ITALIC
from webgenre.languages import LETTER, any_phrase, per_lexicon, phrase_pattern, words

_CUES = ("TeaserCue", "CreditCue", "ShareCue", "CommentCue", "PromotionCue", "FilingCue")
_NAMES = (
    "CaptionName", "TeaserName", "ShareName", "CommentName", "PromotionName", "FilingName", "LeadName", "ProseName",
)  # fmt: skip
_PICTURES = frozenset({"img", "picture", "video", "iframe"})
_LEAST_SCORE = 0.05
_LONGEST_LABEL = 8
_LONGEST_NOTE = 35
"""A longer line of the core is not searched for cues."""
_SHORTEST_ARTICLE = 80


class Candidates:
    """The lines that may be prose: those that may be main text, and all amid the core, up to the next article."""

    def __init__(self, outline: Outline, boxes: list[Box], scores: Floats) -> None:
        self.outline, self.boxes = outline, boxes
        traits = outline.traits
        mass = outline.words * scores * (1.01 - traits[:, LINKED]) * (0.3 + traits[:, SENTENCE])
        self.headline = _headline(outline, scores)
        self.scores = scores = scores * (np.arange(len(scores)) < self._next_article(mass))
        self.mass = mass * (scores > 0) + 1e-6
        """How much running text each line seems to hold."""
        self.depths = _depths(outline, boxes)
        self.is_core = self._find_core()
        self.core = np.flatnonzero(self.is_core)
        self.is_candidate = scores >= _LEAST_SCORE
        self.is_candidate[self.core[0] : self.core[-1] + 1] = True
        self.lines = np.flatnonzero(self.is_candidate)
        self.own = [boxes[block] for block in outline.blocks[self.lines].tolist()]
        self.shares = outline.in_blocks(self.mass) / self.mass.sum()
        self.insets, self.pictures, self.ancestry = self._descend()

    def first_look(self) -> Floats:
        outline, lines = self.outline, self.lines
        cues = self._cues()
        seen = np.column_stack([self.scores, np.log(outline.words), outline.traits[:, : HEADING + 1], self.is_core])
        beside = np.pad(np.column_stack([seen, self.pictures, cues]), ((1, 1), (0, 0)))
        columns = [
            beside[lines + 1],
            beside[lines],
            beside[lines + 2, : seen.shape[1]],
            np.log((self.scores[lines] + 0.002) / (1.002 - self.scores[lines])),
            outline.traits[lines, HEADING + 1 :],
            outline.in_places()[lines],
            self._under_labels(cues)[lines],
            self.ancestry,
            self._to_core(),
            self._of_insets(),
        ]
        return np.asarray(np.arcsinh(np.column_stack(columns), dtype=np.float32))

    def second_look(self, found: Floats) -> Floats:
        """How a line stands to the prose as the first look found it."""
        outline, lines = self.outline, self.lines
        chances = self.spread(found)
        prose, whole = running(chances * outline.words), running(outline.words)
        stretches = [(outline.starts[self.insets], outline.stops[self.insets])]
        for reach in (1, 3, 10):
            stretches += [
                (np.maximum(lines - reach, 0), lines),
                (lines + 1, np.minimum(lines + 1 + reach, len(chances))),
            ]
        columns = [
            found,
            *((prose[stop] - prose[start]) / (whole[stop] - whole[start] + 0.1) for start, stop in stretches),
            outline.of_style(chances)[lines],
            np.log1p(prose[lines]),
            np.log1p((prose[-1] - prose[lines + 1]).clip(0)),
        ]
        return np.column_stack(columns).astype(np.float32)

    def spread(self, values: Floats) -> Floats:
        """The candidates' values, with 0 for each other line."""
        of_all = np.zeros((len(self.scores), *values.shape[1:]))
        of_all[self.lines] = values
        return of_all

    def _next_article(self, mass: Floats) -> int:
        """Where the headline recurs in its own style, in another `article` and after a text of some length."""
        outline, headline = self.outline, self.headline
        if headline is not None and (own := self._article_around(headline)):
            stop = outline.stops[own]
            if mass[headline:stop].sum() >= _SHORTEST_ARTICLE:
                is_alike = outline.styles == outline.styles[headline]
                for line in (stop + np.flatnonzero(is_alike[stop:])).tolist():
                    if other := self._article_around(line):
                        return int(max(outline.starts[other], stop))
        return len(mass)

    def _find_core(self) -> NDArray[np.bool_]:
        """Comments and teasers can outweigh a short article, which still scores higher and follows the headline."""
        outline, start = self.outline, self.headline or 0
        weights = self.mass * self.scores**3
        weights[:start] *= 0.3
        weights[start:] /= 1 + np.cumsum(weights[start:]) / 300
        kinds = outline.styles * (self.depths.max() + 1) + self.depths[outline.blocks]
        is_alike = kinds == np.bincount(kinds, weights).argmax()
        return np.asarray(is_alike & (self.scores >= min(0.5, self.scores[is_alike].max())))

    def _article_around(self, line: int) -> int:
        block = int(self.outline.blocks[line])
        while block and self.boxes[block].tag != "article":
            block = self.outline.parents[block]
        return block

    def _descend(self) -> tuple[Integers, Floats, Floats]:
        """Each candidate's inset, whether a line has a picture in it or before it, and what lies above each candidate.

        The names of a block that holds much of the text say nothing: a whole article may be `has-comments`.
        """
        outline, named = self.outline, _name_reader()
        has_core, shares = (outline.in_blocks(self.is_core) > 0).tolist(), self.shares.tolist()
        illustrated = set(_after_pictures(self.boxes[0], is_after=False))
        states = {0: (0, 0, 0, 0, 0, 0, 1.0, 1.0)}
        for block in np.flatnonzero(outline.in_blocks(self.is_candidate))[1:].tolist():
            box, parent = self.boxes[block], outline.parents[block]
            inset, near, far, articles, depth, classed, share, outer_share = states[parent]
            if has_core[parent]:
                inset, near, far, articles, depth, classed = block, 0, near | far, 0, 0, 0
            if not box.tag.startswith("h:"):
                near |= named(outline.names[block]) if shares[block] < 0.6 else 0
                articles += box.tag == "article"
                depth, classed = depth + 1, classed + ("class" in box.attributes)
                share, outer_share = (share, outer_share) if box.line else (shares[block], share)
            if not box.line:
                illustrated.update(_after_pictures(box, is_after=box in illustrated))
            states[block] = inset, near, far, articles, depth, classed, share, outer_share
        rows = np.array([states[block] for block in outline.blocks[self.lines].tolist()])
        insets, near, far = rows[:, :3].T.astype(np.intp)
        pictures = [
            box in illustrated or (not is_core and _has_picture(box))
            for box, is_core in zip(self.own, self.is_core[self.lines].tolist(), strict=True)
        ]
        ancestry = np.hstack([bits(near, len(_NAMES)), bits(far, len(_NAMES)), rows[:, 3:]])
        return insets, self.spread(np.array(pictures)), ancestry

    def _cues(self) -> Floats:
        """For each line and list, 2 if the line opens with one of its phrases, and 1 if it has one near either end."""
        cues, pattern = np.zeros((len(self.scores), len(_CUES))), _cue_pattern()
        is_searched = ~self.is_core | (self.outline.words <= _LONGEST_NOTE)
        is_searched[self.core[[0, -1]]] = True
        for line in np.flatnonzero(is_searched & self.is_candidate).tolist():
            text = self.boxes[self.outline.blocks[line]].line.strip()
            edges = text if len(text) <= 90 else f"{text[:50]} {text[-40:]}"
            for found in reversed(list(pattern.finditer(f" {edges.lower()}"))):
                cues[line, (found.lastindex or 0) - 1] = 1 + (found.start() < 4)
        return cues

    def _under_labels(self, cues: Floats) -> Floats:
        """For each cue, how near above the last short line with it is, if no line of the core has come since."""
        numbers = np.arange(len(cues))[:, None]
        is_label = (cues > 0) & (self.outline.words <= _LONGEST_LABEL)[:, None]
        last = np.maximum.accumulate(np.where(is_label, numbers, -1))
        last_core = np.maximum.accumulate(np.where(self.is_core[:, None], numbers, -1))
        return np.asarray((last > last_core) * 5 / (5 + numbers - last))

    def _to_core(self) -> Floats:
        outline, lines, core = self.outline, self.lines, self.core
        longest = core[self.mass[core].argmax()]
        typical = self.boxes[outline.blocks[longest]]
        place, before = np.searchsorted(core, lines), np.cumsum(outline.words)
        by_style = np.bincount(outline.styles, self.mass) / self.mass.sum()
        columns = [
            lines - core[0],
            lines - core[-1],
            (core[0] <= lines) & (lines <= core[-1]),
            lines - core[np.maximum(place - 1, 0)],
            core[np.minimum(place, len(core) - 1)] - lines,
            (before[lines] - before[core[0]]) / 20,
            (before[lines] - before[core[-1]]) / 20,
            np.zeros((len(lines), 2)) if self.headline is None else np.column_stack(
                [lines == self.headline, np.sign(lines - self.headline)]
            ),
            (np.cumsum(self.mass) / self.mass.sum())[lines],
            by_style[outline.styles[lines]],
            np.full(len(lines), by_style.max()),
            np.bincount(outline.styles)[outline.styles[lines]],
            outline.of_style(outline.traits[:, LINKED])[lines],
            outline.styles[lines] == outline.styles[longest],
            self.depths[outline.blocks[lines]] - self.depths[outline.blocks[longest]],
            self._steps_from(longest)[lines],
            self._steps_from(longest if self.headline is None else self.headline)[lines],
            [_likeness(box, typical) for box in self.own],
        ]  # fmt: skip
        return np.column_stack(columns)

    def _steps_from(self, line: int) -> Floats:
        """For each line, how far above this one the two meet, and the share of the running text that lies there."""
        outline, path = self.outline, [int(self.outline.blocks[line])]
        while path[-1]:
            path.append(outline.parents[path[-1]])
        steps = np.zeros((len(self.scores), 2))
        for block in reversed(path):
            steps[outline.starts[block] : outline.stops[block]] = (
                self.depths[path[0]] - self.depths[block],
                self.shares[block],
            )
        return steps

    def _of_insets(self) -> Floats:
        outline, insets, traits = self.outline, self.insets, self.outline.traits
        starts, stops = outline.starts[insets], outline.stops[insets]
        shared, long = self._shared_words().T
        weighted = (
            np.column_stack([np.ones(len(traits)), traits[:, : SENTENCE + 1], self.scores]) * outline.words[:, None]
        )
        counted = np.column_stack([shared, long, self.pictures, traits[:, HEADING] * traits[:, LINKED]])
        sums, counts = outline.in_blocks(weighted, insets), outline.in_blocks(counted, insets)
        columns = [
            sums[:, 0],
            sums[:, 1:] / sums[:, :1],
            (counts[:, 0] + 1) / (counts[:, 1] + 3),
            counts[:, 2:],
            stops - starts,
            self.lines - starts,
            self.shares[insets],
            traits[starts, : HEADING + 1],
            [(self.boxes[block].links, self.boxes[block].descendants) for block in insets.tolist()],
        ]
        return np.column_stack(columns)

    def _shared_words(self) -> Floats:
        """For each line beside the core, how many of its first long words the core has too, and how many there are."""
        blocks, openings = self.outline.blocks, self.outline.openings
        topic = set(" ".join([self.boxes[block].line for block in blocks[self.core].tolist()]).lower().split())
        counts = np.zeros((len(blocks), 2))
        for line in np.flatnonzero(self.is_candidate & ~self.is_core).tolist():
            long = [word for word in openings[line] if len(word) > 5]
            counts[line] = len(topic.intersection(long)), len(long)
        return counts


def _headline(outline: Outline, scores: Floats) -> int | None:
    """The line that is most like the title, a heading and main text."""
    traits, is_h1 = outline.traits, outline.within("h1")
    likeness = (traits[:, TITLE_ECHOES].prod(axis=1) + 0.1 * is_h1) * (0.5 + traits[:, HEADING]) * (0.5 + is_h1)
    return int((likeness * (0.2 + scores)).argmax()) if likeness.max() > 0.15 else None


def _depths(outline: Outline, boxes: list[Box]) -> Integers:
    """For each block, how many of the page's own elements lead to it."""
    depths = [0]
    for box, parent in zip(boxes[1:], outline.parents[1:], strict=True):
        depths.append(depths[parent] + (not box.tag.startswith("h:")))
    return np.array(depths)


def _likeness(line: Box, typical: Box) -> tuple[float, ...]:
    return (
        line.tag == typical.tag,
        line.attributes.get("class") == typical.attributes.get("class"),
        min(line.pixels, 100) / max(min(typical.pixels, 100), 1),
        line.emphasis & ITALIC,
        "©" in line.line,
    )


def _after_pictures(parent: Box, *, is_after: bool) -> list[Box]:
    """The children with text that follow a picture. The first one does if the parent does."""
    found = []
    for child in parent.elements():
        if not child.has_text:
            is_after = is_after or _has_picture(child)
        elif is_after:
            found.append(child)
            is_after = False
    return found


def _has_picture(box: Box) -> bool:
    boxes = box.walk() if box.descendants else (box,)
    return any(each.tag in _PICTURES and each.attributes.get("h:TagGroup") != "icon" for each in boxes)


@per_lexicon()
def _cue_pattern() -> re.Pattern[str]:
    """A group for each list, so that a line is searched once."""
    groups = "|".join(f"({any_phrase(words(name))})" for name in _CUES)
    return re.compile(rf"\W(?:{groups})(?!{LETTER})")


@per_lexicon()
def _name_reader() -> Callable[[tuple[str, ...]], int]:
    """A function from a block's names to a bit for each list that has one of them."""
    patterns = [phrase_pattern(name) for name in _NAMES]

    @lru_cache(maxsize=1 << 14)
    def of_word(word: str) -> int:
        return sum(1 << index for index, pattern in enumerate(patterns) if pattern.search(word))

    return lambda names: reduce(or_, map(of_word, names))
