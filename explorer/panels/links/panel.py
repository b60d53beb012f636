"""LinkPanel: hide some edges, and try to win them back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from ..kit.base import NUMBA, Panel
from ..kit.job import Job, Result
from ..kit.settings import Values
from ..kit.state import State
from .compute import Round, compute
from .script import script
from .settings import MODES, RULES
from .tables import tables

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class LinkPanel(Panel):
    """Hide some edges, guess which they were, and watch each method try to win them back.

    Link prediction scores each unlinked pair of nodes by how much it looks like an edge. The panel
    tests scores that use the links, scores that use the features, and the model that joins them.
    Pick a node to see the links that this model suggests for it, each with its reasons.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix, default=None
        Your own network, of up to 3,000 nodes and 50,000 edges. None opens an example.

    Raises
    ------
    ValueError
        The network is too large, has too few edges or has no unlinked pair, or a setting does not
        suit it.

    See Also
    --------
    LinkPredictor, evaluate_links

    References
    ----------
    Liben-Nowell, D. and Kleinberg, J. (2007). The link-prediction problem for social networks.

    Examples
    --------
    >>> auc = LinkPanel().tables()["scores"]["auc"]
    >>> bool(auc["random", "adamic_adar"] > auc["random", "commute_time"])
    True
    """

    _title, _slug = "Predict the missing links", "links"
    _channels = ("scene", "results", "leaders", "suggestions")
    _pictures = ("graph", *(name for names in MODES.values() for name in names))
    _table_names = ("scores", "pairs", "suggestions", "guesses", "contest")
    _rules = RULES

    def _compute(self, job: Job, state: State) -> Iterator[Result]:
        return compute(job, state.net, state.values)

    def _imports(self, state: State, wanted: frozenset[str]) -> Iterable[str]:
        return (NUMBA,)

    def _draw(self, figure: Figure, found: Round, values: Values) -> None:
        from .figure import draw

        draw(figure, found, values, self._shown_pictures)

    def _script(self, found: Round, values: Values) -> str:
        return script(found, values)

    def _tables(self, found: Round, values: Values) -> dict[str, pd.DataFrame]:
        return tables(found, values)

    def _files(self) -> dict[str, Callable[[], bytes]]:
        def model() -> bytes:
            from ...core.links.estimator import LinkPredictor
            from ...io.models import model_bytes

            found, values = self._work.answer()
            predictor = LinkPredictor(values["weighting"], random_state=found.model.seed)
            return model_bytes(predictor._set_fitted(found.model))

        return {"model.json": model}
