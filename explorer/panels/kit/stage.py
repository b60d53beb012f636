"""The widget that carries a panel's pictures, and the form in which data reaches them."""

import math
import threading
import uuid
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import traitlets

from ...network import Network
from ...plotting.layout import drawn_edges, positions
from . import modules
from .internals import Widget

#: The channels that every panel has. kit/js/host.js reads them.
SHARED_CHANNELS = ("about", "status", "settings", "ui", "own", "answered", "columns", "column")
_TYPED = ("float32", "float64", "int8", "int16", "int32", "uint8", "uint16", "uint32")


class Stage(Widget):
    """Holds a trait for each channel, and a stamp that counts its changes. See js/sync.js."""

    channels = traitlets.List(traitlets.Unicode()).tag(sync=True)
    comm_id = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, view: Path, channels: Iterable[str], frame: Path = modules.KIT / "widget.js"
    ) -> None:
        self._esm, self._css = modules.script(view, frame), modules.stylesheet()
        self.writing = threading.RLock()
        self._given: dict[str, Any] = {}
        names = [*SHARED_CHANNELS, *channels]
        self.add_traits(
            **{f"ex_{name}": traitlets.Any().tag(sync=True) for name in names},
            **{f"at_{name}": traitlets.Int().tag(sync=True) for name in names},
        )
        comm_id = uuid.uuid4().hex
        super().__init__(channels=names, comm_id=comm_id, model_id=comm_id)
        self.on_msg(self._keep_in_step)

    def put(self, channels: Mapping[str, Any]) -> None:
        """Send those that have changed, in one message. None may be altered afterwards."""
        with self.writing, self.hold_sync():
            for name, given in channels.items():
                if given is self._given.get(name):
                    continue
                self._given[name] = given
                if (value := encode(given)) != self.take(name):
                    self.set_trait(f"ex_{name}", value)
                    self.set_trait(f"at_{name}", getattr(self, f"at_{name}") + 1)

    def _keep_in_step(self, _: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
        with self.writing:
            if message["action"] == "stamps":
                stamps = {name: getattr(self, f"at_{name}") for name in self.channels}
                self.send({"kind": "stamps", "stamps": stamps})
            elif message["action"] == "resend":
                names = {*message["arguments"]["names"]} & {*self.channels}
                self.send_state([f"{kind}_{name}" for name in names for kind in ("ex", "at")])

    def take(self, name: str) -> Any:
        return getattr(self, f"ex_{name}")


def encode(value: Any) -> Any:
    """JSON, in which each array of numbers is bytes that the view reads as a typed array."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf" and value.ndim:
        if value.dtype.name not in _TYPED:
            value = value.astype({"b": "uint8", "f": "float32"}.get(value.dtype.kind, "int32"))
        return {"$array": value.dtype.name, "shape": list(value.shape), "data": value.tobytes()}
    if isinstance(value, np.ndarray | np.generic):
        return encode(value.tolist())
    if isinstance(value, Mapping):
        return {key: encode(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [encode(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def graph_payload(net: Network, places: np.ndarray | None = None) -> dict[str, Any]:
    """What kit/js/graph.js draws. Weights are relative to the largest."""
    edges = drawn_edges(net)
    places = positions(net) if places is None else places
    places = places - places.min(axis=0)
    index = np.uint16 if net.n_nodes <= 2**16 else np.int32
    names = net.display_names
    return {
        "n": net.n_nodes,
        "nEdges": net.n_edges,
        "names": None if names == [str(row) for row in range(net.n_nodes)] else names,
        "xy": (places / (places.max() or 1)).astype(np.float32),
        "source": edges.source.astype(index),
        "target": edges.target.astype(index),
        "weight": (edges.weight / edges.weight.max(initial=0)).astype(np.float32),
    }
