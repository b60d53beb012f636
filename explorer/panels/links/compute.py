"""One round of LinkPanel: hide edges, fit on the rest, and see what each method finds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..._progress import reporting
from ...core.links import ranking, sampling
from ...core.links.model import LinkModel, fit_links, prepared_features
from ...core.links.names import METHODS
from ...core.links.reasons import alike_features, shared_neighbours
from ...core.links.splits import Split, split_edges
from ...core.links.suggestions import best_by_method, best_for_nodes
from ...network import Network
from ..kit.job import Job, Result
from ..kit.settings import Values
from ..kit.stage import graph_payload
from .settings import MAX_GUESSES, NEGATIVES

HITS_AT = 10
SUGGESTIONS = 5  # for each node
MAX_SHARED = 8  # neighbours that the view is sent for each suggestion


@dataclass(frozen=True, eq=False)
class Test:
    """Hidden edges followed by non-edges, and each method's score for each."""

    pairs: np.ndarray
    n_edges: int
    scores: dict[str, np.ndarray]

    @property
    def is_possible(self) -> bool:
        return 0 < self.n_edges < len(self.pairs)

    def measures(self, method: str) -> dict[str, float]:
        edges, non_edges = np.split(self.scores[method], [self.n_edges])
        return ranking.measures(edges, non_edges, HITS_AT)

    def counts(self, method: str) -> tuple[np.ndarray, np.ndarray]:
        edges, non_edges = np.split(self.scores[method], [self.n_edges])
        return ranking.counts(edges, non_edges)

    def accepted(self, method: str, wanted: int | None) -> np.ndarray:
        """Which pairs are the best `wanted`, or tie with the last of those."""
        level = ranking.levels(self.scores[method])
        size = min(self.n_edges if wanted is None else wanted, len(level))
        return level <= np.append(0, np.sort(level))[size]

    def payload(self) -> dict[str, Any]:
        methods = {
            name: {"level": ranking.levels(scores).astype(np.uint16), **self.measures(name)}
            for name, scores in self.scores.items()
        }
        return {"pairs": self.pairs.astype(np.uint16), "nEdges": self.n_edges, "methods": methods}


@dataclass(frozen=True, eq=False)
class Round:
    """All that one split shows.

    Attributes
    ----------
    leaders
        Each method's best pairs among all the unlinked ones, which are its guesses.
    suggested
        Each node's best links by the joined model, node by node.
    """

    split: Split
    model: LinkModel
    tests: dict[str, Test]
    leaders: dict[str, np.ndarray]
    suggested: np.ndarray

    def are_hidden(self, pairs: Any) -> np.ndarray:
        return np.isin(sampling.codes(_pairs(pairs)), sampling.codes(self.split.hidden))

    def method(self, values: Values) -> str:
        return values["method"] if values["method"] in self.leaders else "joined"

    def contest(self, guesses: list[list[int]]) -> dict[str, int]:
        """How many hidden edges the user finds, and each method with as many guesses."""
        size = len(guesses) or MAX_GUESSES
        tried = {"you": guesses} if guesses else {}
        tried |= {name: pairs[:size].tolist() for name, pairs in self.leaders.items()}
        return {name: int(self.are_hidden(pairs).sum()) for name, pairs in tried.items()}

    def node(self, values: Values) -> int:
        """The node whose suggestions are on show: the last one selected."""
        return values["selection"][-1] if values["selection"] else self.usual_node

    @property
    def usual_node(self) -> int:
        """With no selection, a node that has the best suggestion of all."""
        return int(self.leaders["joined"][0, 0])

    def suggestion_payload(self) -> dict[str, Any]:
        model, pairs = self.model, self.suggested
        shared, scores = shared_neighbours(model.net.adjacency, pairs), model.evidence.features
        alike = scores and alike_features(scores, *(scores.features.given[end] for end in pairs.T))
        names = model.net.feature_names
        return {
            "pairs": pairs.astype(np.uint16),
            "reasons": model.reasons(pairs),
            "nShared": np.array([len(each) for each in shared]),
            "shared": [each[:MAX_SHARED] for each in shared],
            "alike": alike and [[names[column][:40] for column in each] for each in alike],
            "usual": self.usual_node,
        }


def compute(job: Job, net: Network, values: Values) -> Iterator[Result]:
    """Each part is shown as it is done, so that there is a graph to guess on at once."""
    split, working = _split(net, values), partial(reporting, job.checkpoint, "Predicting")
    seen = split.seen
    # The layout is of the edges that are left, or it would give the hidden ones away.
    scene = {"graph": graph_payload(seen), "hidden": split.hidden.astype(np.uint16)}
    scene |= {"nUnlinked": sampling.count_non_edges(seen.adjacency), "maxGuesses": MAX_GUESSES}
    yield Result(channels := {"scene": scene})
    with working():
        model = fit_links(
            seen, prepared_features(seen, values["weighting"], values["scale"]), values["seed"]
        )
        tests = {}
        for name, (edges, non_edges) in split.tests.items():
            pairs = np.vstack([edges, non_edges])
            tests[name] = Test(pairs, len(edges), model.method_scores(pairs))
    scored = {name: test.payload() for name, test in tests.items()}
    channels = channels | {"results": {"tests": scored, "names": METHODS, "note": model.note}}
    yield Result(channels)
    with working():
        leaders = best_by_method(model, MAX_GUESSES)
    channels = channels | {"leaders": {name: pairs.tolist() for name, pairs in leaders.items()}}
    yield Result(channels)
    with working():
        suggested = best_for_nodes(model, np.arange(net.n_nodes), SUGGESTIONS, shortlist=False)[0]
    found = Round(split, model, tests, leaders, suggested)
    yield Result(channels | {"suggestions": found.suggestion_payload()}, found)


def _split(net: Network, values: Values) -> Split:
    if values["hidden"]:
        return split_edges(net, values["hidden"], random_state=values["seed"])
    return Split(net, _pairs([]), dict.fromkeys(NEGATIVES, (_pairs([]), _pairs([]))))


def _pairs(pairs: Any) -> np.ndarray:
    return np.array(pairs, dtype=np.int64).reshape(-1, 2)
