"""PipelinePanel: learn a metric from the links, then cut the neighbour graph under it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ...io.models import model_bytes
from ...io.write.graphs import graph_files
from ...network import Network
from ..kit.base import NUMBA, Panel
from ..kit.job import Job, Result
from ..kit.state import State
from .compute import WAYS, compute, pipeline_of
from .settings import RULES


class PipelinePanel(Panel):
    """Cluster by the raw features, by the links alone and by a learned metric, side by side.

    The panel learns a distance on the features from the links, joins each node to its nearest
    under that distance, and cuts the new graph with PRC. Each clustering is scored by the adjusted
    Rand index (ARI), which is 1 for the known labels and about 0 for chance.

    Parameters
    ----------
    graph : Network, default=None
        Your own network, which needs features. None opens an example.

    Raises
    ------
    ValueError
        The network or a setting is not valid.

    See Also
    --------
    LearnThenCut : The same pipeline as an estimator.

    References
    ----------
    Shaw, B., Huang, B. and Jebara, T. (2011). Learning a distance metric from a network.

    Heisterkamp, D. R. and Johnson, J. (2013). Pinch ratio clustering from a topologically
    intrinsic lexicographic ordering.

    Examples
    --------
    >>> list(PipelinePanel().tables()["scores"].index)
    ['features', 'links', 'learned']
    """

    _title, _slug = "Learn a metric, then cut", "pipeline"
    _channels = ("nodes", *WAYS, "curve")
    _pictures = (*WAYS, "scores", "weights")
    _table_names = ("clusters", "ratios", "scores", "weights", "crosstab")
    _rules = RULES

    def _compute(self, job: Job, state: State) -> Iterator[Result]:
        return compute(job, state.net, state.values, state.results or {})

    def _imports(self, state: State, wanted: frozenset[str]) -> Iterable[str]:
        return NUMBA, "sklearn.metrics", "sklearn.neighbors"

    def _files(self) -> dict[str, Callable[[], bytes]]:
        def clustered() -> tuple[Network, Any]:
            return self.network, self._work.answer()[0].ways["learned"].labels

        def model() -> bytes:
            return model_bytes(pipeline_of(self._state.values).fit(self.network))

        return graph_files("clusters", clustered) | {"model.json": model}
