"""The panel that another has opened beneath itself. Its settings are part of that one's."""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import ipywidgets as widgets

from ...network import Network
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


class _Left(NamedTuple):
    """A panel as it was when it closed, or when its network changed."""

    place: tuple[Any, Hashable]
    whole: Network  #: the network of the panel above
    state: State


class Beneath:
    def __init__(self, above: Any) -> None:
        self.box = widgets.VBox().add_class("ex-beneath")
        self.panel: Any = None
        self._above = above
        self._below: Below | None = None
        self._whole: Network | None = None
        self._left = deque[_Left](maxlen=_MOST_REMEMBERED)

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
        new = rules.first(own, settings) if settings else self._taken_up(below, state, own, panel)
        if panel is None:
            panel = below.kind(own, **new.values)
            self.close()
            panel._above = self._above
            panel._stage.put({"about": panel._stage.take("about") | {"path": below.path}})
            self.panel, self.box.children = panel, (panel,)
        elif is_moved:
            self._remember()
        panel._enter(new)
        self._below, self._whole = below, state.net

    def _taken_up(self, below: Below, above: State, own: Network, panel: Any) -> State:
        """The work last done on this very network, or else the latest, carried over to it."""
        rules = below.kind._rules
        left = [each for each in self._left if each.place == (below.kind, below.key)]
        if same := [each for each in left if each.whole is above.net]:
            return rules.first(own, same[-1].state.values)
        if panel is not None:
            return rules.carried_to(own, panel._state, panel._work.found)
        return rules.carried_to(own, left[-1].state) if left else rules.first(own, below.start)

    def _remember(self) -> None:
        if self.panel and self._below and self._whole:
            place = self._below.kind, self._below.key
            self._left.append(_Left(place, self._whole, self.panel._state))


def _read(values: Any, path: tuple[str, ...]) -> Any:
    return _read(values[path[0]], path[1:]) if path else values


def _written(values: Any, path: tuple[str, ...], item: Any) -> Any:
    return values | {path[0]: _written(values[path[0]], path[1:], item)} if path else item
