"""PRC on the public suites, beside its peers and beside itself. Name sections to run only those."""

import sys
import warnings
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from unittest.mock import patch

import networkx as nx
import numpy as np
from sklearn.metrics import adjusted_rand_score as ari

import explorer as ex
from explorer.core.clustering.neighbours.points import Points
from explorer.core.clustering.prc import cuts
from explorer.core.clustering.procedures import STEPS
from explorer.core.clustering.refine import move_nodes
from explorer.core.clustering.selection import choosing
from tests.benchmarks import suites, thin_data
from tests.benchmarks import thin_peers as peers
from tests.benchmarks.harness import cpu_time, header, peak_memory, row

SEEDS = range(3)


def prc(data, k="auto", seed=0, **settings):
    return ex.PinchRatioClustering(k, random_state=seed, **settings).fit_predict(data)


classic = partial(prc, procedure="classic")


def on_networks(method, given, seeds=SEEDS, whole=False):
    """For each network, (mean ARI on its largest component's nodes, mean seconds)."""
    found = []
    for _, net in suites.networks():
        main = net.largest_component()
        k, rows = [len(set(main.labels))] * given, main.names if whole else slice(None)
        runs = [cpu_time(partial(method, net if whole else main, *k, seed=seed)) for seed in seeds]
        found.append(np.mean([(ari(main.labels, got[rows]), time) for time, got in runs], axis=0))
    return np.array(found)


def on_tables(method, given, seeds=SEEDS):
    """For each table, (mean ARI, mean seconds for one fit)."""
    found = []
    for _, X, references in suites.tables():
        counts, scores = set(suites.counts(references)), []
        for seed in seeds:
            if given:
                runs = {k: cpu_time(partial(method, X, k, seed=seed)) for k in counts}
            else:
                runs = dict.fromkeys(counts, cpu_time(partial(method, X, seed=seed)))
            score = suites.table_score(references, {k: run[1] for k, run in runs.items()})
            scores.append((score, np.mean([run[0] for run in runs.values()])))
        found.append(np.mean(scores, axis=0))
    return np.array(found)


def beside_peers():
    whole = partial(on_networks, whole=True)
    once = partial(on_tables, seeds=[0])
    cases = {
        ("networks", "given"): [
            ("PRC", on_networks, prc),
            ("PRC, on the whole graph", whole, prc),
            (
                "PRC, on the whole graph, without `set_aside`",
                whole,
                partial(prc, skip=["set_aside"]),
            ),
            ("PRC, classic", on_networks, classic),
            ("Leiden, tuned to k", on_networks, peers.leiden),
            ("spectral", on_networks, peers.spectral),
        ],
        ("networks", "not given"): [
            ("PRC", on_networks, prc),
            ("Leiden", on_networks, peers.leiden),
        ],
        ("tables", "given"): [
            ("PRC", on_tables, prc),
            ("PRC, classic", once, classic),
            ("spectral", once, peers.spectral),
            ("Genie", on_tables, peers.genie),
        ],
        ("tables", "not given"): [("PRC", once, prc), ("HDBSCAN", once, peers.hdbscan)],
    }
    header("suite", "k", "method", "third set aside", "the rest", "all", "seconds for all")
    columns = {"networks": {}, "tables": {}}
    for (suite, k), methods in cases.items():
        for name, run, method in methods:
            scores, seconds = run(method, k == "given").T
            aside = suites.is_aside(np.arange(len(scores)))
            means = (f"{part.mean():.3f}" for part in (scores[aside], scores[~aside], scores))
            row(suite, k, name, *means, f"{seconds.sum():.1f}")
            if "PRC, " not in name:
                columns[suite][name + ", no k" * (k != "given")] = scores
    for suite, each in columns.items():
        header(suite, *each)
        for at, (name, *_) in enumerate(getattr(suites, suite)()):
            row(name + " †" * suites.is_aside(at), *(f"{all_[at]:z.2f}" for all_ in each.values()))


def ablation():
    def skipping(step):
        return lambda: nullcontext({"skip": [step]})

    def patched(*what):
        @contextmanager
        def change():
            with patch.object(*what):
                yield {}

        return change

    def plain(points):
        return replace(points, plain=True).adjacency()

    both, nets, tables = (on_networks, on_tables), (on_networks,), (on_tables,)
    given, chosen = (True,), (False,)
    # Each change is run only where it can act. The columns for tables with no k are the slow ones.
    without = {
        "nothing": (lambda: nullcontext({}), both, given + chosen),
        "mutual neighbours": (patched(Points, "_joined", plain), tables, given),
        "passing over slivers": (patched(cuts, "_SLIVER", 0), both, given),
        **{f"`{step}`": (skipping(step), both, given) for step in STEPS if step != "set_aside"},
        "the shortest description": (patched(choosing, "_ENOUGH_SAVING", -np.inf), nets, chosen),
        "the test for noise": (patched(choosing, "is_noise", lambda tree: False), both, chosen),
    }
    header("without", "networks, given k", "no k", "tables, given k", "no k", "largest loss, gain")
    usual = {}
    for name, (change, runs, ways) in without.items():
        with change() as settings:
            cells = list(product(runs, ways))
            found = {cell: cell[0](partial(prc, **settings), cell[1], [0])[:, 0] for cell in cells}
        usual = usual or found
        gaps = np.concatenate([found[cell] - usual[cell] for cell in cells])
        means = (f"{found[cell].mean():.3f}" if cell in found else "" for cell in usual)
        row(name, *means, f"{gaps.min():z.2f}, {gaps.max():+z.2f}")


def times():
    """The least of a few runs on each set. Leiden's includes building its graph."""
    nets = [net.largest_component() for _, net in suites.networks()]
    tables = [(X, suites.counts(references)[0]) for _, X, references in suites.tables()]
    header("suite", "PRC", "peer", "ratio")
    for name, peer, cases in (
        ("networks, no k, beside Leiden", peers.leiden, [(net,) for net in nets]),
        ("tables, given k, beside Genie", peers.genie, tables),
    ):
        ours, theirs = (
            sum(cpu_time(partial(method, *case), repeat)[0] for case in cases)
            for method, repeat in ((prc, 2), (peer, 3))
        )
        row(name, f"{ours:.1f} s", f"{theirs:.2f} s", f"{ours / theirs:.0f}")
    header("planted groups of 20", "given k", "ARI", "no k", "clusters found")
    for k in 50, 200, 1000:
        net = ex.datasets.planted_partition([20] * k, 0.5, 0.06 / k)
        (given, labels), (chosen, found) = (cpu_time(partial(prc, net, n)) for n in (k, "auto"))
        score = ari(net.labels, labels)
        row(f"{k:,}", f"{given:.1f} s", f"{score:.3f}", f"{chosen:.1f} s", f"{found.max() + 1:,}")


def vote():
    """The suites hardly show what the vote in `move_nodes` is for."""
    header("planted blocks, k given", "ARI", "without the vote")
    for k, size, degree, mixing in (2, 200, 6, 0.2), (3, 200, 5, 0.25), (4, 100, 12, 0.45):
        nets, scores = [thin_data.planted([size] * k, degree, mixing, s) for s in range(10)], []
        for change in nullcontext(), patch.object(move_nodes, "_MAX_VOTE", 0):
            with change:
                scores.append(f"{np.mean([ari(net.labels, prc(net, k)) for net in nets]):.2f}")
        row(f"{k} of {size}, degree {degree}, mixing {mixing}", *scores)


def seeds():
    """How far the choice of k, and the clusters, change with the seed."""
    header("networks", "the same k on 5 seeds", "within one of the median", "ARI between seeds")
    rows = []
    for _, net in suites.networks():
        found = [prc(net.largest_component(), seed=seed) for seed in range(5)]
        counts = np.array([labels.max() + 1 for labels in found])
        alike = np.mean([ari(a, b) for a, b in combinations(found, 2)])
        rows.append((np.ptp(counts) == 0, np.abs(counts - np.median(counts)).max() <= 1, alike))
    same, near, alike = np.transpose(rows)
    row(len(rows), int(same.sum()), int(near.sum()), f"{alike.mean():.2f}")


def power():
    """Beside it, the same draws compared by their pinch ratios."""
    kinds = {
        "a group of 15 that hangs on a cast of 160": partial(thin_data.hanging_group, False),
        "the same, with heavy-tailed weights": partial(thin_data.hanging_group, True),
        "2 blocks of 100, degree 10, mixing 0.25": partial(thin_data.planted, [100] * 2, 10, 0.25),
        "2 blocks of 100, degree 10, mixing 0.3": partial(thin_data.planted, [100] * 2, 10, 0.3),
        "4 blocks of 40, degree 8, mixing 0.3": partial(thin_data.planted, [40] * 4, 8, 0.3),
        "no group: the weighted cast alone": partial(thin_data.hanging_group, True, size=0),
        "no group: a random graph of 200": partial(nx.gnm_random_graph, 200, 600),
    }
    header("graph", "p ≤ 0.05, of 20", "by the pinch ratio")
    for name, make in kinds.items():
        tests = [ex.PinchRatioClustering().fit(make(s)).test_cuts()[0] for s in range(1000, 1020)]
        by_ratio = sum(test.pinch_ratio < test.null_ratios.min() for test in tests)
        row(name, sum(test.p_value <= 0.05 for test in tests), by_ratio)


def noise():
    def points(kind, *shape):
        return lambda seed: getattr(np.random.default_rng(seed), kind)(size=shape)

    kinds = {
        "Gaussian cloud, 500 × 2": points("normal", 500, 2),
        "Gaussian cloud, 500 × 10": points("normal", 500, 10),
        "uniform box, 100 × 2": points("uniform", 100, 2),
        "uniform box, 1,000 × 2": points("uniform", 1000, 2),
        "uniform box, 500 × 5": points("uniform", 500, 5),
        "random graph, 300 nodes, degree 3": partial(nx.gnm_random_graph, 300, 450),
        "random graph, 300 nodes, degree 10": partial(nx.gnm_random_graph, 300, 1500),
        "preferential attachment, 1,000 nodes": partial(nx.barabasi_albert_graph, 1000, 3),
        "ten coin flips, 1,000 rows": lambda seed: points("random", 1000, 10)(seed).round(),
        "exponential cloud, 300 × 5": points("exponential", 300, 5),
    }
    header("noise", "one cluster, of 40")
    for name, make in kinds.items():
        row(name, sum(not prc(make(seed)).any() for seed in range(1000, 1040)))


def _large(shape, k):
    prc(ex.datasets.two_moons(500, noise=0.2).features)  # loads the compiled kernels
    if shape == "uniform box":
        X, labels = np.random.default_rng(0).random((100_000, 2)), np.zeros(100_000)
    else:
        moons = shape == "two moons"
        net = thin_data.moons(100_000, 0.09, 0) if moons else thin_data.blobs([16_667] * 6, 0)
        X, labels = net.features, net.labels
        del net
    seconds, found = cpu_time(lambda: prc(X, k))
    return found.max() + 1, f"{ari(labels, found):.3f}", f"{seconds:.1f} s"


def large():
    header("100,000 points", "k", "clusters", "ARI", "time", "peak memory")
    for shape, given in {"two moons": 2, "six blobs": 6, "uniform box": None}.items():
        for k in filter(None, (given, "auto")):
            peak, cells = peak_memory(_large, shape, k)
            row(shape, k, *cells, f"{peak:,.0f} MB")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    prc(ex.datasets.karate())
    for section in (beside_peers, ablation, vote, times, seeds, power, noise, large):
        if section.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            section()
