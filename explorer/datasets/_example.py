"""The decorator that lets an example network say how to make it again."""

import functools
from collections.abc import Callable
from typing import ParamSpec

from ..network import Network

P = ParamSpec("P")


def example(make: Callable[P, Network]) -> Callable[P, Network]:
    """Record the call on the network, for the scripts that panels write."""

    @functools.wraps(make)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> Network:
        net = make(*args, **kwargs)
        if all(type(value) in (int, float, bool, str) for value in (*args, *kwargs.values())):
            arguments = [*map(repr, args), *(f"{key}={value!r}" for key, value in kwargs.items())]
            net._origin = f"ex.datasets.{make.__name__}({', '.join(arguments)})"
        return net

    return wrapper
