"""The ways in which one of RubberBandPanel's settings follows from another, and their limits."""

from dataclasses import replace

import numpy as np

from ...network import Network
from ..kit.rows import Rows
from ..kit.rules import Change, Rules
from ..kit.settings import Values
from ..kit.state import State
from .compute import Runs, challenge_orders, run_lanes
from .edits import carried_over, completed, surviving_ids
from .settings import EXAMPLES, RUN_SETTINGS, SETTINGS, VIEW_SETTINGS

MAX_NODES, MAX_EDGES = 20_000, 500_000
MAX_NODES_FOR_OWN = 500  # the function is given a dense matrix at each call


def _implied(change: Change) -> Values:
    moved, values = change.moved, change.old.values
    if moved.get("order"):
        return {"start": "given"}
    if "example" in moved:  # it has no use for this one's order
        return {"start": "spectral"} if values["order"] else {}
    if "edits" not in moved:
        return {}
    # Fit the order and the moves that the user has made to the graph that the edits leave.
    implied, ids = {}, surviving_ids(change.net.n_nodes, moved["edits"])
    if values["order"] and not moved["edits"]:  # a node that was removed may be back
        implied["order"] = list(dict.fromkeys(values["order"] + ids))
    if values["moves"] and not moved.keys() & {*RUN_SETTINGS, "moves"} - {"edits"}:
        implied |= _moves(_orders(change.old, change.found), values["moves"], ids)
    return implied


def _carried(old: State, found: Runs | None, rows: Rows) -> Values:
    """Added nodes are numbered on from the new last row. A node that has gone has the id −1."""
    values, n = old.values, rows.net.n_nodes
    to = [*rows.to.tolist(), *range(n, n + len(values["edits"]))]
    edits = [e if e[0] == "add" else [e[0], *(to[id] for id in e[1:])] for e in values["edits"]]
    edits = [edit for edit in edits if edit[0] == "add" or -1 not in edit]
    rows.lose(len(values["edits"]) - len(edits), "edit")
    ids = surviving_ids(n, edits)
    carried = {"edits": edits, "start": values["start"]}
    if values["order"]:
        carried["order"] = completed([to[id] for id in values["order"] if id < len(to)], ids)
    if values["moves"]:
        orders = [[to[id] for id in order] for order in _orders(old, found)]
        carried |= _moves(orders, values["moves"], ids)
    return carried


def _orders(state: State, runs: Runs | None) -> list[list[int]]:
    """The challenge's orders, as ids."""
    runs = runs or run_lanes(state.net, state.values)
    return [np.take(runs.edited.ids, o).tolist() for o in challenge_orders(runs, state.values)]


def _moves(orders: list[list[int]], moves: list[list[int]], ids: list[int]) -> Values:
    return {"from_order": completed(orders[0], ids), "moves": carried_over(orders, moves, ids)}


def _check(net: Network, values: Values, has_function: bool = False) -> None:
    if net.n_nodes > MAX_NODES or net.n_edges > MAX_EDGES:
        raise ValueError(
            f"This panel draws up to {MAX_NODES:,} nodes and {MAX_EDGES:,} edges, and this is "
            f"a {net!r}. Use explorer.tilo, which has no such limit, or take a subgraph."
        )
    n = len(surviving_ids(net.n_nodes, values["edits"]))
    order = values["order"]
    if len(set(order)) < len(order) or (
        order and not values["edits"] and not {*order} >= {*range(n)}
    ):
        raise ValueError(f"order must hold each row from 0 to {n - 1} once.")
    if any(max(move) >= n for move in values["moves"]):
        raise ValueError(f"moves must be between the positions 0 to {n - 1}.")
    if has_function or values["your_run"]:
        _check_own(n, values)


def _check_own(n: int, values: Values) -> None:
    """Refuse what a student's function cannot be run with."""
    if not 2 <= n <= MAX_NODES_FOR_OWN:
        raise ValueError(
            f"Your own function runs on graphs of 2 to {MAX_NODES_FOR_OWN} nodes, and this has "
            f"{n:,}. Choose another."
        )
    if values["refine"] or values["versus"]:
        raise ValueError(
            "Your function runs beside plain TILO, so leave Refine off and Beside at Nothing."
        )
    if values["your_run"] and any(max(move) >= n for move in values["your_run"]["steps"]):
        raise ValueError(f"The moves in your_run must be between the positions 0 to {n - 1}.")


RULES = Rules(
    "RubberBandPanel",
    EXAMPLES,
    SETTINGS,
    VIEW_SETTINGS,
    implied=_implied,
    check=_check,
    carried=_carried,
)
#: For a panel that was given a student's function.
OWN_RULES = replace(RULES, check=lambda net, values: _check(net, values, has_function=True))
