"""Results as DataFrames, keyed by the user's own names."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import scipy.sparse as sp

from ..._words import count
from ...core.clustering.quality import conductances, modularity
from ...core.clustering.tilo.ordering import TiloRun
from ...network import Network

if TYPE_CHECKING:
    import pandas as pd

    from ...core.clustering.prc.hierarchy import Split
    from ...core.metric.forms import Metric


def node_table(net: Network, **columns: Any) -> pd.DataFrame:
    """These columns by node, after any display names and before any known labels."""
    import pandas as pd

    before = {"name": net.display_names} if net._display_names else {}
    after = {} if net.labels is None else {"label": net.labels}
    index = pd.Index(net.names, name="node", tupleize_cols=False)
    return pd.DataFrame(before | columns | after, index=index)


def cluster_table(net: Network, labels: np.ndarray, order: np.ndarray) -> pd.DataFrame:
    return node_table(net, cluster=labels, position=np.argsort(order))


def quality_columns(graph: Any, labels: np.ndarray) -> dict[str, Any]:
    """For a table with a row for each cluster. Modularity belongs to them all together."""
    return {
        "size": np.bincount(labels),
        "conductance": conductances(graph, labels),
        "modularity": modularity(graph, labels),
    }


def ratio_table(net: Network, splits: Sequence[Split]) -> pd.DataFrame:
    """One row for each cut, in the order made, with the nodes on either side of its valley."""
    import pandas as pd

    columns = {
        "pinch_ratio": [split.pinch_ratio for split in splits],
        "width": [split.valley.width for split in splits],
        "left_peak": [split.valley.left_height for split in splits],
        "right_peak": [split.valley.right_height for split in splits],
        "left_size": [split.middle - split.start for split in splits],
        "right_size": [split.stop - split.middle for split in splits],
        "left_node": [net.names[split.order[split.valley.level]] for split in splits],
        "right_node": [net.names[split.order[split.valley.level + 1]] for split in splits],
        "is_valley": [split.is_valley for split in splits],
        "is_pinch_cluster": [split.is_pinch_cluster for split in splits],
    }
    return pd.DataFrame(columns, index=pd.RangeIndex(1, len(splits) + 1, name="cut"))


def weight_table(metric: Metric, names: Sequence[str] | None, features: Any) -> pd.DataFrame:
    """M's diagonal, heaviest first. With `features`, also each one's share, free of its units."""
    import pandas as pd

    weights = metric.weights()
    index = pd.Index(range(len(weights)) if names is None else list(names), name="feature")
    table = pd.DataFrame({"weight": weights}, index=index)
    if features is not None:
        table["share"] = metric_shares(metric, features)
    return table.sort_values(table.columns[-1], ascending=False, kind="stable")


def metric_shares(metric: Metric, features: Any) -> np.ndarray:
    """Each feature's weight times its variance, scaled so that the sizes add up to 1."""
    if isinstance(features, np.ndarray):
        variance = features.var(axis=0)
    else:
        variance = np.maximum(features.power(2).mean(axis=0) - features.mean(axis=0) ** 2, 0)
    spread = metric.weights() * variance
    return spread / (np.abs(spread).sum() or 1)


def tables(result: Any, graph: Any = None) -> dict[str, pd.DataFrame]:
    """A result as DataFrames, under your own names for the nodes and features.

    Parameters
    ----------
    result : TiloRun or fitted model
        What `tilo` returned, or any of the kit's estimators.
    graph : Network, networkx graph or adjacency matrix, default=None
        The graph that it came from. With None, nodes go by their rows.

    Returns
    -------
    dict of pandas.DataFrame
        `tilo` gives 'order'. PinchRatioClustering gives 'clusters' by node, 'ratios' by cut, and
        'members' by cluster. SPML and CTML give 'weights' and 'curves'. LearnThenCut gives the last
        five.

    Raises
    ------
    ValueError
        The result is of another kind, is not fitted, or is not of this graph.

    Examples
    --------
    >>> import explorer as ex
    >>> net = ex.datasets.two_triangles()
    >>> model = ex.PinchRatioClustering(2, affinity="precomputed").fit(net)
    >>> tables(model, net)["ratios"]["pinch_ratio"].tolist()
    [0.5]
    """
    import pandas as pd

    from ..models import checked_model

    net = None if graph is None else Network.from_graph(graph)
    if isinstance(result, TiloRun):
        net = _naming(net, len(result.order))
        widths = np.append(result.widths, 0.0)
        position = np.argsort(result.order)
        table = node_table(net, position=position, width=widths[position])
        return {"order": table.iloc[result.order]}
    kind = checked_model(result, "tables takes the result of tilo, or")
    if kind == "LearnThenCut":
        return tables(result.clusterer_, net) | tables(
            result.learner_, net and result._prepared(net)
        )
    if kind == "PinchRatioClustering":
        net, tree = _naming(net, len(result.labels_)), result.hierarchy_
        clusters = cluster_table(net, result.labels_, tree.order)
        quality = pd.DataFrame(quality_columns(tree._graph, result.labels_)).rename_axis("cluster")
        return {"clusters": clusters, "ratios": ratio_table(net, tree.splits), "members": quality}
    names, features = getattr(result, "feature_names_in_", None), None
    if net is not None and net.features is not None:
        features = result._checked(net)
        names = net.feature_names if names is None else names
    elif result._nodes is not None:
        features = result._nodes[1]
    names = result.encoded_names_ if result._encoder.blocks else names
    curves = pd.DataFrame(result.history_).set_index("step")
    return {"weights": weight_table(result._metric, names, features), "curves": curves}


def _naming(net: Network | None, n: int) -> Network:
    """The network that names a result's `n` nodes. Without one, the names are the rows."""
    if net is None:
        return Network(sp.csr_array((n, n)))
    if net.n_nodes != n:
        raise ValueError(
            f"The result is for {count(n, 'node')}, and this graph has {net.n_nodes:,}. "
            "Give the graph that the result came from."
        )
    return net
