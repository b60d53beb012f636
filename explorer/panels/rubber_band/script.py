"""RubberBandPanel's "Show code"."""

from ..kit.script import assignment, weight_lines
from ..kit.settings import Values
from .compute import Runs, rows_in_order, step_on_show
from .edits import Edited


def script(runs: Runs, values: Values, pictures: list[str]) -> str:
    """Lines that leave `order` and `widths` as on screen."""
    lines = _edit_lines(runs.edited) if values["edits"] else ""
    options = f"random_state={values['seed']}{', refine=True' * values['refine']}, trace=True"
    start = repr(values["start"])
    if values["start"] == "given":
        start = "start"
        lines += assignment(start, rows_in_order(runs.edited, values["order"]))
    lines += f"run = ex.tilo(net, init={start}, {options})\n"
    step = step_on_show(runs.first, values)
    if values["mode"] == "challenge":
        if values["from_order"]:
            lines += assignment("order", rows_in_order(runs.edited, values["from_order"]))
        else:
            lines += f"order = run.trace.order_at({step}).tolist()\n"
        lines += assignment("moves", values["moves"])
        lines += "for source, target in moves:\n    order.insert(target, order.pop(source))\n"
    else:
        lines += f"order = run.trace.order_at({step})  # run.order is where TILO ends\n"
    lines += "widths = ex.widths(net, order)\n"
    lines += "print([net.names[row] for row in order])\nprint(widths)\n"
    if values["versus"]:
        lines += f"beside = ex.tilo(net, init={values['versus']!r}, {options})\n"
        lines += "print(beside.widths)\n"
    if values["your_run"]:
        lines += "\n# The moves that your function made.\n"
        lines += assignment("your_moves", values["your_run"]["steps"])
        lines += "your_order = run.trace.start.tolist()\nfor source, target in your_moves:\n"
        lines += "    your_order.insert(target, your_order.pop(source))\n"
    return lines


def _edit_lines(edited: Edited) -> str:
    n_ids = edited.n_ids
    weights = [(u, v, weight) for (u, v), weight in edited.weights.items()]
    lines = weight_lines(weights, n_ids if edited.added else None)
    added = f" + {edited.added!r}" if edited.added else ""
    lines += f"net = ex.Network(weights, names=net.names{added})\n"
    if removed := sorted(set(range(n_ids)) - set(edited.ids)):
        lines += f"net = net.subgraph([row for row in range({n_ids}) if row not in {removed}])\n"
    return lines
