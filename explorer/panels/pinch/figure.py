"""PinchPanel's pictures, laid out on one matplotlib figure as they are on screen."""

import numbers
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..._words import count
from ...plotting import graph, style
from ...plotting.notebook_figure import NotebookFigure
from ..kit.classes import classes
from ..kit.columns import column_of
from ..kit.settings import Values
from . import drawing
from .compare import METHODS, OWN_K_METHODS
from .naming import all_names
from .result import NOISE_LEVEL, Clusters
from .settings import AUTO

_TABBED = ("graph", "matrix", "compare")
_STACKED = ("profile", "tree")


def on_screen(shown: list[str], values: Values) -> list[str]:
    """With more than two pictures, the graph, matrix and comparison take turns, as in main.js.

    Beside those, the curve is drawn only if it chose k, and the graph's legend lists the clusters.
    """
    tabs = [name for name in shown if name in _TABBED]
    if len(shown) <= 2 or not tabs:
        return shown
    kept = (*_STACKED, "count") if values["k"] == AUTO else _STACKED
    tab = values["tab"] if values["tab"] in tabs else tabs[0]
    return [tab, *(name for name in shown if name in kept)]


def figure_of(
    result: Clusters, values: Values, names: list[str], size: Any, ax: Axes | None
) -> Any:
    """A new figure of that size, or the one that `ax` is in."""
    if ax is not None:
        if size is not None:
            raise ValueError("Give size or ax, not both. Your own axes have their size already.")
        _draw_one(ax, names[0], result, values)
        return ax.figure.figure
    if size is not None and not _is_size(size):
        raise ValueError(f"size must be a width and a height in inches, up to 100, not {size!r}.")
    figure = NotebookFigure(layout="constrained")
    _draw_all(figure, result, values, names, size)
    return figure


def draw(figure: Figure, result: Clusters, values: Values, pictures: list[str]) -> None:
    _draw_all(figure, result, values, on_screen(pictures, values))


def _draw_all(
    figure: Figure, result: Clusters, values: Values, names: list[str], size: Any = None
) -> None:
    stacked = [name for name in names if name not in _TABBED]
    columns = [[name] for name in names if name in _TABBED] + [stacked] * bool(stacked)
    height = {0: 4.8, 1: 3.8, 2: 4.8}.get(len(stacked), 2.1 * len(stacked))
    figure.set_size_inches((10 if len(columns) > 1 else 7, height) if size is None else size)
    widths = [1.25 if column == ["graph"] else 1 for column in columns] or [1]  # for the legend
    grid = figure.add_gridspec(1, len(widths), width_ratios=widths)
    for at, column in enumerate(columns):
        rows = grid[at].subgridspec(len(column), 1, height_ratios=[3] + [2] * (len(column) - 1))
        for row, name in enumerate(column):
            if name == "compare":
                found = _compared(result, values)
                cells = rows[row].subgridspec(2, 3 if len(found[0]) + bool(found[1]) > 4 else 2)
                _compare([*np.asarray(cells.subplots()).flat], result, *found)
            else:
                _draw_one(figure.add_subplot(rows[row]), name, result, values)


def _is_size(size: Any) -> bool:
    sides = list(size) if np.iterable(size) else []
    return len(sides) == 2 and all(
        isinstance(s, numbers.Real) and 0 < float(s) <= 100 for s in sides
    )


def _draw_one(ax: Axes, name: str, result: Clusters, values: Values) -> None:
    tree, cuts, labels, checks = result.tree, result.cuts, result.labels, result.checks
    focus = result.focus(values)
    parts = tree.parted(cuts)
    tested = zip(cuts, checks.tests if checks else [], strict=False)
    noise = [cut for cut, test in tested if test.p_value > NOISE_LEVEL]
    noise += [tree.outermost(cut[0]) for cut in noise if cut == tree.own_cut(cut[0])]
    doubted = {(split.start, split.middle, split.stop) for split in tree.splits(noise)}
    named = labels if values["kept_clusters"] else parts  # each part has its cluster's number
    if name == "graph":
        _graph(ax, result, values, labels, checks and checks.unsure)
    elif name == "compare":
        ax.set_axis_off()
        cells = [(at % 3 / 3, 0.5 - at // 3 / 2, 0.32, 0.36) for at in range(6)]
        _compare([ax.inset_axes(cell) for cell in cells], result, *_compared(result, values))
    elif name == "count":
        if result.choice:  # a notebook's picture is drawn from whatever the screen has needed
            drawing.draw_choice(result.choice, labels.max() + 1, ax=ax)
    elif name == "members":
        drawing.draw_sizes(all_names(values, labels), np.bincount(labels), ax=ax)
    elif name == "matrix":
        drawing.draw_matrix(tree.cells(), labels[tree.hierarchy.order], ax=ax)
    elif name == "tree":
        drawing.draw_tree(tree.hierarchy, parts, labels, named, doubted, ax=ax)
    elif focus is None:
        drawing.draw_profile(tree.whole_widths(), labels, [], ax=ax)
    else:
        offered = tree.offered[focus[0]]
        split = offered[focus[1]]
        along = named[split.order]
        drawing.draw_profile(split.widths, along, [*offered.values()], split, doubted, ax=ax)


def _graph(ax: Axes, result: Clusters, values: Values, labels: np.ndarray, unsure: Any) -> None:
    net, places = result.net, result.places
    graph.draw_cut_edges(ax, net, places, labels)
    if column := column_of(net, values["colour_by"]):
        graph.draw_column(ax, places, column)
        unsure = None
    else:
        marks = graph.draw_groups(ax, places, labels, graph.colours_apart(net, labels), unsure)
        names, sizes = all_names(values, labels), np.bincount(labels)
        entries = [(mark, f"{names[at][:26]} ({sizes[at]:,})") for at, mark in marks.items()]
        if unsure is not None and unsure.any():
            hollow = Line2D([], [], color=style.MUTED, marker="o", mfc="white", ls="", ms=5)
            entries.append((hollow, f"unsure ({unsure.sum():,})"))
        graph.add_legend(ax, entries)
    graph.draw_names(ax, net, places, unsure)
    is_early = values["cuts"] is None and values["until"] == result.steps[-1].name
    title = count(labels.max() + 1, "cluster")
    n_moved = 0 if values["kept_clusters"] else (labels != result.tree.parted(result.cuts)).sum()
    if is_early or n_moved:
        step = values["until"] if is_early else f"refinement moved {count(n_moved, 'node')}"
        title += f", after {step}"
    graph.frame(ax, title)


def _compared(result: Clusters, values: Values) -> tuple[dict[str, np.ndarray], Any]:
    labels = result.labels
    title = "Kept clusters" if values["kept_clusters"] else "Your cuts"
    found, k = {"PRC" if values["cuts"] is None else title: labels}, labels.max() + 1
    for name, table in (result.others or {}).items():
        if name in OWN_K_METHODS:
            found[f"{OWN_K_METHODS[name]}, k = {table.max() + 1}"] = table
        elif k <= len(table):
            found[METHODS[name]] = table[k - 1]
    return found, classes(result.net)


def _compare(axes: list[Axes], result: Clusters, found: dict[str, np.ndarray], known: Any) -> None:
    drawing.draw_comparison(result.places, found, known.codes if known else None, axes=axes)
