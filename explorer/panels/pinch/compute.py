"""PinchPanel's work: the clusters that were asked for, and then what only the screen needs."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ...network import Network
from ..kit.classes import MAX_CLUSTERS
from ..kit.job import EXPORT, SCREEN, Job, Result
from ..kit.settings import Values
from ..kit.stage import graph_payload
from .answers import BY_K, BY_THRESHOLD, Question, answers_payload
from .compare import compare
from .details import checks_payload, choice_payload, details_payload, tests_payload
from .keeping import nearest_cuts
from .pinches import STAGED_NODES, Pinches, key_of, shown_key, threshold_of
from .settings import AUTO, MAX_NODES_AHEAD, is_checked_unasked, skipped, tree_arguments
from .tree import Trees

_AS_SAVED = (
    "These are the clusters that were saved. Today's method finds others: press “Cluster afresh” "
    "to see them."
)


def compute(job: Job, net: Network, values: Values, saved: Values) -> Iterator[Result]:
    """`saved` holds the results that a file had for these values, if they came from one."""
    memo, checkpoint = job.memo, job.checkpoint
    pinches = memo.get("pinches", key_of(net, values), lambda: Pinches(net, values))
    if pinches.net.n_nodes > STAGED_NODES and not pinches.is_grown:
        yield from _preview(job, pinches, values, bool(saved))
    filled, note = _kept(pinches, values, saved.get("clusters"), checkpoint)
    values = values | filled
    trees = pinches.trees(values, checkpoint)
    usual, key = trees.usual, (trees, skipped(values))

    def answers(questions: list[Question]) -> Values:
        return answers_payload(pinches, trees, questions, values, checkpoint)

    fixed = memo.get(
        "tree",
        trees,
        lambda: _tree_channels(pinches, trees) | {"disproofs": usual.disproofs(checkpoint)},
    ) | {"asked": answers([(values["k"], threshold_of(values))])}
    shown = pinches.on_show(values, checkpoint)
    is_checked = values["check"]
    if is_checked == AUTO:
        is_checked = "check" in job.shown and is_checked_unasked(pinches.net)
    details = details_payload(shown) | {"wantsChecks": is_checked}

    def result() -> Result:
        checks = pinches.checked.get(shown_key(shown, values)) if values["check"] else None
        channels = fixed | {name: memo.recall(name, key) for name in ("by_k", "by_threshold")}
        channels |= {"choice": choice_payload(pinches.chosen), "others": pinches.others}
        channels["details"] = details | {"checks": checks and checks_payload(checks)}
        channels["tests"] = tests_payload(shown.tree, pinches.tests_made(shown.tree))
        found = replace(shown, choice=pinches.chosen, checks=checks, others=pinches.others)
        is_ready = checks or values["check"] is not True
        return Result(channels, found if is_ready else None, filled, note=note)

    def work_out(slider: str, questions: list[Question]) -> Result:
        memo.get(slider, key, lambda: answers(questions))
        return result()

    yield result()
    if values["check"] is True:
        pinches.check(shown, values, checkpoint)
        yield result()
    if _is_wanted(job, "compare") and pinches.others is None:
        pinches.others = compare(pinches.net, tree_arguments(values), checkpoint)
        yield result()
    # A live panel on a large graph works out only what it is asked for.
    ahead = SCREEN if pinches.net.n_nodes <= MAX_NODES_AHEAD else EXPORT
    if "k" in job.shown and job.wants(ahead):
        levels = [pinches.chosen.coarse, pinches.chosen.fine] if pinches.chosen else []
        yield work_out("by_k", BY_K + [(k, 1.0) for k in levels if MAX_CLUSTERS < k <= trees.most])
    if _is_wanted(job, "count"):
        pinches.choice(checkpoint)
        yield result()
    # The threshold's slider is slow, and waits until it is used.
    if "threshold" in job.shown and job.wants(ahead if threshold_of(values) < 1 else EXPORT):
        yield work_out("by_threshold", BY_THRESHOLD)
    if is_checked and job.wants(SCREEN):
        pinches.check(shown, values, checkpoint)
        yield result()
    if is_checked and "k" in job.shown and job.wants(EXPORT):  # any k, with no kernel to ask
        for block in range(len(usual.offered))[:MAX_CLUSTERS]:
            pinches.test(usual, usual.own_cut(block), checkpoint)
        yield result()


def _kept(
    pinches: Pinches, values: Values, saved: list[int] | None, checkpoint: Callable[..., None]
) -> tuple[Values, str]:
    """The settings that keep clusters which today's tree does not give, and what to tell of it."""
    kept, note = values["kept_clusters"] if values["cuts"] is None else None, ""
    if saved and not kept and saved != pinches.on_show(values, checkpoint).labels.tolist():
        kept, note = saved, _AS_SAVED * (values["cuts"] is None)
    if kept is None:
        return {}, ""
    fresh = {"cuts": [], "kept_clusters": kept, "cuts_threshold": 1.0}
    tree = pinches.on_show(values | fresh, checkpoint).tree
    views = dict.fromkeys(("valley", "step", "until"))
    return fresh | views | nearest_cuts(tree, kept, checkpoint), note


def _is_wanted(job: Job, picture: str) -> bool:
    """`figure` can ask for a picture that is not on show. An exported page has no use for one."""
    return job.wants(picture, for_export=picture in job.shown)


def _preview(job: Job, pinches: Pinches, values: Values, is_saved: bool) -> Iterator[Result]:
    """Show a large graph at once, and then its first k clusters, before the whole tree."""
    yield Result({"graph": graph_payload(pinches.net, pinches.places)})
    k, is_given = values["k"], is_saved or values["model"] or values["cuts"] is not None
    if k != AUTO and k < MAX_CLUSTERS and values["threshold"] == 1 and not is_given:
        top = Trees(pinches.net, pinches.unsplit, k, job.checkpoint)
        asked = answers_payload(pinches, top, [(k, 1.0)], values, job.checkpoint)
        yield Result(_tree_channels(pinches, top) | {"asked": asked})


def _tree_channels(pinches: Pinches, trees: Trees) -> Values:
    about = {"most": max(trees.most, MAX_CLUSTERS), "switches": pinches.switches}
    return {
        "graph": graph_payload(pinches.net, pinches.places),
        "tree": trees.usual.payload() | about | {"notes": pinches.notes},
    }
