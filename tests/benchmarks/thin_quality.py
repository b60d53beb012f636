"""How well PRC recovers known classes, beside spectral clustering on the same graphs."""

import warnings
from collections import defaultdict

import numpy as np
from sklearn.metrics import adjusted_rand_score

import explorer as ex
from tests.benchmarks import thin_data as data
from tests.benchmarks.harness import header, row, verdict


def prc_score(net, **settings):
    model = ex.PinchRatioClustering(data.n_classes(net), affinity="precomputed", **settings)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # finding too few clusters shows in the score
        return adjusted_rand_score(net.labels, model.fit_predict(net))


def spectral_score(net, seed=0):
    return adjusted_rand_score(net.labels, data.spectral(net, seed))


def cells(scores):
    return [f"{score:.3f}" for score in scores]


def eleven_sets():
    header("set", "nodes", "k", "default", "its worst seed", "`mend=False`", "paper's", "spectral")
    table = {}
    for name, net in data.eleven():
        default = [prc_score(net, random_state=seed) for seed in range(10)]
        table[name] = [
            np.mean(default),
            min(default),
            np.mean([prc_score(net, mend=False, random_state=seed) for seed in range(10)]),
            prc_score(net, procedure="paper"),
            np.mean([spectral_score(net, seed) for seed in range(10)]),
        ]
        row(name, f"{net.n_nodes:,}", data.n_classes(net), *cells(table[name]))
    means = np.mean(list(table.values()), axis=0)
    row("**mean**", "", "", *cells(means))
    header("target", "result", "verdict")
    row(
        "iris: ARI ≥ 0.90 on every seed",
        *cells(table["iris"][1:2]),
        verdict(table["iris"][1] >= 0.9),
    )
    outcome = verdict(means[0] >= 0.57) if len(table) == 11 else "needs the public data"
    row("mean ARI on the 11 sets ≥ 0.57", f"{means[0]:.3f}", outcome)


def held_out():
    header("kind", "graph", "default", "`mend=False`", "spectral")
    means = {}
    for kind, graphs in data.HELD_OUT.items():
        scores = defaultdict(list)
        for name, net in graphs():
            scores[name].append([prc_score(net), prc_score(net, mend=False), spectral_score(net)])
        for name, rows in scores.items():
            row(kind, name, *cells(np.mean(rows, axis=0)))
        means[kind] = np.concatenate(list(scores.values())).mean(axis=0)
    header("kind", "default", "`mend=False`", "spectral", "default ≥ spectral")
    for kind, mean in means.items():
        row(kind, *cells(mean), verdict(mean[0] >= mean[2]))


if __name__ == "__main__":
    eleven_sets()
    held_out()
