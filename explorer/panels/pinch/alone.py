"""Some of the nodes, opened alone in a panel of their own."""

from dataclasses import dataclass
from typing import Any

from ...network import Network
from ..kit.node_settings import SELECTION
from ..kit.settings import Setting
from ..kit.stage import encode

#: The panel beneath starts with these settings of the one above.
INHERITED = ("procedure", "recursive", "mend", "skip", "seed", "check")


@dataclass(frozen=True)
class Alone(Setting):
    @property
    def type_text(self) -> str:
        return "None, or nodes as for `selection`"

    def check(self, value: Any) -> Any:
        if value is None:
            return None
        if isinstance(value, dict) and value.keys() == {"nodes", "settings"}:  # as it is read back
            return {"nodes": SELECTION.check(value["nodes"]), "settings": {**value["settings"]}}
        return {"nodes": SELECTION.check(value), "settings": {}}

    def fit(self, value: Any, net: Network) -> Any:
        rows = value and sorted(SELECTION.fit(value["nodes"], net))
        return {"nodes": rows, "settings": encode(value["settings"])} if rows else None


def part_of(net: Network, rows: list[int]) -> Network:
    """The subgraph on these rows. Points stay points, so that their null model is a cloud."""
    part = net.subgraph(rows)
    part._affinity = net._affinity
    return part
