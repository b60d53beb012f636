"""Cora and Lazega, read from the public data folder."""

import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from explorer import Network
from tests.public_data import DATA


def cora():
    """The largest component, with rows of unit length (McCallum et al. 2000; Sen et al. 2008)."""
    adjacency, nodes = _read("cora")
    words = normalize(sp.csr_array(scipy.io.mmread(DATA / "attributed/cora/features.mtx")) * 1.0)
    return Network(adjacency, features=words, labels=nodes.label).largest_component()


def lazega():
    """Friendships in a law firm (Lazega 2001). The offices are the labels, and not a feature."""
    adjacency, nodes = _read("lazega")
    return Network(adjacency, features=nodes.drop(columns="label"), labels=nodes.label)


def _read(name):
    folder = DATA / "attributed" / name
    nodes = pd.read_csv(folder / "nodes.csv", index_col="id")
    edges = pd.read_csv(folder / "edges.csv")
    ends = nodes.index.get_indexer(edges.source), nodes.index.get_indexer(edges.target)
    return sp.coo_array((np.ones(len(edges)), ends), shape=(len(nodes),) * 2), nodes
