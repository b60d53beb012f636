"""What DataPanel says of a network."""

from typing import Any

import numpy as np

from ...network import Network

MAX_CLASSES_SHOWN = 35
#: A larger network is counted and reported, but not drawn.
MAX_NODES_DRAWN, MAX_EDGES_DRAWN = 20_000, 300_000


def classes_of(net: Network) -> tuple[list[str], np.ndarray]:
    """(the classes, largest first; each node's place among them)."""
    if net.labels is None:
        return [], np.zeros(net.n_nodes, dtype=int)
    names, codes, sizes = np.unique(net.labels.astype(str), return_inverse=True, return_counts=True)
    order = np.argsort(-sizes, kind="stable")
    return names[order].tolist(), np.argsort(order)[codes]


def facts(net: Network) -> dict[str, Any]:
    from scipy.sparse.csgraph import connected_components

    n_parts, part = connected_components(net.adjacency, directed=False)
    names, _ = classes_of(net)
    return {
        "nodes": net.n_nodes,
        "edges": net.n_edges,
        "components": n_parts,
        "largest": np.bincount(part).max(),
        "features": len(net.feature_names),
        "nClasses": len(names),
        "classes": names[:MAX_CLASSES_SHOWN],
    }


def is_drawn(net: Network) -> bool:
    return net.n_nodes <= MAX_NODES_DRAWN and net.n_edges <= MAX_EDGES_DRAWN
