"""The Fiedler vector of a connected graph: exactly, or roughly and in linear time.

With W = D^-½ A D^-½, it is D^-½ times the top eigenvector of W that is orthogonal to D^½ 1.
"""

import warnings

import numpy as np
import scipy.sparse as sp

from ...._progress import advance
from ..graph import IntGraph

#: Up to this many nodes, a dense eigensolver is the quickest.
DENSE = 128
_LANCZOS_STEPS, _LOBPCG_STEPS = 80, 100
_TIE = 1e-12  # the eigenvalues lie between 0 and 3, so this is rounding error


def fiedler_vector(g: IntGraph) -> np.ndarray:
    """The vector itself, to a solver's tolerance."""
    from scipy.sparse.linalg import ArpackNoConvergence, LinearOperator, eigsh

    if g.n <= DENSE:
        return dense_fiedler(g, g.degrees().astype(float))
    W, root, trivial = _normalised(g)

    def deflated(x: np.ndarray) -> np.ndarray:
        advance(0)
        y = W @ (x - trivial * (trivial @ x)) + x
        return y - trivial * (trivial @ y)

    guess = np.random.default_rng(0).normal(size=g.n)
    operator = LinearOperator(W.shape, deflated, dtype=float)
    try:
        return eigsh(operator, 1, which="LA", v0=guess, tol=1e-7, maxiter=100)[1][:, 0] / root
    except ArpackNoConvergence:
        return _preconditioned(g, guess)


def _preconditioned(g: IntGraph, guess: np.ndarray) -> np.ndarray:
    """LOBPCG, for a graph with a long thin part, where the lowest eigenvalues crowd together.

    Multiplying by L⁺ spreads them out. An exact factor of L fills in wherever the graph is also
    tangled, but a sampled one stays sparse.
    """
    from scipy.sparse.linalg import lobpcg

    from ...paths.laplacian import LaplacianSolver

    W, root, trivial = _normalised(g)
    solver = LaplacianSolver(g.matrix(g.weights.astype(float)).copy(), np.random.default_rng(0))

    def roughly_solved(X: np.ndarray) -> np.ndarray:
        advance(0)
        return root[:, None] * solver.roughly_solve(root[:, None] * X)

    start = roughly_solved((guess - trivial * (trivial @ guess))[:, None])
    with warnings.catch_warnings():  # it stops at rounding error, and gives its best
        warnings.simplefilter("ignore", UserWarning)
        found = lobpcg(
            lambda X: X - W @ X,
            start,
            M=roughly_solved,
            Y=trivial[:, None],
            tol=1e-15,
            maxiter=_LOBPCG_STEPS,
            largest=False,
        )
    return found[1][:, 0] / root


def dense_fiedler(g: IntGraph, volume: np.ndarray) -> np.ndarray:
    """For a small graph whose nodes stand for groups, each of a given volume."""
    from scipy.linalg import eigh

    laplacian = np.diag(g.degrees().astype(float))
    laplacian[g.at_rows(np.arange(g.n)), g.indices] = -g.weights
    root = np.sqrt(volume)
    lifted = laplacian / np.outer(root, root) + np.outer(root, root) * (3 / volume.sum())
    values, vectors = eigh(lifted, subset_by_index=(0, min(1, g.n - 1)), check_finite=False)
    if g.n == 1 or values[1] - values[0] > _TIE:
        return vectors[:, 0] / root
    # In a symmetric graph several vectors tie, and rounding decides which of them LAPACK gives.
    # The shadow of one fixed vector on their span is the same on every computer.
    values, vectors = np.linalg.eigh(lifted)
    tied = vectors[:, values - values[0] <= _TIE]
    return tied @ (np.random.default_rng(0).normal(size=g.n) @ tied) / root


def orders_of_equals(g: IntGraph, size: int) -> np.ndarray:
    """`order_by(fiedler_vector(...))` in a row for each component, for many small ones at once.

    The components lie one after another in `g`, and each has `size` nodes.
    """
    rows, degrees = g.at_rows(np.arange(g.n)), g.degrees().astype(float).reshape(-1, size)
    laplacians = degrees[:, :, None] * np.eye(size)
    laplacians[rows // size, rows % size, g.indices % size] = -g.weights
    root = np.sqrt(degrees)
    outer = root[:, :, None] * root[:, None]
    lifted = laplacians / outer + outer * (3 / degrees.sum(axis=1))[:, None, None]
    values, vectors = np.linalg.eigh(lifted)
    shares = np.random.default_rng(0).normal(size=size) @ vectors
    shares *= values - values[:, :1] <= _TIE
    return order_by((vectors @ shares[:, :, None])[:, :, 0] / root)


def smoothed(g: IntGraph, guess: np.ndarray) -> np.ndarray:
    """Bring a rough guess nearer to the vector, by a fixed number of Lanczos steps."""
    from scipy.linalg import eigh_tridiagonal

    W, root, trivial = _normalised(g)
    basis = np.empty((_LANCZOS_STEPS, g.n), np.float32)
    diagonal, beside = np.zeros(_LANCZOS_STEPS), np.zeros(_LANCZOS_STEPS)
    new, before, steps = guess * root, np.zeros(g.n), 0
    new /= np.linalg.norm(new)
    while steps < _LANCZOS_STEPS:
        new -= trivial * (trivial @ new)
        beside[steps] = np.sqrt(new @ new)
        if beside[steps] < 1e-8:
            break
        basis[steps] = current = new / beside[steps]
        new = W @ current
        diagonal[steps] = new @ current
        new -= diagonal[steps] * current + beside[steps] * before
        before, steps = current, steps + 1
    if not steps:
        return guess
    mix = eigh_tridiagonal(diagonal[:steps], beside[1:steps], False, "i", (steps - 1,) * 2)[1][:, 0]
    return mix.astype(np.float32) @ basis[:steps] / root


def order_by(vector: np.ndarray) -> np.ndarray:
    """Sort by an eigenvector, in a way that neither its sign nor rounding noise can change."""
    values = np.round(vector / np.abs(vector).max(axis=-1, keepdims=True), 10)
    first = np.take_along_axis(values, np.argmax(values != 0, axis=-1, keepdims=True), -1)
    return np.argsort(-np.sign(first) * values, kind="stable")


def _normalised(g: IntGraph) -> tuple[sp.csr_array, np.ndarray, np.ndarray]:
    root = np.sqrt(g.degrees())
    W = g.matrix(g.weights / (g.at_rows(root) * root[g.indices]))
    return W, root, root / np.linalg.norm(root)
