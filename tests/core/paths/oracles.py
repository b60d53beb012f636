"""The formulas as written, in exact fractions, and graphs that strain floating point."""

from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

from explorer import Network


def solve(system, right):
    """Gauss–Jordan on object arrays of fractions. The systems here need no pivoting."""
    table = np.column_stack([system, right])
    for k in range(len(table)):
        table[k] /= table[k, k]
        for row in range(len(table)):
            if row != k:
                table[row] -= table[row, k] * table[k]
    return table[:, len(table) :]


def fractions(A):
    return np.vectorize(Fraction, otypes=[object])(np.asarray(A, dtype=float))


def hitting(A):
    """H_ij = 1 + Σ_v P_iv H_vj, for a connected graph."""
    A, n = fractions(A), len(A)
    system = fractions(np.eye(n)) - A / A.sum(axis=1)[:, None]
    H = fractions(np.zeros((n, n)))
    for j in range(n):
        others = np.arange(n) != j
        H[others, j] = solve(system[others][:, others], fractions(np.ones(n - 1)))[:, 0]
    return H


def corrected(A):
    H, A = hitting(A), fractions(A)
    d = A.sum(axis=1)
    values = (H + H.T) / d.sum() - 1 / d - 1 / d[:, None] + 2 * A / np.outer(d, d)
    np.fill_diagonal(values, 0)
    return values


def katz(A, alpha):
    eye = fractions(np.eye(len(A)))
    return solve(eye - Fraction(alpha) * fractions(A), eye) - eye


@st.composite
def connected(draw, decades=1):
    """A random tree with extra edges, whose weights span `decades` either side of 1."""
    n = draw(st.integers(2, 7))
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    edges = np.triu(rng.random((n, n)) < 0.3, 1)
    edges[rng.integers(np.arange(1, n)), np.arange(1, n)] = True
    A = edges * 10.0 ** rng.uniform(-decades, decades, (n, n))
    shuffle = rng.permutation(n)
    return (A + A.T)[shuffle][:, shuffle]


def neighbours(n, seed=0):
    return Network.from_points(np.random.default_rng(seed).random((n, 2)))


def two_blobs(bridge, size=40):
    """Two weighted cliques, and one edge between them."""
    A = np.kron(np.eye(2), np.ones((size, size))) * np.random.default_rng(0).random(2 * size)
    A = np.triu(A, 1)
    A[0, size] = bridge
    return A + A.T
