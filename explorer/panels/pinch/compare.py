"""Other methods' clusters for each k, to set beside PRC's."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import scipy.sparse as sp

from ...core.clustering.procedures import build_hierarchy
from ...network import Network

LIBRARIES = ("sklearn.cluster", "sklearn.manifold", "networkx")
METHODS = {"normalized_cut": "Normalised cut", "spectral": "Spectral clustering"}
#: These choose their own number of clusters. Louvain is for graphs, and HDBSCAN for points.
OWN_K_METHODS = {"louvain": "Louvain", "hdbscan": "HDBSCAN"}
#: Neither can be stopped part-way, so they are left out where they would take more than seconds.
_MAX_LOUVAIN_EDGES, _MAX_HDBSCAN_POINTS, _MAX_HDBSCAN_NUMBERS = 100_000, 10_000, 500_000
MAX_COMPARED = 20
#: ARPACK factorises the Laplacian, which on a larger tangled graph takes minutes and gigabytes.
_ARPACK_NODES = 3_000


def compare(
    net: Network, arguments: dict[str, Any], checkpoint: Callable[..., None]
) -> dict[str, np.ndarray]:
    """Each method's labels. One of METHODS has a table, whose row k − 1 is for k clusters."""
    most = min(MAX_COMPARED, net.n_nodes)
    usual = arguments["procedure"]
    procedure = replace(usual, fixed=usual.fixed | {"criterion": "normalized_cut"})
    tree = build_hierarchy(net, 1, **arguments | {"procedure": procedure})
    by_cut = [tree.grown(k, None, checkpoint).blocks() for k in range(1, most + 1)]
    spectral = _spectral(net.adjacency, most, arguments["random_state"], checkpoint)
    return {
        "normalized_cut": np.array(by_cut, dtype=np.uint8),
        "spectral": np.array(spectral, dtype=np.uint8),
        **(_hdbscan(net.features) if net._affinity else _louvain(net, arguments["random_state"])),
    }


def _louvain(net: Network, seed: int) -> dict[str, np.ndarray]:
    import networkx as nx

    if net.n_edges > _MAX_LOUVAIN_EDGES:
        return {}
    graph = nx.from_scipy_sparse_array(net.adjacency / (net.adjacency.max() or 1))
    labels = np.empty(net.n_nodes, dtype=np.int32)
    for label, members in enumerate(nx.community.louvain_communities(graph, seed=seed)):
        labels[list(members)] = label
    return {"louvain": labels}


def _hdbscan(points: Any) -> dict[str, np.ndarray]:
    """With scikit-learn's defaults. A point that it calls noise has the label −1."""
    from sklearn.cluster import HDBSCAN

    n, width = points.shape
    if n > _MAX_HDBSCAN_POINTS or n * width > _MAX_HDBSCAN_NUMBERS:
        return {}
    model = HDBSCAN(copy=True)
    if n < model.min_cluster_size:
        return {"hdbscan": np.full(n, -1, dtype=np.int32)}
    dense = points.toarray() if sp.issparse(points) else points
    return {"hdbscan": model.fit_predict(dense).astype(np.int32)}


def _spectral(
    adjacency: sp.csr_array, most: int, seed: int, checkpoint: Callable[..., None]
) -> list[np.ndarray]:
    """The two steps of scikit-learn's spectral_clustering, with one embedding for every k."""
    from sklearn.cluster import k_means
    from sklearn.manifold import spectral_embedding

    n = adjacency.shape[0]
    found = [np.zeros(n, dtype=int)]
    most = min(most, n - 1)
    if most < 2 or not adjacency.nnz:
        return found
    with warnings.catch_warnings():  # of several components, and of repeated points
        warnings.filterwarnings("ignore", module="sklearn")
        points = spectral_embedding(
            sp.csr_matrix(adjacency / adjacency.data.max()),
            n_components=most,
            eigen_solver="arpack" if n <= _ARPACK_NODES else "lobpcg",
            drop_first=False,
            random_state=seed,
        )
        for k in range(2, most + 1):
            checkpoint()
            found.append(k_means(points[:, :k], k, n_init=10, random_state=seed)[1])
    return found
