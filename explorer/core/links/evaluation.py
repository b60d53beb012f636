"""Hide some edges, and see how well each method finds them again."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..._progress import Progress, reporting
from ..._words import check_choice
from ...network import given_network
from ..features.weighting import WEIGHTINGS
from ..metric.settings import as_seed, check_count
from .model import LinkModel, fit_links, prepared_features
from .ranking import measures
from .splits import Split, split_edges

if TYPE_CHECKING:
    import pandas as pd


def evaluate_links(
    graph: Any,
    features: Any = None,
    *,
    hidden: float = 0.15,
    n_splits: int = 5,
    k: int = 10,
    weighting: str | None = "auto",
    scale: str = "auto",
    per_split: bool = False,
    random_state: Any = 0,
    progress: Progress = False,
) -> pd.DataFrame:
    """Score `LinkPredictor`, and each of its scores alone, on edges that none of them saw.

    Each split hides some edges, fits on the rest, and ranks the hidden edges against as many
    non-edges, which are called negatives. Random negatives are mostly far apart, and flatter every
    method. So a harder test takes only pairs that are two steps apart, hidden or not.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix
        The links, with their features if it is a Network that has them.
    features : array, sparse matrix, DataFrame or None, default=None
        A row for each node. None takes the Network's own, if it has any.
    hidden : float, default=0.15
        The share of the edges to hide.
    n_splits : int, default=5
        How many random splits to average over.
    k : int, default=10
        The k of hits at k.
    weighting : {'auto', 'tfidf', None}, default='auto'
        As for `LinkPredictor`.
    scale : {'auto', 'standard'}, default='auto'
        The same.
    per_split : bool, default=False
        Whether to give a row for each split, in place of the means.
    random_state : int, numpy generator or None, default=0
        Split s is that of `split_edges`, with this seed plus s.
    progress : bool or callable, default=False
        True shows a progress bar. A function is called often with the number of splits done, and
        may raise an exception to stop the work.

    Returns
    -------
    pandas.DataFrame
        A row for each kind of negative, 'random' or 'two_steps', and each method. Each column's
        mean is beside its standard deviation over the splits. `auc` is the chance that a hidden
        edge outranks a negative. `average_precision` is the mean, over the hidden edges, of the
        share of hidden edges among the pairs ranked at least as high. `hits` is the share of hidden
        edges that outrank the k-th best negative. A value is NaN if there are too few pairs for it.

    Raises
    ------
    ValueError
        An argument is out of range, too few edges would be left, or every pair is linked.

    References
    ----------
    Liben-Nowell, D. and Kleinberg, J. (2007). The link-prediction problem for social networks.

    Examples
    --------
    >>> from explorer import datasets
    >>> auc = evaluate_links(datasets.campus(), n_splits=2).auc
    >>> bool(auc["random", "joined"] > auc["two_steps", "joined"] > 0.5)
    True
    """
    import pandas as pd

    check_count("n_splits", n_splits)
    check_count("k", k)
    check_choice("weighting", weighting, WEIGHTINGS)
    net, first, rows = given_network(graph, features), as_seed(random_state), []
    with reporting(progress, "Evaluating", n_splits, "splits") as tick:
        prepared = prepared_features(net, weighting, scale)
        for number in range(n_splits):
            split = split_edges(net, hidden, random_state=first + number)
            found = _measured(fit_links(split.seen, prepared, first + number), split, k)
            rows += [{"split": number, **row} for row in found]
            tick()
    table = pd.DataFrame(rows)
    if per_split:
        return table
    groups = table.drop(columns="split").groupby(["negatives", "method"], sort=False)
    summary = groups.agg(["mean", "std"])
    summary.columns = [name if kind == "mean" else f"{name}_std" for name, kind in summary.columns]
    return summary


def _measured(model: LinkModel, split: Split, k: int) -> list[dict[str, Any]]:
    rows = []
    for negatives, (edges, non_edges) in split.tests.items():
        for method, scores in model.method_scores(np.vstack([edges, non_edges])).items():
            found = measures(scores[: len(edges)], scores[len(edges) :], k)
            rows.append({"negatives": negatives, "method": method, **found})
    return rows
