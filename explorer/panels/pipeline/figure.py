"""PipelinePanel's pictures, laid out on one matplotlib figure."""

import numpy as np
from matplotlib.figure import Figure

from ..kit.classes import classes
from ..kit.settings import Values
from . import drawing
from .compute import WAYS, Comparison


def draw(figure: Figure, result: Comparison, values: Values, pictures: list[str]) -> None:
    known = classes(result.net)
    ways = [name for name in WAYS if name in pictures]
    charts = [name for name in pictures if name not in WAYS]
    rows = [row for row in (ways, charts) if row]
    figure.set_size_inches(10 if len(pictures) > 1 else 6, 3 * len(rows) or 1)
    scores = {name: result.ari(way) for name, way in result.ways.items()}
    score = "ARI" if known else "ARI with the links"
    grid = figure.add_gridspec(len(rows) or 1, 1, height_ratios=[4, 3][: len(rows) or 1])
    for at, row in enumerate(rows):
        cells = grid[at].subgridspec(1, len(row))
        for column, name in enumerate(row):
            ax = figure.add_subplot(cells[column])
            if name == "weights":
                drawing.draw_shares(result.heaviest(), ax=ax)
            elif name == "scores":
                levels = {WAYS[way]: scores[way] for way in ("features", "links")}
                drawing.draw_scores([*result.curve.items()], values["lam"], levels, score, ax=ax)
            else:
                way = result.ways[name]
                by_label = known and values["colour_by"] == "labels"
                colours = result.reference if by_label else result.colours(way)
                title = f"{WAYS[name]}: {score} {scores[name]:z.2f}"
                ratios = np.array([split.pinch_ratio for split in way.splits])
                drawing.draw_way(way.graph, way.places, colours, ratios, title, ax=ax)
