"""TrainingPanel's picture of which features the links depend on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ...core.metric.importance import feature_importance, source_columns
from ...network import Network
from ..kit.settings import Values
from .settings import SOLVER_SETTINGS

if TYPE_CHECKING:
    import pandas as pd

LIBRARIES = "pandas", "scipy.special"
_SPLITS, _MOST_FEATURES, _MOST_DRAWN = 5, 40, 12


@dataclass(frozen=True, eq=False)
class Importance:
    """The table, or else why there is none."""

    arguments: Values
    table: pd.DataFrame | None = None
    why_not: str = ""

    def payload(self) -> dict[str, Any]:
        if self.table is None:
            return {"whyNot": self.why_not}
        top = self.table.head(_MOST_DRAWN)
        return {
            "method": self.arguments["method"],
            "auc": self.table.attrs["link_auc"],
            "names": [*map(str, top.index)],
            "nOthers": len(self.table) - len(top),
            **{name: top[name].tolist() for name in ("auc_drop", "low", "high")},
        }


def importance_of(net: Network, values: Values, checkpoint: Callable[..., None]) -> Importance:
    """With both methods it is SPML's, since the score is of links."""
    arguments: Values = {
        name: values[name] for name in (*SOLVER_SETTINGS, "weighting", "measure")
    } | {
        "method": "CTML" if values["method"] == "CTML" else "SPML",
        "held_out": values["held_out"] or 0.2,
        "n_splits": _SPLITS,
        "random_state": values["seed"],
    }
    if (n := len(source_columns(net))) > _MOST_FEATURES:
        words = f"{n:,} features are too many to try one by one. feature_importance takes groups."
        return Importance(arguments, why_not=words)
    try:
        return Importance(arguments, feature_importance(net, progress=checkpoint, **arguments))
    except ValueError as error:  # too few nodes or links to hide any, which training does not need
        return Importance(arguments, why_not=str(error))
