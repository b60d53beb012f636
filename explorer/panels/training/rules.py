"""The ways in which one of TrainingPanel's settings follows from another, and their limits."""

from dataclasses import replace
from typing import Any

from ...core.features.encoder import fit_encoder
from ...core.metric.problem import Problem
from ...core.metric.settings import REPORT, Settings
from ...network import Network
from ..kit.learning import check_weighting, usual_weighting, weighting_notes
from ..kit.rows import Rows
from ..kit.rules import Change, Rules
from ..kit.settings import OWN, Button, Values
from ..kit.state import State
from . import settings as spec
from .scene import stride_of
from .settings import SOLVER_SETTINGS, key_of

_MAX_FEATURES_FOR_OWN = 32
_USUAL = {name: getattr(Settings(), name) for name in SOLVER_SETTINGS if name != "lam"}
_USUAL |= {"solver": "pegasos", "weighting": None}  # the panel shows what 'auto' would choose
_REPORT = _USUAL | REPORT


def _implied(change: Change) -> Values:
    net, values, moved, more = change.net, change.old.values, change.moved, {}
    if change.is_first and (values | moved)["example"] == OWN:
        more = {n: v for n, v in _starting_values(net, change.given).items() if v != values[n]}
    elif "example" in moved:
        before = _defaults_for(RULES.network(change.old.own, values))
        more = _changed_defaults(before, _defaults_for(net))
    more |= _consequences(more | moved, values, net) | (more if change.is_first else {})
    names = {name for name, value in (more | moved).items() if value != values[name]}
    if names & {*spec.SCORING_SETTINGS}:
        more["earlier"] = []
    elif names & {*spec.RUN_SETTINGS} and _is_left_behind(change):
        more["earlier"] = remember(values, [spec.run_settings(values)])
    return more


def _is_left_behind(change: Change) -> bool:
    """A run that has ended stays as a faint curve, unless a slider only passed over it.

    So does the run at which a drag began. If that had not ended, it is finished later.
    """
    has_ended = change.found is not None and change.found.done
    return change.drag == "began" or (has_ended and change.drag != "moving")


def _check(net: Network, values: Values, has_function: bool = False) -> Values:
    Problem(net, measure=None)  # it explains a lack of features
    check_weighting(net, values)
    spec.solver_settings(values, "CTML")
    following: Values = {"report_settings": _is_report(values), "earlier": values["earlier"]}
    if has_function or values["your_run"]:
        _check_own(net, values)
        following["earlier"] = []  # each faint curve would need a record of its own
    for run in following["earlier"]:
        spec.solver_settings(values | run, "CTML")
        if run.get("weighting") and not values["weighting"]:
            check_weighting(net, run)
    if values["node"] >= net.n_nodes:
        raise ValueError(f"node must be a row from 0 to {net.n_nodes - 1:,}.")
    if values["node"] % stride_of(net):
        raise ValueError(
            f"The map of so large a network shows one row in {stride_of(net)}. "
            "Make node a multiple of that."
        )
    return following


def _carried(old: State, found: Any, rows: Rows) -> Values:
    node = rows.one(old.values["node"]) or 0
    return {"node": node - node % stride_of(rows.net)}


def remember(values: Values, runs: list[Values]) -> list[Values]:
    """The earlier runs with these added, each once, less the oldest if there are too many."""
    every = [*values["earlier"], *runs]
    newest_first = {key_of(values | run): run for run in reversed(every)}
    return list(newest_first.values())[: spec.MAX_EARLIER][::-1]


def _defaults_for(net: Network) -> Values:
    """The starting values that depend on the network."""
    values = {name: _USUAL[name] for name in (*spec.LOW_RANK, "diagonal")}
    if len(net.feature_names) > spec.MAX_FEATURES_LOW_RANK:
        values["diagonal"] = True
    elif _is_wide(net):
        values |= spec.LOW_RANK
    return values | {
        "weighting": usual_weighting(net),
        "held_out": 0.2 if net.n_nodes >= spec.MIN_NODES_TO_HOLD_OUT else 0.0,
        "measure": "approximate_commute" if net.n_nodes > spec.MAX_NODES_EXACT else "commute",
    }


def _starting_values(net: Network, given: Values) -> Values:
    """`given`, with what suits the network wherever the user has made no choice."""
    values = _defaults_for(net)
    if given.keys() & {"solver", "rank", "diagonal"} or given.get("report_settings"):
        kept = "held_out", "measure", *(() if given.get("report_settings") else ["weighting"])
        values = {name: values[name] for name in kept}
        values["diagonal"] = _is_wide(net) and "rank" not in given
    return values | given


def _changed_defaults(before: Values, after: Values) -> Values:
    """What changes from one network's starting values to another's. M's form changes as one.

    The weighting always follows, since one that was chosen for other features may be impossible.
    """
    form = (*spec.LOW_RANK, "diagonal")
    moved = {name for name in after if after[name] != before[name]} | {"weighting"}
    return {name: after[name] for name in moved | ({*form} if moved & {*form} else set())}


def choices_made(net: Network, values: Values) -> list[str]:
    """A sentence on each default that gave way to the network's size or its kind of features."""
    notes = weighting_notes(net, values)
    if _is_wide(net) and (values["diagonal"] or values["rank"]):
        form = "diagonal" if values["diagonal"] else f"to rank {values['rank']}, by L-BFGS"
        notes.append(
            f"With {_width(net):,} features a full M is slow, so it is kept {form}. "
            "More settings can change that."
        )
    if _defaults_for(net)["measure"] == values["measure"] != "commute":
        notes.append(f"With {net.n_nodes:,} nodes the commute times are approximate.")
    return notes


def _consequences(changes: Values, values: Values, net: Network) -> Values:
    """What the preset, the rank and the solver do to each other."""
    more: Values = {}
    if changes.get("report_settings"):
        more = _REPORT | {"diagonal": _is_wide(net)}
    elif "report_settings" in changes:
        more = _USUAL | {
            name: value for name, value in _defaults_for(net).items() if name in _USUAL
        }
    if changes.get("rank"):
        more |= {"solver": "lbfgs", "diagonal": False}
    elif changes.get("diagonal"):
        more["rank"] = None
    if changes.get("solver", "lbfgs") != "lbfgs":
        more["rank"] = None
        if _is_wide(net) and values["solver"] == "lbfgs":  # its few steps would be far too few
            more = {"diagonal": True, "n_iter": _USUAL["n_iter"]} | more
    return more


def _width(net: Network) -> int:
    """How many columns M is about, with the features encoded."""
    return len(fit_encoder(net, None, "auto").names(net.feature_names)) if net.feature_names else 0


def _is_wide(net: Network) -> bool:
    return _width(net) > spec.MAX_FEATURES_FULL


def _is_report(values: Values) -> bool:
    return key_of(values) == key_of(values | _REPORT | {"diagonal": values["diagonal"]})


def _check_own(net: Network, values: Values) -> None:
    """Refuse what a student's step cannot be run with."""
    d = _width(net) if values["scale"] == "auto" else len(net.feature_names)
    if d > _MAX_FEATURES_FOR_OWN:
        raise ValueError(
            f"Your own step runs on up to {_MAX_FEATURES_FOR_OWN} features, and this network has "
            f"{d:,}. Choose another."
        )
    plain = values["solver"] == "pegasos" and not values["diagonal"] and values["psd"] != "always"
    if not plain or values["method"] == "both":
        raise ValueError(
            "Your step runs beside one method, CTML or SPML, trained by PEGASOS on a full M that "
            "is made PSD at the end or never."
        )
    kept = values["your_run"]["steps"] if values["your_run"] else []
    steps = [0, *(entry["step"] for entry in kept), values["n_iter"] + 1]
    rising = steps == sorted({*steps}) and len(kept) < spec.MAX_FRAMES
    if not rising or any(len(entry["M"]) != d * d for entry in kept):
        raise ValueError("your_run does not fit this network and this number of steps.")


RULES: Rules = Rules(
    "TrainingPanel",
    spec.EXAMPLES,
    spec.SETTINGS,
    spec.VIEW_SETTINGS,
    buttons=(Button("reset", "Reset", "Forget earlier runs and train again"),),
    implied=_implied,
    check=_check,
    carried=_carried,
    migrations={1: lambda net, values: {"weighting": None} | values},
)
#: For a panel that was given a student's function.
OWN_RULES = replace(RULES, check=lambda net, values: _check(net, values, has_function=True))
