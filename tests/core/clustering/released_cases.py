"""The inputs on which tests/fixtures/clusterings-v2.json was recorded. They must not change."""

import networkx as nx
import numpy as np
import scipy.sparse as sp

import explorer as ex


def inputs():
    novel = ex.datasets.les_miserables()
    crumbs = [nx.to_scipy_sparse_array(nx.complete_graph(n)) for n in (1, 5, 2, 3, 8)]
    moons = ex.datasets.two_moons(120, noise=0.12)
    return {
        "bottle": ex.datasets.bottle(),
        "novel": novel,
        "novel with crumbs": ex.Network(sp.block_diag([novel.adjacency, *crumbs])),
        "weak blocks": ex.datasets.planted_partition([50] * 3, 0.25, 0.06, 1),
        "moons": moons,
        "joined points": ex.Network.from_points(moons.features),
        "points": np.array(moons.features),
    }
