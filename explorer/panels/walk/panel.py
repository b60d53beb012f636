"""WalkPanel: random walks, and the path measures that are built on them."""

from collections.abc import Iterable

from ..kit.base import Panel
from ..kit.state import State
from .settings import CHARTS, RULES


class WalkPanel(Panel):
    """Watch random walkers go there and back, and see the graph through each path measure.

    A random walker steps along a random edge of the node that it is on. The commute time is the
    mean number of steps that it takes from the start to the target and back. It is one of several
    path measures: ways to say how far apart two nodes are from the edges alone.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix, default=None
        Your own graph, of 2 to 3,000 nodes. None opens an example.

    Raises
    ------
    ValueError
        The graph has one node or too many, or a setting does not suit it.

    See Also
    --------
    commute_times, remoteness, round_trips

    References
    ----------
    von Luxburg, U., Radl, A. and Hein, M. (2010). Getting lost in space: large sample analysis of
    the resistance distance.

    Examples
    --------
    >>> panel = WalkPanel(example="two_triangles", start=2, target=3)
    >>> round(float(panel.tables()["measures"]["commute"][3]))
    14
    """

    _title, _slug = "Random walks and path measures", "walk"
    _channels, _pictures = ("graph", "scene"), ("graph", *CHARTS)
    _table_names = ("measures", "trips")
    _rules = RULES

    def _imports(self, state: State, wanted: frozenset[str]) -> Iterable[str]:
        return ()
