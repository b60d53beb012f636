"""PinchPanel's "Show code"."""

from ..kit.classes import MAX_CLUSTERS
from ..kit.script import assignment
from ..kit.settings import Values
from .result import Clusters
from .settings import AUTO, joining

_BY_HAND = """\
sides = [[] for _ in net.names]
for block, level in cuts:  # two nodes share a cluster unless some cut parts them
    for position, row in enumerate(tree.splits[block].order):
        sides[row].append((block, level, position > level))
numbers = {}
for row in tree.order:
    numbers.setdefault(tuple(sides[row]), len(numbers))
labels = [numbers[tuple(side)] for side in sides]
"""
_FROM_MODEL = """\
# These clusters come from your fitted model. Download this file, and keep it nearby.
labels = ex.restore('pinch.json').tables()['clusters']['cluster'].to_numpy()
"""
_CHECKS = """\
print('p-values:', [test.p_value for test in prc.test_cuts()])
stability = prc.stability().nodes
"""
_CLUSTERS = "clusters = dict(zip(net.names, map(int, labels)))\n"


def script(shown: Clusters, values: Values, pictures: list[str]) -> str:
    """Lines that leave `labels` as on screen."""
    if values["model"]:
        return _FROM_MODEL + _CLUSTERS
    if values["kept_clusters"]:
        return (
            "# You cut these by hand.\n" + assignment("labels", shown.labels.tolist()) + _CLUSTERS
        )
    lines, graph = "", "net"
    if affinity := shown.rejoined_by:
        graph = "graph"
        options = ", ".join(f"{name}={value!r}" for name, value in joining(values).items())
        lines = f"graph = ex.Network.from_points(net.features, {affinity!r}, {options})\n"
    tree, cuts = shown.tree, shown.cuts
    if values["cuts"] is not None:
        arguments = [f"n_clusters={MAX_CLUSTERS}", f"threshold={tree.threshold!r}"]
        ending = "tree = prc.hierarchy_\n" + assignment("cuts", cuts) + _BY_HAND
    else:
        k = values["k"]
        if k == AUTO and shown.choice:
            k = shown.choice.n_clusters
            lines += f"# n_clusters='auto' chooses {k}, if it is held to {MAX_CLUSTERS} at most.\n"
        arguments = _stopping_rule(k, values["threshold"], len(cuts) + 1)
        ending = "labels = prc.labels_\nprint('Pinch ratios:', prc.pinch_ratios_)\n"
        ending += _CHECKS if shown.checks else ""
    arguments += ["affinity='precomputed'"]
    arguments += [f"procedure={values['procedure']!r}"] * (values["procedure"] != "default")
    arguments += ["recursive=False"] * (not values["recursive"])
    arguments += ["mend=False"] * (not values["mend"]) + [f"random_state={values['seed']}"]
    lines += f"prc = ex.PinchRatioClustering(\n    {', '.join(arguments)}\n).fit({graph})\n"
    return lines + ending + _CLUSTERS


def _stopping_rule(k: int, threshold: float, n_found: int) -> list[str]:
    if threshold == 1:
        return [f"n_clusters={n_found}"]  # asking for more than exist would bring a warning
    return [f"n_clusters={None if n_found < k == MAX_CLUSTERS else k}", f"threshold={threshold!r}"]
