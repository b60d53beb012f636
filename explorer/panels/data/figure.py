"""DataPanel's network as a matplotlib figure."""

import numpy as np
from matplotlib.figure import Figure

from ...plotting import style
from ...plotting.graph import draw_clusters
from ..kit.settings import Values
from .compute import Loaded
from .facts import classes_of, is_drawn


def draw(figure: Figure, found: Loaded, values: Values, pictures: list[str]) -> None:
    net = found.net
    figure.set_size_inches(8, 5)
    ax, title = figure.subplots(), repr(net).removeprefix("Network(").removesuffix(")")
    if not is_drawn(net):
        ax.hist(np.diff(net.adjacency.indptr), bins=40, log=True, color=style.BLUE)
        style.tidy(ax, title, "neighbours", "nodes")
        return
    names, codes = classes_of(net)
    draw_clusters(net, codes, ax=ax, title=title)
    if 1 < len(names) <= 12:
        labels = [style.plain(name[:30]) for name in names]
        marks = list(ax.collections)[-len(names) :]
        figure.legend(marks, labels, loc="outside right center", frameon=False, fontsize=9)
