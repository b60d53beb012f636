"""PinchPanel: cut a graph at the valleys of its width profile."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from ..._words import check_choice
from ...io.write.graphs import FORMATS, graph_bytes
from ...network import Network, lists_edges
from ..kit.base import NUMBA, Panel
from ..kit.beneath import Below
from ..kit.job import EXPORT, Job, Result
from ..kit.state import State
from ..kit.still import figure_bytes
from . import compare
from .alone import INHERITED, part_of
from .fitted import is_model, network_of
from .naming import name_column
from .rules import RULES
from .settings import joined

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class PinchPanel(Panel):
    """Cut a graph at its pinches, and see why each cut is made where it is.

    TILO puts the nodes in a thin order. The width at a place in that order is the weight of the
    edges that cross it. A valley's pinch ratio is its width over the lower of the highest widths
    on its two sides, so a low ratio marks a narrow neck between two thick parts. PRC cuts at the
    best valley, orders each side again, and repeats. Unless you cut by hand, the clusters are
    those of `PinchRatioClustering` with the same settings.

    Parameters
    ----------
    graph : Network, networkx graph, array, DataFrame or fitted model, default=None
        Your own graph, a table with a point in each row, or a `model`. A square matrix is taken
        as a graph. None opens an example.

    Raises
    ------
    ValueError
        The graph or a setting is not valid.

    See Also
    --------
    PinchRatioClustering : The same clusters, with no picture.

    References
    ----------
    Heisterkamp, D. R. and Johnson, J. (2013). Pinch ratio clustering from a topologically
    intrinsic lexicographic ordering.

    Examples
    --------
    >>> panel = PinchPanel(example="karate", k=2)
    >>> panel.tables()["clusters"]["cluster"].nunique()
    2
    >>> panel.k = 3
    >>> len(panel.tables()["ratios"])
    2
    """

    _title, _slug = "Pinch ratio clustering", "pinch"
    _channels = (
        *("graph", "tree", "disproofs", "asked", "by_k", "by_threshold"),
        *("others", "choice", "details", "tests"),
    )
    _pictures = ("graph", "profile", "tree", "matrix", "compare", "count", "members")
    _table_names = ("clusters", "ratios", "members", "steps", "crosstab")
    _rules = RULES

    def __init__(self, graph: Any = None, **options: Any) -> None:
        if is_model(graph):
            graph, options = None, {"model": graph, **options}
        if _is_table_of_points(graph):
            graph = Network.from_points(graph)
        if is_model(options.get("model")):
            graph = network_of(options["model"], graph)
        super().__init__(graph, **options)

    def figure(
        self,
        picture: str | None = None,
        *,
        size: tuple[float, float] | None = None,
        ax: Axes | None = None,
    ) -> Figure:
        """Draw the panel's pictures with matplotlib, once its work is done.

        Parameters
        ----------
        picture : str or None, default=None
            One picture's name, such as 'graph'. None draws those that are on screen.
        size : (float, float) or None, default=None
            The figure's width and height, in inches.
        ax : matplotlib.axes.Axes or None, default=None
            Axes of your own to draw on. With no `picture`, they get the graph.

        Returns
        -------
        matplotlib.figure.Figure
            Its `savefig` writes PNG, SVG or PDF.

        Raises
        ------
        ValueError
            The picture is unknown, the size is not valid, or both `size` and `ax` are given.
        """
        from .figure import figure_of, on_screen

        picture = "graph" if picture is None and ax is not None else picture
        if picture is not None:
            check_choice("picture", picture, self._pictures)
        names = [picture] if picture else on_screen(self._shown_pictures, self._state.values)
        found, values = self._work.answer(*{"compare", "count"} & {*names})
        return figure_of(found, values, names, size, ax)

    def _compute(self, job: Job, state: State) -> Iterator[Result]:
        return self._module("compute").compute(job, state.net, state.values, state.results or {})

    def _imports(self, state: State, wanted: frozenset[str]) -> Iterable[str]:
        yield NUMBA
        yield from compare.LIBRARIES if wanted & {"compare", EXPORT} else ()
        yield from ["sklearn.neighbors"] if state.net._affinity else ()

    def _files(self) -> dict[str, Callable[[], bytes]]:
        def graph_file(kind: str) -> bytes:
            found, values = self._work.answer()
            return graph_bytes(found.net, found.labels, kind, name_column(values, found.labels))

        def graph_picture(kind: str) -> bytes:
            return figure_bytes(self.figure("graph"), kind, dpi=300)

        files = {f"clusters.{kind}": partial(graph_file, kind) for kind in FORMATS}
        return {**files, **{f"graph.{k}": partial(graph_picture, k) for k in ("png", "svg", "pdf")}}

    def _below(self, state: State) -> Below | None:
        values, alone = state.values, state.values["alone"]
        return alone and Below(
            PinchPanel,
            lambda: part_of(joined(state.net, values), alone["nodes"]),
            path=("alone", "settings"),
            closed={"alone": None},
            key=tuple(alone["nodes"]),
            start={"k": "auto"} | {name: values[name] for name in INHERITED},
        )


def _is_table_of_points(data: Any) -> bool:
    """Whether it has rows and columns, and is neither square nor headed as a list of edges."""
    if isinstance(data, list):
        data = np.array(data, dtype=object)
    shape = list(getattr(data, "shape", ()))
    return len(shape) == 2 and shape[0] != shape[1] and not lists_edges(data)
