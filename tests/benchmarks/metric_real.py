"""Held-out scores on Cora, Lazega and the examples. Name sections to run only those."""

import sys
from itertools import product

import numpy as np
import pandas as pd
from sklearn.preprocessing import normalize

import explorer as ex
from explorer.core.metric.forms import times_columns
from explorer.core.metric.problem import Problem
from explorer.core.metric.settings import Settings
from explorer.core.metric.training import learn
from tests.benchmarks import links_data
from tests.benchmarks.harness import cpu_time, header, row
from tests.core.metric import real
from tests.public_data import DATA

SPLITS = 5
SCORES = {"link_auc": 1, "footrule": -1, "ctap": 1, "soft_ctap": 1}  # the sign of better
FULL = {"solver": "pegasos"}
LOW_RANK = {"solver": "lbfgs", "rank": 128, "lam": 1e-4}


def compare(net, cases, n_splits=SPLITS):
    """Print each case's scores, in bold where they lose to Euclidean distance."""
    header("settings", "method", "link AUC", "footrule", "CTA50", "soft CTA50")
    measures = set()
    for name, settings in cases.items():
        table = ex.evaluate(net, n_splits=n_splits, **settings)
        measure = settings.get("measure", "commute")
        for method, found in table[:3].iterrows():
            if method == "Euclidean" and measure in measures:
                continue
            cells = []
            for score, sign in SCORES.items():
                text = f"{found[score]:.3f} ± {found[score + '_std']:.3f}"
                loses = sign * (found[score] - table[score]["Euclidean"]) < 0
                cells.append(f"**{text}**" if loses else text)
            row(name if method != "Euclidean" or measures else "", method, *cells)
        measures.add(measure)


def cora():
    cases = {
        "diagonal, never": {"diagonal": True, "psd": "never"},
        "diagonal": {"diagonal": True},
        "low rank": LOW_RANK,
        "low rank, shortest path": LOW_RANK | {"measure": "shortest_path"},
    }
    compare(real.cora(), {name: each | {"weighting": None} for name, each in cases.items()})


def words():
    """Link AUC on counts of words, with and without weighting, beside the best baseline."""
    header("network", "Euclidean", "best with no learning", "SPML", "SPML, weighted", "defaults")
    networks = links_data.with_features()
    for name in "wikipedia-graph-theory", "webkb-texas", "cora":
        plain, weighted = (
            ex.evaluate(networks[name](), solver="auto", lam=1e-4, weighting=weighting)
            for weighting in (None, "auto")
        )
        best, auc = plain.attrs["baseline"], plain.link_auc
        cells = f"{auc.Euclidean:.3f}", f"{auc[best]:.3f} {best}", f"{auc.SPML:.3f}"
        usual = ex.evaluate(networks[name]()).link_auc.SPML
        row(name, *cells, f"{weighted.link_auc.SPML:.3f}", f"{usual:.3f}")


def weighted(problem, weighting):
    """The same split, with the words weighted by their rarity among the training nodes."""
    X = problem.net.features
    if weighting != "none":
        uses = np.bincount(problem.features.indices, minlength=X.shape[1])
        X = times_columns(X, np.log((1 + len(problem.kept)) / (1 + uses)))
    X = normalize(X) if weighting == "IDF, unit rows" else X
    return Problem(problem.net, X, measure=None, held_out=problem.held_out)


def link_auc(problem, weighting, lam, seed):
    problem = weighted(problem, weighting)
    metric = learn(problem, Settings("SPML", random_state=seed, **LOW_RANK | {"lam": lam}))
    return problem.final_scorer.score(problem.final_scorer.distances(metric), 50)["link_auc"]


def tuned():
    """Choose settings on a split of the training nodes, and only then score the held-out ones."""
    net = real.cora()
    grid = [(w, lam) for w in ("none", "IDF", "IDF, unit rows") for lam in (4e-5, 1e-4, 2.5e-4)]
    header("split", "weights", "λ", "link AUC")
    found = []
    for split in range(SPLITS):
        outer = Problem(net, measure=None, held_out=0.2, random_state=split)
        inner = Problem(outer.training, measure=None, held_out=0.2, random_state=split)
        weighting, lam = grid[np.argmax([link_auc(inner, *choice, split) for choice in grid])]
        found.append(link_auc(outer, weighting, lam, split))
        row(split, weighting, f"{lam:g}", f"{found[-1]:.3f}")
    row("mean", "", "", f"{np.mean(found):.3f}")


def lazega():
    cases = {
        "defaults": {},
        "whitened, λ = 1e-3": {"scale": "whiten", "lam": 1e-3},
        "the same, diagonal": {"scale": "whiten", "lam": 1e-3, "diagonal": True},
        "the same, full, corrected": {"scale": "whiten", "lam": 1e-3, "measure": "corrected"},
    }
    compare(real.lazega(), cases, n_splits=20)


def colleges():
    """Reed and Caltech, each with an added coin flip that has the year's blanks."""
    header("college", "features", "link AUC", "first", "its drop", "the coin's drop")
    for name in "reed", "caltech":
        folder = DATA / "attributed" / name
        net = ex.load(folder / "edges.csv", nodes=folder / "nodes.csv")
        table = pd.DataFrame(net.features, pd.Index(net.names, name="id"), net.feature_names)
        table["coin"] = np.random.default_rng(0).integers(1, 3, len(table)) * (table.year > 0)
        for words, declared in {
            "all taken as numbers": {},
            "`missing=0`": {"missing": 0},
            "and dorm and major as categories": {"missing": 0, "categorical": ["dorm", "major"]},
        }.items():
            given = ex.Network.from_graph(net, table, **declared)
            found = ex.feature_importance(given, n_splits=SPLITS)
            drops = (f"{found.auc_drop[each]:z.4f}" for each in (found.index[0], "coin"))
            row(name, words, f"{found.attrs['link_auc']:.3f}", found.index[0], *drops)


def units():
    """The most that SPML's link AUC on the campus moves when one column is rescaled or shifted."""
    net = ex.datasets.campus()

    def auc(X, scale):
        runs = ex.sweep(net, X, method="SPML", lam=1e-5, held_out=0.2, scale=scale, progress=False)
        return runs.held_out_link_auc.item()

    header("scale", "link AUC", "largest change")
    for scale in "auto", "unit":
        usual, changes = auc(net.features, scale), []
        for column, (factor, shift) in product(np.eye(12), [(100, 0), (0.01, 2000)]):
            X = net.features * (1 + (factor - 1) * column) + shift * column
            changes.append(abs(auc(X, scale) - usual))
        row(scale, f"{usual:.3f}", f"{max(changes):.3f}")


def examples():
    for name in ("scrambled", "campus", "sheared", "guilds"):
        compare(getattr(ex.datasets, name)(), {name: {}})
    runs = ex.sweep(ex.datasets.campus(), held_out=0.2, random_state=range(SPLITS), progress=False)
    means = pd.pivot_table(runs, ["held_out_footrule", "held_out_link_auc"], "lam", "method")
    header("λ", "CTML footrule", "SPML footrule", "CTML link AUC", "SPML link AUC")
    for lam, values in means.iterrows():
        row(f"{lam:g}", *(f"{value:.3f}" for value in values))


def times():
    net = real.cora()
    header("SPML on all of Cora's largest component", "time")
    for name, settings in [
        ("diagonal", {"diagonal": True}),
        ("low rank", LOW_RANK),
        ("full", FULL),
    ]:
        ex.SPML(**settings | {"n_iter": 1}).fit(ex.datasets.campus())  # loads the kernels
        row(name, f"{cpu_time(lambda s=settings: ex.SPML(**s).fit(net))[0]:.0f} s")


if __name__ == "__main__":
    for section in (cora, words, tuned, lazega, colleges, units, examples, times):
        if section.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            section()
