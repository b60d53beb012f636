"""What numba is compiling now, so that a waiting panel can say why it waits.

numba compiles one function at a time, so every busy panel waits for the same one.
"""

from collections.abc import Callable
from weakref import WeakMethod

_SUBJECTS = {
    "explorer.core.metric": "the training loop",
    "explorer.core.paths": "the path measures",
    "explorer.core.clustering": "TILO and PRC",
}
_modules: list[str] = []  # compiling one function can start on the functions that it calls
_watchers: set[WeakMethod[Callable[[], None]]] = set()


def subject() -> str | None:
    """The part of the kit that is being compiled, in words."""
    return next((_SUBJECTS.get(".".join(name.split(".")[:3])) for name in _modules[:1]), None)


def watch(method: Callable[[], None]) -> None:
    """Call this bound method whenever `subject` changes, for as long as its object lives."""
    _watchers.add(WeakMethod(method, _watchers.discard))


def started(module: str) -> None:
    _modules.append(module)
    if len(_modules) == 1:
        _tell_watchers()


def ended() -> None:
    del _modules[-1:]
    if not _modules:
        _tell_watchers()


def _tell_watchers() -> None:
    for reference in _watchers.copy():
        if method := reference():
            method()
