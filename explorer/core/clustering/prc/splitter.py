"""The loop of PRC: order a block, cut it at its best valley, and go on with the best next cut."""

from __future__ import annotations

import heapq
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..graph import IntGraph
from ..tilo.descent import Search, counting
from ..tilo.ordering import Restarts
from ..tilo.padding import margin_of
from ..tilo.profile import int_widths
from ..tilo.starts import ROUGH_SPECTRAL
from .cuts import (
    NO_VALLEY,
    SPARE_STRAYS,
    Block,
    Cut,
    best_cut,
    further_cut,
    with_strays_on_larger_side,
)
from .hierarchy import Split
from .rules import Rules

#: A block that has had only its first start queues at this share of its score.
_PROVISIONAL_SCORE_FACTOR = 0.75
#: Before any shift, a second start must score within this factor of the first to go on.
_SECOND_START_SCORE_FACTOR = 1.25
#: Under init="auto", each descent for a block of more nodes than this has a limit on its work.
_MAX_FULLY_SHIFTED_NODES = 5_000
#: The limit, as Search.effort. Neighbour graphs of points in the plane need far less.
_MAX_EFFORT = 300


class Growth(NamedTuple):
    """The first fields of a Hierarchy."""

    order: np.ndarray
    splits: list[Split]
    complete: bool


class _OrderedBlock(NamedTuple):
    """A block's order and its best cut, which a second start may still improve on."""

    block: Block
    cut: Cut | None
    is_final: bool

    @property
    def nodes(self) -> np.ndarray:
        return self.block.nodes


class Splitter:
    """Orders each block once, whatever stopping rules it is grown with."""

    def __init__(
        self,
        g: IntGraph,
        rules: Rules,
        recursive: bool,
        refine: bool,
        restarts: Restarts,
        originals: np.ndarray,
    ) -> None:
        """`originals` gives each node that is a copy of another point that other's row."""
        self.g, self.rules, self.recursive = g, rules, recursive
        self.refine, self.restarts, self.originals = refine, restarts, originals
        self.degrees, self.margin = g.degrees(), margin_of(g)
        # Thresholds can put different blocks in one stretch, so a key holds the rows as well.
        self.known: dict[tuple[int, bytes, float | None], _OrderedBlock] = {}

    def grow(self, n_clusters: int | None, threshold: float | None) -> Growth:
        order = np.arange(self.g.n)
        splits: list[Split] = []
        queue: list[tuple[float, int, int, _OrderedBlock]] = []
        waiting: list[tuple[int, int, int, _OrderedBlock | None]] = [(0, self.g.n, -1, None)]
        spent: list[tuple[int, int, _OrderedBlock]] = []  # these wait until no valley is left
        one_order: Block | None = None
        refused = False
        goes_on = self.rules.cut_further and n_clusters is not None and threshold in (None, 1)

        def offer(found: _OrderedBlock, start: int, parent: int) -> None:
            order[start : start + len(found.nodes)] = found.nodes
            if goes_on and found.is_final and _score(found) >= NO_VALLEY:
                spent.append((start, parent, found))
            elif found.cut or not found.is_final:
                heapq.heappush(queue, (_priority(found), start, parent, found))

        with counting(None) as tick:
            search = Search(self.refine, tick=tick)
            while len(splits) + 1 != n_clusters:
                for start, stop, parent, first in waiting:
                    if one_order:
                        offer(self._within(one_order, start, stop), start, parent)
                    else:
                        offer(self._find(order[start:stop], start, first, search), start, parent)
                waiting = []
                while spent and (not queue or queue[0][0] >= NO_VALLEY):
                    start, parent, found = spent.pop()
                    if (found := self._further(found)).cut:
                        heapq.heappush(queue, (_score(found), start, parent, found))
                if not queue:
                    break
                _, start, parent, found = heapq.heappop(queue)
                cut, stop = found.cut, start + len(found.nodes)
                if cut is None or not found.is_final:
                    waiting = [(start, stop, parent, found)]
                elif threshold is not None and cut.valley.pinch_ratio > threshold:
                    passing = self._passing(cut.block, threshold)
                    refused |= passing.cut is None
                    offer(passing, start, parent)
                else:
                    if not self.recursive:
                        one_order = one_order or cut.block
                    split = self._as_split(cut, start, parent, one_order)
                    edges = start, split.middle, stop
                    waiting = [(*ends, len(splits), None) for ends in pairwise(edges)]
                    splits.append(split)
                tick(0)
        complete = not (waiting or refused) or not all(split.is_valley for split in splits)
        return Growth(order, splits, complete)

    def _find(
        self, nodes: np.ndarray, start: int, first: _OrderedBlock | None, search: Search
    ) -> _OrderedBlock:
        key = start, nodes.tobytes(), first and _score(first)
        if key not in self.known:
            if self.restarts.is_auto and len(nodes) > _MAX_FULLY_SHIFTED_NODES:
                search = replace(search, effort=_MAX_EFFORT)
            self.known[key] = (
                self._try_second_start(first, start, search)
                if first
                else self._try_first_start(nodes, start, search)
            )
        return self.known[key]

    def _try_first_start(self, nodes: np.ndarray, start: int, search: Search) -> _OrderedBlock:
        g, restarts = self.g, self.restarts
        if len(nodes) < g.n:
            g = g.subgraph(nodes)
            if not isinstance(restarts.init, str) or restarts.init == "random":
                restarts = replace(restarts, init=np.arange(g.n))  # go on from the parent's order
        run = restarts.thinnest(g, search, start, g.n)
        block = self._block(g, nodes, run.order, run.widths)
        cut = best_cut(block, self.rules.rank, self.margin)
        is_large = g.n > 3 and g.n >= self.rules.second_start * self.g.n
        is_final = bool(cut and cut.is_clear) or not (restarts.is_auto and is_large)
        return self._ordered_block(cut, is_final) if cut else _OrderedBlock(block, None, is_final)

    def _try_second_start(self, first: _OrderedBlock, start: int, search: Search) -> _OrderedBlock:
        """Try the spectral start, and shift it only if its own best valley comes near the first."""
        g, to_beat = self.g.subgraph(first.nodes), _score(first)
        order = replace(self.restarts, init=ROUGH_SPECTRAL).start(g, search, 0, start, g.n)
        rough = self._cut(g, first.nodes, order, int_widths(g, order))
        if rough is None or rough.score <= _SECOND_START_SCORE_FACTOR * to_beat:
            cut = self._cut(g, first.nodes, *search.descend(g, order)[:2])
            if cut and cut.score < to_beat:
                return self._ordered_block(cut, True)
        return first._replace(is_final=True)

    def _within(self, whole: Block, start: int, stop: int) -> _OrderedBlock:
        nodes, degrees = whole.nodes[start:stop], whole.degrees[start:stop]
        block = Block(nodes, whole.widths[start : stop - 1], degrees, degrees)
        return _OrderedBlock(block, best_cut(block, self.rules.rank, self.margin), True)

    def _passing(self, block: Block, threshold: float) -> _OrderedBlock:
        """The best valley within the threshold, in an order whose best of all is not."""
        cut = best_cut(block, self.rules.rank, self.margin, threshold)
        if cut and (self.recursive or len(block.nodes) == self.g.n):
            found = self._ordered_block(cut, True)
            # Turning some components round changes the peaks on each side of the valley.
            if found.cut and found.cut.valley.pinch_ratio <= threshold:
                return found
        return _OrderedBlock(block, cut, True)

    def _cut(
        self, g: IntGraph, nodes: np.ndarray, order: np.ndarray, widths: np.ndarray
    ) -> Cut | None:
        return best_cut(self._block(g, nodes, order, widths), self.rules.rank, self.margin)

    def _block(
        self, g: IntGraph, nodes: np.ndarray, order: np.ndarray, widths: np.ndarray
    ) -> Block:
        return Block(nodes[order], widths, g.degrees()[order], self.degrees[nodes[order]])

    def _further(self, found: _OrderedBlock) -> _OrderedBlock:
        """The cut by lowest normalised cut, if it comes before any valley that parts strays."""
        # No level may come between two copies of a point.
        kinds = np.unique(self.originals[found.nodes], return_inverse=True)[1]
        places, last = np.arange(len(kinds)), np.zeros(len(kinds), np.int64)
        np.maximum.at(last, kinds, places)
        allowed = (np.maximum.accumulate(last[kinds]) == places)[:-1]
        cut = further_cut(found.block, self.margin, allowed)
        return found._replace(cut=cut) if cut and cut.score < _score(found) else found

    def _ordered_block(self, cut: Cut, is_final: bool) -> _OrderedBlock:
        if self.rules.rank in SPARE_STRAYS:
            cut = with_strays_on_larger_side(cut)
        return _OrderedBlock(cut.block, cut, is_final)

    def _as_split(self, cut: Cut, start: int, parent: int, one_order: Block | None) -> Split:
        unit, valley = self.g.unit, cut.valley
        heights = "width", "left_height", "right_height"
        return Split(
            parent=parent,
            start=start,
            order=cut.block.nodes,
            widths=cut.block.widths * unit,
            valley=valley._replace(**{name: getattr(valley, name) * unit for name in heights}),
            normalized_cut=cut.normalized_cut,
            score=cut.score,
            is_valley=cut.is_valley,
            _graph=self.g,
            _whole_order=one_order.nodes if one_order else None,
        )


def _score(found: _OrderedBlock) -> float:
    return found.cut.score if found.cut else np.inf


def _priority(found: _OrderedBlock) -> float:
    """A block waits its turn for a second start, but comes up a little early."""
    return _score(found) if found.is_final else _PROVISIONAL_SCORE_FACTOR * min(_score(found), 1)
