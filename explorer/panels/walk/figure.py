"""WalkPanel's pictures, laid out on one matplotlib figure."""

import numpy as np
from matplotlib.figure import Figure

from ...plotting.layout import positions
from ..kit.settings import Values
from . import drawing
from .compute import COPIES, EXACT, SHARES, Scene, frame_on_show
from .settings import chart_on_show


def draw(figure: Figure, scene: Scene, values: Values, pictures: list[str]) -> None:
    topic, share = chart_on_show(values, pictures), values["alpha_share"]
    shown = [name for name in ("graph", topic) if name in pictures]
    figure.set_size_inches(5.5 * max(len(shown), 1), 4.2)
    axes = {name: figure.add_subplot(1, len(shown), at) for at, name in enumerate(shown, 1)}
    ends = drawing.Ends(scene.start, scene.target, scene.net.display_names)
    measure = {"ranking": values["measure"], "katz": "katz"}.get(topic, "commute")
    kind, row, size = (
        EXACT[measure],
        scene.values(measure, share),
        COPIES.index(values["copies"]),
    )
    before = scene.values(measure, share, before=True) if scene.before else None
    film, frame, growth = scene.film, frame_on_show(scene, values), scene.growth

    if ax := axes.get("graph"):
        places = positions(scene.base)
        drawing.draw_map(scene.net, places, ends, scene.edits, ax=ax)
        if topic == "walks":
            walkers = (film.nodes[frame], film.returning[frame]) if film else ([], [])
            drawing.draw_walkers(scene.net, places, ends, *walkers, ax=ax)
        else:
            colours = growth.from_start[size] * COPIES[size] if topic == "growth" else row
            drawing.draw_measure(scene.net, places, ends, colours, kind, ax=ax)
    if ax := axes.get("walks"):
        lengths = film.lengths[: film.home[frame]] if film else np.empty(0)
        old = None if before is None else before[scene.target]
        drawing.draw_running_mean(lengths, row[scene.target], old, ax=ax)
    if ax := axes.get("ranking"):
        drawing.draw_ranking(row, before, ends, kind, ax=ax)
    if ax := axes.get("katz"):
        alpha = scene.alphas[SHARES.index(share)]
        drawing.draw_katz(scene.alphas, scene.now["katz"], alpha, scene.limit, ends, ax=ax)
    if ax := axes.get("growth"):
        drawing.draw_growth(growth.terms, growth.times[0], growth.times[size], COPIES[size], ax=ax)
