"""The columns that a network's nodes can be coloured by."""

from typing import Any

import numpy as np

from ..._table import sources_of
from ...network import Network
from ...plotting.column import Column, feature_column, from_values, numbers
from .classes import classes

LABELS, DEGREE = "labels", "degree"
#: The menu lists this many features. Python can name any.
_MAX_IN_MENU = 2_000
#: Columns go to the view before they are asked for, until they hold this many numbers in all.
_MAX_NUMBERS_AHEAD = 30_000


def feature_keys(net: Network) -> dict[str, int | None]:
    """Each feature's place, under a key that no other column has. A whole category has None."""
    taken = (LABELS, DEGREE, "clusters")
    names = [] if net.features is None else map(str, net.feature_names)
    own = {f"{name} (feature)" if name in taken else name: at for at, name in enumerate(names)}
    sources = sources_of(net.features, net.feature_names) if own else []
    return {
        each.name: None for each in sources if each.is_category and each.name not in taken
    } | own


def column_of(net: Network, colour_by: Any) -> Column | None:
    """The column that a value of `colour_by` stands for, or None for the panel's own colours."""
    if isinstance(colour_by, dict):
        return from_values(colour_by["name"], colour_by["values"])
    if colour_by == LABELS:
        known = classes(net)
        return known and Column("Known label", known.codes, known.names)
    if colour_by == DEGREE:
        return numbers("Degree", np.diff(net.adjacency.indptr))
    keys = feature_keys(net)
    return feature_column(net, colour_by, keys[colour_by]) if colour_by in keys else None


def column_to_count_by(net: Network, colour_by: Any) -> Column:
    """The column that colours the nodes, or else the known labels, or else the degrees."""
    return next(filter(None, (column_of(net, key) for key in (colour_by, LABELS, DEGREE))))


def columns_payload(net: Network) -> dict[str, Any]:
    """What js/colouring.js lists in its menu, with the columns that it need not ask for."""
    menu = [(LABELS, "Known labels")] * (classes(net) is not None) + [(DEGREE, "Degree")]
    menu += [(key, key) for key in list(feature_keys(net))[:_MAX_IN_MENU]]
    ahead = [key for key, _ in menu[: _MAX_NUMBERS_AHEAD // net.n_nodes]]
    return {
        "nRows": net.n_nodes,
        "menu": menu,
        "ahead": [column_payload(net, key) for key in ahead],
    }


def column_payload(net: Network, colour_by: Any) -> dict[str, Any] | None:
    """`key` is None for the user's own values."""
    column = column_of(net, colour_by)
    if column is None:
        return None
    sent = {"key": colour_by if isinstance(colour_by, str) else None} | column._asdict()
    if column.categories is None:
        sent |= {"shades": column.shades().astype(np.float32), "ticks": column.ticks()}
        groups = column.in_groups()
        sent["groups"] = {"values": groups.values.astype(np.int8), "categories": groups.categories}
    return sent
