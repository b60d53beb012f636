"""What the view shows about the clusters on screen, beyond which node is in which."""

from typing import Any

from ...core.clustering.quality import conductances, modularity
from ...core.clustering.selection.choosing import Choice
from ...core.clustering.selection.significance import CutTest
from ...core.portrait import portraits
from .result import NOISE_LEVEL, UNSURE_BELOW, Checks, Clusters
from .tree import Cut, SplitTree


def details_payload(shown: Clusters) -> dict[str, Any]:
    """For js/members.js. The view uses it only while it shows these very labels and cuts."""
    net = shown.net
    clusters = [
        {
            "conductance": conductance,
            "central": portrait.central,
            "bridges": portrait.bridges,
            "features": [(net.feature_names[each[0]], *each[1:]) for each in portrait.features],
        }
        for portrait, conductance in zip(
            portraits(net, shown.labels), conductances(net, shown.labels), strict=True
        )
    ]
    return {
        "labels": shown.labels,
        "cuts": shown.cuts,
        "modularity": modularity(net, shown.labels),
        "clusters": clusters,
    }


def choice_payload(choice: Choice | None) -> dict[str, Any] | None:
    """For js/count.js."""
    if choice is None:
        return None
    return {
        "k": choice.n_clusters,
        "counts": choice.counts,
        "scores": choice.scores,
        "runnersUp": choice.runners_up,
        "measure": choice.measure,
        "reason": choice.reason,
        "levels": [choice.coarse, choice.fine],
    }


def tests_payload(tree: SplitTree, tests: dict[Cut, CutTest]) -> dict[str, Any]:
    """For js/checks.js. A test is of one cut, so it holds under any k that makes that cut."""
    by_cut = {
        f"{block},{level}": {
            "p": test.p_value,
            "isNoise": test.p_value > NOISE_LEVEL,
            "nDraws": len(test.null_ratios),
            "model": test.null_model,
        }
        for (block, level), test in tests.items()
    }
    return {"tree": tree.id, "byCut": by_cut}


def checks_payload(checks: Checks) -> dict[str, Any]:
    stability = checks.stability
    unsure = {"unsure": checks.unsure, "unsureBelow": UNSURE_BELOW}
    return {"nodes": stability.nodes, "clusters": stability.clusters, **unsure}
