"""Which features the links depend on: the held-out link AUC that is lost without each."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..._checks import Matrix
from ..._progress import Progress, reporting
from ..._table import sources_of, with_blanks
from ..._words import check_choice
from ...network import Network, given_network
from .cost import warn_if_slow
from .forms import Metric, times_columns
from .problem import Problem
from .scaling import column_variances
from .settings import Settings, as_seed, check_count, check_names
from .training import learn

if TYPE_CHECKING:
    import pandas as pd

Groups = dict[Any, list[int]]
_SHUFFLES = 5
#: Scoring this many groups on every split takes minutes.
_MANY_GROUPS = 200


def feature_importance(
    graph: Any,
    features: Any = None,
    *,
    groups: Mapping[Any, Any] | None = None,
    refit: bool = False,
    method: str = "SPML",
    measure: Any = "commute",
    held_out: float = 0.2,
    n_splits: int = 10,
    random_state: Any = 0,
    progress: Progress = False,
    **settings: Any,
) -> pd.DataFrame:
    """How much link AUC is lost on held-out nodes without each feature, with error bars.

    Each split hides some nodes, learns a metric from the rest, and scores how well each hidden node
    finds its links. Each hidden node that has a value for one feature then gets another node's,
    and the score is taken again. The drop is that feature's importance.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix
        The links, with their features if it is a Network that has them.
    features : array, sparse matrix, DataFrame or None, default=None
        A row for each node. None takes the Network's own.
    groups : dict or None, default=None
        A name for each row of the result, with the names of the columns that go together in it.
        Other columns stay in the metric, and get no row. None gives a row to each source column:
        the 0/1 columns 'gender=F' and 'gender=M' are the one feature 'gender'.
    refit : bool, default=False
        Whether to learn again without the feature, in place of shuffling it. That asks what it adds
        to the others, so two copies of a feature both score 0. It costs a fit for each.
    method : {'SPML', 'CTML'}, default='SPML'
        What learns the metric.
    measure : str, Measure, array of shape (n, n) or callable, default='commute'
        CTML's path measure, as in `CTML`.
    held_out : float, default=0.2
        The share of the nodes to hide.
    n_splits : int, default=10
        How many random splits to average over, from 2 up.
    random_state : int, numpy generator or None, default=0
        Split s uses this seed plus s.
    progress : bool or callable, default=False
        True shows a progress bar. A function is often called with the number of drops measured, and
        may raise to cancel.
    **settings
        Parameters of `SPML` and `CTML`.

    Returns
    -------
    pandas.DataFrame
        A row for each feature, the most important first. `auc_drop` is the mean over the splits,
        `std_error` its standard error, and `low` and `high` the ends of a 95% confidence interval.
        `attrs["link_auc"]` is the score with every feature, and `attrs["settings"]` what was used.

    Raises
    ------
    ValueError
        As for `CTML.fit`, or a group is not valid, or too few hidden nodes have links.

    See Also
    --------
    evaluate, plot_importance

    Notes
    -----
    The splits share most of their nodes, so they agree better than fresh data would. The standard
    error allows for that as Nadeau and Bengio do: it is the splits' standard deviation times
    √(1/splits + hidden nodes/training nodes). More splits do not shrink it to 0.

    References
    ----------
    Breiman, L. (2001). Random forests.

    Nadeau, C. and Bengio, Y. (2003). Inference for the generalization error.

    Examples
    --------
    >>> from explorer import datasets
    >>> table = feature_importance(datasets.campus(), n_splits=3, n_iter=5_000, lam=1e-3)
    >>> sorted(table.index[:3])
    ['bedtime', 'hall', 'year']
    """
    import pandas as pd

    check_names(settings)
    check_choice("refit", refit, (True, False))
    check_count("n_splits", n_splits)
    if n_splits < 2 or np.iterable(held_out) or not held_out:
        raise ValueError(
            "Error bars need several random splits. Make n_splits 2 or more, and held_out a share "
            "of the nodes, such as 0.2."
        )
    net, seed = given_network(graph, features), as_seed(random_state)
    weighting, base = settings.pop("weighting", "auto"), Settings(method, **settings)
    first = Problem(
        net,
        measure=measure if method == "CTML" else None,
        held_out=held_out,
        random_state=seed,
        weighting=weighting,
        scale=base.scale,
    )
    weighting = first.encoder.weighting.name
    columns = source_columns(net) if groups is None else _given_groups(groups, net)
    warn_if_slow(first, [base] * n_splits * (1 + refit * len(columns)))
    if len(columns) > _MANY_GROUPS:
        warnings.warn(
            f"Scoring {len(columns):,} features one by one may take an hour or more. It is far "
            "quicker to name a few sets of columns in groups=.",
            stacklevel=2,
        )
    scores = np.empty((n_splits, 1 + len(columns)))
    with reporting(progress, "Importance", n_splits * len(columns), "drops") as tick:
        for split in range(n_splits):
            run = replace(base, random_state=seed + split)
            parts: dict[str, Any] = {
                "held_out": held_out,
                "random_state": seed + split,
                "weighting": weighting,
                "scale": base.scale,
            }
            problem = Problem(net, measure=first.measure, **parts)
            scored = Problem(net, measure=None, **parts)  # the same split, with no path measure
            for at, area in enumerate(_areas(problem, scored, run, columns, refit)):
                scores[split, at] = area
                tick(int(at > 0))
    scores = scores[~np.isnan(scores[:, 0])]
    if len(scores) < 2:
        raise ValueError(
            "In nearly every split, no hidden node has a link to a training node. Raise held_out "
            "or n_splits."
        )
    table = pd.DataFrame(
        _intervals(scores[:, :1] - scores[:, 1:], len(first.held_out) / len(first.kept)),
        index=pd.Index(list(columns), name="feature", tupleize_cols=False),
    ).sort_values("auc_drop", ascending=False, kind="stable")
    table.attrs["link_auc"] = float(scores[:, 0].mean())
    table.attrs["settings"] = {
        "scale": base.scale,
        "solver": base.solver,
        "weighting": weighting,
    } | settings
    return table


def source_columns(net: Network) -> Groups:
    """The columns under each name, where the 0/1 columns 'name=value' of one category share one."""
    groups: Groups = {}
    for source in sources_of(net.features, net.feature_names):
        groups.setdefault(source.name, []).extend(source.columns)
    return groups


def _given_groups(groups: Any, net: Network) -> Groups:
    if not isinstance(groups, Mapping) or not groups:
        raise ValueError("groups must be a dict, such as {'place': ['latitude', 'longitude']}.")
    places: Groups = {}
    for column, name in enumerate(net.feature_names):
        places.setdefault(name, []).append(column)
    places = source_columns(net) | places
    found: Groups = {}
    for group, names in groups.items():
        listed = np.iterable(names) and not isinstance(names, str)
        names = [str(name) for name in (names if listed else [names])]
        if unknown := [name for name in names if name not in places]:
            raise ValueError(
                f"The group {group!r} names {unknown[0]!r}, which is not a feature. They begin "
                f"{net.feature_names[:5]}."
            )
        if not names:
            raise ValueError(f"The group {group!r} is empty. Name at least one column in it.")
        found[group] = [column for name in names for column in places[name]]
    return found


def _areas(
    problem: Problem, scored: Problem, settings: Settings, groups: Groups, refit: bool
) -> Iterator[float]:
    """One split's link AUC with every feature, and then without each group."""
    encoder, width = problem.encoder, problem.given.shape[1]
    # A table's columns are encoded one by one, so they can be shuffled after that. Counts cannot.
    X: Any = problem.net.features if encoder.blocks else problem.given
    weigh, origins = encoder.weighting.apply, encoder.origins(width)
    has_value = _has_value(problem.source)

    def area(features: Matrix, metric: Metric) -> float:
        scorer = scored.with_features(features).final_scorer
        assert scorer is not None
        return scorer.score(scorer.distances(metric), 50)["link_auc"]

    metric = learn(problem, settings)
    yield area(weigh(X), metric)
    rng = np.random.default_rng([settings.random_state, 5])
    orders = [rng.permutation(X.shape[0]) for _ in range(_SHUFFLES)]
    for columns in groups.values():
        chosen = 1.0 * np.isin(origins, columns)
        rest, group = times_columns(X, 1 - chosen), times_columns(X, chosen)
        if not refit:
            shuffles = (_swapped(order, has_value(columns), problem.kept) for order in orders)
            yield float(np.mean([area(weigh(rest + group[rows]), metric) for rows in shuffles]))
            continue
        without = problem.with_features(rest := weigh(rest))
        varies = column_variances(without.features).any()
        yield area(rest, learn(without, settings)) if varies else 0.5


def _has_value(net: Network) -> Callable[[list[int]], np.ndarray]:
    """Who has a value for all these features. Who has left a blank is no part of their worth."""
    X = with_blanks(net.features, net.blanks)
    kinds = [
        each.columns for each in sources_of(net.features, net.feature_names) if each.is_category
    ]

    def has_value(columns: list[int]) -> np.ndarray:
        known = [X[:, each].sum(axis=1) > 0 for each in kinds if {*each} & {*columns}]
        return np.all([~np.isnan(X[:, columns].sum(axis=1)), *known], axis=0)

    return has_value


def _swapped(order: np.ndarray, has_value: np.ndarray, kept: np.ndarray) -> np.ndarray:
    """Whose value each node takes. Training nodes keep their own, since the metric has learned to
    tell popular ones by any feature at all, even noise.
    """
    rows = np.arange(len(order))
    rows[has_value] = order[has_value[order]]
    rows[kept] = kept
    return rows


def _intervals(drops: np.ndarray, hidden_per_kept: float) -> dict[str, np.ndarray]:
    from scipy.special import stdtrit

    mean = drops.mean(axis=0)
    error = drops.std(axis=0, ddof=1) * np.sqrt(1 / len(drops) + hidden_per_kept)
    reach = stdtrit(len(drops) - 1, 0.975) * error
    return {"auc_drop": mean, "std_error": error, "low": mean - reach, "high": mean + reach}
