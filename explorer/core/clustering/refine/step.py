"""What a step of refinement is given, and what it gives back."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..prc.cutter import Cutter


class Outcome(NamedTuple):
    """The labels to go on with, which are those given if the step was refused, and why."""

    labels: np.ndarray
    reason: str


#: The function's own name is the step's.
Refinement = Callable[[Cutter, np.ndarray], Outcome]
