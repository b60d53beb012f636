"""Merging the pieces of a graph, in the order that modularity prefers."""

import heapq
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..._progress import advance
from .graph import IntGraph
from .quality import shares

#: Moving single nodes stops after this many passes, though it seldom needs ten.
MAX_SWEEPS = 30
#: A graph is cut into at least this many pieces before they are merged.
MIN_PIECES = 32


def settled(g: IntGraph, labels: np.ndarray) -> np.ndarray:
    """Move single nodes for as long as that raises modularity. No cluster is emptied."""
    from ._graph_kernels import raise_modularity

    labels, degrees = labels.copy(), g.degrees()
    for _ in range(MAX_SWEEPS):
        scratch = np.zeros((2, labels.max() + 1), np.int64)
        if not raise_modularity(*g.arrays, degrees, labels, scratch):
            break
    return labels


class Merger:
    """Pieces of a graph that merge into groups. A group has the number of one of its pieces."""

    def __init__(self, g: IntGraph, pieces: np.ndarray) -> None:
        #: For each group, its shares of the edge ends and its nodes. Merged away, it has none.
        self.inside, self.volume = shares(g, pieces)
        self.sizes = np.bincount(pieces)
        self.count = len(self.sizes)
        self._pieces, self._group = pieces, np.arange(self.count)
        between = g.merged(pieces)
        ends, weights = (
            between.indices.tolist(),
            (between.weights / (g.weights.sum() or 1)).tolist(),
        )
        self._links = [
            dict(zip(ends[start:stop], weights[start:stop], strict=True))
            for start, stop in pairwise(between.indptr.tolist())
        ]

    def labels(self) -> np.ndarray:
        """Each node's group, numbered from 0."""
        return np.unique(self._group, return_inverse=True)[1][self._pieces]

    def merge(self, one: int, other: int) -> tuple[int, dict[int, float]]:
        """Join the groups of two pieces. Returns the new group, and the links that it gained."""
        a, b = int(self._group[one]), int(self._group[other])
        if a == b:
            return a, {}
        if len(self._links[a]) < len(self._links[b]):  # moving the fewer links keeps this quick
            a, b = b, a
        kept, gained = self._links[a], self._links[b]
        self.inside[a] += 2 * gained.pop(a, 0)
        kept.pop(b, None)
        for c, share in gained.items():
            kept[c] = self._links[c][a] = kept.get(c, 0) + share
            del self._links[c][b]
        for totals in self.inside, self.volume, self.sizes:
            totals[a] += totals[b]
            totals[b] = 0
        self._links[b], self._group[self._group == b] = {}, a
        self.count -= 1
        return a, gained

    def by_modularity(self) -> Iterator[int]:
        """Keep merging the two linked groups that add most to modularity. Yields each new count."""

        def entry(a: int, b: int) -> tuple[float, int, int]:
            return self.volume[a] * self.volume[b] - self._links[a][b], a, b

        queue = [entry(a, b) for a, links in enumerate(self._links) for b in links if a < b]
        heapq.heapify(queue)
        while queue:
            loss, a, b = heapq.heappop(queue)
            if b not in self._links[a]:
                continue
            if (now := entry(a, b))[0] > loss:  # one of them has grown since
                heapq.heappush(queue, now)
                continue
            group, gained = self.merge(a, b)
            for c in gained:
                heapq.heappush(queue, entry(group, c))
            advance(0)
            yield self.count
