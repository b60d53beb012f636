"""What a panel's work is given, and what it gives back."""

import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ...network import Network
from .settings import Values

T = TypeVar("T")
SECONDS_BETWEEN_UPDATES = 1 / 30
#: Wanted once a view is open. A view may want more, by the name of a picture.
SCREEN = "screen"
#: Wanted for an exported page, which can ask for nothing later. It stands for every want.
EXPORT = "export"


@dataclass(frozen=True)
class Result:
    """All that the work has to show so far. The worker swaps it in whole, for the one before."""

    channels: Mapping[str, Any]  #: for the view. Any that are left out are emptied
    found: Any = None  #: for the figure, the tables and the script. None if they must still wait
    values: Values = field(default_factory=dict)  #: settings that the work itself fills in
    own: Network | None = None  #: a network that it has read, to be the user's own
    error: str | None = None  #: a fault in the user's input, which it shows all the same
    note: str = ""  #: why it has filled in its values, if the user needs to be told


class Cancelled(BaseException):
    """Unwinds a job that is no longer wanted. No `except Exception` may swallow it."""


class Memo:
    """Earlier jobs' slow steps, by what each depends on. It changes no result, only the wait.

    What it holds may be mutable, because only the holder of `lock` uses it.
    """

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._kept: dict[str, list[tuple[Any, Any]]] = {}

    def recall(self, step: str, key: Any) -> Any:
        """What this step gave for this key, or None."""
        kept = self._kept.get(step, [])
        at = next((at for at, (other, _) in enumerate(kept) if other == key), None)
        if at is None:
            return None
        self._kept[step] = [kept[at], *kept[:at], *kept[at + 1 :]]
        return kept[at][1]

    def get(self, step: str, key: Any, make: Callable[[], T], keep: int = 1) -> T:
        """What `make` gives. Each step keeps the `keep` values that were last used."""
        if (value := self.recall(step, key)) is None:
            self._kept[step] = self._kept.get(step, [])[: keep - 1]  # first, to make room
            value = make()
            self._kept[step] = [(key, value), *self._kept[step]]
        return value

    def clear(self) -> None:
        self._kept = {}

    def copy(self) -> "Memo":
        other = Memo()
        other._kept = dict(self._kept)
        return other


class Job:
    """One run of a panel's work."""

    def __init__(self, memo: Memo, shown: set[str], wanted: frozenset[str]) -> None:
        self.memo = memo
        self.shown = shown  #: the names of the pictures and the controls on show
        self.found: Any = None  #: that of its latest result
        self.error: str | None = None  #: and that result's error
        self.is_ahead = False  #: the answer is in, and it has gone on to further work
        self.is_cancelled = self.is_paused = False
        self.is_hurried = False  #: nothing is slowed for show, as when someone is waiting
        self._wanted, self._declined = wanted, frozenset[str]()
        self._changed = threading.Condition()
        self._last_shown: float | None = None

    # For the work.

    def checkpoint(self, *_: Any) -> None:
        """Unwind if cancelled. Serves as a progress callback. A pause holds after a result."""
        with self._changed:
            while self.is_paused and self._last_shown and not self.is_cancelled:
                self._changed.wait()
            if self.is_cancelled:
                raise Cancelled

    def sleep(self, seconds: float) -> None:
        """Slow the work down so that it can be watched."""
        with self._changed:
            self._changed.wait_for(lambda: self.is_cancelled or self.is_hurried, seconds)
        self.checkpoint()

    @property
    def due(self) -> bool:
        """Whether a running result may be shown now, at about 30 a second."""
        return time.monotonic() - (self._last_shown or 0) >= SECONDS_BETWEEN_UPDATES

    def wants(self, name: str, for_export: bool = True) -> bool:
        """Whether to go on past the answer, for someone who wants this."""
        names = {name, EXPORT} if for_export else {name}
        with self._changed:
            if self._wanted.isdisjoint(names):
                self._declined |= names
                return False
            self.is_ahead = True
            return True

    # For the kit.

    def want(self, names: frozenset[str]) -> bool:
        """Ask for more. Returns False if it is too late for this job."""
        with self._changed:
            self._wanted |= names
            was_cut_short = self.is_cancelled and self.is_ahead
            return self._declined.isdisjoint(names) and not (names and was_cut_short)

    def has_shown(self, result: Result) -> None:
        self.found, self.error, self._last_shown = result.found, result.error, time.monotonic()

    def signal(self, **flags: bool) -> None:
        with self._changed:
            vars(self).update(flags)
            self._changed.notify_all()
