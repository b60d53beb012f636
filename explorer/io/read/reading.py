"""One call's arguments, and what has been found so far."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from typing import Any

#: A column's heading or position. None means "work it out", and False "there is none".
Pick = str | int | None


class LoadError(ValueError):
    """A file that cannot be read as it stands."""

    def __init__(self, message: str) -> None:
        super().__init__(_capitalised(message))


class Ambiguous(LoadError):
    """A file that an argument would settle. `answers` maps wording to that argument's values."""

    def __init__(
        self, message: str, argument: str = "", answers: dict[str, Any] | None = None
    ) -> None:
        super().__init__(message)
        self.argument = argument
        self.answers = answers or {}


@dataclass
class Reading:
    """The arguments of `load`, and findings that outlast an error, which the DataPanel shows."""

    format: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    source: Pick = None
    target: Pick = None
    weight: Pick = None
    distances: bool | None = None
    two_mode: str | None = None
    id: Pick = None
    name: Pick = None
    label: Pick = None
    #: The columns that `features` lists.
    wanted: list[Pick] = field(default_factory=list)

    #: The report's sentences.
    notes: list[str] = field(default_factory=list)
    #: The headings and first rows of the "edges", "nodes" and "features" tables.
    previews: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: The heading that took each role. Under "features" there is a list of them.
    roles: dict[str, Any] = field(default_factory=dict)

    def arguments(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self) if f.default is None}

    def note(self, sentence: str) -> None:
        sentence = _capitalised(sentence)
        if sentence not in self.notes:
            self.notes.append(sentence)


def _capitalised(sentence: str) -> str:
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
