"""The graphs that the clustering benchmarks run on. Each is (name, Network with labels)."""

import warnings

import networkx as nx
import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn import datasets as sk
from sklearn.cluster import spectral_clustering
from sklearn.preprocessing import scale

import explorer as ex
from tests.public_data import DATA


def n_classes(net):
    return len(set(net.labels.tolist()))


def spectral(net, seed=0):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it warns of every graph that has several components
        return spectral_clustering(net.adjacency, n_clusters=n_classes(net), random_state=seed)


def points(X, labels, affinity="knn"):
    return ex.Network.from_points(X, affinity, labels=labels, group_copies=False)


def blobs(sizes, seed, dimensions=2, gap=6.0, spread=1.0):
    """Gaussian clouds whose centres are at least `gap` apart, and about that from the nearest."""
    rng = np.random.default_rng(seed)
    centres = [np.zeros(dimensions)]
    while len(centres) < len(sizes):
        step = rng.normal(size=dimensions)
        centre = centres[rng.integers(len(centres))] + 1.001 * gap * step / np.linalg.norm(step)
        if np.linalg.norm(np.array(centres) - centre, axis=1).min() >= gap:
            centres.append(centre)
    labels = np.repeat(range(len(sizes)), sizes)
    noise = rng.normal(size=(len(labels), dimensions))
    spreads = np.broadcast_to(spread, len(sizes))[labels, None]
    return shuffled(points(np.array(centres)[labels] + spreads * noise, labels), seed)


def planted(sizes, degree, mixing, seed):
    """Blocks of one mean degree. A share `mixing` of the smallest block's edges leave it."""
    make = ex.datasets.planted_partition
    n = sum(sizes)
    p_out = mixing * degree / (n - min(sizes))
    between = make(sizes, 0, p_out, seed)
    inside = [
        make([size], min((degree - p_out * (n - size)) / size, 1), 0, 1000 * seed + i + 1).adjacency
        for i, size in enumerate(sizes)
    ]
    net = ex.Network(between.adjacency + sp.block_diag(inside), labels=between.labels)
    return shuffled(net, seed)


def power_law(n, k, degree, mixing, seed):
    """Equal blocks whose degrees have a tail of exponent 2.5, up to about √n times the least."""
    rng = np.random.default_rng(seed)
    pull, labels = np.minimum(1 + rng.pareto(1.5, n), n**0.5), np.arange(n) % k
    m = n * degree // 2
    sources, targets = rng.choice(n, m, p=pull / pull.sum()), np.zeros(m, int)
    blocks = (labels[sources] + (rng.random(m) < mixing) * rng.integers(1, k, m)) % k
    for block in range(k):
        odds = pull * (labels == block)
        targets[blocks == block] = rng.choice(n, (blocks == block).sum(), p=odds / odds.sum())
    A = sp.csr_array((sources != targets, (sources, targets)), shape=(n, n))
    return shuffled(ex.Network((A + A.T > 0).astype(float), labels=labels), seed)


def hanging_group(weighted, seed, size=15):
    """A group that hangs by ten edges on a cast with hubs and walk-on parts, as in a novel."""
    rng = np.random.default_rng(seed)
    cast = nx.barabasi_albert_graph(120, 3, seed)
    graph = nx.disjoint_union(cast, nx.gnp_random_graph(size, 0.5, seed))
    if size:
        graph.add_edges_from(rng.integers([0, 120], [120, 120 + size], (10, 2)).tolist())
    graph.add_edges_from((hub, len(graph)) for hub in rng.integers(8, size=40).tolist())
    for edge in graph.edges.values() if weighted else ():
        edge["weight"] = np.ceil(3 + 3 * rng.pareto(1.3))
    return graph


def moons(n, noise, seed):
    return points(*sk.make_moons(n, noise=noise, random_state=seed))


def shuffled(net, seed):
    """Hide the classes from any method that breaks ties by row number."""
    return net.subgraph(np.random.default_rng(seed).permutation(net.n_nodes))


def eleven():
    """The sets of Heisterkamp & Johnson (2013) and five more. Seven need the public data."""
    yield "iris", ex.datasets.iris()
    if DATA.is_dir():
        for name in "vote", "glass", "ionosphere", "oq", "uv":
            table = pd.read_csv(DATA / "points" / f"{name}.csv")
            labels = table.pop("label")
            affinity = "gaussian" if name == "vote" else "knn"
            yield {"oq": "O/Q", "uv": "U/V"}.get(name, name), points(table, labels, affinity)
    yield "digits", ex.datasets.digits()
    yield "two moons", moons(2000, 0.09, 0)
    yield "karate club", ex.datasets.karate()
    if DATA.is_dir():
        for name in "football", "polbooks":
            graph = nx.read_gml(DATA / "graphs" / f"{name}.gml", label="id")
            yield name, ex.Network.from_graph(graph, labels=dict(graph.nodes(data="value")))


# The defaults were settled before any graph below was made. Their seeds start at 100, which
# tuning never used, and it used no rings, no LFR graphs and none of these tables.
SEEDS = range(100, 105)


def unequal():
    for seed in SEEDS:
        yield "2-D clouds of 1,500 and 40", blobs([1500, 40], seed, 2, 6)
        yield "3-D clouds of 2,500, 250 and 25", blobs([2500, 250, 25], seed, 3, 6)
        yield "5-D clouds of 800, 400, 50 and 50", blobs([800, 400, 50, 50], seed, 5, 5)
        yield "2-D, a wide 1,000 and a tight 100", blobs([1000, 100], seed, 2, 6, (1.5, 0.5))
        yield "planted blocks of 1,200 and 60", planted([1200, 60], 14, 0.25, seed)
        yield "planted blocks of 900, 150 and 30", planted([900, 150, 30], 12, 0.3, seed)


def rings():
    for seed in SEEDS:
        for n, noise in (500, 0.08), (2000, 0.08), (5000, 0.09):
            X, ring = sk.make_circles(n, noise=noise, factor=0.5, random_state=seed)
            yield f"two rings of {n:,} points, noise {noise}", points(X, ring)
        rng = np.random.default_rng(seed)
        ring = rng.choice(3, 3000, p=np.array([1, 2, 3]) / 6)
        turn = (ring + 1) * np.exp(2j * np.pi * rng.random(3000))
        X = np.column_stack([turn.real, turn.imag]) + rng.normal(scale=0.17, size=(3000, 2))
        yield "three rings of 3,000 points, noise 0.17", points(X, ring)


def large_moons():
    for seed in SEEDS:
        for n, noise in (10_000, 0.1), (30_000, 0.1), (20_000, 0.12), (20_000, 0.15):
            yield f"{n:,} points, noise {noise}", moons(n, noise, seed)


def weak_partitions():
    cases = (2, 600, 12, 0.28), (3, 250, 20, 0.45), (5, 120, 14, 0.48), (8, 150, 24, 0.6)
    for seed in SEEDS:
        for k, size, degree, mixing in cases:
            name = f"{k} blocks of {size}, degree {degree}, mixing {mixing}"
            yield name, planted([size] * k, degree, mixing, seed)


def lfr_graphs():
    """Lancichinetti, Fortunato & Radicchi's graphs, with power-law degrees and cluster sizes."""
    sizes = {"average_degree": 15, "max_degree": 50, "min_community": 30, "max_community": 150}
    for seed in SEEDS:
        for mixing in 0.2, 0.35:
            graph = nx.LFR_benchmark_graph(1000, 2.5, 1.5, mixing, seed=seed, **sizes)
            labels = {node: min(members) for node, members in graph.nodes(data="community")}
            yield f"1,000 nodes, mixing {mixing}", ex.Network.from_graph(graph, labels=labels)


def other_tables():
    for name, load in ("wine", sk.load_wine), ("breast cancer", sk.load_breast_cancer):
        X, labels = load(return_X_y=True)
        yield f"{name}, raw", points(X, labels)
        yield f"{name}, standardised", points(scale(X), labels)
        yield f"{name}, standardised, Gaussian graph", points(scale(X), labels, "gaussian")


HELD_OUT = {
    "very unequal sizes": unequal,
    "rings": rings,
    "large moons": large_moons,
    "weak planted partitions": weak_partitions,
    "LFR graphs": lfr_graphs,
    "other real tables": other_tables,
}
