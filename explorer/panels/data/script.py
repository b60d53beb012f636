"""DataPanel's "Show code"."""

from ..kit.settings import Values
from .compute import Loaded


def script(found: Loaded, values: Values, pictures: list[str]) -> str:
    return "print(net.report)\n"
