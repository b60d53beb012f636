"""TrainingPanel's tables."""

from typing import Any

import pandas as pd

from ..kit.settings import Values
from .run import Run
from .settings import SOLVER_SETTINGS


def tables(run: Run, values: Values) -> dict[str, pd.DataFrame]:
    """The curves, in which run 0 is the one on show and 1 the one before, and the weights."""
    runs = [(run.values, run.history), *reversed(run.earlier)]
    names = *SOLVER_SETTINGS, "weighting", "seed"
    differing = [n for n in names if any(v[n] != run.values[n] for v, _ in runs)]
    curves = [
        {"run": number, "method": method, **{n: own[n] for n in ("lam", *differing)}, **row}
        for number, (own, history) in enumerate(runs)
        for method, rows in history.items()
        for row in rows
    ]
    metrics = run.final | ({"optimum": run.scene.optimum} if run.scene.optimum else {})
    weights: dict[str, Any] = {}
    for name, metric in metrics.items():
        weights |= {name: metric.weights(), f"{name}_share": run.scene.shares(metric)}
    features = pd.Index(run.scene.net.feature_names, name="feature")
    found = {"curves": pd.DataFrame(curves), "weights": pd.DataFrame(weights, index=features)}
    importance = run.importance and run.importance.table
    return found if importance is None else found | {"importance": importance}
