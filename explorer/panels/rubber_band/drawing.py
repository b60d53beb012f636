"""The rubber band's pictures: the band on the graph, the nodes on a line, and the widths."""

import io
from collections.abc import Collection, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from scipy.spatial import cKDTree

from ...core.clustering.tilo import profile
from ...network import Network
from ...plotting import graph, style
from ...plotting.layout import Edges, drawn_edges, positions

_MAX_ARCS = 1500


def draw_band(net: Network, order: np.ndarray, inside: int, *, ax: Axes, title: str = "") -> None:
    """The graph, with the band round the first `inside` nodes and the crossing edges lit."""
    places, edges = positions(net), drawn_edges(net)
    held = np.argsort(order) < inside
    crossing = held[edges.source] != held[edges.target]
    if 1 < net.n_nodes <= 1000 and np.ptp(places) > 0:
        _outline(ax, places, held, edges)
    graph.draw_edges(ax, places, edges, ~crossing)
    graph.draw_edges(ax, places, edges, crossing, color=style.RED, linewidth=_lit(crossing))
    for chosen, colour, marker in (held, style.BLUE, "o"), (~held, style.MUTED, "s"):
        area = graph.node_area(net.n_nodes) * (0.8 if marker == "s" else 1)
        x, y = places[chosen].T
        ax.scatter(x, y, area, colour, marker=marker, linewidths=0, zorder=2)
    graph.draw_names(ax, net, places)
    graph.frame(ax, title)


def draw_line(net: Network, order: np.ndarray, inside: int, *, ax: Axes, title: str = "") -> None:
    """The nodes in order, with an arc for each edge."""
    n, edges, x = net.n_nodes, drawn_edges(net), np.argsort(order) + 0.5
    every = slice(None, None, -(-len(edges.weight) // _MAX_ARCS) or 1)
    a, b = np.sort([x[edges.source[every]], x[edges.target[every]]], axis=0)[:, :, None]
    t = np.linspace(0, 1, 17)
    arcs = np.stack([a + (b - a) * t, 4 * t * (1 - t) * np.sqrt((b - a) / n)], axis=2)
    crossing = ((a < inside) & (b > inside)).ravel()
    ax.add_collection(LineCollection(list(arcs[~crossing]), color=style.FAINT, linewidth=0.6))
    ax.add_collection(
        LineCollection(list(arcs[crossing]), color=style.RED, linewidth=_lit(crossing))
    )
    area = min(170, (330 / n) ** 2 + 1)
    for chosen, colour, marker in (x < inside, style.BLUE, "o"), (x > inside, style.MUTED, "s"):
        ax.scatter(x[chosen], 0 * x[chosen], area, colour, marker=marker, linewidths=0, zorder=3)
    if n <= 24:
        graph.draw_names(ax, net, np.column_stack([x, 0 * x]))
    ax.axvline(inside, color=style.ORANGE, linewidth=2.5)
    tallest = arcs[..., 1].max(initial=0.1)
    ax.set(xlim=(0, n), ylim=(-0.22 * tallest, 1.05 * tallest))
    style.tidy(ax, title)
    ax.set_axis_off()


def draw_slopes(slopes: np.ndarray, *, ax: Axes) -> None:
    ax.bar(
        np.arange(len(slopes)) + 0.5, slopes, color=np.where(slopes > 0, style.GREEN, style.PINK)
    )
    ax.set(xlim=(0, len(slopes)), xticks=[])
    style.tidy(ax, "Slopes at the peak that TILO attacks next", ylabel="slope")


def draw_profile(widths: np.ndarray, inside: int, *, ax: Axes, title: str = "") -> None:
    """The width at each place of the band, with ▲ on the peaks and ▼ under the valleys."""
    heights = np.r_[0, widths, 0]
    ax.fill_between(range(len(heights)), heights, color=style.BLUE, alpha=0.12, linewidth=0)
    ax.plot(heights, color=style.BLUE)
    marks = (profile.peaks(widths), 10, style.INK), (profile.valleys(widths), 11, style.GREEN)
    for found, marker, colour in marks:
        if len(found) <= 40:
            middles = [(run.first + run.last) / 2 + 1 for run in found]
            ax.plot(middles, [run.width for run in found], ls="", marker=marker, color=colour)
    ax.axvline(inside, color=style.ORANGE, linewidth=2.5)
    ax.set(xlim=(0, len(widths) + 1), ylim=(0, 1.18 * (heights.max() or 1)))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    style.tidy(ax, title, "nodes inside the band", "width")


def draw_sorted(widths: np.ndarray, *, ax: Axes) -> None:
    ax.stairs(np.sort(widths)[::-1], np.arange(len(widths) + 1) + 0.5, fill=True, color=style.SKY)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    style.tidy(ax, "Widths, largest first", "rank", "width")


def draw_lanes(
    figure: Figure,
    net: Network,
    lanes: Sequence[tuple[str, np.ndarray]],
    inside: int,
    pictures: Collection[str],
    slopes: np.ndarray | None = None,
) -> None:
    """A column of pictures for each (title, order)."""
    inside = min(inside, net.n_nodes)
    heights = {"graph": 2.5, "line": 1.2, "slopes": 1.1, "profile": 1.8, "sorted": 1.8}
    beside = len(lanes) == 1 and {"graph", "sorted"} <= {*pictures}
    rows = [row for row in heights if row in pictures or (row == "slopes" and slopes is not None)]
    rows = [row for row in rows if not (beside and row == "sorted")] or ["profile"]
    figure.set_size_inches(10, sum(heights[row] for row in rows) + 0.2)
    grid = figure.add_gridspec(len(rows), 3 * len(lanes), height_ratios=[heights[r] for r in rows])
    tallest = max(profile.widths(net, order).max(initial=0) for _, order in lanes) or 1
    for lane, (title, order) in enumerate(lanes):
        widths = profile.widths(net, order)
        for at, row in enumerate(rows):
            if row == "slopes" and lane:
                continue
            narrow = beside and row == "graph"
            ax = figure.add_subplot(grid[at, 3 * lane : 3 * lane + 3 - narrow])
            heading = title if at == 0 else ""
            if row == "graph":
                draw_band(net, order, inside, ax=ax, title=heading or "The band on the graph")
            elif row == "line":
                draw_line(net, order, inside, ax=ax, title=heading or "The order")
            elif row == "profile":
                draw_profile(widths, inside, ax=ax, title=heading or "The widths")
                ax.set_ylim(0, 1.18 * tallest)
            elif row == "sorted":
                draw_sorted(widths, ax=ax)
            elif slopes is not None:
                draw_slopes(slopes, ax=ax)
        if beside:
            draw_sorted(widths, ax=figure.add_subplot(grid[0, 2]))


def animation(net: Network, frames: Sequence[tuple[str, np.ndarray]], inside: int) -> bytes:
    """A GIF with one frame for each (title, order), which rests on the last."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from PIL import Image

    figure = Figure(figsize=(8, 5), dpi=80)
    canvas = FigureCanvasAgg(figure)
    top, middle, bottom = figure.subplots(3, height_ratios=[5, 2, 3])
    figure.subplots_adjust(left=0.09, right=0.98, top=0.94, bottom=0.09, hspace=0.05)
    tallest = max(profile.widths(net, order).max(initial=0) for _, order in frames) or 1
    images = []
    for title, order in frames:
        for ax in top, middle, bottom:
            ax.clear()
        draw_band(net, order, inside, ax=top, title=title)
        draw_line(net, order, inside, ax=middle)
        draw_profile(profile.widths(net, order), inside, ax=bottom)
        bottom.set_ylim(0, 1.18 * tallest)
        canvas.draw()
        images.append(Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB"))
    pauses = [max(150, min(800, 6000 // len(images)))] * (len(images) - 1) + [2500]
    file = io.BytesIO()
    images[0].save(file, "GIF", save_all=True, append_images=images[1:], duration=pauses, loop=0)
    return file.getvalue()


def _lit(crossing: np.ndarray) -> float:
    return float(np.clip(80 / max(crossing.sum(), 1), 0.3, 1.8))


def _outline(ax: Axes, places: np.ndarray, held: np.ndarray, edges: Edges) -> None:
    """The line where the held nodes pull as hard as the others and empty space together."""
    tree = cKDTree(places)
    reach = max(
        0.62 * np.median(tree.query(places, k=2)[0][:, 1]), np.ptp(places, axis=0).max() / 50
    )
    low, high = places.min(axis=0) - 1.6 * reach, places.max(axis=0) + 1.6 * reach
    x, y = np.meshgrid(*np.linspace(low, high, 160).T)
    gaps, near = tree.query(np.stack([x, y], axis=2), k=min(8, len(places)))
    pull = (reach / (gaps + 1e-3 * reach)) ** 4
    inward = (pull * held[near]).sum(axis=2)
    within = held[edges.source] & held[edges.target]
    if within.any() and len(within) <= 400:  # an edge inside the band joins its two ends
        ends = places[edges.source[within]], places[edges.target[within]]
        gaps = cKDTree(np.linspace(*ends, 16).reshape(-1, 2)).query(np.stack([x, y], axis=2))[0]
        inward += np.minimum((0.75 * reach / (gaps + 1e-3 * reach)) ** 4, 2.5) / 2
    share = inward / (pull.sum(axis=2) + 1)
    if share.max() > 0.5:
        area = ax.contourf(x, y, share, [0.5, 1], colors=[style.ORANGE], alpha=0.15, zorder=0)
        line = ax.contour(x, y, share, [0.5], colors=[style.ORANGE], linewidths=2.2, zorder=1.5)
        for artist in area, line:
            artist.sticky_edges.x.clear()
            artist.sticky_edges.y.clear()
