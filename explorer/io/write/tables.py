"""Results as DataFrames, keyed by the user's own names."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...network import Network

if TYPE_CHECKING:
    import pandas as pd

    from ...core.thin.hierarchy import Split


def node_table(net: Network, **columns: Any) -> pd.DataFrame:
    """These columns by node, after any display names and before any known labels."""
    import pandas as pd

    before = {"name": net.display_names} if net._display_names else {}
    after = {} if net.labels is None else {"label": net.labels}
    index = pd.Index(net.names, name="node", tupleize_cols=False)
    return pd.DataFrame(before | columns | after, index=index)


def cluster_table(net: Network, labels: np.ndarray, order: np.ndarray) -> pd.DataFrame:
    return node_table(net, cluster=labels, position=np.argsort(order))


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
        "is_pinch_cluster": [split.is_pinch_cluster for split in splits],
    }
    return pd.DataFrame(columns, index=pd.RangeIndex(1, len(splits) + 1, name="cut"))
