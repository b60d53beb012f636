"""The states that Undo and Redo go through. A panel and those beneath it share one history."""

from collections.abc import Hashable
from dataclasses import replace

from .state import State, count_numbers

MAX_STEPS = 100
#: The oldest steps are forgotten once their networks hold more numbers than this.
MAX_NUMBERS = 10_000_000


class History:
    def __init__(self) -> None:
        self.past: list[State] = []
        self.future: list[State] = []
        self._run: Hashable = None

    def add(self, before: State, run: Hashable = None) -> None:
        """Keep the state that a step leaves. Steps of one `run`, as in a drag, count as one."""
        if run is None or run != self._run:
            self.past.append(before)
        self._run, self.future = run, []
        while len(self.past) > 1 and (len(self.past) > MAX_STEPS or self._size() > MAX_NUMBERS):
            del self.past[0]

    def end_run(self) -> None:
        self._run = None

    def step(self, now: State, back: bool) -> State:
        """The state before `now`, or the one after it."""
        source, target = (self.past, self.future) if back else (self.future, self.past)
        self.end_run()
        target.append(now)
        return replace(source.pop(), note="")

    def _size(self) -> int:
        return sum(map(count_numbers, {state.own for state in self.past if state.own}))
