"""PipelinePanel's tables."""

import pandas as pd

from ...io.write.tables import node_table, ratio_table, weight_table
from ...plotting.crosstab import counts_by
from ..kit.classes import classes
from ..kit.columns import column_to_count_by
from ..kit.settings import Values
from .compute import WAYS, Comparison


def tables(result: Comparison, values: Values) -> dict[str, pd.DataFrame]:
    net, ways = result.net, {name: result.ways[name] for name in WAYS}
    ratios = {name: ratio_table(net, way.splits) for name, way in ways.items()}
    scores = {
        "n_clusters": [way.labels.max() + 1 for way in ways.values()],
        "ari" if classes(net) else "ari_with_links": [result.ari(result.ways[w]) for w in WAYS],
    }
    metric, columns = ways["learned"].metric, ways["learned"].columns
    assert metric is not None and columns is not None
    column = column_to_count_by(result.source, values["colour_by"])
    return {
        "clusters": node_table(
            net,
            cluster=ways["learned"].labels,
            by_features=ways["features"].labels,
            by_links=ways["links"].labels,
        ),
        "ratios": pd.concat(ratios, names=["way"]),
        "scores": pd.DataFrame(scores, index=pd.Index(list(WAYS), name="way")),
        "weights": weight_table(metric, columns.feature_names, columns.features),
        "crosstab": counts_by(ways["learned"].labels, column),
    }
