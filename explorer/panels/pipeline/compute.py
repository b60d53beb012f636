"""The three ways of clustering that PipelinePanel sets side by side, each worked out once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ...core.clustering.estimator import PinchRatioClustering
from ...core.clustering.prc.hierarchy import Split
from ...core.features.weighting import fit_weighting
from ...core.metric.forms import Metric, euclidean
from ...core.metric.layout import plane
from ...core.metric.problem import Problem
from ...core.metric.training import train_in_chunks
from ...core.pipeline import LearnThenCut
from ...io.write.tables import metric_shares
from ...network import Network
from ...plotting.agreement import agreement, matched
from ...plotting.layout import positions
from ..kit.classes import class_payload, classes
from ..kit.job import Job, Result
from ..kit.learning import weighting_notes
from ..kit.settings import Values
from ..kit.stage import graph_payload
from .settings import LAMBDAS

WAYS = {"features": "Raw features", "links": "Links alone", "learned": "Learned metric"}
MAX_EDGES = 1_500
MAX_WEIGHTS = 8
_MAX_CACHED = 12
_PARAMETERS = ("method", "lam", "rank", "scale", "unit_rows", "weighting", "n_neighbors")


def pipeline_of(values: Values) -> LearnThenCut:
    given = {name: values[name] for name in (*_PARAMETERS, "use_links", "procedure")}
    return LearnThenCut(values["k"], **given, random_state=values["seed"])


@dataclass(frozen=True)
class Way:
    """One clustering: the graph that was cut, drawn at `places`, and the model that cut it."""

    graph: Network
    places: np.ndarray
    model: PinchRatioClustering
    metric: Metric | None = None
    columns: Network | None = None  #: with the features that the metric is about
    saved: np.ndarray | None = None  #: clusters from a file, where today's method finds others

    @property
    def labels(self) -> np.ndarray:
        return self.model.labels_ if self.saved is None else self.saved

    @property
    def splits(self) -> list[Split]:
        return self.model.hierarchy_.splits if self.saved is None else []


@dataclass(frozen=True)
class Comparison:
    """The three ways under one set of values, and the learned way's ARI at each λ tried."""

    source: Network  #: as it was given
    net: Network  #: with its counts weighted, or its rows scaled
    ways: dict[str, Way]
    curve: dict[float, float]

    @property
    def reference(self) -> np.ndarray:
        """What clusters are scored against: the known labels, or else the links' own clusters."""
        known = classes(self.net)
        return known.codes if known else self.ways["links"].labels

    def ari(self, way: Way) -> float:
        return agreement(self.reference, way.labels)

    def colours(self, way: Way) -> np.ndarray:
        return matched(way.labels, self.reference)

    def heaviest(self) -> list[tuple[str, float, float]]:
        """The features that count most once learned: a name, and its share before and after."""
        columns, metric = self.ways["learned"].columns, self.ways["learned"].metric
        assert columns is not None and metric is not None
        X: Any = columns.features
        raw, learned = (metric_shares(each, X) for each in (euclidean(X.shape[1]), metric))
        top = np.argsort(-learned, kind="stable")[:MAX_WEIGHTS]
        return [(columns.feature_names[at], raw[at], learned[at]) for at in top]

    def payload(self, name: str, values: Values) -> dict[str, Any]:
        way = self.ways[name]
        graph = graph_payload(way.graph, way.places)
        graph["names"] = None  # they are sent once, with the known labels
        stride = 1 + len(graph["source"]) // MAX_EDGES
        return {
            "graph": graph | {key: graph[key][::stride] for key in ("source", "target", "weight")},
            "labels": way.labels.astype(np.uint8),
            "colours": self.colours(way).astype(np.uint16),
            "ratios": [split.pinch_ratio for split in way.splits],
            "isSaved": way.saved is not None,
            "ari": self.ari(way),
            "settings": {key: values[key] for key in ("k", "unit_rows", "weighting")},
            "withLinks": name == "learned" and values["use_links"],
            "lam": values["lam"] if name == "learned" else None,
            "neighbours": way.model.n_neighbors,
            "weights": self.heaviest() if name == "learned" else None,
        }


def compute(job: Job, net: Network, values: Values, saved: Values) -> Iterator[Result]:
    """The three ways, and then, for whoever will see the chart, the learned one at each λ."""
    source = net, values["unit_rows"], values["weighting"]
    ways = _Ways(job, source, job.memo.get("prepared", source, lambda: _prepared(net, values)))
    notes = [] if net.features is None else weighting_notes(net, values)
    nodes = {"names": net.display_names, "known": class_payload(net), "notes": notes}
    found, channels = Comparison(net, ways.net, {}, {}), dict[str, Any](nodes=nodes)
    for name in ("links", "features", "learned"):
        if name != "learned" and not ways.has(name, values):  # a new λ alone is shown in one step
            yield Result(channels)
        way = ways.way(name, values)
        if name in saved and saved[name] != way.labels.tolist():
            way = replace(way, saved=np.array(saved[name]))
        found = replace(found, ways=found.ways | {name: way})
        channels = channels | {name: found.payload(name, values)}

    def result() -> Result:
        lams = sorted({*LAMBDAS, values["lam"]})
        known = ((lam, ways.has("learned", values | {"lam": lam})) for lam in lams)
        curve = {lam: found.ari(way) for lam, way in known if way}
        curve[values["lam"]] = found.ari(found.ways["learned"])
        return Result(channels | {"curve": [*curve.items()]}, replace(found, curve=curve))

    yield result()
    if "scores" in job.shown and job.wants("scores"):
        for other in (values | {"lam": lam} for lam in LAMBDAS):
            if not ways.has("learned", other):
                ways.way("learned", other)
                yield result()


def _prepared(net: Network, values: Values) -> Network:
    """All three ways see the same features."""
    if values["weighting"] and net.features is not None:
        return net._replace(features=fit_weighting(net.features, "tfidf").apply(net.features))
    return pipeline_of(values)._prepared(net)


@dataclass(frozen=True)
class _Ways:
    """Each step is remembered, so that a change redoes only what depends on it."""

    job: Job
    source: tuple[Any, ...]
    net: Network

    def has(self, name: str, values: Values) -> Way | None:
        return self.job.memo.recall(name, self._key(name, values))

    def way(self, name: str, values: Values) -> Way:
        key = self._key(name, values)
        return self.job.memo.get(name, key, lambda: self._cut(name, values), _MAX_CACHED)

    def _key(self, name: str, values: Values) -> tuple[Any, ...]:
        learning = (values["use_links"], *_learning_key(values)) if name == "learned" else ()
        return *self.source, *_cutting_key(values), *learning

    def _problem(self, values: Values) -> Problem:
        measure, seed = "commute" if values["method"] == "CTML" else None, values["seed"]
        make = partial(Problem, self.net, measure=measure, random_state=seed)
        raw = self.job.memo.get("problem", (self.net, measure, seed), make)
        scale = None if values["weighting"] else values["scale"]  # counts are weighted already
        return self.job.memo.get("encoded", (raw, scale), partial(raw.encoded, None, scale))

    def _cut(self, name: str, values: Values) -> Way:
        net = self.net
        columns = self._problem(values).net if name == "learned" else self._problem(values).source
        X: Any = columns.features
        model = pipeline_of(values)._clusterer(net.n_nodes).set_params(verbose=self.job.checkpoint)
        # No ratio is over 1. This only stops the warning of too few clusters, which the view gives.
        model.set_params(threshold=1.0)
        if name == "links":
            return Way(net, positions(net), model.fit(net))
        metric = euclidean(X.shape[1]) if name == "features" else self._learn(values)
        points = X if name == "features" else metric.transform(X)
        use_links = name == "learned" and values["use_links"]
        model.fit(pipeline_of(values)._joined(points, net) if use_links else points)
        cut, places = model.hierarchy_._graph, positions(net)
        graph = Network(cut.matrix(cut.weights * cut.unit))
        return Way(graph, plane(metric, X, places - places.mean(axis=0)), model, metric, columns)

    def _learn(self, values: Values) -> Metric:
        def learn() -> Metric:
            settings = pipeline_of(values)._learner()._settings()
            if values["weighting"] and settings.scale == "auto":  # counts share one unit
                settings = replace(settings, scale="unit")
            for step in train_in_chunks(self._problem(values), settings, points=1):
                self.job.checkpoint()
                if step is not None:
                    metric = step.metric
            return metric

        return self.job.memo.get("metric", (self.net, *_learning_key(values)), learn, _MAX_CACHED)


def _cutting_key(values: Values) -> tuple[Any, ...]:
    return values["k"], values["n_neighbors"], values["seed"], values["procedure"]


def _learning_key(values: Values) -> tuple[Any, ...]:
    return tuple(values[name] for name in ("method", "lam", "rank", "scale", "seed"))
