"""The formulas of metric learning, written slowly and literally, and small inputs for them."""

import itertools

import numpy as np
from scipy.stats import rankdata
from sklearn.metrics import roc_auc_score

from explorer import Network


def random_network(n, d, seed=0, density=0.3):
    """A random graph whose features are half zeros, so that they can also be sparse."""
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.random((n, n)) < density, 1)
    X = rng.normal(size=(n, d)) * (rng.random((n, d)) < 0.5)
    return Network((upper | upper.T) * 1.0, features=X)


def full(M):
    return np.diag(M) if M.ndim == 1 else M


def distances(M, X, Y=None):
    return np.array([[(x - y) @ full(M) @ (x - y) for y in (X if Y is None else Y)] for x in X])


def footrule(D, C):
    gaps = [rankdata(np.delete(D[i], i)) - rankdata(np.delete(C[i], i)) for i in range(len(D))]
    return np.abs(gaps).sum() / len(D) ** 3


def ctap_by_row(D, C, p, soft):
    areas = []
    for i in range(len(D)):
        d, c = np.delete(D[i], i), np.delete(C[i], i)
        positive = c < np.percentile(c, p)
        if positive.any():
            areas.append(roc_auc_score(positive, -d if soft else d < np.percentile(d, p)))
    return areas


def triplets(nearer, n):
    return {t for t in itertools.permutations(range(n), 3) if nearer(*t)}


def clip(M):
    values, vectors = np.linalg.eigh(M)
    return vectors @ np.diag(values.clip(0)) @ vectors.T


def violations(M, X, batch, margin, diagonal):
    """uuᵀ − vvᵀ for each violated triplet."""
    for i, j, k in batch:
        u, v = X[i] - X[j], X[i] - X[k]
        if u @ M @ u - v @ M @ v + margin > 0:
            yield np.diag(u * u - v * v) if diagonal else np.outer(u, u) - np.outer(v, v)


def pegasos(X, batches, lam, margin, diagonal=False, project=False):
    M = np.eye(X.shape[1])
    for t, batch in enumerate(batches, 1):
        G = sum(violations(M, X, batch, margin, diagonal)) / len(batch)
        M = M - (lam * M + G) / (lam * t)
        M = clip(M) if project else M
    return M


def adagrad(X, batches, lam, margin, rate, diagonal=False):
    M, total, squares = np.eye(X.shape[1]), 0, 0
    for t, batch in enumerate(batches, 1):
        for G in list(violations(M, X, batch, margin, diagonal)):
            total, squares = total + G, squares + G**2
        M = -total / (lam * t * len(batch) + np.sqrt(squares) / rate)
    return M


def objective(M, X, table, lam, margin, power=1):
    D = distances(M, X)
    hinges = [max(D[i, j] - D[i, k] + margin, 0) ** power for i, j, k in table]
    return lam / 2 * (M**2).sum() + np.mean(hinges)
