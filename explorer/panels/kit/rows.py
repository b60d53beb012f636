"""Where the nodes of a network are in a corrected copy of it."""

from collections.abc import Iterable

import numpy as np
import scipy.sparse as sp

from ..._words import count
from ...network import Network


class Rows:
    """Nodes are matched by name. Any two files may count from 1, so names alone prove nothing.

    A network is a copy if most edges of the smaller of the two are in the other. If it is not,
    this is false, and no node lasts.
    """

    def __init__(self, old: Network, new: Network) -> None:
        self.net = new
        row_of = {str(name): row for row, name in enumerate(new.names)}
        #: For each old row, the new one, or −1.
        self.to = np.array([row_of.get(str(name), -1) for name in old.names])
        edges = sp.triu(old.adjacency).tocoo()
        ends = self.to[np.array([edges.row, edges.col])]
        ends = ends[:, (ends >= 0).all(axis=0)]
        ends = ends[:, new.adjacency[ends[0], ends[1]] > 0] if ends.size else ends
        #: For each new row, whether it has edges, and none that it had before.
        self.is_rewired = np.diff(new.adjacency.indptr) > 0
        self.is_rewired[ends] = False
        self.is_unchanged = old.names == new.names and not (old.adjacency != new.adjacency).nnz
        if not self.is_unchanged and ends.size <= min(old.n_edges, new.n_edges):
            self.to[:] = -1
        self._lost: list[str] = []

    def __bool__(self) -> bool:
        return bool((self.to >= 0).any())

    def of(self, rows: Iterable[int]) -> list[int]:
        """The new rows of those that last."""
        return [int(self.to[row]) for row in rows if self.to[row] >= 0]

    def one(self, row: int | None) -> int | None:
        return next(iter(self.of([] if row is None else [row])), None)

    def pairs(self, pairs: list[list[int]], noun: str) -> list[list[int]]:
        kept = [new for pair in pairs if len(new := self.of(pair)) == 2]
        self.lose(len(pairs) - len(kept), noun)
        return kept

    def lose(self, n: int, noun: str, plural: str | None = None) -> None:
        """Have the user told of work that could not be carried."""
        self._lost += [count(n, noun, plural)] * (n > 0)

    def lost_words(self) -> str:
        return f"The new network has no place for {' or '.join(self._lost)}." * bool(self._lost)
