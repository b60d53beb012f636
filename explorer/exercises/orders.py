"""What the exercises on orders share: small graphs, and reading a rubber band panel."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..network import Network
from .exercise import Wrong


def weighted_graph(n: int, rng: np.random.Generator) -> np.ndarray:
    """A connected graph's matrix, with whole weights from 2 to 9."""
    joined = np.triu(rng.random((n, n)) < 0.4, 1) | np.eye(n, k=1, dtype=bool)
    upper = joined * rng.integers(2, 10, size=(n, n))
    return (upper + upper.T).astype(float)


def from_edges(edges: Sequence[tuple[int, int]]) -> Network:
    u, v = np.transpose(edges)
    adjacency = np.zeros((np.max(edges) + 1,) * 2)
    adjacency[u, v] = adjacency[v, u] = 1
    return Network(adjacency)


def check_shows(panel: Any, net: Network, words: str) -> None:
    """Raise Wrong unless the panel holds this graph, unedited."""
    theirs, ours = panel.network.adjacency, net.adjacency
    if theirs.shape != ours.shape or (theirs != ours).nnz or panel.settings.get("edits"):
        raise Wrong(f"This exercise is about {words}, and the panel shows another graph.")


def shown_order(panel: Any) -> list[int]:
    """The rows of a RubberBandPanel's graph, as they now stand in its line."""
    names = panel.network.names
    return [names.index(name) for name in panel.tables()["order"].index]


def largest_first(widths: np.ndarray) -> str:
    return " ".join(f"{width:g}" for width in sorted(widths, reverse=True))
