"""PinchPanel's work: the clusters that were asked for, and then what only the screen needs."""

from collections.abc import Iterator
from dataclasses import replace

from ...network import Network
from ..kit.classes import MAX_CLUSTERS
from ..kit.job import EXPORT, SCREEN, Job, Result
from ..kit.settings import Values
from ..kit.stage import graph_payload
from .answers import BY_K, BY_THRESHOLD, answers_payload, question_of
from .compare import compare
from .details import checks_payload, choice_payload, details_payload, tests_payload
from .keeping import nearest_cuts
from .pinches import STAGED_NODES, Pinches, key_of, mends, shown_key, threshold_of
from .settings import AUTO, MAX_NODES_AHEAD, is_checked_unasked, tree_arguments
from .tree import SplitTree

_SLIDERS = {"by_k": BY_K, "by_threshold": BY_THRESHOLD}


def compute(job: Job, net: Network, values: Values) -> Iterator[Result]:
    memo, checkpoint, mend = job.memo, job.checkpoint, mends(values)
    pinches = memo.get("pinches", key_of(net, values), lambda: Pinches(net, values))
    if pinches.net.n_nodes > STAGED_NODES and not pinches.is_grown:
        yield from _preview(job, pinches, values)
    usual, filled = pinches.tree(1.0, checkpoint), dict[str, object]()
    if values["kept_clusters"] is not None and values["cuts"] is None:
        filled = nearest_cuts(usual, values["kept_clusters"], checkpoint)
        values = values | filled
    fixed = memo.get(
        "tree",
        pinches,
        lambda: _tree_channels(pinches, usual) | {"disproofs": usual.disproofs(checkpoint)},
    ) | {"asked": answers_payload(pinches, [question_of(values)], mend, checkpoint)}
    shown = pinches.on_show(values, checkpoint)
    is_checked = values["check"]
    if is_checked == AUTO:
        is_checked = "check" in job.shown and is_checked_unasked(pinches.net)
    details = details_payload(shown) | {"wantsChecks": is_checked}

    def result() -> Result:
        checks = pinches.checked.get(shown_key(values)) if values["check"] else None
        channels = fixed | {name: memo.recall(name, (pinches, mend)) for name in _SLIDERS}
        channels |= {"choice": choice_payload(pinches.chosen), "others": pinches.others}
        channels["details"] = details | {"checks": checks and checks_payload(checks)}
        channels["tests"] = tests_payload(shown.tree, pinches.tests_made(shown.tree))
        found = replace(shown, choice=pinches.chosen, checks=checks, others=pinches.others)
        return Result(channels, None if values["check"] is True and not checks else found, filled)

    def work_out(slider: str) -> Result:
        key, questions = (pinches, mend), _SLIDERS[slider]
        memo.get(slider, key, lambda: answers_payload(pinches, questions, mend, checkpoint))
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
        yield work_out("by_k")
    if _is_wanted(job, "count"):
        pinches.choice(checkpoint)
        yield result()
    # The threshold's slider is slow, and waits until it is used.
    if "threshold" in job.shown and job.wants(ahead if threshold_of(values) < 1 else EXPORT):
        yield work_out("by_threshold")
    if is_checked and job.wants(SCREEN):
        pinches.check(shown, values, checkpoint)
        yield result()
    if is_checked and "k" in job.shown and job.wants(EXPORT):  # any k, with no kernel to ask
        for block in range(len(usual.offered)):
            pinches.test(usual, usual.own_cut(block), checkpoint)
        yield result()


def _is_wanted(job: Job, picture: str) -> bool:
    """`figure` can ask for a picture that is not on show. An exported page has no use for one."""
    return job.wants(picture, for_export=picture in job.shown)


def _preview(job: Job, pinches: Pinches, values: Values) -> Iterator[Result]:
    """Show a large graph at once, and then its first k clusters, before the whole tree."""
    yield Result({"graph": graph_payload(pinches.net, pinches.places)})
    k, threshold = question_of(values)
    if isinstance(k, int) and k < MAX_CLUSTERS and threshold == 1 and not values["model"]:
        top = SplitTree(pinches.net, pinches.unsplit.grown(k, None, job.checkpoint))
        asked = answers_payload(pinches, [(k, 1.0)], mends(values), job.checkpoint, top)
        yield Result(_tree_channels(pinches, top) | {"asked": asked})


def _tree_channels(pinches: Pinches, tree: SplitTree) -> Values:
    return {
        "graph": graph_payload(pinches.net, pinches.places),
        "tree": tree.payload() | {"recursive": pinches.recursive},
    }
