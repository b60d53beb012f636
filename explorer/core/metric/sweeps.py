"""Many runs over a grid of settings, in one process or on any joblib backend."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ..._progress import Progress, reporting
from ...network import Network, given_network
from ..paths import Measure
from .cost import warn_if_slow
from .problem import Problem
from .scores import check_percentile
from .settings import LAMBDAS, METHODS, Settings, as_seed, check_names
from .training import train

if TYPE_CHECKING:
    import pandas as pd

Rows = list[dict[str, Any]]


def sweep(
    graph: Any,
    features: Any = None,
    *,
    method: Any = METHODS,
    lam: Any = LAMBDAS,
    solver: Any = "auto",
    random_state: Any = 0,
    measure: Any = "commute",
    held_out: Any = 0.0,
    p: float = 50,
    history: bool = False,
    n_jobs: int | None = None,
    progress: Progress = True,
    **settings: Any,
) -> pd.DataFrame:
    """Train once for each combination of settings, and give the scores of each.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix
        The links, with their features if it is a Network that has them.
    features : array, sparse matrix, DataFrame or None, default=None
        A row for each node. None takes the Network's own.
    method : {'CTML', 'SPML'} or a list of them, default=('CTML', 'SPML')
        The methods to train.
    lam : float or list of float, default=(1e-06, 1e-05, 0.0001, 0.001, 0.01, 0.1, 1.0)
        The values of λ, the strength of regularisation.
    solver : {'auto', 'pegasos', 'adagrad', 'lbfgs'} or a list of them, default='auto'
        The optimisers.
    random_state : int or list of int, default=0
        A seed fixes both the run and, with `held_out`, the split.
    measure : str, Measure, array of shape (n, n) or callable, default='commute'
        The path measure: 'commute', 'corrected', 'hitting', 'katz', 'shortest_path',
        'approximate_commute' or 'approximate_corrected'. Your own is a matrix, or a function from a
        Network to one, in which smaller is nearer. `Measure` adds options.
    held_out : float or sequence of int, default=0.0
        The share of the nodes to hide from training and score apart, or their rows.
    p : float, default=50
        The percentage of the other nodes that count as near in CTAp, between 0 and 100.
    history : bool, default=False
        Whether to give a row for each scored step, and not only for the last.
    n_jobs : int or None, default=None
        How many processes share the runs. `joblib.parallel_config` can send them elsewhere, such as
        to a Dask cluster. The table is the same wherever they run.
    progress : bool or callable, default=True
        True shows a progress bar. A function is often called with the number of runs done, and may
        raise to cancel.
    **settings
        Any other parameter of `SPML` and `CTML`, as one value or a list.

    Returns
    -------
    pandas.DataFrame
        The settings and scores of each run. Held-out scores start with 'held_out_'.

    Raises
    ------
    ValueError
        As for `CTML.fit`. Every combination is checked before any is run.

    References
    ----------
    Biswas and Huang (2016). Predicting graph structure using local information and path-based
    measures in networks.

    Examples
    --------
    >>> from explorer import datasets
    >>> table = sweep(datasets.scrambled(), lam=[1e-5, 1], n_iter=1_000, progress=False)
    >>> table[["method", "lam"]].values.tolist()
    [['CTML', 1e-05], ['CTML', 1.0], ['SPML', 1e-05], ['SPML', 1.0]]
    """
    import pandas as pd
    from joblib import Parallel, delayed, effective_n_jobs

    check_names(settings)
    check_percentile(p)
    given = {"method": method, "lam": lam, "solver": solver, **settings}
    axes = {name: _as_list(name, values) for name, values in given.items()}
    seeds = [as_seed(seed) for seed in _as_list("random_state", random_state)]
    grid = [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]
    runs = [_settings(choice, 0) for choice in grid]
    net = given_network(graph, features)
    several = isinstance(measure, list | tuple) and all(map(_is_one_measure, measure))
    measures = _as_list("measure", measure) if several else [measure]
    for each in measures:
        problem = Problem(net, measure=each, held_out=held_out)
        warn_if_slow(problem, runs * len(seeds))
    for weighting in axes.get("weighting", ()):
        problem.encoded(weighting, None)

    # The runs of one job share a measure and a seed, and so one Problem.
    groups = list(itertools.product(measures, seeds))
    shared = net, held_out, p, history
    workers = effective_n_jobs(n_jobs)
    if workers == 1:
        results = (rows for each, seed in groups for rows in _runs(grid, each, seed, *shared))
    else:
        size = math.ceil(len(grid) / math.ceil(2 * workers / len(groups)))
        jobs = (
            delayed(_job)(grid[start : start + size], *group, *shared)
            for group in groups
            for start in range(0, len(grid), size)
        )
        done = Parallel(n_jobs, return_as="generator", batch_size=1)(jobs)
        results = (rows for job in done for rows in job)
    table = []
    shown = progress if callable(progress) else bool(progress)
    with reporting(shown, "Sweep", len(grid) * len(groups), "runs") as tick:
        for run, rows in enumerate(results):
            each = groups[run // len(grid)][0]
            name = {"measure": getattr(each, "__name__", str(each))} if several else {}
            table += [name | row for row in rows]
            tick()
    return pd.DataFrame(table)


def _job(*args: Any) -> list[Rows]:
    return list(_runs(*args))


def _runs(
    grid: Rows, measure: Any, seed: int, net: Network, held_out: Any, p: float, history: bool
) -> Iterator[Rows]:
    from threadpoolctl import ThreadpoolController

    pools = ThreadpoolController()
    encoded = cache(Problem(net, measure=measure, held_out=held_out, random_state=seed).encoded)
    for choice in grid:
        settings = _settings(choice, seed)
        problem = encoded(choice.get("weighting", "auto"), settings.scale)
        settings = settings.for_width(problem.features.shape[1])
        # BLAS rounds differently on different numbers of threads.
        with pools.limit(limits=1), reporting(None, settings.method, settings.last_step) as tick:
            steps = train(problem, settings, points=None if history else 1, p=p, tick=tick)
            rows = [{**choice, "random_state": seed, "step": s.step, **s.scores} for s in steps]
        yield rows if history else rows[-1:]


def _settings(choice: dict[str, Any], seed: int) -> Settings:
    return Settings(random_state=seed, **{k: v for k, v in choice.items() if k != "weighting"})


def _is_one_measure(item: Any) -> bool:
    """False for the rows of a matrix that is written as a list."""
    return isinstance(item, str | Measure) or callable(item)


def _as_list(name: str, values: Any) -> list[Any]:
    items = list(values) if np.iterable(values) and not isinstance(values, str) else [values]
    if not items:
        raise ValueError(f"There are no values of {name} to sweep over. Give at least one.")
    return items
