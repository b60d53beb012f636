"""A student's own `next_shift`: run, checked shift by shift, and explained where it goes wrong."""

import numbers
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..._words import count
from ...core.clustering.graph import IntGraph
from ...core.clustering.tilo import profile
from ...core.clustering.tilo.ordering import TiloRun
from ...core.clustering.tilo.trace import Trace
from ..kit.guarded import Guard
from ..kit.own_function import Ending, check_answered

MAX_SHIFTS = 2_000


def own_shifts(
    guard: Guard, kept: list[Any], A: np.ndarray, g: IntGraph, order: np.ndarray, names: list[str]
) -> Iterator[int]:
    """Keep each move, up to and including the first that is no shift."""
    for number in range(1, MAX_SHIFTS + 2):
        yield number
        answer = guard.call(A.copy(), order.tolist())
        check_answered(answer)
        if number > MAX_SHIFTS and answer is not None:
            break
        if move := as_move(answer, g.n):
            kept.append(move)
        if fault := fault_in(answer, g, order, names):
            raise Ending("wrong", f"Shift {number:,} is wrong.", fault)
        if move is None:
            raise Ending(
                "right",
                f"{count(number - 1, 'shift')}, all valid.",
                "Your function stopped at an order that no shift can thin. It need not be "
                "TILO's, since any peak and any shift with a gain will do.",
            )
        order = profile.moved(order, *move)
    raise Ending(
        "cut off",
        f"Cut off after {MAX_SHIFTS:,} shifts.",
        "They were all valid. Try a smaller graph, or a better start, to see the end.",
    )


def as_move(answer: Any, n: int) -> list[int] | None:
    """Two positions, if that is what the answer is."""
    answer = answer.tolist() if isinstance(answer, np.ndarray) else answer
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        return None
    whole = all(isinstance(at, numbers.Integral) and 0 <= int(at) < n for at in answer)
    return [int(at) for at in answer] if whole else None


def fault_in(answer: Any, g: IntGraph, order: np.ndarray, names: Sequence[str]) -> str | None:
    """What is wrong with this answer for this order. Any shift that has a gain is right."""
    candidates = profile.candidates(g, order)
    valid = [shift for shift in candidates if shift.gain > 0]
    instead = "No shift is left here, so return None."
    if valid:
        node, source, target, gain, _ = valid[0]
        instead = (
            f"From this order TILO moves node {names[node]} from position {source} to {target}, "
            f"for a gain of {gain:g}."
        )
    if answer is None:
        if not valid:
            return None
        lower = profile.peaks(profile.widths(g, order))
        widest = max(lower, key=lambda peak: peak.width)
        hint = "" if valid[0].peak == widest[:2] else " The widest peak has none: try the others."
        return f"Your function returned None, but a shift is left.{hint} {instead}"
    if (move := as_move(answer, g.n)) is None:
        return (
            f"Your function returned `{answer!r:.40}`. It should return (source, target), two "
            f"positions from 0 to {g.n - 1}, or None when no shift is left."
        )
    if any(_same_move(move, shift) for shift in valid):
        return None
    source, target = move
    did = f"You moved node {names[order[source]]} from position {source} to {target}."
    return f"{did} {_why_no_shift(move, candidates, g, order)} {instead}"


def _same_move(move: Sequence[int], shift: profile.Shift) -> bool:
    """Two neighbours can trade places by a move of either."""
    ours = [shift.source, shift.target]
    return [*move] == ours or (abs(move[0] - move[1]) == 1 and [*move] == ours[::-1])


def _why_no_shift(
    move: list[int], candidates: list[profile.Shift], g: IntGraph, order: np.ndarray
) -> str:
    source, target = move
    if source == target:
        return "That leaves it where it was."
    for shift in candidates:
        if _same_move(move, shift):
            return (
                f"Its gain is {shift.gain:g}, and a shift needs a gain above 0. The gain counts "
                "the partner node too, and takes off twice the edge between the two."
            )
    for shift in (shift for shift in candidates if shift.gain > 0):
        if shift.node == source and shift.source != source and shift.target == target:
            return f"Did you return the node, {source}, in place of its position, {shift.source}?"
        if [shift.target, shift.source] == move:
            return "The two positions are the wrong way round: the source comes first."
        if shift.source == source:
            return (
                f"That node does have a shift, but it must land just past the peak's top, at "
                f"position {shift.target}."
            )
    low, high = sorted(move)
    crossed = [
        p
        for p in profile.peaks(profile.widths(g, order))
        if low <= p.last < high + p.last - p.first
    ]
    if not crossed:
        return "That crosses no peak, and a shift carries a node over one."
    if len(crossed) > 1:
        return "That crosses a valley. A shift takes its node from the peak's own flank."
    peak = crossed[0]
    level = peak.first if source < target else peak.last
    slope = profile.slopes(g, order, level)[source]
    if slope * (target - source) <= 0:
        wanted = "above" if source < target else "below"
        return (
            f"Its slope at level {level} is {slope:g}, so it is not pulled over the peak. That "
            f"takes a slope {wanted} 0."
        )
    return (
        f"The peak is at levels {peak.first} to {peak.last}. A shift takes a node from its left "
        f"flank to position {peak.first + 1}, or from its right flank to position {peak.last}."
    )


def as_run(g: IntGraph, start: np.ndarray, moves: list[list[int]]) -> TiloRun:
    """The student's moves, in the form in which TILO's own are replayed."""
    trace, order = Trace(g, start, False, len(moves)), start
    for source, target in moves:
        level = min(target - (source < target), g.n - 2)
        before, order = order, profile.moved(order, source, target)
        gain = profile.int_widths(g, before)[level] - profile.int_widths(g, order)[level]
        trace._record(np.array([[source, target, gain, level, level, 0]]), order)
    trace._close(order)
    return TiloRun(order, profile.widths(g, order), len(moves), trace)
