"""Puts a panel's state, and what its worker is doing, on its controls and its stage."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from . import compiling
from .columns import column_payload, columns_payload
from .controls import Controls
from .rules import moved_names
from .settings import Values
from .stage import Stage
from .state import State, for_browser
from .traits import changing


class Screen:
    def __init__(self, panel: Any, stage: Stage, controls: Controls) -> None:
        self.stage, self.controls = stage, controls
        self.refusal: str | None = None  #: why the last request changed nothing
        self.revision = 0
        self.listeners: list[Callable[[], None]] = []  #: told of each status, on any thread
        self._panel = panel
        self._shown: State | None = None
        compiling.watch(self.show_status)

    def show(self, by: str | None = None, sent: Values | None = None) -> None:
        """Show the panel's state. View `by` already has the values that it `sent`, or newer."""
        rules, old, new = self._panel._rules, self._shown, self._panel._state
        self._shown, self.refusal = new, None
        self.revision += 1
        self.controls.show(new, rules.specs(new.own))
        moved = sorted(moved_names(old, new) if old else new.values)
        news = {"moved": moved, "by": by, "sent": [*(sent or ())], "revision": self.revision}
        channels: Values = {
            "settings": {name: v for name, v in new.values.items() if name not in rules.in_view},
            "ui": {"values": {name: new.values[name] for name in rules.in_view}, **news},
        }
        if not old or old.own is not new.own:
            channels["own"] = for_browser(new.own)
        if not old or old.net is not new.net:
            own_colours = rules.in_view["colour_by"].default
            channels["columns"] = columns_payload(new.net) | {"own": own_colours}
        if "columns" in channels or "colour_by" in moved:
            channels["column"] = column_payload(new.net, new.values["colour_by"])
        self.stage.put(channels)

    def show_status(self) -> None:
        """numba calls this while it compiles, so it must never wait for the panels' lock."""
        panel, work = self._panel, self._panel._work
        with self.stage.writing:  # or an older status could be sent after a newer one
            worker, history, state = work.worker, panel._top._history, panel._state
            error = explain(worker.error) if worker.error else worker.job and worker.job.error
            status = {
                "busy": worker.busy,
                "paused": worker.paused,
                "stopped": worker.stopped,
                "compiling": compiling.subject() if worker.busy else None,
                "error": self.refusal or error,
                "note": state.note,
                "answered": work.found is not None,
                "failed": worker.error is not None,
                "behind": work.is_behind,
                "beneath": (opened := panel.opened) and opened._stage.comm_id,
                "undo": bool(history.past or panel._rules.last_piece(state)),
                "redo": bool(history.future),
            }
            self.stage.put({"status": status})
        for listener in self.listeners:
            listener()

    @contextmanager
    def errors_shown(self) -> Iterator[None]:
        """Show an error in the panel, where a widget's callback would let it vanish."""
        try:
            yield
        except Exception as error:
            with changing():
                self.show()
                self.refusal = explain(error)
            self.show_status()
            self.stage.send({"kind": "refused"})


def explain(error: Exception) -> str:
    return str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
