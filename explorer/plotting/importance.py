"""Feature importance, with its error bars."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import style
from .notebook_figure import NotebookFigure

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_DRAWN = 20


def plot_importance(importance: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """Draw each feature's importance, with its 95% confidence interval.

    A feature whose interval reaches 0 is drawn hollow, since it may add nothing.

    Parameters
    ----------
    importance : pandas.DataFrame
        What `feature_importance` gives. Its first 20 rows are drawn.
    ax : matplotlib.axes.Axes or None, default=None
        Axes of your own to draw on.

    Returns
    -------
    matplotlib.figure.Figure
        Its `savefig` writes PNG, SVG or PDF.

    Raises
    ------
    ValueError
        The table is not one of importances.

    Examples
    --------
    >>> import explorer as ex
    >>> table = ex.feature_importance(ex.datasets.campus(), n_splits=2, n_iter=1_000)
    >>> len(plot_importance(table).axes[0].get_yticks())
    12
    """
    if not {"auc_drop", "low", "high"} <= {*getattr(importance, "columns", ())}:
        raise ValueError("plot_importance takes the table that feature_importance gives.")
    top = importance.head(_MOST_DRAWN)
    if ax is None:
        size = 6, 1.2 + 0.25 * len(top)
        ax = NotebookFigure(figsize=size, layout="constrained").add_subplot()
    rows = range(len(top))
    ax.axvline(0, color=style.FAINT, linewidth=1)
    ax.hlines(rows, top["low"], top["high"], style.INK, linewidth=1.2)
    fills = [style.INK if low > 0 else "white" for low in top["low"]]
    ax.scatter(top["auc_drop"], rows, 28, fills, edgecolors=style.INK, zorder=3)
    ax.set_yticks(rows, [style.short(str(name), 24) for name in top.index])
    ax.set_ylim(len(top) - 0.5, -0.5)
    part = f": the first {len(top)} of {len(importance):,}" * (len(top) < len(importance))
    style.tidy(ax, f"Feature importance{part}", "held-out link AUC lost without it")
    return ax.figure.figure
