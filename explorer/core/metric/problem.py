"""What all the runs on one network share: the split, the measure, the triplets and the scaling."""

from copy import copy
from functools import cached_property
from numbers import Real
from typing import Any, Self

import numpy as np

from ..._checks import Matrix
from ...network import Network, check_nodes
from ..features.encoder import Encoder, fit_encoder
from ..paths import Remoteness, as_measure, remoteness, restrict
from ..paths.measures import in_node_order
from .history_scorer import HistoryScorer
from .scaling import Scaled
from .settings import as_seed
from .triplets import Triplets, link_triplets, measure_triplets

#: Up to this many training nodes a run's scores are exact. Beyond it they come from a sample.
EXACT_NODES = 256
_SAMPLE_ROWS, _SAMPLE_COLUMNS = 100, 400
SAMPLED_NODES = _SAMPLE_ROWS + _SAMPLE_COLUMNS


class Problem:
    """A network with features, ready to learn from. Each costly part is made once, when needed.

    `held_out` is a share of the nodes, drawn by `random_state`, or a list of rows. Training sees
    neither their features nor their edges. `measure=None` leaves only SPML and the link AUC.
    The encoder for `weighting` and `scale`, unless one is given, is fitted on the training nodes.
    All that follows sees its columns.

    Attributes
    ----------
    net
        The whole network, with its features encoded.
    source, given
        The network and its features as they were given.
    encoder
        The fitted encoder.
    kept, held_out
        The rows of `net` that training sees, and the rest.
    training
        The network on `kept` alone.
    """

    def __init__(
        self,
        graph: Any,
        features: Any = None,
        *,
        measure: Any = "commute",
        held_out: Any = 0.0,
        random_state: Any = 0,
        weighting: str | Encoder | None = None,
        scale: str | None = None,
    ) -> None:
        self.net = self.source = Network.from_graph(graph, features)
        if self.net.features is None:
            raise ValueError(
                "The network has no features to learn a metric on. Give one row of features for "
                "each node, as in Network.from_graph(graph, features=X)."
            )
        self.measure = None if measure is None else in_node_order(as_measure(measure), self.net)
        self._seed = as_seed(random_state)
        self.held_out = _choose_held_out(held_out, self.net.n_nodes, self._seed)
        self.kept = np.setdiff1d(np.arange(self.net.n_nodes), self.held_out)
        self.training = self.net.subgraph(self.kept) if len(self.held_out) else self.net
        self.given: Matrix = self.net.features
        self.features: Matrix = self.training.features
        self._triplets: dict[str, Triplets] = {}
        self._scaled: dict[tuple[str | None, bool], Scaled] = {}
        #: The problem that differs from this only in its features, and works out the measure.
        self._parent: Problem | None = None
        self._encode(weighting, scale)

    def encoded(self, weighting: str | None, scale: str | None) -> Self:
        """The same split under another encoder. The two share their measure and triplets."""
        other = self.with_features(self.given)
        other.net.feature_names = other.training.feature_names = self.source.feature_names
        if (blanks := self.source.blanks) is not None:
            other.net.blanks, other.training.blanks = blanks, blanks[self.kept]
        other._encode(weighting, scale)
        return other

    def with_features(self, X: Matrix) -> Self:
        """The same split with these features, as they are, for all the nodes."""
        other = copy(self)
        other._parent = self._parent or self
        other._set_features(X)
        return other

    def _encode(self, weighting: str | Encoder | None, scale: str | None) -> None:
        self._asked = weighting, scale
        if not isinstance(weighting, Encoder):
            weighting = fit_encoder(self.training, weighting, scale)
        self.encoder = encoder = weighting
        if encoder.blocks or encoder.weighting.name:
            self._set_features(encoder.apply(encoder.rows_of(self.source)))
            names = encoder.names(self.source.feature_names)
            self.net.feature_names = self.training.feature_names = names
            self.net.blanks = self.training.blanks = None

    def _set_features(self, X: Matrix) -> None:
        self.net, self.training = copy(self.net), copy(self.training)
        self.net.features = X
        self.features = self.training.features = X[self.kept] if len(self.held_out) else X
        self._scaled = {}
        for made in ("scorer", "held_out_scorer", "final_scorer"):
            vars(self).pop(made, None)

    def resplit(self, held_out: Any, random_state: Any) -> Self:
        """The same network under another split. It shares the whole graph's measure, if known."""
        other = type(self)(
            self.source,
            measure=self.measure,
            held_out=held_out,
            random_state=random_state,
            weighting=self._asked[0],
            scale=self._asked[1],
        )
        known = vars(self._parent or self).get("whole_target")
        if known is not None and not known.error:  # an approximate one depends on the seed
            other.whole_target = known
        return other

    @cached_property
    def target(self) -> Remoteness | None:
        """The measure on the training graph alone."""
        if self._parent is not None:
            return self._parent.target
        if self.measure is None or not len(self.held_out):
            return self.whole_target
        measure = restrict(self.measure, self.kept, self.net.n_nodes)
        return remoteness(self.source.subgraph(self.kept), measure, self._seed)

    @cached_property
    def whole_target(self) -> Remoteness | None:
        """The measure on the whole graph, which only held-out scores may use."""
        if self._parent is not None:
            return self._parent.whole_target
        return None if self.measure is None else remoteness(self.source, self.measure, self._seed)

    def triplets(self, method: str) -> Triplets:
        if method not in self._triplets:
            if len(self.held_out) and self.net.n_edges and not self.training.n_edges:
                raise ValueError(
                    "Every edge touches a held-out node, so the training graph yields no triplet. "
                    "Hold out fewer nodes, or other ones."
                )
            if method == "SPML":
                self._triplets[method] = link_triplets(self.training.adjacency)
            elif self.target is None:
                raise ValueError('CTML needs a measure, such as "commute".')
            else:
                self._triplets[method] = measure_triplets(self.target)
        return self._triplets[method]

    def scaled(self, scale: str | None, diagonal: bool) -> Scaled:
        key = scale, diagonal and scale == "whiten"
        if key not in self._scaled:
            self._scaled[key] = Scaled(self.features, *key, self.encoder.groups)
        return self._scaled[key]

    @cached_property
    def scorer(self) -> HistoryScorer:
        """Scores the training nodes."""
        n = self.training.n_nodes
        if n <= EXACT_NODES:
            return HistoryScorer(self.training, self.target, np.arange(n))
        rows, pool = np.split(np.random.default_rng([self._seed, 2]).permutation(n), [_SAMPLE_ROWS])
        return HistoryScorer(self.training, self.target, rows, pool[:_SAMPLE_COLUMNS], pool)

    @cached_property
    def held_out_scorer(self) -> HistoryScorer | None:
        """Scores the held-out nodes, quickly enough for every point of a curve."""
        return self._held_out_scorer(2 * _SAMPLE_ROWS, _SAMPLE_COLUMNS)

    @cached_property
    def final_scorer(self) -> HistoryScorer | None:
        """Scores the held-out nodes, with no sampling up to 5,000 nodes at a share of a fifth."""
        return self._held_out_scorer(1_000, 4_000)

    def _held_out_scorer(self, n_rows: int, n_columns: int) -> HistoryScorer | None:
        if not len(self.held_out):
            return None
        rng = np.random.default_rng([self._seed, 3])
        rows, columns = rng.permutation(self.held_out), rng.permutation(self.kept)
        return HistoryScorer(
            self.net, self.whole_target, rows[:n_rows], columns[:n_columns], self.kept
        )


def _choose_held_out(held_out: Any, n: int, seed: int) -> np.ndarray:
    if np.iterable(held_out):
        rows = check_nodes(held_out, n, "held-out nodes")
    elif isinstance(held_out, Real) and 0 <= float(held_out) < 1:
        size = max(1, round(float(held_out) * n)) if held_out else 0
        rows = np.random.default_rng([seed, 4]).permutation(n)[:size]
    else:
        raise ValueError(
            f"held_out must be a share of the nodes, such as 0.2, or a list of rows, "
            f"not {held_out!r}."
        )
    if len(rows) and n - len(rows) < 3:
        raise ValueError(
            f"Holding out {len(rows):,} of {n:,} nodes leaves under three to train on. "
            "Hold out fewer."
        )
    return np.sort(rows)
