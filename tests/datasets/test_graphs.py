import subprocess
import sys

import numpy as np
import pytest

import explorer as ex
from explorer import datasets


@pytest.mark.parametrize(
    ("name", "nodes", "edges", "classes"),
    [
        ("two_triangles", 6, 7, 2),
        ("worked_example", 6, 8, 2),
        ("karate", 34, 78, 2),
        ("les_miserables", 77, 254, 0),
        ("iris", 150, 150 * 149 // 2, 3),
    ],
)
def test_published_sizes(name, nodes, edges, classes):
    net = getattr(datasets, name)()
    assert (net.n_nodes, net.n_edges) == (nodes, edges)
    assert len(set([] if net.labels is None else net.labels)) == classes
    assert net._origin == f"ex.datasets.{name}()"


@pytest.mark.parametrize("name", ["two_triangles", "worked_example", "bottle", "two_moons", "iris"])
def test_linked_nodes_are_drawn_near_each_other(name):
    net = getattr(datasets, name)()
    gaps = np.linalg.norm(net.positions[:, None] - net.positions, axis=2)
    assert np.average(gaps, weights=net.adjacency.toarray()) < gaps.sum() / np.count_nonzero(gaps)


def test_the_bottle_has_two_necks():
    model = ex.PinchRatioClustering(None, affinity="precomputed").fit(datasets.bottle())
    assert max(model.pinch_ratios_[:2]) <= 0.5 < 0.8 < min(model.pinch_ratios_[2:])


def test_karate_is_unweighted_unless_asked():
    assert datasets.karate().adjacency.max() == 1
    assert datasets.karate(weighted=True).adjacency.max() == 7


def test_digits_has_its_pixels_and_classes():
    net = datasets.digits()
    assert net.features.shape == (1797, 64) and set(net.labels) == set(range(10))


def test_the_hand_made_graphs_load_no_large_library():
    code = (
        "import sys; from explorer import datasets as d, widths;"
        "d.two_triangles(), d.worked_example(), widths(d.bottle(), range(68));"
        "import explorer.core.clustering.procedures;"
        "print({'networkx', 'sklearn', 'numba', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_planted_partition_has_the_densities_asked_for():
    net = datasets.planted_partition([300, 100, 200], p_in=0.3, p_out=0.05)
    A, same = net.adjacency.toarray(), net.labels[:, None] == net.labels
    assert np.bincount(net.labels).tolist() == [300, 100, 200] and A.max() == 1
    assert A[same & ~np.eye(600, dtype=bool)].mean() == pytest.approx(0.3, rel=0.03)
    assert A[~same].mean() == pytest.approx(0.05, rel=0.05)


def test_even_odd_keeps_seven_tenths_of_its_edges_within_a_parity():
    net = datasets.even_odd(1001)
    u, v = net.adjacency.nonzero()
    assert len(u) / 1001 == pytest.approx(100, rel=0.02)
    assert np.mean(u % 2 == v % 2) == pytest.approx(0.7, abs=0.01)


@pytest.mark.parametrize(
    "make", [datasets.planted_partition, datasets.even_odd, datasets.two_moons]
)
def test_a_seed_fixes_a_generated_graph(make):
    first, again, other = (make(seed=seed).adjacency for seed in (1, 1, 2))
    assert (first != again).nnz == 0 < (first != other).nnz


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: datasets.planted_partition([]), "sizes"),
        (lambda: datasets.planted_partition(40), "sizes"),
        (lambda: datasets.planted_partition(p_in=2), "p_in"),
        (lambda: datasets.planted_partition([10**6] * 2), "past the limit"),
        (lambda: datasets.even_odd(50), "degree must be from 0 to 34"),
        (lambda: datasets.two_moons(1), "n must"),
        (lambda: datasets.two_moons(noise=-1), "noise"),
    ],
)
def test_bad_arguments_are_named(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
