"""Pinch ratios that allow for chance: a neck of 1 beside 3 says less than 10 beside 30."""

import numpy as np

from ..graph import IntGraph
from .profile import valley_columns, valley_runs

#: A padded ratio under this is a clear pinch, which "auto" takes without trying a second start.
CLEAR_PINCH_RATIO = 0.5


def margin_of(g: IntGraph) -> float:
    """The mean degree, strays aside.

    It pads both heights in a ratio, so that one of small widths, which may well be chance,
    counts for less.
    """
    neighbours = np.diff(g.indptr)
    counted = g.row_sums(neighbours[g.indices]) > 1  # false only of lone nodes and pairs
    return float(g.degrees()[counted].mean()) if counted.any() else 1.0


def has_clear_pinch(g: IntGraph, widths: np.ndarray) -> bool:
    columns = valley_columns(widths, *valley_runs(widths))
    return bool((padded_ratios(columns, margin_of(g)) < CLEAR_PINCH_RATIO).any())


def padded_ratios(columns: list[np.ndarray], margin: float) -> np.ndarray:
    return (columns[2] + margin) / (np.minimum(columns[4], columns[6]) + margin)
