"""Did learning help? Scores on nodes that training never saw."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..._progress import Progress, reporting
from ...network import given_network
from .baselines import EUCLIDEAN, baselines
from .cost import warn_if_slow
from .forms import Metric
from .problem import Problem
from .scores import check_percentile
from .settings import Settings, as_seed, check_count, check_names
from .training import learn

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = ["link_auc", "footrule", "ctap", "soft_ctap"]
_LEARNERS = ("SPML", "CTML")


def evaluate(
    graph: Any,
    features: Any = None,
    *,
    measure: Any = "commute",
    held_out: Any = 0.2,
    n_splits: int = 5,
    p: float = 50,
    per_split: bool = False,
    random_state: Any = 0,
    progress: Progress = False,
    **settings: Any,
) -> pd.DataFrame:
    """Compare SPML and CTML with no learning, on nodes that training never saw.

    Each split hides some nodes and learns from the graph that is left, whose measure is computed
    afresh. Each hidden node then ranks the training nodes by its features alone. Its true links,
    and the whole graph's measure, score that ranking.

    Learning has to beat the best distance that needs none. So besides Euclidean distance this tries
    'Standardised' (each column at variance 1), 'Cosine' and, if no feature is negative, 'TF-IDF
    cosine'. If one has a higher link AUC than Euclidean distance, the best is the last row.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix
        The links, with their features if it is a Network that has them.
    features : array, sparse matrix, DataFrame or None, default=None
        A row for each node. None takes the Network's own.
    measure : str, Measure, array of shape (n, n) or callable, default='commute'
        The path measure: 'commute', 'corrected', 'hitting', 'katz', 'shortest_path',
        'approximate_commute' or 'approximate_corrected'. Your own is a matrix, or a function from a
        Network to one, in which smaller is nearer. `Measure` adds options.
    held_out : float or sequence of int, default=0.2
        The share of the nodes to hide, or their rows.
    n_splits : int, default=5
        How many random splits to average over.
    p : float, default=50
        The percentage of the other nodes that count as near in CTAp, between 0 and 100.
    per_split : bool, default=False
        Whether to give a row for each split and method, in place of the means.
    random_state : int, numpy generator or None, default=0
        Split s uses this seed plus s.
    progress : bool or callable, default=False
        True shows a progress bar. A function is often called with the number of fits done, and may
        raise to cancel.
    **settings
        Parameters of `SPML` and `CTML`, such as `lam` and `weighting`.

    Returns
    -------
    pandas.DataFrame
        A row for each method. The columns are the means of link_auc, footrule, ctap and soft_ctap,
        each beside its standard deviation over the splits. A score is NaN if no hidden node has a
        positive for it. `attrs["baseline"]` names the best row that needed no learning.

    Raises
    ------
    ValueError
        As for `CTML.fit`, or the split leaves nothing to score or to train on.

    References
    ----------
    Shaw, B., Huang, B. and Jebara, T. (2011). Learning a distance metric from a network.

    Biswas and Huang (2016). Predicting graph structure using local information and path-based
    measures in networks.

    Examples
    --------
    >>> from explorer import datasets
    >>> table = evaluate(datasets.campus(), n_splits=2, n_iter=5_000, lam=1e-3)
    >>> bool(table.link_auc["SPML"] > table.link_auc["Euclidean"])
    True
    """
    import pandas as pd

    check_names(settings)
    check_count("n_splits", n_splits)
    check_percentile(p)
    weighting = settings.pop("weighting", "auto")
    base = Settings(random_state=as_seed(random_state), **settings)
    problem = Problem(
        given_network(graph, features),
        measure=measure,
        held_out=held_out,
        random_state=base.random_state,
        weighting=weighting,
        scale=base.scale,
    )
    warn_if_slow(problem, [base] * 2 * n_splits)
    rows = []
    with reporting(progress, "Evaluating", 2 * n_splits, "fits") as tick:
        for split, each in enumerate(splits(problem, held_out, n_splits, base.random_state)):
            for method in _LEARNERS:
                seeded = replace(base, method=method, random_state=base.random_state + split)
                rows.append((split, method, *_scores(each, learn(each, seeded), p)))
                tick()
            for name, measured, metric in baselines(each):
                rows.append((split, name, *_scores(measured, metric, p)))
                tick(0)
    table = pd.DataFrame(rows, columns=["split", "method", *_COLUMNS])
    areas = table.groupby("method", sort=False).link_auc.mean().fillna(0).round(9)
    best = str(areas.drop(list(_LEARNERS)).idxmax())
    place = table.method.map({best: 3, EUCLIDEAN: 0, "SPML": 1, "CTML": 2})
    table = table.assign(place=place).dropna(subset="place").sort_values(["split", "place"])
    table = table.drop(columns="place").reset_index(drop=True)
    if not per_split:
        table = table.groupby("method", sort=False)[_COLUMNS].agg(["mean", "std"])
        table.columns = [name if kind == "mean" else f"{name}_std" for name, kind in table.columns]
    table.attrs["baseline"] = best
    return table


def splits(problem: Problem, held_out: Any, n_splits: int, seed: int) -> Iterator[Problem]:
    """`problem`, and then the same network under the splits of the seeds after `seed`."""
    if not len(problem.held_out):
        raise ValueError("No node is held out, so there is nothing to score. Try held_out=0.2.")
    for split in range(n_splits):
        if split:
            problem = problem.resplit(held_out, seed + split)
        yield problem


def _scores(problem: Problem, metric: Metric, p: float) -> list[float]:
    scorer = problem.final_scorer
    assert scorer is not None
    found = scorer.score(scorer.distances(metric), p)
    return [found[name] for name in _COLUMNS]
