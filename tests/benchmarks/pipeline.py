"""Learning a metric and then cutting, beside the raw features and the links alone."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import adjusted_rand_score as ari

import explorer as ex
from tests.benchmarks.harness import cpu_time, header, row
from tests.core.metric.real import cora, lazega
from tests.public_data import DATA

#: The defaults were chosen on seeds 0 and 1, so these are others.
SEEDS = range(10, 15)


def scores(net, seed):
    """(ARI by way, seconds for the SPML pipeline)."""
    k, y = len(set(net.labels)), net.labels
    seconds, model = cpu_time(lambda: ex.LearnThenCut(k, random_state=seed).fit(net))
    cut = {"n_clusters": k, "random_state": seed}
    others = {
        "raw features": ex.PinchRatioClustering(n_neighbors=model.clusterer_.n_neighbors, **cut),
        "links alone": ex.PinchRatioClustering(affinity="precomputed", **cut),
    }
    found = {
        name: ari(y, other.fit(net if "links" in name else net.features).labels_)
        for name, other in others.items()
    }
    found["SPML, then cut"] = ari(y, model.labels_)
    found["SPML and links"] = ari(y, ex.LearnThenCut(use_links=True, **cut).fit_predict(net))
    found["CTML, then cut"] = ari(y, ex.LearnThenCut(method="CTML", **cut).fit_predict(net))
    shuffled = np.random.default_rng(seed).permutation(net.n_nodes)
    new, old = np.split(shuffled, [net.n_nodes // 5])
    placed = ex.LearnThenCut(**cut).fit(net.subgraph(old)).predict(net.features[new])
    found["SPML, new nodes"] = ari(y[new], placed)
    return found, seconds


def as_loaded():
    """All of Cora, with its words as the files give them."""
    folder = DATA / "attributed" / "cora"
    net = ex.load(
        folder / "edges.csv", nodes=folder / "nodes.csv", features=folder / "features.mtx"
    )
    header("all of Cora, as loaded", "SPML, then cut", "SPML and links")
    for name, settings in {
        "`weighting=False`": {"weighting": False},
        "the same, with `unit_rows=True`": {"weighting": False, "unit_rows": True},
        '`weighting="auto"`': {"weighting": "auto"},
    }.items():
        cells = []
        for use_links in False, True:
            model = ex.LearnThenCut(7, use_links=use_links, **settings)
            runs = (model.set_params(random_state=seed).fit_predict(net) for seed in SEEDS[:3])
            cells.append(spread([ari(net.labels, labels) for labels in runs]))
        row(name, *cells)


def spread(found):
    return f"{np.mean(found):z.3f} ({min(found):z.2f} to {max(found):z.2f})"


def main():
    warnings.simplefilter("ignore", ConvergenceWarning)
    nets = {"guilds": ex.datasets.guilds()}
    if DATA.is_dir():
        nets |= {"Cora": cora(), "Lazega": lazega()}
    ex.LearnThenCut(3).fit(nets["guilds"])  # load the compiled code
    for name, net in nets.items():
        runs, seconds = zip(*(scores(net, seed) for seed in SEEDS), strict=True)
        if name == "guilds":
            header("data", *runs[0], "seconds")
        columns = {way: [run[way] for run in runs] for way in runs[0]}
        row(name, *map(spread, columns.values()), f"{np.median(seconds):.1f}")
    if "Cora" in nets:
        as_loaded()
    else:
        print("\nCora and Lazega are absent: set EXPLORER_DATA to their folder.")


if __name__ == "__main__":
    main()
