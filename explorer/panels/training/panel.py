"""TrainingPanel: CTML and SPML learn side by side, under a slider for λ."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ...core.metric.settings import LAMBDAS
from ...io.write.spreadsheet import csv_bytes
from ..kit.base import NUMBA, Panel
from ..kit.job import Job, Result
from ..kit.learning import encoder_imports
from ..kit.own_function import check_function
from ..kit.state import State
from .compute import FRAMES, SLOTS, compute
from .importance import LIBRARIES, importance_of
from .rules import OWN_RULES, RULES, remember
from .settings import CURVES, TABS, on_screen, run_settings


class TrainingPanel(Panel):
    """Watch CTML and SPML learn a metric, and see what λ does to them.

    Both learn a matrix M, which sets the squared distance (x − y)ᵀ M (x − y) between two nodes'
    features. SPML wants each node's neighbours nearer than its non-neighbours. CTML wants all the
    other nodes in the order of their commute times. The curves score each step of the training.

    Parameters
    ----------
    graph : Network, default=None
        Your own network, which needs features. None opens an example.
    training_step : callable, default=None
        Your own PEGASOS step, to run beside the reference on up to 32 features.
        ``training_step(M, X, batch, lam, t, margin)`` is given the scaled features, an array with
        a row (i, j, k) for each triplet, and the step's number from 1. It returns the new M. The
        run stops at the first M that differs, after 20,000 steps, or if a call takes 10 seconds.
        With it, `method` starts as 'CTML' and `n_iter` as 2,000.

    Raises
    ------
    ValueError
        The network has no features, or a setting is out of range.

    See Also
    --------
    SPML, CTML, sweep

    References
    ----------
    Shaw, B., Huang, B. and Jebara, T. (2011). Learning a distance metric from a network.

    Biswas and Huang (2016). Predicting graph structure using local information and path-based
    measures in networks.

    Examples
    --------
    >>> panel = TrainingPanel(example="sheared", method="SPML", n_iter=1_000)
    >>> panel.lam = 1e-3
    >>> list(panel.tables()["weights"].index)
    ['x', 'y']
    """

    _title, _slug = "Learning a metric", "training"
    _channels = (
        "graph",
        "scene",
        "plan",
        "progress",
        "chosen",
        "cards",
        "verdict",
        "importance",
        *FRAMES,
        *SLOTS,
    )
    _pictures = (*CURVES, *(name for tab in TABS.values() for name in tab))
    _table_names = ("curves", "weights")
    _rules = RULES

    def __init__(
        self, graph: Any = None, *, training_step: Callable[..., Any] | None = None, **options: Any
    ) -> None:
        self._function = check_function("training_step", training_step)
        if training_step is not None:
            self._rules, options = OWN_RULES, {"method": "CTML", "n_iter": 2_000} | options
        super().__init__(graph, **options)

    def _compute(self, job: Job, state: State) -> Iterator[Result]:
        return compute(job, state.net, state.values, self._function)

    def _imports(self, state: State, wanted: frozenset[str]) -> Iterable[str]:
        yield NUMBA
        yield from encoder_imports(state.net)
        if "importance" in on_screen(self._shown_pictures, state.values):
            yield from LIBRARIES

    def _files(self) -> dict[str, Callable[[], bytes]]:
        def importance() -> bytes:
            run, values = self._work.answer()
            found = run.importance or importance_of(self.network, values, lambda _: None)
            if found.table is None:
                raise ValueError(found.why_not)
            return csv_bytes(found.table)

        return {"importance.csv": importance} if "importance" in self._shown_pictures else {}

    def _on_reset(self) -> None:
        self.set(earlier=[], step=None)
        self._work.restart(afresh=True)

    def _on_sweep(self) -> None:
        values = self._state.values
        self.set(earlier=remember(values, [run_settings(values) | {"lam": x} for x in LAMBDAS]))
