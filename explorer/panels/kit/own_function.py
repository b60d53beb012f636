"""What the panels that run a student's function share: the record of its run, and the verdict."""

import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from .guarded import Failure, Guard
from .settings import Structured

#: A run is JSON: "steps", with an entry for each that is kept, and the "verdict" on it.
Record = dict[str, Any]
_STATUSES = ("right", "wrong", "blank", "cut off")
_MAX_TEXT = 600


class Ending(Exception):
    """How a student's run ended."""

    def __init__(self, status: str, headline: str, text: str, line: str = "") -> None:
        self.verdict = {
            "status": status,
            "headline": headline,
            "text": text[:_MAX_TEXT],
            "line": line[:_MAX_TEXT],
        }


def record_setting(
    is_step: Callable[[Any], bool], reset_by: tuple[str, ...], of: str
) -> Structured:
    def valid(record: Any) -> bool:
        if record is None:
            return True
        verdict = record["verdict"]
        worded = all(type(verdict[key]) is str for key in ("headline", "text", "line"))
        listed = type(record["steps"]) is list and all(map(is_step, record["steps"]))
        return worded and listed and verdict["status"] in _STATUSES

    return Structured(
        "your_run",
        "a record that the panel made, or None",
        None,
        valid,
        reset_by=reset_by,
        doc=f"What `{of}` did, and the verdict on it. This is saved, and the function never is. "
        "Set it to None to run the function again.",
    )


def check_function(name: str, function: Any) -> Callable[..., Any] | None:
    if function is not None and not callable(function):
        raise ValueError(
            f"{name} must be a function, not {function!r:.40}. Pass its name, with no brackets."
        )
    return function


def check_answered(result: Any) -> None:
    if result is ...:
        raise Ending(
            "blank",
            "Not written yet.",
            "Your function returns `...`. Write it, and run this cell again.",
        )


def recorded(
    function: Callable[..., Any],
    steps: Callable[[Guard, list[Any]], Iterator[int]],
    step_word: str,
    checkpoint: Callable[[], None],
) -> Record:
    """Run a student's function.

    `steps` yields each step's number before it calls the function, adds what it keeps to the
    list, and raises an Ending.
    """
    guard, kept, reached = Guard(function), list[Any](), [1]

    def work() -> None:
        for reached[0] in steps(guard, kept):
            pass

    try:
        guard.run(work, checkpoint)
    except Failure as failure:
        headline = f"{step_word} {reached[0]:,} failed."
        verdict = Ending("wrong", headline, f"Your function {failure}.", failure.line).verdict
    except Ending as ending:
        verdict = ending.verdict
    return {"steps": kept[:], "verdict": verdict}


def verdict_of(record: Record | None, function: Callable[..., Any] | None) -> Record | None:
    """The channel "verdict", for js/verdict.js."""
    return record and record["verdict"] | {"runnable": function is not None}


def write_verdict(figure: Any, record: Record | None) -> None:
    """The verdict goes under the pictures, for whoever marks the saved notebook."""
    if record:
        words = " ".join(record["verdict"][key] for key in ("headline", "text", "line"))
        lines = textwrap.fill(words.replace("`", ""), int(13 * figure.get_figwidth()))
        figure.supxlabel(lines, x=0.01, ha="left", fontsize=9, parse_math=False)
