"""A panel's settings as traits, so that assignment, `observe` and `traitlets.link` work."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import traitlets

from .settings import ALIASES, Setting, Values
from .stage import encode

#: Held while any panel's state changes. Panels hold panels, so one lock leaves no order to get
#: wrong. Nothing that waits for a worker may hold it.
LOCK = threading.RLock()
_afterwards: list[list[Callable[[], None]]] = []


class SettingError(ValueError, traitlets.TraitError):
    """A refused assignment. The kit promises a ValueError, and traitlets expects its own kind."""


class SettingTrait(traitlets.TraitType[Any, Any]):
    """Reads and writes one of the panel's settings, and stores nothing itself.

    Settings change together or not at all, so the panel holds them, and tells the observers.
    """

    def __init__(self, setting: Setting) -> None:
        super().__init__(default_value=setting.default, help=setting.doc)
        self._setting_name = setting.name

    def get(self, obj: Any, cls: Any = None) -> Any:
        return obj.settings[self._setting_name]

    def set(self, obj: Any, value: Any) -> None:
        try:
            obj.set(**{self._setting_name: value})
        except ValueError as error:
            raise SettingError(*error.args).with_traceback(error.__traceback__) from None


def add_trait(owner: type[traitlets.HasTraits], name: str, setting: Setting) -> None:
    """Give a class that is still being made a trait, as if its body had declared it."""
    trait = SettingTrait(setting)
    setattr(owner, name, trait)
    trait.class_init(owner, name)


@contextmanager
def changing() -> Iterator[None]:
    """Hold the lock, and tell the observers once it is let go.

    So an observer sees the whole change, and may itself set values or wait for the work.
    """
    calls: list[Callable[[], None]] = []
    try:
        with LOCK:
            _afterwards.append(calls)
            try:
                yield
            finally:
                _afterwards.pop()
    finally:
        for call in calls:
            call()


class Announcer:
    """Tells a panel's observers of each setting that differs from what they last heard."""

    def __init__(self, panel: Any) -> None:
        self._panel = panel
        self._heard: Values = panel._state.values

    def soon(self) -> None:
        """Call it while `changing`."""
        _afterwards[0].append(self._announce)

    def _announce(self) -> None:
        panel = self._panel
        for name in self._heard:
            with LOCK:
                old, new = self._heard[name], panel._state.values[name]
                self._heard = self._heard | {name: new}
            if old != new:
                for trait in name, *(alias for alias in ALIASES if ALIASES[alias] == name):
                    news = {"name": trait, "old": encode(old), "new": encode(new)}
                    panel.notify_change(traitlets.Bunch(news, owner=panel, type="change"))
