"""PinchPanel's tables."""

from typing import Any

import numpy as np
import pandas as pd

from ...core.portrait import portraits
from ...io.write.tables import cluster_table, quality_columns, ratio_table
from ...network import Network
from ...plotting.crosstab import counts_by
from ..kit.columns import column_to_count_by
from ..kit.settings import Values
from .naming import all_names, name_column
from .result import Clusters


def tables(shown: Clusters, values: Values) -> dict[str, pd.DataFrame]:
    tree, cuts, labels = shown.tree, shown.cuts, shown.labels
    clusters = cluster_table(shown.net, labels, tree.hierarchy.order)
    found = {
        "clusters": clusters.assign(**name_column(values, labels)),
        "ratios": ratio_table(shown.net, tree.splits(cuts)),
        "members": _members(shown.net, labels, all_names(values, labels)),
        "steps": pd.DataFrame(
            [step[:-1] for step in shown.steps], columns=["step", "kept", "n_moved", "reason"]
        ).set_index("step"),
    }
    found["crosstab"] = counts_by(labels, column_to_count_by(shown.net, values["colour_by"]))
    if checks := shown.checks:
        found["clusters"]["stability"] = checks.stability.nodes
        found["ratios"]["p_value"] = [test.p_value for test in checks.tests]
        found["members"]["stability"] = checks.stability.clusters
    return found


def _members(net: Network, labels: np.ndarray, names: list[str]) -> pd.DataFrame:
    """One row for each cluster."""
    found, shown = portraits(net, labels), net.display_names

    def feature(each: Any) -> str:
        return f"{net.feature_names[each.column]} ({each.gap:+.1f})"

    columns = {
        "cluster_name": names,
        **quality_columns(net, labels),
        "central": [", ".join(shown[member.row] for member in each.central) for each in found],
        "bridges": [", ".join(shown[member.row] for member in each.bridges) for each in found],
    }
    if net.features is not None:
        columns["features"] = [", ".join(map(feature, each.features)) for each in found]
    return pd.DataFrame(columns).rename_axis("cluster")
