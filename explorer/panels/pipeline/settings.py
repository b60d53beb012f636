"""PipelinePanel's examples and settings."""

from dataclasses import replace
from typing import Any

import scipy.sparse as sp

from ...core.features.encoder import is_table
from ...network import Network
from ..kit.classes import MAX_CLUSTERS, RECOMPUTED, usual_k
from ..kit.learning import WEIGHTING, check_weighting, lam_setting, scale_setting, usual_weighting
from ..kit.node_settings import COLOUR_BY
from ..kit.rules import Rules
from ..kit.settings import Choice, Example, Integer, Toggle, Values

LAMBDAS = (1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0)

_NEIGHBOURS: dict[int | None, str] = {
    None: "automatic",
    **{k: str(k) for k in (3, 5, 8, 10, 15, 20, 30, 50)},
}

_MANY_FEATURES = 100

EXAMPLES = {
    "guilds": Example("Three guilds", "guilds"),
    "campus": Example("Campus friendships (no labels)", "campus"),
}

SETTINGS = (
    lam_setting(1e-6, LAMBDAS),
    Integer(
        "k",
        "Clusters",
        3,
        low=1,
        high=MAX_CLUSTERS,
        doc="The most clusters. Your own network, or a change of example, starts at the number of "
        "known classes, or at 2 if there are none.",
    ),
    Choice(
        "method",
        "Method",
        "SPML",
        {"SPML": "SPML", "CTML": "CTML"},
        doc="What the metric learns from: SPML from the links, and CTML from the commute times.",
    ),
    Toggle(
        "use_links",
        "Cut the links too",
        False,
        hint="Add the links to the learned neighbour graph",
        doc="Whether the links join the learned metric's neighbour graph before it is cut. The "
        "fewer links the metric finds, the less its neighbours weigh beside them.",
    ),
    Integer(
        "rank",
        "Rank",
        32,
        low=1,
        high=1024,
        folded=True,
        hint="The metric's dimensions",
        doc="The most dimensions that the metric may use.",
    ),
    scale_setting(),
    WEIGHTING,
    Toggle(
        "unit_rows",
        "Scale each node's features to length 1",
        False,
        folded=True,
        doc="Whether each node's features are first scaled to length 1. TF-IDF does so anyway. "
        f"It starts as True for {_MANY_FEATURES} or more sparse, non-negative features.",
    ),
    Choice(
        "n_neighbors",
        "Neighbours",
        None,
        _NEIGHBOURS,
        folded=True,
        doc="How many near nodes each is joined to. None follows the rule of `LearnThenCut`.",
    ),
    Choice(
        "procedure",
        "Procedure",
        "default",
        {"default": "default", "classic": "classic"},
        folded=True,
        doc="How each graph is cut, as in `PinchRatioClustering`.",
    ),
    Integer("seed", "Seed", 0, folded=True, doc="Fixes the random choices."),
)

VIEW_SETTINGS = (COLOUR_BY.with_default("clusters"),)


def defaults_for(net: Network) -> Values:
    """Rows of many sparse counts differ mostly in length, which hides what they have in common."""
    X: Any = net.features
    counts = sp.issparse(X) and X.shape[1] >= _MANY_FEATURES and X.min() >= 0 and not is_table(net)
    k = usual_k(net, MAX_CLUSTERS)
    return {"k": k, "unit_rows": bool(counts), "weighting": usual_weighting(net)}


RULES = Rules(
    "PipelinePanel",
    EXAMPLES,
    SETTINGS,
    VIEW_SETTINGS,
    defaults=defaults_for,
    check=check_weighting,
    migrations={1: lambda net, values: {"weighting": None, "procedure": "classic"} | values},
    results=lambda found: {name: way.labels.tolist() for name, way in found.ways.items()},
    recalled=lambda state: (
        replace(state, note=RECOMPUTED) if state.values["procedure"] == "default" else state
    ),
)
