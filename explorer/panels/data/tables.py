"""DataPanel's tables."""

import numpy as np
import pandas as pd

from ...io.write.tables import node_table
from ...plotting.layout import all_edges
from ..kit.settings import Values
from .compute import Loaded

MAX_FEATURES_TABLED = 200


def tables(found: Loaded, values: Values) -> dict[str, pd.DataFrame]:
    net = found.net
    names, edges = pd.Index(net.names, tupleize_cols=False), all_edges(net)
    ends = {"source": names[edges.source], "target": names[edges.target]}
    nodes = node_table(net)
    if net.features is not None and len(net.feature_names) <= MAX_FEATURES_TABLED:
        dense = net.features if isinstance(net.features, np.ndarray) else net.features.toarray()
        nodes = pd.concat([nodes, pd.DataFrame(dense, nodes.index, net.feature_names)], axis=1)
    return {"edges": pd.DataFrame(ends | {"weight": edges.weight}), "nodes": nodes}
