"""Gather from the core all that WalkPanel can replay for one start and one target."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse.csgraph import connected_components, dijkstra

from ..._progress import reporting
from ...core.paths import MEASURES, from_commute
from ...core.paths.changing import ChangingGraph
from ...core.paths.growth import degree_term, grown_commute
from ...core.paths.katz import katz_limit, katz_row
from ...core.paths.walks import round_trips
from ...network import Network
from ..kit.job import Job, Result
from ..kit.settings import Values
from ..kit.stage import graph_payload
from .film import TRIPS, WalkFrames, film

EXACT = {name: kind for name, kind in MEASURES.items() if not kind.sketch}
#: The stops of the two sliders: α as a share of its limit, and copies of each node.
SHARES = (*(part / 20 for part in range(1, 20)), 0.97, 0.98, 0.99, 0.995, 0.999)
COPIES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 100)
_MAX_PAIRS = 600
_FEW_EDGES = 1000

Edit = tuple[int, int, float]


class SolvedNetwork:
    """A network with its n × n measures, which are kept so that picking a node is quick."""

    def __init__(self, net: Network, graph: ChangingGraph) -> None:
        self.net, self.limit, self._graph = net, katz_limit(net), graph
        self.commute = graph.commute_times()
        self._derived = from_commute.ROWS if from_commute.keeps_digits(self.commute) else {}
        self._matrices = {"commute": self.commute}

    def edited(self, edits: list[Edit], checkpoint: Callable[[], None]) -> SolvedNetwork:
        """The network after these edits, each of which is one update of the commute times."""
        graph = copy(self._graph)
        for i, j, weight in edits:
            checkpoint()
            if weight:
                graph.add_edge(i, j, weight)
            else:
                graph.remove_edge(i, j)
        return SolvedNetwork(graph.network, graph)

    def row(self, name: str, start: int) -> np.ndarray:
        kind = EXACT[name]
        if kind.rows:
            return kind.rows(self.net)(np.array([start]))[0]
        if name in self._derived:
            return self._derived[name](self.commute, self.net.adjacency, start)
        if name not in self._matrices:
            self._matrices[name] = kind.whole(self.net)
        return self._matrices[name][start]

    def rows(self, start: int) -> dict[str, np.ndarray]:
        """Each measure from `start`, but for Katz, which has a row for each α."""
        return {name: self.row(name, start) for name in EXACT if name != "katz"}

    def katz(self, start: int, alphas: np.ndarray, checkpoint: Callable[[], None]) -> np.ndarray:
        """A row for each α, of NaN where it is past this network's limit."""
        rows = np.full((len(alphas), self.net.n_nodes), np.nan)
        for at in np.flatnonzero(alphas < self.limit * (1 - 1e-6)):
            checkpoint()
            rows[at] = katz_row(self.net, start, alphas[at])
        return rows


@dataclass(frozen=True)
class Growth:
    """Commute times over the number of copies, a row for each of COPIES, beside the degree term.

    `from_start` is to every node. `pairs` is a sample of connected pairs, start and target first
    if they are joined. `gap` and `worst` are the median and the largest |time/term − 1| in it.
    """

    from_start: np.ndarray
    pairs: np.ndarray
    times: np.ndarray
    terms: np.ndarray
    gap: np.ndarray
    worst: np.ndarray


@dataclass(frozen=True)
class Scene:
    """`now` and `before` the edits hold each measure from the start, Katz for each of SHARES."""

    base: Network
    net: Network
    start: int
    target: int
    edits: list[Edit]
    limit: float
    alphas: np.ndarray
    now: dict[str, np.ndarray]
    before: dict[str, np.ndarray] | None
    back: float
    film: WalkFrames | None
    growth: Growth

    def values(self, measure: str, share: float, before: bool = False) -> np.ndarray:
        values = (self.before if before and self.before else self.now)[measure]
        return values[SHARES.index(share)] if measure == "katz" else values

    def payload(self) -> dict[str, Any]:
        def packed(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
            return {name: _compact(values) for name, values in arrays.items()}

        return {
            "start": self.start,
            "target": self.target,
            "edits": [[i, j, weight > 0] for i, j, weight in self.edits],
            "degrees": _compact(self.net.adjacency.sum(axis=1)),
            "kinds": {
                name: {"label": k.label, "meaning": k.meaning, "larger": k.larger_is_nearer}
                for name, k in EXACT.items()
            },
            "shares": SHARES,
            "copies": COPIES,
            "limit": self.limit,
            "now": packed(self.now),
            "before": self.before and packed(self.before),
            "back": self.back,
            "film": self.film and packed(vars(self.film)),
            "growth": packed(vars(self.growth)),
        }


def compute(job: Job, net: Network, values: Values) -> Iterator[Result]:
    graph, edits = graph_payload(net), weigh_edits(net, values["edits"])
    if not job.memo.recall("base", net):
        yield Result({"graph": graph})  # something to look at while a large one is solved
    ends = choose_ends(net, values["start"], values["target"])
    with reporting(job.checkpoint, "Solving"):  # so a newer request can stop it
        edited = base = job.memo.get("base", net, lambda: SolvedNetwork(net, ChangingGraph(net)))
        if edits:
            edited = job.memo.get(
                "edited", (net, edits), lambda: base.edited(edits, job.checkpoint)
            )
        scene = build_scene(base, edited, ends, edits, values["seed"], job.checkpoint)
    yield Result({"graph": graph, "scene": scene.payload()}, scene)


def build_scene(
    base: SolvedNetwork,
    edited: SolvedNetwork,
    ends: tuple[int, int],
    edits: list[Edit],
    seed: int,
    checkpoint: Callable[[], None],
) -> Scene:
    start, target = ends
    alphas = np.array(SHARES) * (edited.limit if edited.net.n_edges else 1)

    def rows(solved: SolvedNetwork) -> dict[str, np.ndarray]:
        return solved.rows(start) | {"katz": solved.katz(start, alphas, checkpoint)}

    now, before = rows(edited), rows(base) if edits else None
    back = float(edited.row("hitting", target)[start])
    walks = None
    if np.isfinite(back):
        walks = film(round_trips(edited.net, start, target, TRIPS, random_state=seed), target)
    growth = _grow(edited, start, target)
    return Scene(
        base.net, edited.net, start, target, edits, edited.limit, alphas, now, before, back, walks,
        growth,
    )  # fmt: skip


def choose_ends(net: Network, start: int | None, target: int | None) -> tuple[int, int]:
    """Fill in a missing end: far from the other, or in a large graph a hub that is soon found."""
    degrees = net.adjacency.sum(axis=1)

    def partner(source: int) -> int:
        hops = dijkstra(net.adjacency, indices=source, unweighted=True)
        hops[np.isinf(hops)], hops[source] = 0, -1
        keys = [-hops] if net.n_edges <= _FEW_EDGES else [-degrees, -np.minimum(hops, 2)]
        return int(np.lexsort(keys)[0])

    if start is None:
        part = connected_components(net.adjacency, directed=False)[1]
        inside = int(np.argmax(part == np.bincount(part).argmax()))
        start = partner(inside if target is None else target)
    return start, partner(start) if target is None else target


def weigh_edits(net: Network, pairs: list[list[int]]) -> list[Edit]:
    """An edge that is there gets weight 0. A new one is as heavy as a typical node's heaviest."""
    heaviest = net.adjacency.max(axis=1).data
    weight = float(np.median(heaviest)) if len(heaviest) else 1.0
    return [(i, j, 0.0 if net.adjacency[i, j] else weight) for i, j in pairs]


def _grow(solved: SolvedNetwork, start: int, target: int) -> Growth:
    commute, term = solved.commute, degree_term(solved.net)
    joined = np.flatnonzero(np.triu(np.isfinite(commute), 1))
    if len(joined) > _MAX_PAIRS:
        joined = np.random.default_rng(0).choice(joined, _MAX_PAIRS, replace=False)
    pairs = np.column_stack(np.divmod(joined, len(commute)))
    if np.isfinite(commute[start, target]):
        pairs = np.vstack([[start, target], pairs[(pairs != sorted([start, target])).any(axis=1)]])

    def per_copy(where: Any) -> np.ndarray:
        return np.array([grown_commute(commute[where], term[where], c) / c for c in COPIES])

    times, terms = per_copy(tuple(pairs.T)), term[tuple(pairs.T)]
    gaps = np.abs(times / terms - 1) if len(pairs) else np.zeros((len(COPIES), 1))
    gaps[gaps < 1e-9] = 0
    return Growth(per_copy(start), pairs, times, terms, np.median(gaps, axis=1), gaps.max(axis=1))


def _compact(values: np.ndarray) -> np.ndarray:
    """float32, unless a value is beyond its range."""
    if values.dtype.kind != "f":
        return values
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    return values.astype(np.float32) if ((sizes > 1e-37) & (sizes < 1e37)).all() else values


def frame_on_show(scene: Scene, values: Values) -> int:
    last = len(scene.film.clock) - 1 if scene.film else 0
    return last if values["frame"] is None else min(values["frame"], last)
