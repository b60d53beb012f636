"""One run of both methods in step, kept as frames that the view can replay."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ...core.metric.forms import Metric
from ...core.metric.problem import Problem
from ...core.metric.settings import METHODS
from ...core.metric.training import Step, train_in_chunks
from .importance import Importance
from .own_steps import replayed
from .scene import MAX_PAIRS, NodeRankings, Scene, packed
from .settings import CURVES, YOURS, Values, run_settings, solver_settings

_PICTURE_BYTES = 100_000  # for a whole run, so that eight of them fit an exported page
_MAX_KEPT_BYTES = 20e6  # of one M
_FEW_NODES, _MANY_NODES = 300, 500

History = dict[str, list[dict[str, float]]]  #: for each method, a row for each scored step


@dataclass(frozen=True)
class TrainingSnapshot:
    """One method at one step, for the lower pictures."""

    frame: int
    step: int
    metric: Metric
    places: np.ndarray | None


def trainable(problem: Problem, values: Values) -> tuple[list[str], list[str]]:
    """The chosen methods that have triplets, and why any other has none."""
    methods, reasons = [], []
    for method in METHODS if values["method"] == "both" else [values["method"]]:
        try:
            problem.triplets(method)
            methods.append(method)
        except ValueError as error:
            reasons.append(str(error))
    if not methods:
        raise ValueError(reasons[0])
    return methods, reasons


def train_together(problem: Problem, values: Values) -> Iterator[dict[str, Step] | None]:
    """The next step of each method that has not ended. None is a chance to stop, or to pause."""
    record, p = values["your_run"], values["p"]
    points = record and [entry["step"] for entry in record["steps"]]  # both stop where theirs did
    running: dict[str, Iterator[Step | None]] = {
        method: train_in_chunks(problem, solver_settings(values, method), points=points, p=p)
        for method in trainable(problem, values)[0]
    }
    if points:
        running[YOURS] = replayed(record, problem, solver_settings(values, values["method"]), p)
    while running:
        steps = {}
        for method, chunks in running.items():
            while (step := next(chunks)) is None:
                yield None
            steps[method] = step
        running = {method: running[method] for method in steps if not steps[method].last}
        yield steps


def extended(history: History, steps: dict[str, Step]) -> History:
    return history | {
        method: [*history.get(method, []), {"step": step.step, **step.scores}]
        for method, step in steps.items()
    }


def curves_payload(values: Values, history: History) -> dict[str, Any]:
    """An earlier run, as the view draws it."""
    curves = {
        method: {name: np.array([row[name] for row in rows], "float32") for name in _drawn(rows[0])}
        for method, rows in history.items()
    }
    return {"recipe": run_settings(values), "curves": curves}


@dataclass(frozen=True, eq=False)
class Run:
    """The scores and pictures so far. `shown` names the pictures that anyone will see."""

    scene: Scene
    values: Values
    shown: set[str]
    methods: list[str]
    reasons: list[str]  #: why any other method has no triplets
    done: bool = False
    history: History = field(default_factory=dict)
    frames: tuple[dict[str, Any], ...] = ()
    moments: dict[str, tuple[TrainingSnapshot, ...]] = field(default_factory=dict)
    final: dict[str, Metric] = field(default_factory=dict)
    earlier: tuple[tuple[Values, History], ...] = ()  #: the other runs on show
    importance: Importance | None = None  #: once its picture has been on show

    @classmethod
    def start(cls, scene: Scene, values: Values, shown: set[str]) -> "Run":
        methods, reasons = trainable(scene.problem, values)
        yours = [YOURS] * bool(values["your_run"] and values["your_run"]["steps"])
        return cls(scene, values, shown, methods + yours, reasons)

    def after(self, steps: dict[str, Step], cards: NodeRankings | None) -> "Run":
        """The run with one more frame, which has these rankings."""
        at, frame, moments = len(self.frames), {}, dict(self.moments)
        n = self.scene.net.n_nodes
        size = 2 * n * np.dtype(self._whole).itemsize + 2 * min(MAX_PAIRS, n * n // 2)
        is_due = at % -(-size * len(METHODS) * 25 // _PICTURE_BYTES) == 0
        for method, step in steps.items():
            row = {"step": step.step, **step.scores}
            frame[method] = {"scores": {name: _short(row[name]) for name in _drawn(row)}}
            if at == 0 or step.last or (is_due and step.metric.values.nbytes <= _MAX_KEPT_BYTES):
                previous = self.moment(method, None).places if at else None
                places = self.scene.places(step.metric, previous) if "map" in self.shown else None
                moment = TrainingSnapshot(at, step.step, step.metric, places)
                moments[method] = (*moments.get(method, ()), moment)
                frame[method] |= self._pictures(method, moment, cards)
        return replace(
            self,
            done=all(step.last for step in steps.values()),
            history=extended(self.history, steps),
            frames=(*self.frames, frame),
            moments=moments,
            final=self.final | {method: step.metric for method, step in steps.items()},
        )

    def moment(self, method: str, step: int | None) -> TrainingSnapshot:
        """The last pictured moment that is not past `step`."""
        return [m for m in self.moments[method] if step is None or m.step <= step][-1]

    def rankings(self, node: int) -> NodeRankings | None:
        """This row's, if any picture has them."""
        has_cards = self.shown & {"rankings", "triplet"}
        return NodeRankings(self.scene, [node // self.scene.stride]) if has_cards else None

    def card(self, cards: NodeRankings, method: str, metric: Metric) -> dict[str, Any]:
        triplets_of = self.values["method"] if method == YOURS else method
        return cards.under(metric, triplets_of, self.values["margin"])

    def chosen_cards(self, cards: NodeRankings) -> dict[str, Any] | None:
        """One row's cards for the frames that were made while another was chosen."""
        frames: list[dict[str, Any]] = [{} for _ in self.frames]
        for method, moments in self.moments.items():
            for moment in moments:
                if self.frames[moment.frame][method]["card"]["first"] != cards.nodes[0]:
                    frames[moment.frame][method] = self.card(cards, method, moment.metric)
        return {"frames": frames} if any(frames) else None

    def last_cards(self) -> dict[str, Any]:
        """Every node's card at the end, on a small network, so that a click needs no kernel."""
        if self.scene.net.n_nodes > _FEW_NODES:
            return {}
        cards = NodeRankings(self.scene, range(self.scene.net.n_nodes))
        return {method: self.card(cards, method, M) for method, M in self.final.items()}

    @property
    def _whole(self) -> type[np.signedinteger]:
        return np.int8 if self.scene.net.n_nodes > _MANY_NODES else np.int16

    def _pictures(
        self, method: str, moment: TrainingSnapshot, cards: NodeRankings | None
    ) -> dict[str, Any]:
        scene, metric, part = self.scene, moment.metric, dict[str, Any](pictured=True)
        if moment.places is not None:
            # A few far nodes would take all the precision. The map holds them at its edge anyway.
            part["places"] = packed(moment.places.clip(-4, 4), self._whole)
            part["axes"] = scene.feature_axes(moment.places)
        if "distances" in self.shown:
            part["distances"] = packed(scene.distances(metric))
        if "matrix" in self.shown and (matrix := scene.matrix(metric)) is not None:
            part["matrix"] = packed(matrix, np.int16 if len(matrix) <= 6 else np.int8)
        if "weights" in self.shown:
            part["weights"] = scene.heaviest(metric)
        if cards:
            part["card"] = self.card(cards, method, metric)
        return part


def _drawn(row: dict[str, float]) -> list[str]:
    return [name for name in row if name.removeprefix("held_out_") in ("step", *CURVES)]


def _short(value: float) -> float:
    return value if isinstance(value, int) else float(f"{value:.5g}")
