"""Figures 1 and 2 of Biswas & Huang 2016, drawn again from their captions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.metric.settings import LAMBDAS, REPORT
from ..core.metric.sweeps import sweep
from ..datasets.attributed import scrambled
from . import style
from .notebook_figure import NotebookFigure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LINES = {"CTML": (style.CTML, "-"), "SPML": (style.SPML, "--")}


def report_figures(
    graph: Any = None, *, lam: Any = LAMBDAS, p: float = 50, ax: Any = None, **settings: Any
) -> Figure:
    """Train CTML and SPML at each λ, and plot the footrule (top row) and CTAp against the step.

    The defaults are the report's data and settings, under which λ changes no score. The original
    pictures are not reproduced: these follow their captions.

    Parameters
    ----------
    graph : Network or None, default=None
        A network with features. None means `datasets.scrambled()`.
    lam : float or sequence of float, default=(1e-06, 1e-05, 0.0001, 0.001, 0.01, 0.1, 1.0)
        The values of λ, one for each column.
    p : float, default=50
        The percentage of the other nodes that count as near in CTAp, between 0 and 100.
    ax : array of Axes or None, default=None
        Two rows of axes to draw on, with a column for each λ. None makes a new figure.
    **settings
        Parameters of `CTML` that replace the report's, such as `scale='unit', margin=1`.

    Returns
    -------
    matplotlib.figure.Figure
        The figure, with CTML in green and SPML in blue.

    Raises
    ------
    ValueError
        As for `sweep`, or `ax` has the wrong shape, or a setting is a list.

    References
    ----------
    Biswas and Huang (2016). Predicting graph structure using local information and path-based
    measures in networks.

    Examples
    --------
    >>> len(report_figures(lam=[1e-6, 1], n_iter=100).axes)
    4
    """

    lams = list(dict.fromkeys(np.atleast_1d(lam).tolist()))
    if ax is not None and np.size(ax) != 2 * len(lams):
        raise ValueError(f"ax must hold 2 × {len(lams)} axes: two rows, and a column for each λ.")
    options = REPORT | {"progress": False} | settings
    runs = sweep(
        scrambled() if graph is None else graph,
        lam=lams,
        p=p,
        history=True,
        **{"weighting": None} | options,
    )
    if runs.duplicated(["method", "lam", "step"]).any():
        raise ValueError("Only lam may be a list here. Use sweep to vary other settings.")
    if ax is None:
        figure = NotebookFigure(figsize=(1.2 + 1.6 * max(len(lams), 2), 4.4), layout="constrained")
        ax = figure.subplots(2, len(lams), sharex=True, sharey="row")
    axes = np.reshape(ax, (2, len(lams)))
    rows = {"footrule": "Figure 1: footrule\n(lower is better)"}
    rows["ctap"] = f"Figure 2: CTA{p:g}\n(higher is better)"
    for row, (score, label) in enumerate(rows.items()):
        for column, value in enumerate(lams):
            plot = axes[row, column]
            for method, run in runs[(runs.lam == value) & (runs.step > 0)].groupby("method"):
                colour, dashes = _LINES[method]
                plot.plot(run.step, run[score], dashes, color=colour, label=method)
            plot.set_xscale("log")
            title = "" if row else f"λ = {value:g}"
            style.tidy(plot, title, "step" if row else "", "" if column else label)
    axes[0, 0].legend(frameon=False, fontsize=8)
    return axes[0, 0].figure.figure  # the whole figure, even from a subfigure
