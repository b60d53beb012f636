"""PipelinePanel's "Show code"."""

import numpy as np

from ..kit.learning import usual_weighting
from ..kit.settings import Values
from .compute import Comparison, pipeline_of

_UNIT_ROWS = "from sklearn.preprocessing import normalize\n\npoints = normalize(net.features)"
_TFIDF = """\
import numpy as np
import scipy.sparse as sp
from sklearn.feature_extraction.text import TfidfTransformer

counts = sp.csr_array(net.features, copy=True)
counts.data = np.minimum(counts.data, 1) + np.log(np.maximum(counts.data, 1))
points = TfidfTransformer().fit_transform(counts)"""
_SAVED = "# The panel shows the clusters of a saved file. Today's method, below, finds others.\n"
_SCRIPT = """\
model = ex.LearnThenCut(
    {arguments}
).fit(net)
labels = model.labels_  # model.predict(X) places new nodes from their features alone

# The same cut, of the raw features and of the links alone.
{points}
cut = dict(n_clusters={k}, procedure={procedure!r}, random_state={seed})
features = ex.PinchRatioClustering(n_neighbors={neighbours}, **cut).fit(points)
links = ex.PinchRatioClustering(affinity='precomputed', **cut).fit(net)
for name, fitted in [('Raw features', features), ('Links alone', links), ('Learned', model)]:
    print(name, 'has pinch ratios', fitted.pinch_ratios_)
"""


def script(result: Comparison, values: Values, pictures: list[str]) -> str:
    model, usual = pipeline_of(values), type(pipeline_of(values))().get_params()
    always = ("n_clusters", "method", "lam", "rank")
    usual["weighting"] = "auto" if values["weighting"] or usual_weighting(result.net) else None
    given = {name: getattr(model, name) for name in (*always, *usual)}
    arguments = [f"{k}={v!r}" for k, v in given.items() if k in always or v != usual[k]]
    neighbours = result.ways["features"].model.n_neighbors
    points = _UNIT_ROWS if values["unit_rows"] else "points = net.features"
    if values["weighting"]:
        dense = isinstance(result.net.features, np.ndarray)
        points = _TFIDF + ".toarray()" * dense
    is_saved = any(way.saved is not None for way in result.ways.values())
    return _SAVED * is_saved + _SCRIPT.format(
        arguments=", ".join(arguments), points=points, neighbours=neighbours, **values
    )
