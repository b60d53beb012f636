"""Fitting the joined model. The estimator, the evaluation and the panel all come through here."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse as sp

from ..._progress import Progress, reporting
from ..._words import check_choice, count
from ...network import Network
from ..paths.components import blocks
from . import sampling
from .feature_scores import SCALES, Features, FeatureScores
from .joining import Examples, Joiner, fit_joiner
from .leave_one_out import left_out_scores
from .names import METHODS, REASONS, may_fall
from .path_scores import PathScores, Smoother

#: The edges are dealt into this many folds, of which one at a time is hidden.
FOLDS = 10
MIN_EDGES = 3
#: Folds are used until this many edges have been hidden, so a large graph needs only one.
_ENOUGH_EDGES = 1_200
_MAX_HIDDEN = 5_000  # of one fold, that the joining model sees
_RANDOM_PER_EDGE, _WEDGES_PER_EDGE = 8, 4
_PAIRS_AT_ONCE = 100_000


class Evidence:
    """Every score of any pair, from one graph and its features.

    `factor` is a metric that was already learned from this graph.
    """

    def __init__(
        self,
        adjacency: sp.csr_array,
        features: Features | None,
        seed: int,
        factor: np.ndarray | None = None,
    ) -> None:
        self.paths = PathScores(adjacency, seed)
        self.scores = dict(self.paths.scores)
        self.features: FeatureScores | None = None
        if features is not None:
            factor = features.learn(adjacency, seed) if factor is None else factor
            self.features = FeatureScores(features, factor, Smoother(adjacency))
            self.scores |= self.features.scores
        self._arguments = adjacency, features, seed, factor

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, as for another process, works out its own scores."""
        return Evidence, self._arguments

    @property
    def joined(self) -> list[str]:
        """The scores that the joining model takes."""
        return [name for names in REASONS.values() for name in names if name in self.scores]

    def of(self, pairs: np.ndarray, names: list[str] | None = None) -> dict[str, np.ndarray]:
        return {name: self.scores[name](pairs) for name in names or self.scores}


@dataclass(frozen=True, eq=False)
class LinkModel:
    """A network, the scores of its pairs, and the model that joins them."""

    net: Network
    evidence: Evidence
    joiner: Joiner
    seed: int

    @property
    def features(self) -> Features | None:
        return self.evidence.features.features if self.evidence.features else None

    @property
    def note(self) -> str:
        """What was done with the features, in a sentence."""
        if self.features is None:
            lacking = "no features" if self.net.features is None else "no feature that varies"
            return f"The network has {lacking}, so only the links are used."
        if self.features.weighting.name is None and not self.features.encoder.blocks:
            return "Each feature is divided by its standard deviation, so its units do not matter."
        return self.features.encoder.note

    def score(self, pairs: np.ndarray, progress: Progress = False) -> np.ndarray:
        found = np.empty(len(pairs))
        with reporting(progress, "Scoring", len(pairs), "pairs") as tick:
            for block in blocks(len(pairs), _PAIRS_AT_ONCE):
                found[block] = sum(self.reasons(pairs[block]).values())
                tick(block.stop - block.start)
        return found

    def reasons(self, pairs: np.ndarray) -> dict[str, np.ndarray]:
        """What each kind of evidence adds to each pair's score."""
        return by_reason(self.joiner.terms(self.evidence.of(pairs, self.evidence.joined)))

    def method_scores(self, pairs: np.ndarray) -> dict[str, np.ndarray]:
        """The joined score of each pair, and then each score alone."""
        scores = self.evidence.of(pairs)
        scores["joined"] = np.sum(list(self.joiner.terms(scores).values()), axis=0)
        return {name: scores[name] for name in METHODS if name in scores}

    def edge_scores(self, progress: Progress = False) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """The edges, and the reasons for each one when it is hidden. It would vouch for itself.

        Where a score has a formula for hiding one edge, that is used. The others hide a whole fold.
        """
        folds, found = _folds(self.net.adjacency, self.seed), []
        edges = np.concatenate(folds)
        scores = left_out_scores(self.evidence.paths, edges)
        if rest := [name for name in self.evidence.joined if name not in scores]:
            with reporting(progress, "Hiding edges", len(folds), "folds") as tick:
                for hidden in folds:
                    seen = sampling.without(self.net.adjacency, hidden)
                    found.append(Evidence(seen, self.features, self.seed).of(hidden, rest))
                    tick()
        scores |= {name: np.concatenate([each[name] for each in found]) for name in rest}
        return edges, by_reason(self.joiner.terms(scores))


def by_reason(terms: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    parts = {key: [terms[n] for n in names if n in terms] for key, names in REASONS.items()}
    return {reason: np.sum(found, axis=0) for reason, found in parts.items() if found}


def prepared_features(net: Network, weighting: str | None, scale: str = "auto") -> Features | None:
    """None if the network has no features, or none that vary."""
    check_choice("scale", scale, SCALES)
    features = None if net.features is None else Features(net, weighting, scale)
    return features if features is not None and features.vary else None


def check_learnable(net: Network, least: int = MIN_EDGES) -> None:
    if net.n_edges < least:
        raise ValueError(
            f"The network has {count(net.n_edges, 'edge')}. Link prediction learns by hiding "
            f"some edges and finding them from the rest, so it needs at least {least}."
        )
    if not sampling.count_non_edges(net.adjacency):
        raise ValueError(
            "Every pair of nodes is linked, so no link is missing. Drop the weakest edges, or, "
            "for a table of points, use a neighbour graph."
        )


def fit_links(
    net: Network, features: Features | None, seed: int, progress: Progress = False
) -> LinkModel:
    """Learn how to join the scores from edges that the scores never saw.

    A score that has seen an edge rates it perfectly, which teaches nothing about missing ones. So
    each fold is hidden, and every score, the metric too, is worked out again without it.
    """
    check_learnable(net)
    folds = _folds(net.adjacency, seed)
    folds = folds[: -(-_ENOUGH_EDGES // len(folds[0]))]
    with reporting(progress, "Fitting", len(folds) + 1, "passes") as tick:
        parts = []
        for part in _examples(net.adjacency, folds, features, seed):
            parts.append(part)
            tick()
        evidence = Evidence(net.adjacency, features, seed)
        joiner = fit_joiner(parts, {name: not may_fall(name) for name in evidence.joined})
        tick()
    return LinkModel(net, evidence, joiner, seed)


def _folds(adjacency: sp.csr_array, seed: int) -> list[np.ndarray]:
    edges = np.random.default_rng([seed, 11]).permutation(sampling.edge_pairs(adjacency))
    return np.array_split(edges, min(FOLDS, len(edges)))


def _examples(
    whole: sp.csr_array, folds: list[np.ndarray], features: Features | None, seed: int
) -> Iterator[Examples]:
    """Each fold's edges, with random non-edges and with the ends of random wedges.

    Few random pairs share a neighbour, yet the best suggestions are chosen among such pairs.
    """
    rng = np.random.default_rng([seed, 12])
    for fold in folds:
        seen, hidden = sampling.without(whole, fold), fold[:_MAX_HIDDEN]
        far = sampling.random_non_edges(whole, _RANDOM_PER_EDGE * len(hidden), rng)
        near = sampling.wedge_ends(seen, _WEDGES_PER_EDGE * len(hidden), rng)
        pairs = np.vstack([hidden, far, near[~sampling.are_linked(whole, near)]])
        scores = Evidence(seen, features, seed).of(pairs)
        per_wedge = len(near) / max(sampling.count_wedges(seen), 1)
        rate = len(far) / sampling.count_non_edges(whole) + per_wedge * scores["common_neighbours"]
        yield Examples(scores, np.arange(len(pairs)) < len(hidden), rate)
