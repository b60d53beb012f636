"""RubberBandPanel's pictures, as one matplotlib figure or as an animation."""

import numpy as np
from matplotlib.figure import Figure

from ...core.clustering.tilo import profile
from ..kit.settings import Values
from . import payloads
from .compute import Runs, lane_title, order_on_show
from .drawing import animation, draw_lanes


def draw(figure: Figure, result: Runs, values: Values, pictures: list[str]) -> None:
    band = values["band"] or payloads.default_band(result.first)
    lanes = [
        (
            lane_title(values, lane) if len(result.lanes) > 1 else "",
            order_on_show(result, lane, values),
        )
        for lane in result.lanes
    ]
    slopes = None
    if values["slopes"] and (shift := profile.next_shift(result.graph, lanes[0][1])):
        slopes = payloads.slopes_at(result.graph, lanes[0][1], shift.peak)
    draw_lanes(figure, result.edited.net, lanes, band, pictures, slopes)


def gif(runs: Runs, values: Values) -> bytes:
    trace = payloads.trace_of(runs.first)
    steps = trace.steps if trace.thinned else np.arange(trace.n_shifts + 1)
    steps = np.unique(steps[np.linspace(0, len(steps) - 1, 40).round().astype(int)])
    frames = [(f"Shift {s:,} of {trace.n_shifts:,}", trace.order_at(s)) for s in steps]
    return animation(runs.edited.net, frames, values["band"] or payloads.default_band(runs.first))
