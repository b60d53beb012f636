"""TrainingPanel's pictures, laid out on one matplotlib figure as they are on the screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ...plotting.importance import plot_importance
from . import drawing as pictures
from .run import History, Run
from .scene import NodeRankings
from .settings import CURVES, SCORES, YOURS, Values, key_of, on_screen

Drawing = Callable[..., object]


def draw(figure: Figure, run: Run, values: Values, shown: list[str]) -> None:
    shown = on_screen(shown, values)
    upper = [_curves(run, values, name) for name in shown if name in CURVES]
    lower = [each for name in shown if name not in CURVES for each in _lower(run, values, name)]
    wide = 4 if len(lower) == 4 else 3
    rows = [upper] * bool(upper) + [lower[at : at + wide] for at in range(0, len(lower), wide)]
    if not rows:
        return
    heights = [2.6 if row is upper else 3.3 for row in rows]
    figure.set_size_inches(min(11.0, 2 + 3.6 * max(map(len, rows))), sum(heights))
    bands = figure.subfigures(len(rows), squeeze=False, height_ratios=heights)
    for band, row in zip(bands[:, 0], rows, strict=True):
        for ax, drawing in zip(band.subplots(1, len(row), squeeze=False)[0], row, strict=True):
            drawing(ax=ax)
        if row is upper:
            band.legend(
                *band.axes[0].get_legend_handles_labels(),
                loc="outside upper right",
                ncols=6,
                fontsize=8,
                frameon=False,
            )
            band.suptitle(f"λ = {values['lam']:.2g}", x=0.01, ha="left", fontsize=10)


def _name(score: str, values: Values) -> str:
    return f"CTA{values['p']}" if score == "ctap" else SCORES.get(score, "Loss")


def _columns(history: History) -> dict[str, dict[str, np.ndarray]]:
    return {
        method: {name: np.array([row[name] for row in rows]) for name in rows[0]}
        for method, rows in history.items()
    }


def _curves(run: Run, values: Values, score: str) -> Drawing:
    return partial(
        pictures.draw_curves,
        _columns(run.history),
        score,
        earlier=[_columns(history) for _, history in run.earlier],
        name=_name(score, values),
        step=values["step"],
    )


def _lower(run: Run, values: Values, picture: str) -> list[Drawing]:
    scene = run.scene
    moments = {method: run.moment(method, values["step"]) for method in run.methods}
    metrics = {method: moment.metric for method, moment in moments.items()}
    if picture == "distances":
        _, target, linked = scene.pairs
        scatter = partial(pictures.draw_distances, linked=linked, label=scene.label)
        return [partial(scatter, target, scene.distances(M), method=m) for m, M in metrics.items()]
    if picture == "matrix":
        metrics |= {"The true optimum": scene.optimum} if scene.optimum else {}
        return [
            partial(pictures.draw_matrix, matrix, scene.net.feature_names, title=title)
            for title, metric in metrics.items()
            if (matrix := scene.matrix(metric)) is not None
        ]
    if picture == "weights":
        bars = pictures.draw_weights
        return [partial(bars, **scene.heaviest(M), method=m) for m, M in metrics.items()]
    if picture == "importance":
        table = run.importance and run.importance.table
        return [] if table is None else [partial(plot_importance, table)]
    if picture == "lam":
        return [_against_lam(run, values)]

    method = next(name for name in (YOURS, values["follow"], *moments) if name in moments)
    node, names = values["node"] // scene.stride, scene.net.display_names
    called = [f"node {name}" if name == str(row) else name for row, name in enumerate(names)]
    if picture == "map":
        places: Any = moments[method].places
        extras = {"classes": scene.classes, "axes": scene.feature_axes(places), "node": node}
        return [partial(pictures.draw_map, scene.net, places, method=method, **extras)]
    card = run.card(NodeRankings(scene, [node]), method, metrics[method])
    if picture == "rankings":
        lists = card["lists"][0]
        return [
            partial(pictures.draw_rankings, lists, names, called[node], scene.label, method=method)
        ]
    triplet = [called[row] for row in (node, *card["ends"][0])]
    lengths = None if card["ends"][0, 0] == node else card["hinge"][0]
    return [partial(pictures.draw_triplet, triplet, lengths, values["margin"], method=method)]


def _against_lam(run: Run, values: Values) -> Drawing:
    runs = [*run.earlier, *[(run.values, run.history)] * run.done]
    alike = [(v["lam"], h) for v, h in runs if key_of(v | {"lam": values["lam"]}) == key_of(values)]
    alike.sort(key=lambda pair: pair[0])
    finals = {m: [{"lam": lam, **history[m][-1]} for lam, history in alike] for m in run.methods}
    score = values["score"]
    return partial(
        pictures.draw_against_lam,
        _columns(finals) if alike else {},
        score,
        name=_name(score, values),
        lam=values["lam"],
    )
