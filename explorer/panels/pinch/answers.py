"""The core's clusters for values of k and the threshold, in the form that js/answers.js replays.

The view has no rule of its own. It looks its k and threshold up among these answers, and if none
fits, it waits for the kernel.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ...core.clustering.procedures import Clustering
from ..kit.classes import MAX_CLUSTERS
from ..kit.settings import Values
from .moves import moves_between
from .pinches import Pinches
from .tree import Trees

Question = tuple[int | str, float]  #: k, and the threshold
#: The stops of the threshold's slider, which sets k too.
BY_THRESHOLD: list[Question] = [(MAX_CLUSTERS, stop / 100) for stop in range(100)]
BY_K: list[Question] = [(k, 1.0) for k in range(1, MAX_CLUSTERS + 1)]


def answers_payload(
    pinches: Pinches,
    trees: Trees,
    questions: Iterable[Question],
    values: Values,
    checkpoint: Callable[..., None],
) -> dict[str, Any]:
    """Each distinct answer with the questions that it fits, and any trees but the usual one."""
    others: dict[int, dict[str, Any]] = {}
    answers: dict[tuple[Any, ...], dict[str, Any]] = {}
    for k, threshold in questions:
        checkpoint()
        n_clusters = pinches.choice(checkpoint).n_clusters if k == "auto" else int(k)
        top = pinches.unsplit.grown(n_clusters, threshold, checkpoint)
        tree, usual = trees.holding(top, threshold, checkpoint), trees.usual
        if tree is not usual and tree.id not in others:
            others[tree.id] = tree.payload(usual) | {"disproofs": tree.disproofs(checkpoint, usual)}
        cuts = tree.own_cuts(top)
        if (key := (tree.id, *cuts)) not in answers:
            answers[key] = {
                "questions": [],
                "tree": None if tree is usual else list(others).index(tree.id),
                "cuts": cuts,
                "steps": _steps(pinches.clustering(k, threshold, values, checkpoint)),
            }
        answers[key]["questions"].append((k, threshold))
    return {"answers": list(answers.values()), "trees": list(others.values())}


def _steps(found: Clustering) -> list[dict[str, Any]]:
    """A step that moved nodes comes with all the moves so far."""
    g, blocks = found.tree._graph, found.tree.blocks()
    steps = []
    for step in found.steps:
        moves = step.n_moved and moves_between(g, blocks, step.labels)._asdict()
        steps.append(
            {
                "name": step.name,
                "nMoved": step.n_moved,
                "reason": step.reason,
                "nCuts": int(step.labels.max()),
                "moves": {k: rows.astype(np.int32) for k, rows in moves.items()} if moves else None,
            }
        )
    return steps
