"""PipelinePanel's tables."""

import pandas as pd

from ...io.write.tables import node_table, ratio_table, weight_table
from ..kit.classes import classes
from ..kit.settings import Values
from .compute import WAYS, Comparison


def tables(result: Comparison, values: Values) -> dict[str, pd.DataFrame]:
    net, models = result.net, {name: result.ways[name].model for name in WAYS}
    ratios = {name: ratio_table(net, model.hierarchy_.splits) for name, model in models.items()}
    scores = {
        "n_clusters": [model.n_clusters_ for model in models.values()],
        "ari" if classes(net) else "ari_with_links": [result.ari(result.ways[w]) for w in WAYS],
    }
    metric = result.ways["learned"].metric
    assert metric is not None
    return {
        "clusters": node_table(
            net,
            cluster=models["learned"].labels_,
            by_features=models["features"].labels_,
            by_links=models["links"].labels_,
        ),
        "ratios": pd.concat(ratios, names=["way"]),
        "scores": pd.DataFrame(scores, index=pd.Index(list(WAYS), name="way")),
        "weights": weight_table(metric, net.feature_names, net.features),
    }
