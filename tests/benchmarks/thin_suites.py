"""PRC on the public suites, beside its peers and beside itself. Name sections to run only those."""

import sys
import warnings
from contextlib import nullcontext
from functools import partial
from unittest.mock import patch

import networkx as nx
import numpy as np
from sklearn.metrics import adjusted_rand_score as ari

import explorer as ex
from explorer.core.clustering import procedures as clustering
from explorer.core.clustering.neighbours import points as cloud
from explorer.core.clustering.prc import cuts, splitter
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
    cases = {
        ("networks", "given"): [
            ("PRC", on_networks, prc),
            ("PRC, on the whole graph", whole, prc),
            ("PRC, classic", on_networks, classic),
            ("PRC, classic, on the whole graph", whole, classic),
            ("Leiden, tuned to k", on_networks, peers.leiden),
            ("spectral", on_networks, peers.spectral),
        ],
        ("networks", "not given"): [
            ("PRC", on_networks, prc),
            ("PRC, on the whole graph", whole, prc),
            ("Leiden", on_networks, peers.leiden),
        ],
        ("tables", "given"): [
            ("PRC", on_tables, prc),
            ("PRC, classic", on_tables, classic),
            ("spectral", on_tables, peers.spectral),
            ("Genie", on_tables, peers.genie),
        ],
        ("tables", "not given"): [("PRC", on_tables, prc), ("HDBSCAN", on_tables, peers.hdbscan)],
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
    def unchanged(*arguments):
        return arguments[-1]

    without = {
        "nothing": nullcontext(),
        "padding the heights": patch.object(splitter, "margin_of", lambda g: 1e-9),
        "weighing by size": patch.object(cuts, "_VOLUME_POWER", 0),
        "the normalised cut between blocks": patch.object(
            cuts, "_between_blocks", lambda ratio, rise: ratio
        ),
        "the second start": patch.object(cuts, "CLEAR_PINCH_RATIO", np.inf),
        "moving nodes": patch.object(clustering, "mended", unchanged),
        "merging back": patch.object(clustering, "merged_back", unchanged),
        "weights by rank": patch.object(
            cloud.Cloud, "_joined", lambda self: ex.Network.from_points(self.points).adjacency
        ),
        "smoothing borders": patch.object(clustering, "smoothed_borders", unchanged),
        "the test for noise": patch.object(choosing, "is_noise", lambda tree: False),
    }
    header("without", "networks, given k", "no k", "tables, given k", "no k")
    for name, change in without.items():
        with change:
            runs = [
                run(prc, given, SEEDS if given else SEEDS[:1])
                for run in (on_networks, on_tables)
                for given in (True, False)
            ]
        row(name, *(f"{run[:, 0].mean():.3f}" for run in runs))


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
        "preferential attachment, 300 nodes": partial(nx.barabasi_albert_graph, 300, 3),
    }
    header("noise", "one cluster, of 100")
    for name, make in kinds.items():
        row(name, sum(not prc(make(seed)).any() for seed in range(1000, 1100)))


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
    for section in (beside_peers, ablation, noise, large):
        if section.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            section()
