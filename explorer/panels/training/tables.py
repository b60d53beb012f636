"""TrainingPanel's tables."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .run import Run
from .settings import SOLVER_SETTINGS

if TYPE_CHECKING:
    import pandas as pd


def tables(run: Run) -> dict[str, pd.DataFrame]:
    """The curves, in which run 0 is the one on show and 1 the one before, and the weights."""
    import pandas as pd

    runs = [(run.values, run.history), *reversed(run.earlier)]
    names = *SOLVER_SETTINGS, "weighting", "seed"
    differing = [n for n in names if any(v[n] != run.values[n] for v, _ in runs)]
    curves = [
        {"run": number, "method": method, **{n: values[n] for n in ("lam", *differing)}, **row}
        for number, (values, history) in enumerate(runs)
        for method, rows in history.items()
        for row in rows
    ]
    metrics = run.final | ({"optimum": run.scene.optimum} if run.scene.optimum else {})
    weights: dict[str, Any] = {}
    for name, metric in metrics.items():
        weights |= {name: metric.weights(), f"{name}_share": run.scene.shares(metric)}
    features = pd.Index(run.scene.net.feature_names, name="feature")
    return {"curves": pd.DataFrame(curves), "weights": pd.DataFrame(weights, index=features)}
