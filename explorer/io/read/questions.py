"""Refusals, questions and guesses, with the answers that settle them.

A reader raises a `LoadError` for a file that cannot be read as it was asked to. For one that could
be read in several ways it calls `Reading.ask`, which has the rule for when the load stops.

Advice is never written into a sentence. It is an `Answer`, which a message prints as Python and
a panel shows as a button, so that the tests can follow every piece of it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

#: A message spells out this many answers. A panel shows them all.
MAX_ANSWERS_PRINTED = 5


class Answer:
    """One way on: a command such as "Ignore the weights", and the arguments that carry it out.

    `points` chooses between `load_points` and `load`. `code` replaces the arguments in a message.
    """

    def __init__(self, words: str, code: str = "", /, **arguments: Any) -> None:
        self.words, self.arguments = words, arguments
        self.code = code or " and ".join(f"{key}={value!r}" for key, value in arguments.items())

    def applied_to(self, options: dict[str, Any]) -> dict[str, Any]:
        """The options of the call that raised the question, once this is the answer."""
        return {key: item for key, item in (options | self.arguments).items() if item is not None}

    def __str__(self) -> str:
        return f"{self.code} to {self.words[0].lower()}{self.words[1:]}"


AS_POINTS = Answer("Read it as a table of points", "load_points", points=True)
AS_NETWORK = Answer("Read it as a network", "load", points=None)
IGNORE_WEIGHTS = Answer("Ignore the weights", weight=False)


class Doubt:
    """A `problem` in plain words, and its `answers`. As text it also says what to type.

    `hint` is for readers of Python alone. `slot` says which file of the call is meant, and
    `belongs_in` which other slot that file seems to be for.
    """

    def __init__(
        self, problem: str, *answers: Answer, hint: str = "", belongs_in: str | None = None
    ) -> None:
        self.problem, self.answers, self.hint = capitalised(problem), list(answers), hint
        self.belongs_in = belongs_in
        self.slot: str | None = None

    def __str__(self) -> str:
        passed = [str(answer) for answer in self.answers if "points" not in answer.arguments]
        *others, last = passed[:MAX_ANSWERS_PRINTED] or [""]
        advice = last and f"Pass {', '.join([*others, f'or {last}' if others else last])}."
        calls = [f"Call {answer}." for answer in self.answers if "points" in answer.arguments]
        move = (
            self.belongs_in and f"If it holds the {self.belongs_in}, pass it as {self.belongs_in}=."
        )
        return " ".join(filter(None, [self.problem, move, advice, *calls, self.hint]))


class LoadError(Doubt, ValueError):
    """A file that cannot be read as it stands."""

    def __reduce__(self) -> tuple[Any, ...]:  # so that it can leave a worker process whole
        return type(self), (self.problem,), vars(self)


def capitalised(sentence: str) -> str:
    """A table with no file name is called "the DataFrame", which may start a sentence."""
    return f"T{sentence[1:]}" if sentence.startswith("the ") else sentence


def quote(value: object) -> str:
    """A value from a file, short enough for a sentence."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:39] + "…")


def some(values: Iterable[object], most: int = 5) -> str:
    """'a', 'b' and 3 more."""
    items = list(values)
    words = [quote(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


@contextmanager
def parsing(name: str, kind: str) -> Iterator[None]:
    """Turn whatever a library raises on a damaged file into one kind of message."""
    try:
        yield
    except LoadError:
        raise
    except Exception as error:
        cause = str(error)[:200].rstrip(".") or type(error).__name__
        raise LoadError(
            f"{name} is not readable as {kind}: {cause}. Mend it or export it again."
        ) from error
