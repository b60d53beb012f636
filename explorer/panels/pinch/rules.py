"""The ways in which one of PinchPanel's settings follows from another."""

import numpy as np

from ...network import Network
from ..kit.classes import MAX_CLUSTERS, classes
from ..kit.rows import Rows
from ..kit.rules import Change, Rules
from ..kit.settings import Values
from ..kit.state import State
from .fitted import Fitted
from .old_files import MIGRATIONS, recalled
from .pinches import Pinches
from .result import Clusters
from .settings import AUTO, EXAMPLES, SETTINGS, VIEW_SETTINGS, rules_off


def _defaults(net: Network) -> Values:
    """As many clusters as there are known classes, and the neighbours that the points came with."""
    known, neighbours = classes(net), net._affinity and net._affinity[1]
    k = len(known.names) if known else 0
    is_usable = 2 <= k <= max(MAX_CLUSTERS, net.n_nodes // 4)  # and not a label for each node
    return {
        "k": k if is_usable else AUTO,
        "n_neighbors": None if neighbours is None else max(neighbours, 1),
    }


def _implied(change: Change) -> Values:
    """k and the threshold are two ways to stop, so setting one alone lifts the other."""
    moved = change.moved
    implied = Fitted(moved["model"]).settings if moved.get("model") else {}
    if "skip" in moved and rules_off(moved["skip"]) != rules_off(change.old.values["skip"]):
        implied |= {"cuts": None, "kept_clusters": None, "valley": None, "step": None}  # a new tree
    if "k" not in moved and moved.get("threshold", 1) < 1:
        return implied | {"k": MAX_CLUSTERS}
    return implied | ({"threshold": 1.0} if moved.keys() & {"k", "example"} else {})


def _check(net: Network, values: Values) -> None:
    if (kept := values["kept_clusters"]) is not None:
        is_whole = min(kept) >= 0 or (max(kept) >= 0 and values["cuts"] is None)
        if len(kept) != net.n_nodes or max(kept) >= net.n_nodes or not is_whole:
            raise ValueError(f"kept_clusters must give a cluster to all {net.n_nodes:,} nodes.")


def _carried(old: State, found: Clusters | None, rows: Rows) -> Values:
    """Cuts by hand are kept as their clusters. A name whose node has gone passes to another."""
    values, carried = old.values, dict[str, object]()
    pins = [[name, rows.one(row)] for name, row in values["cluster_names"]]
    if values["cuts"] is not None or any(row is None for _, row in pins):
        if old.results:
            labels = np.array(old.results["clusters"])
        else:
            labels = (found or Pinches(old.net, values).on_show(values)).labels
        for pin, (_, row) in zip(pins, values["cluster_names"], strict=True):
            members = rows.of([row, *np.flatnonzero(labels == labels[row])])
            pin[1] = members[0] if members else None
        if values["cuts"] is not None:
            kept = np.full(rows.net.n_nodes, -1)
            kept[rows.to[rows.to >= 0]] = labels[rows.to >= 0]
            kept[rows.is_rewired] = -1  # as when a misspelt name is put right
            carried["kept_clusters"] = kept.tolist()
    rows.lose(sum(row is None for _, row in pins), "cluster's name", "clusters' names")
    alone = values["alone"] and rows.of(values["alone"]["nodes"])
    return carried | {"cluster_names": [p for p in pins if p[1] is not None], "alone": alone}


RULES = Rules(
    "PinchPanel",
    EXAMPLES,
    SETTINGS,
    VIEW_SETTINGS,
    defaults=_defaults,
    implied=_implied,
    check=_check,
    carried=_carried,
    migrations=MIGRATIONS,
    results=lambda found: {"clusters": found.labels.tolist()},
    recalled=recalled,
)
