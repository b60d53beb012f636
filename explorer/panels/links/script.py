"""LinkPanel's "Show code"."""

from ..kit.settings import Values
from .compute import SUGGESTIONS, Round

_TEST = """\
# Each method on this one split. More splits give the spread too.
scores = ex.evaluate_links(net, hidden={hidden!r}, n_splits=1, {options})
print(scores[['auc', 'average_precision', 'hits']].round(3))

# Fit on net itself to find the links that are really missing.
split = ex.split_edges(net, {hidden!r}, random_state={seed})
"""
_SUGGEST = """\
model = ex.LinkPredictor({options}).fit({graph})
suggestions = model.suggest(net.names[{node}], k={k})
print(suggestions)
"""


def script(result: Round, values: Values, pictures: list[str]) -> str:
    chosen = (f"{n}={values[n]!r}, " for n in ("weighting", "scale") if values[n] != "auto")
    return (_TEST * bool(values["hidden"]) + _SUGGEST).format(
        options=f"{''.join(chosen)}random_state={values['seed']}",
        graph="split.seen" if values["hidden"] else "net",
        node=result.node(values),
        k=SUGGESTIONS,
        **values,
    )
