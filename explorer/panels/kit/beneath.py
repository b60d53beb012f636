"""The panel that another has opened beneath itself. Its settings are part of that one's."""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any

import ipywidgets as widgets

from ...network import Network
from .rows import Rows
from .settings import Values
from .state import State

_MOST_REMEMBERED = 8


@dataclass(frozen=True)
class Below:
    """What a state wants open beneath."""

    kind: Any
    network: Callable[[], Network]  #: it raises a ValueError if there is none that suits
    path: tuple[str, ...]  #: the keys that lead to that panel's settings among this one's
    closed: Values  #: this panel's values with nothing open
    key: Hashable = None  #: tells apart two panels of one kind on one network
    start: Values = field(default_factory=dict)  #: its settings when there are none to go by


class Beneath:
    def __init__(self, above: Any) -> None:
        self.box = widgets.VBox().add_class("ex-beneath")
        self.panel: Any = None
        self._above = above
        self._below: Below | None = None
        self._whole: Network | None = None
        #: Panels as they were when they closed or changed network, each with its kind and key.
        self._left = deque[tuple[Any, State]](maxlen=_MOST_REMEMBERED)

    def follow(self, state: State, is_asked: bool) -> State:
        """Open, move or close the panel to suit `state`, and return that with its settings.

        If it cannot open, that is an error if it `is_asked` for. Otherwise it closes, with a note.
        """
        below = self._above._below(state)
        try:
            if below is None:
                self.close()
                return state
            self._open(below, state)
        except ValueError as error:
            if is_asked or below is None:
                raise
            self.close()
            note = f"{state.note} The panel beneath has closed. {error}".strip()
            return replace(state, values=state.values | below.closed, note=note)
        return state if _read(state.values, below.path) else self.with_settings(state)

    def with_settings(self, state: State, settings: Values | None = None) -> State:
        """`state`, holding these settings for the open panel, or else that panel's own."""
        if self.panel is None or self._below is None:
            return state
        settings = self.panel._state.values if settings is None else settings
        return replace(state, values=_written(state.values, self._below.path, settings))

    def close(self) -> None:
        if self.panel is not None:
            self._remember()
            panel, self.panel, self.box.children = self.panel, None, ()
            panel.close()

    def forget(self) -> None:
        self._left.clear()

    def _open(self, below: Below, state: State) -> None:
        rules, settings = below.kind._rules, _read(state.values, below.path)
        is_moved = state.net is not self._whole
        panel = self.panel if type(self.panel) is below.kind else None
        if panel and self._below and not is_moved and below.key != self._below.key:
            panel = None
        if panel and not is_moved and settings in ({}, panel._state.values):
            return
        own = (panel and not is_moved and panel._state.own) or below.network()
        earlier = None if settings else self._latest_on(own, below, panel)
        start = earlier or rules.first(own, settings or below.start)
        is_carried = not settings and (earlier or panel)
        if panel is None:  # on the network that it had, so that any beneath it is carried too
            panel = below.kind(start.own, **start.values)
            self.close()
            panel._above = self._above
            panel._stage.put({"about": panel._stage.take("about") | {"path": below.path}})
            self.panel, self.box.children = panel, (panel,)
        elif is_moved:
            self._remember()
            if earlier and earlier is not panel._state:
                panel._enter(earlier)
        panel._enter(
            rules.carried_to(own, panel._state, panel._work.found) if is_carried else start
        )
        self._below, self._whole = below, state.net

    def _latest_on(self, own: Network, below: Below, panel: Any) -> State | None:
        """The latest work on this network, or on one that it is a corrected copy of."""
        left = [state for place, state in self._left if place == (below.kind, below.key)]
        states = reversed([*left, panel._state] if panel else left)
        return next((state for state in states if state.own and Rows(state.own, own)), None)

    def _remember(self) -> None:
        if self.panel and self._below:
            self._left.append(((self._below.kind, self._below.key), self.panel._state))


def _read(values: Any, path: tuple[str, ...]) -> Any:
    return _read(values[path[0]], path[1:]) if path else values


def _written(values: Any, path: tuple[str, ...], item: Any) -> Any:
    return values | {path[0]: _written(values[path[0]], path[1:], item)} if path else item
