"""Runs a panel's `_compute` for its state, and swaps in each result."""

import importlib
from typing import Any

from .job import Job, Memo, Result
from .settings import Values
from .state import State
from .traits import changing
from .worker import Worker


class Work:
    def __init__(self, panel: Any) -> None:
        self.worker = Worker(panel._screen.show_status)
        self.memo = Memo()
        self.shown: State | None = None  #: the state whose result is on screen
        self.is_calm = False  #: the reader has asked for less motion
        self._panel = panel
        self._wanted = frozenset[str]()

    @property
    def found(self) -> Any:
        """What has been found so far for the panel's present state, or None."""
        return (job := self.worker.job) and job.found

    @property
    def is_behind(self) -> bool:
        """Whether the result on screen is of other settings, which the view cannot replay."""
        rules, shown = self._panel._rules, self.shown
        return bool(shown and rules.changed_inputs(shown, self._panel._state) - {*rules.in_view})

    def restart(self, *, afresh: bool = False, wanted: frozenset[str] = frozenset()) -> None:
        """Start on the present state. A pause outlasts a change that only the view made."""
        with changing():
            panel, state, wanted = self._panel, self._panel._state, self._wanted | wanted
            self._import(wanted)
            self.memo = Memo() if afresh else self.memo
            job = Job(self.memo, panel._shown, wanted)
            job.is_hurried = self.is_calm
            job.is_paused = self.worker.paused and not (afresh or self.is_behind)

            def run() -> None:
                for result in panel._compute(job, state):
                    self._swap(job, result)

            self.worker.submit(job, run)

    def resume(self) -> None:
        with changing():
            if self.worker.job is None:
                self.restart()

    def release(self) -> None:
        """The last view has gone, as when its cell is run again: stop, and free the results."""
        with changing():
            self.worker.forget()
            self.memo, self.shown, self._wanted = Memo(), None, frozenset()
            self._panel._stage.put(dict.fromkeys(self._panel._channels))

    def want(self, *names: str, always: bool = False) -> None:
        """Ask for work beyond the answer: for this state, or `always`."""
        with changing():
            wanted, job = frozenset(names), self.worker.job
            self._wanted |= wanted if always else frozenset()
            self._import(wanted)
            if job is None or not job.want(wanted):
                self.restart(wanted=wanted)

    def answer(self, *wanted: str) -> tuple[Any, Values]:
        """What the work finds, with the settings that it is for. Stopped work may give a part."""
        while True:
            with changing():
                self.want(*wanted)
                job = self.worker.job
            self.worker.wait(fully=bool(wanted))
            with changing():
                if job is self.worker.job:
                    if self.found is not None:
                        return self.found, self._panel._state.values
                    self.restart()  # it was stopped too soon

    def _import(self, wanted: frozenset[str]) -> None:
        """Not on the worker, since two threads that import one library at once can break it."""
        self._panel._module("compute")
        for library in self._panel._imports(self._panel._state, wanted):
            importlib.import_module(library)

    def _swap(self, job: Job, result: Result) -> None:
        job.checkpoint()
        panel = self._panel
        with changing():
            if job is not self.worker.job:
                return
            if result.own or not result.values.items() <= panel._state.values.items():
                panel._adopt(result)
            job.has_shown(result)
            self.shown = panel._state
            with panel._stage.writing, panel._stage.hold_sync():
                panel._stage.put(dict.fromkeys(panel._channels) | {**result.channels})
                panel._screen.show_status()
