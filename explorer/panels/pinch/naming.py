"""The names that a user gives to clusters. js/naming.js reads them by the same rule.

A cluster's number changes with k, so a name is pinned to one of its members and goes where that
node goes.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...network import Network
from ..kit.node_settings import rows_of
from ..kit.settings import Setting, Values


@dataclass(frozen=True)
class ClusterNames(Setting):
    @property
    def is_continuous(self) -> bool:
        return True

    @property
    def type_text(self) -> str:
        return "dict, or list of [name, node] pairs"

    def check(self, value: Any) -> Any:
        pairs = [*value.items()] if isinstance(value, Mapping) else value or []
        if isinstance(pairs, list | tuple) and all(map(_is_pair, pairs)):
            return pairs
        raise ValueError(
            f"{self.name} must give each name one member of its cluster, as in "
            f"{{'Officers': 33}}, not {value!r:.60}."
        )

    def fit(self, value: Any, net: Network) -> Any:
        rows = rows_of([node for _, node in value], net, self.name)
        return [[name, row] for (name, _), row in zip(value, rows, strict=True)]


def given_names(values: Values, labels: np.ndarray) -> dict[int, str]:
    """The clusters that have names. One that holds the members of several has them all."""
    names: dict[int, list[str]] = {}
    for name, row in values["cluster_names"]:
        names.setdefault(int(labels[row]), []).append(name)
    return {cluster: " + ".join(each) for cluster, each in names.items()}


def all_names(values: Values, labels: np.ndarray) -> list[str]:
    given = given_names(values, labels)
    return [given.get(cluster, f"Cluster {cluster}") for cluster in range(labels.max() + 1)]


def name_column(values: Values, labels: np.ndarray) -> dict[str, list[str]]:
    """Each node's cluster by name, once any has been named."""
    names = all_names(values, labels)
    return {"cluster_name": [names[label] for label in labels]} if values["cluster_names"] else {}


def _is_pair(pair: Any) -> bool:
    return isinstance(pair, list | tuple) and len(pair) == 2 and isinstance(pair[0], str)
