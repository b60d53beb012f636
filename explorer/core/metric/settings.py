"""The choices that, with a problem, fix one training run."""

import math
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..._words import check_choice

METHODS = ("CTML", "SPML")
SCALES = ("auto", "standard", "unit", "whiten", None)
SOLVERS = ("pegasos", "adagrad", "lbfgs", "auto")
PSD_MODES = ("final", "always", "never")

#: The settings of Biswas & Huang 2016, section 4.3, and their values of λ.
REPORT: dict[str, Any] = {
    "scale": None,
    "solver": "pegasos",
    "margin": 1e-10,
    "psd": "never",
    "n_iter": 1_000_000,
}
LAMBDAS = (1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0)

#: L-BFGS's most iterations, and the fixed sample that stands in for a set too large to list.
MAX_ITERATIONS, N_TRIPLETS = 1_000, 150_000
#: Above this many features a full M is slow, and solver="auto" learns a factor of it.
WIDE = 64
AUTO_RANK, AUTO_ITERATIONS = 64, 100

_MAX_STEPS, _MAX_BATCH = 10**12, 10**6


@dataclass(frozen=True)
class Settings:
    """The estimators' parameters, less the measure and the weighting, which are the problem's."""

    method: str = "CTML"
    lam: float = 1e-5
    margin: float = 1.0
    scale: str | None = "auto"
    solver: str = "auto"
    n_iter: int = 100_000
    batch_size: int = 10
    diagonal: bool = False
    psd: str = "final"
    rank: int | None = None
    random_state: Any = 0

    def __post_init__(self) -> None:
        check_choice("method", self.method, METHODS)
        check_choice("scale", self.scale, SCALES)
        check_choice("solver", self.solver, SOLVERS)
        check_choice("psd", self.psd, PSD_MODES)
        if not isinstance(self.diagonal, bool | np.bool_):
            raise ValueError(f"diagonal must be True or False, not {self.diagonal!r}.")
        if isinstance(self.lam, Real) and self.lam == 0:
            if self.solver == "pegasos":
                raise ValueError('PEGASOS divides by lam. Make it positive, or use solver="lbfgs".')
        else:
            _check_positive("lam", self.lam)
        _check_positive("margin", self.margin)
        if isinstance(self.n_iter, float) and self.n_iter % 1 == 0:  # such as 1e6
            object.__setattr__(self, "n_iter", int(self.n_iter))
        check_count("n_iter", self.n_iter, _MAX_STEPS)
        check_count("batch_size", self.batch_size, _MAX_BATCH)
        if self.rank is not None:
            check_count("rank", self.rank)
            if self.solver not in ("lbfgs", "auto") or self.diagonal:
                raise ValueError(
                    'A rank needs solver="lbfgs" and diagonal=False. Or use rank=None.'
                )
        # Plain types, so that each kernel is compiled once and NumPy's small integers cannot wrap.
        for name, kind in _PLAIN.items():
            object.__setattr__(self, name, kind(getattr(self, name)))

    def for_width(self, n_features: int) -> "Settings":
        """These settings, with solver="auto" replaced by what suits so many features."""
        if self.solver != "auto":
            return self
        if self.rank is None and (self.diagonal or n_features <= WIDE):
            return replace(self, solver="pegasos" if self.lam else "lbfgs")
        rank, n_iter = self.rank or AUTO_RANK, min(self.n_iter, AUTO_ITERATIONS)
        return replace(self, solver="lbfgs", rank=rank, n_iter=n_iter)

    @property
    def last_step(self) -> int:
        """Where a run ends, unless it converges first."""
        return min(self.n_iter, MAX_ITERATIONS) if self.solver == "lbfgs" else self.n_iter


def as_seed(random_state: Any) -> int:
    """One whole number, drawn from `random_state` if that is None or a NumPy generator."""
    if random_state is None or isinstance(random_state, np.random.Generator):
        return int(np.random.default_rng(random_state).integers(2**32))
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**31))
    if not isinstance(random_state, Integral) or random_state < 0:
        raise ValueError(
            f"random_state must be a whole number from 0 up, or None, not {random_state!r}."
        )
    return int(random_state)


_PLAIN: dict[str, Callable[[Any], Any]] = {
    "lam": float,
    "margin": float,
    "n_iter": int,
    "batch_size": int,
    "random_state": as_seed,
}


def check_count(name: str, value: Any, most: float = math.inf) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        span = "from 1 up" if most == math.inf else f"from 1 to {most:,}"
        raise ValueError(f"{name} must be a whole number {span}, not {value!r}.")


def _check_positive(name: str, value: Any) -> None:
    if not isinstance(value, Real) or not 1e-50 <= float(value) <= 1e50:
        raise ValueError(f"{name} must be a positive number, from 1e-50 to 1e50, not {value!r}.")


def check_names(given: dict[str, Any]) -> None:
    """Refuse a keyword that is not a setting of the estimators."""
    known = [field.name for field in fields(Settings) if field.name != "method"] + ["weighting"]
    if unknown := [name for name in given if name not in known]:
        raise ValueError(f"There is no setting {unknown[0]!r}. Use {', '.join(known)}.")
