"""Slow, literal versions of the definitions, on dense matrices, and graphs to try them on."""

import networkx as nx
import numpy as np
from hypothesis import strategies as st


def boundary(A, nodes):
    return sum(A[u, v] for u in nodes for v in range(len(A)) if v not in nodes)


def widths(A, order):
    return [boundary(A, set(order[: i + 1])) for i in range(len(order) - 1)]


def thinness(A, order):
    return sorted(widths(A, order), reverse=True)


def slope(A, order, level, k):
    return sum(A[order[k], v] * (1 if i > level else -1) for i, v in enumerate(order))


def extremes(b):
    """(peaks, valleys), each a list of (first, last)."""
    peaks, valleys = [], []
    for p in range(len(b)):
        for q in range(p, len(b)):
            if len(set(b[p : q + 1])) == 1:
                left, right = b[p - 1] if p else -1, b[q + 1] if q + 1 < len(b) else -1
                if max(left, right) < b[p]:
                    peaks.append((p, q))
                if min(left, right) > b[p]:
                    valleys.append((p, q))
    return peaks, valleys


def flanks(b, peak):
    valleys = extremes(b)[1]
    a = max((last + 1 for _, last in valleys if last < peak[0]), default=0)
    return a, min((first for first, _ in valleys if first > peak[1]), default=len(b))


def moves(A, o, a, p, q, d):
    """(source, target, gain) for each move whose slope points over the levels p … q."""
    for k in range(a, p + 1):
        if slope(A, o, p, k) > 0:
            yield k, p + 1, slope(A, o, p, k) - slope(A, o, p, p + 1) - 2 * A[o[k], o[p + 1]]
    for k in range(q + 1, d + 1):
        if slope(A, o, q, k) < 0:
            yield k, q, -slope(A, o, q, k) + slope(A, o, q, q) - 2 * A[o[k], o[q]]


def candidates(A, order):
    """(source, target, gain, peak), widest peak first and then largest gain first."""
    b, found = widths(A, order), []
    for p, q in sorted(extremes(b)[0], key=lambda peak: -b[peak[0]]):
        a, d = flanks(b, (p, q))
        found += sorted(((*m, (p, q)) for m in moves(A, order, a, p, q, d)), key=lambda m: -m[2])
    return found


def tilo(A, order):
    order, made = list(order), []
    while shift := next((m for m in candidates(A, order) if m[2] > 0), None):
        order.insert(shift[1], order.pop(shift[0]))
        made.append(shift)
    return order, made


def is_pinch_cluster(A, nodes):
    """Try every sequence of additions, and of removals, that never widens the boundary."""
    start = frozenset(nodes)
    size = boundary(A, start)
    for movable in start, frozenset(range(len(A))) - start:
        level = {start}
        while level:
            reached = {here ^ {v} for here in level for v in movable - (here ^ start)}
            if any(boundary(A, there) < size for there in reached):
                return False
            level = {there for there in reached if boundary(A, there) == size}
    return True


def normalized_cut(A, labels):
    parts = [set(np.flatnonzero(labels == label)) for label in set(labels)]
    return sum(boundary(A, part) / A[list(part)].sum() for part in parts if A[list(part)].any())


def dense(graph):
    return nx.to_numpy_array(graph, nodelist=sorted(graph))


def random_graph(n, density, heaviest, seed):
    rng = np.random.default_rng(seed)
    upper = np.triu((rng.random((n, n)) < density) * rng.integers(1, heaviest + 1, (n, n)), 1)
    return (upper + upper.T).astype(float)


@st.composite
def ordered_graphs(draw, max_nodes=12):
    """A graph with whole weights, often tied or in pieces, and an order of it."""
    n, seed = draw(st.integers(1, max_nodes)), draw(st.integers(0, 2**32))
    density = draw(st.sampled_from([0.3, 0.15, 0.6, 1]))
    A = random_graph(n, density, draw(st.sampled_from([1, 3, 1000])), seed)
    return A, np.random.default_rng(seed).permutation(n).tolist()
