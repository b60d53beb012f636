"""The results in a saved file, for a panel and those beneath it. js/saving.js writes them too.

A file with settings alone would open with other clusters after any change to the method.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from .rules import Rules
from .settings import Values, is_rows
from .state import State
from .state import dumps as state_bytes

_FIRST_WITH_RESULTS = 3


def dumps(panel: Any, waits: bool = False) -> bytes:
    """The panel's file. Work that has failed, was stopped or is not waited for adds nothing."""
    results = []
    for each in _stack(panel):
        if waits and each._rules.results:
            with suppress(Exception):  # the panel shows it, and the settings must still be kept
                each._work.worker.wait()
        found = each._rules.results and each._work.found
        results.append(each._rules.results(found) if found else each._state.results)
    return state_bytes(panel._rules.panel, panel._state, results)


def with_results(rules: Rules, state: State, results: list[Values | None], version: int) -> State:
    """The state with the first of these results, if there are any."""
    if version < _FIRST_WITH_RESULTS:
        return rules.recalled(state)
    own, n = next(iter(results), None), state.net.n_nodes
    for name, numbers in (own or {}).items():
        if not (is_rows(numbers) and len(numbers) == n and max(numbers) < n):
            raise ValueError(f"its {name} do not fit its {n:,} nodes")
    return replace(state, results=own)


def hand_down(panel: Any, results: list[Values | None], version: int) -> None:
    """Give each panel beneath its share of a file's results."""
    for depth, each in list(enumerate(_stack(panel)))[1:]:
        each._enter(with_results(each._rules, each._state, results[depth:], version))


def _stack(panel: Any) -> Iterator[Any]:
    while panel is not None:
        yield panel
        panel = panel.opened
