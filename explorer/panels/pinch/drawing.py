"""Pictures of pinch ratio clustering: valleys against their peaks, the tree and the matrix."""

from collections.abc import Container, Mapping, Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ...core.clustering.prc.hierarchy import Hierarchy, Split
from ...core.clustering.selection.choosing import Choice
from ...plotting import style
from ...plotting.agreement import agreement, matched
from ...plotting.graph import draw_points

_MAX_LABELS, _MAX_TICKS = 8, 40
#: The start, middle and stop of each split that noise could explain.
Doubted = Container[tuple[int, int, int]]


def draw_profile(
    widths: np.ndarray,
    along: np.ndarray,
    splits: Sequence[Split],
    focus: Split | None = None,
    doubted: Doubted = (),
    *,
    ax: Axes,
) -> None:
    """A block's widths, tinted by the clusters `along` its order, with a ratio at each split."""
    n = len(along)
    heights = np.r_[0, widths, 0]
    top = heights.max() or 1.0
    for start, stop in _runs(along):
        colour = style.cluster_style(int(along[start]))[0]
        span = np.arange(start, stop + 1)
        ax.fill_between(span, heights[span], color=colour, alpha=0.25, linewidth=0)
    ax.plot(heights, color=style.INK, linewidth=1.3)
    parted = parted_levels(along)
    taken: list[int] = []
    for split in sorted(splits, key=lambda each: (each is not focus, each.pinch_ratio)):
        valley, x = split.valley, split.valley.level + 1
        cut, peak = parted[valley.level], min(valley.left_height, valley.right_height)
        ax.plot([x, x], [valley.width, peak], color=style.MUTED, linewidth=0.8, linestyle=":")
        if cut:
            ax.axvline(x, color=style.INK, linewidth=1, linestyle=(0, (3, 2)))
        ax.plot(x, valley.width, "o", color=style.INK, markerfacecolor=None if cut else "white")
        if len(taken) < _MAX_LABELS and all(abs(x - other) > n / 9 for other in taken):
            taken.append(x)
            box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
            words = _marked(split, doubted)
            ax.text(x, 1.2 * top, words, ha="center", fontsize=8, bbox=box, zorder=4)
    sums = ": no valley"
    if focus is not None and focus.is_valley:
        valley = focus.valley
        xs = [valley.left_peak + 1, valley.right_peak + 1]
        peak = min(valley.left_height, valley.right_height)
        ax.plot(xs, [valley.left_height, valley.right_height], "^", color=style.RED)
        ax.plot(xs, [peak, peak], color=style.RED, linewidth=1, linestyle="--")
        ax.vlines([valley.level + 1] * 2, 0, [peak, valley.width], style.RED, linewidth=[1, 5])
        sums = f": {_division(valley.width, peak)}" if peak else ""
    style.tidy(ax, f"Width profile{sums}", "nodes to the left, in TILO's order", "width")
    ax.set(xlim=(0, n), ylim=(0, 1.35 * top))
    ax.locator_params(axis="x", integer=True)


def parted_levels(along: np.ndarray) -> np.ndarray:
    """For each level, whether no cluster has nodes on both sides of it."""
    last = np.zeros(along.max() + 1, dtype=int)
    np.maximum.at(last, along, np.arange(len(along)))
    return np.maximum.accumulate(last[along]) == np.arange(len(along))


def draw_tree(
    tree: Hierarchy,
    parts: np.ndarray,
    labels: np.ndarray,
    unrefined: np.ndarray,
    doubted: Doubted = (),
    *,
    ax: Axes,
) -> None:
    """The splits that leave these `parts`, each with its ratio, above the sizes of the clusters.

    A cluster of `labels` is drawn under the leaf that held most of it when it was `unrefined`.
    """
    made = {
        (split.start, split.stop): split
        for split in tree.splits
        if parted_levels(parts[split.order])[split.valley.level]
    }
    leaves: list[tuple[int, int]] = []
    joints: list[tuple[Split, float, int, tuple[float, int | None], tuple[float, int | None]]] = []

    def visit(start: int, stop: int, depth: int) -> tuple[float, int | None]:
        if (split := made.get((start, stop))) is None:
            leaves.append((start, stop))
            return len(leaves) - 1, None
        left, right = visit(start, split.middle, depth + 1), visit(split.middle, stop, depth + 1)
        joints.append((split, (left[0] + right[0]) / 2, depth, left, right))
        return joints[-1][1], depth

    visit(0, len(tree.order), 0)
    floor = 1 + max((joint[2] for joint in joints), default=0)
    box = {"boxstyle": "round", "facecolor": "white", "edgecolor": style.FAINT}
    written: list[tuple[float, int]] = []
    for split, x, depth, *children in sorted(joints, key=lambda joint: joint[2]):
        for child_x, child_depth in children:
            below = floor if child_depth is None else child_depth
            ax.plot([x, child_x, child_x], [depth, depth, below], color=style.MUTED, linewidth=1)
        if all(abs(x - u) > len(leaves) / 8 or abs(depth - v) > floor / 7 for u, v in written):
            written.append((x, depth))
            words = _marked(split, doubted)
            ax.text(x, depth, words, ha="center", va="center", fontsize=7.5, bbox=box)
    sizes = np.bincount(labels)
    held = [np.bincount(unrefined[tree.order[a:b]], minlength=len(sizes)) for a, b in leaves]
    under = [np.flatnonzero(np.argmax(held, axis=0) == x) for x in range(len(leaves))]
    for x, clusters in enumerate(under):  # several, if cut by hand
        for at, cluster in enumerate(clusters):
            colour, marker = style.cluster_style(int(cluster))
            ax.plot(
                x + 0.3 * (at - (len(clusters) - 1) / 2) / len(clusters), floor, marker, c=colour
            )
    key = "✓ a pinch cluster, ✗ not one" + ", ? could be noise" * bool(doubted)
    style.tidy(ax, "Tree of splits", f"nodes in each cluster\n{key}")
    ticks = [" + ".join(f"{size:,}" for size in sizes[clusters]) for clusters in under]
    step = 1 + len(leaves) // (_MAX_TICKS + 1)
    ax.set_xticks(range(len(leaves))[::step], ticks[::step])
    ax.tick_params(axis="x", length=0, labelrotation=90 * (len(leaves) > 14))
    ax.set(xlim=(-0.6, len(leaves) - 0.4), ylim=(floor * 1.12, -0.2 * floor), yticks=[])
    ax.spines[:].set_visible(False)


def draw_matrix(cells: np.ndarray, along: np.ndarray, *, ax: Axes) -> None:
    """An adjacency matrix shaded from 0 to 1, with a square round each cluster `along` it."""
    n = len(along)
    ax.imshow(cells, cmap="Greys", vmin=0, vmax=1, extent=(0, n, n, 0), interpolation="nearest")
    for start, stop in _runs(along):
        colour = style.cluster_style(int(along[start]))[0]
        size = stop - start
        ax.add_patch(Rectangle((start, start), size, size, fc=(colour, 0.15), ec=colour, lw=1.5))
    style.tidy(ax, "Adjacency matrix", "position in TILO's order", "position in TILO's order")


def draw_comparison(
    places: np.ndarray,
    found: Mapping[str, np.ndarray],
    known: np.ndarray | None,
    *,
    axes: Sequence[Axes],
) -> None:
    """Each method's clusters, with their ARI against the known labels or else the first's."""
    first = next(iter(found))
    truth, against = (found[first], f" with {first}") if known is None else (known, "")
    shown = {
        name + f"\nARI {agreement(truth, labels):z.2f}{against}" * (labels is not truth): labels
        for name, labels in found.items()
    }
    if known is not None:
        shown["Known labels"] = known
    for ax in axes:
        ax.set_axis_off()
    for ax, (title, labels) in zip(axes, shown.items(), strict=False):
        draw_points(places, matched(labels, found[first]), ax=ax, title=title)


def _division(width: float, peak: float) -> str:
    """With enough figures for the sum to come out as it is written."""
    ratio = f"{width / peak:.2f}"
    texts = ((f"{width:.{digits}g}", f"{peak:.{digits}g}") for digits in range(3, 18))
    top, bottom = next((a, b) for a, b in texts if f"{float(a) / float(b):.2f}" == ratio)
    return f"{top} ÷ {bottom} = {ratio}"


def draw_choice(choice: Choice, k: int, *, ax: Axes) -> None:
    """The curve that k is chosen by, with the choice, the runners-up and the k on show."""
    ax.axvline(k, color=style.FAINT, linewidth=5)
    ax.plot(choice.counts, choice.scores, ".-", color=style.INK, linewidth=1, markersize=3)
    for counts, fill, label in (
        ([choice.n_clusters], style.RED, "chosen"),
        (choice.runners_up, "white", "runners-up"),
    ):
        if (among := np.isin(choice.counts, counts)).any():
            x, y = choice.counts[among], choice.scores[among]
            ax.plot(x, y, "o", color=style.RED, markerfacecolor=fill, label=label)
            ax.legend(loc="upper right", ncols=2, frameon=False, fontsize=8, borderaxespad=0)
    top = max(choice.scores, default=0) or 1
    ax.set_ylim(-0.06 * top, 1.45 * top)  # the legend lies above the whole curve
    why = ", as noise could explain more" * choice.is_noise
    style.tidy(ax, f"How many clusters? {choice.n_clusters}{why}", "clusters, k", choice.measure)
    ax.set_xlim(0.5, max(k, 2, *choice.counts) + 0.5)
    ax.locator_params(axis="x", integer=True)


def draw_sizes(names: Sequence[str], sizes: np.ndarray, *, ax: Axes) -> None:
    rows = range(len(names))
    ax.barh(rows, sizes, color=[style.cluster_style(cluster)[0] for cluster in rows])
    ax.set_yticks(rows, [style.short(name, 24) for name in names])
    ax.invert_yaxis()
    style.tidy(ax, "The clusters", "nodes")


def _marked(split: Split, doubted: Doubted) -> str:
    words = f"{split.pinch_ratio:.2f} {'✓' if split.is_pinch_cluster else '✗'}"
    doubt = " ?" * ((split.start, split.middle, split.stop) in doubted)
    return (words if split.is_valley else "no pinch") + doubt


def _runs(along: np.ndarray) -> list[tuple[int, int]]:
    edges = [0, *(np.flatnonzero(np.diff(along)) + 1).tolist(), len(along)]
    return list(pairwise(edges))
