"""LinkPanel's tables."""

from typing import Any

import numpy as np
import pandas as pd

from ...core.links.tables import pair_table
from ..kit.settings import Values
from .compute import Round


def tables(result: Round, values: Values) -> dict[str, pd.DataFrame]:
    names = result.split.seen.names

    def named(pairs: Any, **columns: Any) -> pd.DataFrame:
        ends = {"source": [names[u] for u, _ in pairs], "target": [names[v] for _, v in pairs]}
        return pd.DataFrame(ends | {"hidden": result.are_hidden(pairs)} | columns)

    tests, contest = result.tests, result.contest(values["guesses"])
    keys = [(name, method) for name, test in tests.items() for method in test.scores]
    index = pd.MultiIndex.from_tuples(keys, names=["negatives", "method"])
    pairs = {name: named(test.pairs, **test.scores) for name, test in tests.items()}
    suggestions = pair_table(result.model, result.suggested)
    suggestions.insert(2, "hidden", result.are_hidden(result.suggested))
    return {
        "scores": pd.DataFrame([tests[name].measures(method) for name, method in keys], index),
        "pairs": pd.concat(pairs, names=["negatives", "pair"]),
        "suggestions": suggestions.rename_axis("suggestion"),
        "guesses": named(values["guesses"]).rename_axis("guess"),
        "contest": pd.DataFrame(
            {"found": np.array([*contest.values()])}, pd.Index([*contest], name="method")
        ),
    }
