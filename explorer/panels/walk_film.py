"""Stage the core's round trips as a crowd of walkers, in frames that start slow and speed up."""

from dataclasses import dataclass

import numpy as np

from ..core.paths.walks import RoundTrips

COUNTED = 1000
#: About this many walkers are out at once. A few more trips than are counted keep it so to the end.
CROWD = 12
TRIPS = COUNTED + 3 * CROWD
_SINGLE_STEPS = 60  # after this many, each frame is about a sixtieth later than the last


@dataclass(frozen=True)
class Film:
    """What the view replays.

    Attributes:
        lengths, mean: Each counted trip's steps, and their running mean.
        clock, home: For each frame, the time in steps and the number of trips counted.
        nodes, returning: Frames × lanes. Where each walker is (−1 for none), and its direction.
    """

    lengths: np.ndarray
    mean: np.ndarray
    clock: np.ndarray
    home: np.ndarray
    nodes: np.ndarray
    returning: np.ndarray


def film(trips: RoundTrips, target: int) -> Film:
    """Time the departures so that walkers come home in the order in which they were drawn.

    If all left together, the quick ones would be counted first and the early means would be low.
    """
    lengths, turns, begins = trips.lengths, trips.turns, trips.ends - trips.lengths
    counted = min(COUNTED, len(lengths))
    if not counted:  # the one walker never came home: show the part of its trip that there is
        lengths, begins = np.array([len(trips.path) - 1]), np.array([0])
        turns = np.append(np.flatnonzero(trips.path == target), len(trips.path))
    number = np.arange(len(lengths))
    spacing = number * int(np.ceil(lengths.mean() / CROWD))
    arrives = spacing + np.maximum.accumulate(lengths + 3 * number - spacing)
    leaves = arrives - lengths
    arrives, leaves = arrives - leaves.min(), leaves - leaves.min()

    clock, last = [0], int(arrives[max(counted, 1) - 1])
    while clock[-1] < last:
        clock.append(min(last, clock[-1] + 1 + clock[-1] // _SINGLE_STEPS))
    first_frames = np.searchsorted(clock, leaves)
    end_frames = np.searchsorted(clock, arrives, side="right")

    nodes = np.full((len(clock), len(lengths)), -1, dtype=np.int16)
    returning = np.zeros(nodes.shape, dtype=bool)
    free_from = np.full(len(lengths), -1)
    for trip in np.argsort(leaves, kind="stable"):
        frames = slice(first_frames[trip], end_frames[trip])
        lane = np.argmax(free_from < frames.start)
        free_from[lane] = frames.stop
        places = begins[trip] + np.array(clock[frames], dtype=np.int64) - leaves[trip]
        nodes[frames, lane] = trips.path[places]
        returning[frames, lane] = places >= turns[trip]
    lanes = (nodes >= 0).any(axis=0)
    return Film(
        lengths[:counted],
        trips.running_mean[:counted],
        np.array(clock),
        np.searchsorted(arrives[:counted], clock, side="right"),
        nodes[:, lanes],
        returning[:, lanes],
    )
