"""Small pieces of the sentences that reports, captions and errors are made of."""

from collections.abc import Iterable


def count(n: int, noun: str, plural: str | None = None) -> str:
    """'1 node', '2,708 nodes'."""
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def check_choice(name: str, value: object, choices: Iterable[object]) -> None:
    """Refuse an argument that is not one of `choices`, and list them."""
    allowed = list(choices)
    if not any(isinstance(value, type(choice)) and value == choice for choice in allowed):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, allowed))}, not {value!r}.")
