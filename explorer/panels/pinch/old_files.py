"""Files of versions 1 and 2, which hold a PinchPanel's settings but not its clusters."""

from dataclasses import replace

from ...core.clustering.old_tree import old_procedure
from ...core.clustering.procedures import build_hierarchy
from ...network import Network
from ..kit.classes import MAX_CLUSTERS, RECOMPUTED, usual_k
from ..kit.settings import Values
from ..kit.state import State
from .fitted import Fitted
from .settings import AUTO, joined, tree_arguments
from .tree import Trees


def _from_version_1(net: Network, values: Values) -> Values:
    """Its default procedure is now called 'classic', and it never chose k."""
    procedure = "paper" if values.get("procedure") == "paper" else "classic"
    return {"k": usual_k(net, MAX_CLUSTERS)} | values | {"procedure": procedure}


def _from_version_2(net: Network, values: Values) -> Values:
    """A model inside it is of version 2 as well, and so are the settings of a panel beneath."""
    if values.get("model"):
        from ...io import models

        values = values | {"model": models.migrated(values["model"], 2)}
    if isinstance(alone := values.get("alone"), dict):
        values = values | {"alone": alone | {"settings": _from_version_2(net, alone["settings"])}}
    return values


MIGRATIONS = {1: _from_version_1, 2: _from_version_2}


def recalled(state: State) -> State:
    """Cuts by hand name the blocks of the tree that was grown then, and were never refined."""
    values = state.values
    if values["cuts"] is None:
        has_changed = values["procedure"] == "default" or values["k"] == AUTO
        if not has_changed or values["model"]:
            return state
        follow = " Each name has followed its node." * bool(values["cluster_names"])
        return replace(state, note=RECOMPUTED + follow)
    if values["model"]:
        net, unsplit = state.net, Fitted(values["model"]).tree
    else:
        net, arguments = joined(state.net, values), tree_arguments(values)
        arguments["procedure"] = old_procedure(values["procedure"])
        unsplit = build_hierarchy(net, 1, **arguments)
    threshold = values["cuts_threshold"]
    top = unsplit.grown(MAX_CLUSTERS, threshold)
    tree = Trees(net, unsplit, MAX_CLUSTERS, None).holding(top, threshold, None)
    labels = tree.parted(cut for cut in map(tuple, values["cuts"]) if tree.offers(*cut))
    return replace(state, results={"clusters": labels.tolist()})
