"""The core's clusters for values of k and the threshold, in the form that js/answers.js replays.

The view has no rule of its own. It looks its k and threshold up among these answers, and if none
fits, it waits for the kernel.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ..kit.classes import MAX_CLUSTERS
from ..kit.settings import Values
from .pinches import Pinches, own_cuts, threshold_of
from .tree import SplitTree

Question = tuple[int | str, float]  #: k, and the threshold
#: The stops of the threshold's slider. It sets k to its highest value.
BY_THRESHOLD: list[Question] = [(MAX_CLUSTERS, stop / 100) for stop in range(100)]
BY_K: list[Question] = [(k, 1.0) for k in range(1, MAX_CLUSTERS + 1)]


def question_of(values: Values) -> Question:
    """Cuts by hand need only their tree, which comes with any answer under its threshold."""
    threshold = threshold_of(values)
    if values["cuts"] is None:
        return values["k"], threshold
    return 1 if threshold == 1 else MAX_CLUSTERS, threshold


def answers_payload(
    pinches: Pinches,
    questions: Iterable[Question],
    mend: bool,
    checkpoint: Callable[..., None],
    usual: SplitTree | None = None,
) -> dict[str, Any]:
    """Each distinct answer with the questions that it fits, and any trees but the usual one."""
    usual = usual or pinches.tree(1.0, checkpoint)
    trees: dict[tuple[Any, ...], dict[str, Any]] = {}
    answers: dict[tuple[Any, ...], dict[str, Any]] = {}
    for k, threshold in questions:
        checkpoint()
        tree = usual if threshold == 1 else pinches.tree(threshold, checkpoint)
        cuts = own_cuts(tree, pinches.clustering(k, threshold, False, checkpoint))
        if tree is not usual and tree.identity not in trees:
            disproofs = tree.disproofs(checkpoint, usual)
            trees[tree.identity] = tree.payload(usual) | {"disproofs": disproofs}
        key = tree.identity, *cuts
        if key not in answers:
            found = pinches.clustering(k, threshold, mend, checkpoint)
            answers[key] = {
                "questions": [],
                "tree": None if tree is usual else list(trees).index(tree.identity),
                "cuts": cuts,
                # Before mending, each cluster is one stretch of the tree's order.
                "sizes": np.bincount(found.unmended).tolist(),
                "moved": {"nodes": found.moved, "to": found.labels[found.moved].astype(np.uint8)}
                if mend
                else None,
            }
        answers[key]["questions"].append((k, threshold))
    return {"answers": list(answers.values()), "trees": list(trees.values())}
