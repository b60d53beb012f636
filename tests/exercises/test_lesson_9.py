import itertools

import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import kneighbors_graph

import explorer as ex
from explorer.core.clustering.tilo.profile import valleys
from tests.exercises.helpers import assert_right, assert_says, assert_wrong
from tests.exercises.lesson_code import run_cells


def eigenvectors(A):
    return np.linalg.eigh(np.diag(A.sum(axis=1)) - A)[1]


def chosen(X, count):
    return kneighbors_graph(X, count).toarray()


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("roughness", lambda A, z: (A * (z[:, None] - z) ** 2).sum(), "each edge twice"),
        ("spectral_order", lambda A: np.argsort(eigenvectors(A)[1]), "its columns"),
        ("spectral_order", lambda A: np.argsort(eigenvectors(A)[:, 2]), "third"),
        ("spectral_order", lambda A: eigenvectors(A)[:, 1].argsort().argsort(), "position"),
        ("conductance", lambda A, S: nx.edge_expansion(nx.Graph(A), S, weight="weight"), "nodes"),
        ("neighbour_graph", chosen, "not symmetric"),
        ("neighbour_graph", lambda *given: chosen(*given) * chosen(*given).T, "Either is enough"),
    ],
)
def test_each_likely_mistake_is_named(name, answer, words):
    assert_wrong(9, name, answer, words)


def test_other_libraries_answers_pass():
    assert_right(9, "conductance", lambda A, S: nx.conductance(nx.Graph(A), S, weight="weight"))
    assert_right(9, "spectral_order", lambda A: np.argsort(-eigenvectors(A)[:, 1]))
    assert_right(9, "neighbour_graph", lambda *given: (chosen(*given) + chosen(*given).T) > 0)


def test_the_fiedler_order_dips_at_the_waist_and_the_neck():
    space = run_cells(9, "bottle = ", "fiedler_order = ")
    found = valleys(ex.widths(space["bottle"], space["fiedler_order"]))
    deep = np.array([valley.first + 1 for valley in found if valley.pinch_ratio < 0.5])
    parts = np.asarray(space["bottle"].labels)[space["fiedler_order"]]
    joints = np.flatnonzero(parts[1:] != parts[:-1]) + 1
    gaps = abs(deep[:, None] - joints)
    assert len(joints) == 2 and (gaps.min(axis=0) <= 1).all() and (gaps.min(axis=1) <= 4).all()


def test_cheegers_inequality_holds_against_every_cut():
    sweep = run_cells(9, "bottle = ", "def sweep")["sweep"]
    for seed in range(5):
        graph = nx.connected_watts_strogatz_graph(9, 4, 0.5, seed=seed)
        sides = (side for size in range(1, 5) for side in itertools.combinations(graph, size))
        nu, found = sweep(ex.Network.from_graph(graph))
        assert nu / 2 <= min(nx.conductance(graph, side) for side in sides) <= found
        assert found <= np.sqrt(2 * nu)
    nu, found = sweep(ex.datasets.karate())
    bounds = f"between {nu / 2:.3f} and {np.sqrt(2 * nu):.3f}"
    assert_says(9, f"is {nu:.3f}, so", bounds, f"The lower. Its conductance is {found:.3f}")


def test_only_spectral_clustering_parts_the_moons():
    space, moons = run_cells(9, "points = "), ex.datasets.two_moons(300, noise=0.08).labels
    assert adjusted_rand_score(moons, space["plain"]) < 0.4
    assert adjusted_rand_score(moons, space["spectral"]) > 0.95
