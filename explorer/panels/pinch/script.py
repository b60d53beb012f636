"""PinchPanel's "Show code"."""

from ..kit.script import assignment
from ..kit.settings import Values
from .result import Clusters
from .settings import AUTO, joining

_FROM_FILE = """\
# Download this file, and keep it nearby.
labels = ex.restore('pinch.json').tables()['clusters']['cluster'].to_numpy()
"""
_MOST_LISTED = 2_000
_CHECKS = """\
print('p-values:', [test.p_value for test in prc.test_cuts()])
stability = prc.stability().nodes
"""
_CLUSTERS = "clusters = dict(zip(net.names, map(int, labels)))\n"


def script(shown: Clusters, values: Values, pictures: list[str]) -> str:
    """Lines that leave `labels` as on screen."""
    if values["cuts"] is not None:
        why = "were kept as they were" if values["kept_clusters"] else "were cut by hand"
        is_short = len(shown.labels) <= _MOST_LISTED
        labels = assignment("labels", shown.labels.tolist()) if is_short else _FROM_FILE
        return f"# These clusters {why}.\n{labels}{_CLUSTERS}"
    if values["model"]:
        return f"# These clusters come from your fitted model.\n{_FROM_FILE}{_CLUSTERS}"
    lines, graph = "", "net"
    if affinity := shown.rejoined_by:
        graph = "graph"
        options = ", ".join(f"{name}={value!r}" for name, value in joining(values).items())
        lines = f"graph = ex.Network.from_points(net.features, {affinity!r}, {options})\n"
    arguments = _stopping_rule(values["k"], values["threshold"], shown)
    ending = "labels = prc.labels_\n"
    if values["until"] == shown.steps[-1].name:
        ending = f"labels = prc.steps_[{len(shown.steps) - 1}].labels  # after {values['until']}\n"
    ending += (
        "print('Pinch ratios:', prc.pinch_ratios_)\nfor step in prc.steps_:\n    print(step)\n"
    )
    ending += _CHECKS if shown.checks else ""
    arguments += ["affinity='precomputed'"]
    arguments += [f"procedure={values['procedure']!r}"] * (values["procedure"] != "default")
    arguments += ["recursive=False"] * (not values["recursive"])
    arguments += [f"skip={values['skip']!r}"] * bool(values["skip"])
    arguments += ["mend=False"] * (not values["mend"]) + [f"random_state={values['seed']}"]
    lines += f"prc = ex.PinchRatioClustering(\n    {', '.join(arguments)}\n).fit({graph})\n"
    return lines + ending + _CLUSTERS


def _stopping_rule(k: int | str, threshold: float, shown: Clusters) -> list[str]:
    if k == AUTO and shown.choice and threshold < 1:  # the panel chooses with no threshold
        k = shown.choice.n_clusters
    if k != AUTO and threshold == 1:  # asking for more than exist would bring a warning
        k = min(int(k), len(shown.tree.hierarchy.splits) + 1)
    return [f"n_clusters={k!r}", *[f"threshold={threshold!r}"] * (threshold < 1)]
