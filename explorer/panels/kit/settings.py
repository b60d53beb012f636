"""A panel's settings. Each knows its default, how to check a value, and its control."""

import functools
import json
import math
import numbers
from collections.abc import Callable, Container, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, NamedTuple, Self

import ipywidgets as widgets

from ... import datasets
from ..._words import check_choice
from ...network import Network

Values = dict[str, Any]  #: settings by name
OWN = "yours"  #: the value of `example` that stands for the user's own network
#: scikit-learn's names for settings, which every panel that has the setting accepts too.
ALIASES = {"n_clusters": "k", "random_state": "seed"}
_UNLIMITED = 2**31 - 1


class Example:
    """An entry in a panel's example picker: its words, and a call into `explorer.datasets`."""

    def __init__(self, words: str, function: str, **arguments: Any) -> None:
        self.words = words
        self.network = functools.cache(lambda: getattr(datasets, function)(**arguments))


class Button(NamedTuple):
    """A button among the controls. It calls the panel's `_on_<name>`."""

    name: str
    label: str
    hint: str


@dataclass(frozen=True)
class Setting:
    """A value that is saved with its panel.

    Attributes
    ----------
    doc, hint
        Its entry in `help()` and in the manual, and its control's tooltip.
    folded, applies
        Whether its control is under "More settings", and when it is shown at all.
    reset_by
        A change to any of these settings returns this one to its default.
    is_input, is_edit
        For a setting that the view holds: whether the work depends on it, and whether Undo takes
        it back. Both are true of any other setting, unless they are given.
    has_pieces
        It is a list of the user's moves. With no history, Undo drops the last.
    none_means
        A value that None stands for.
    stops
        The values that an exported page works out ahead, for a slider of its own.
    """

    name: str
    label: str
    default: Any
    _: KW_ONLY
    doc: str = ""
    hint: str = ""
    folded: bool = False
    applies: Callable[[Network, Values], bool] = lambda net, values: True
    reset_by: tuple[str, ...] = ()
    is_input: bool | Callable[[Values], bool] | None = None
    is_edit: bool | None = None
    has_pieces: bool = False
    none_means: Any = None
    stops: tuple[float, ...] = ()

    @property
    def is_continuous(self) -> bool:
        """Whether it passes through many values in one gesture, as in a drag or in typing."""
        return False

    def with_default(self, value: Any) -> Self:
        return replace(self, default=value)

    def check(self, value: Any) -> Any:
        """Return `value` as plain JSON, or raise a ValueError."""
        raise NotImplementedError

    def fit(self, value: Any, net: Network) -> Any:
        """Finish `check`, for a value that means nothing without the network."""
        return value

    @property
    def type_text(self) -> str:
        """The values that it takes, as numpydoc writes a type."""
        raise NotImplementedError

    def control(self) -> widgets.ValueWidget | None:
        return None

    def limits(self) -> dict[str, Any]:
        """The traits of its control that can differ from one network to another."""
        return {}

    def value_from_control(self, shown: Any, held: Any) -> Any:
        """The value that a control showing `shown` means, when the panel holds `held`."""
        return None if shown is ... else shown

    def _control_options(self) -> dict[str, Any]:
        return {
            "description": self.label,
            "tooltip": self.hint or None,
            "style": {"description_width": "initial"},
            **self.limits(),
        }


@dataclass(frozen=True)
class Choice(Setting):
    """One of the keys of `options`, whose values are the words shown."""

    options: Mapping[Any, str]

    def check(self, value: Any) -> Any:
        if type(value) is int and float(value) in self.options:  # a browser writes 1.0 as 1
            value = next(option for option in self.options if option == value)
        check_choice(self.name, value, self.options)
        return value

    @property
    def type_text(self) -> str:
        return f"{{{', '.join(map(repr, self.options))}}}"

    def limits(self) -> dict[str, Any]:
        return {"options": tuple((words, to_control(v)) for v, words in self.options.items())}

    def control(self) -> widgets.Dropdown:
        return widgets.Dropdown(value=to_control(self.default), **self._control_options())


@dataclass(frozen=True)
class Toggle(Setting):
    def check(self, value: Any) -> bool:
        check_choice(self.name, value, (True, False))
        return value

    @property
    def type_text(self) -> str:
        return "bool"

    def control(self) -> widgets.Checkbox:
        return widgets.Checkbox(value=self.default, indent=False, **self._control_options())


@dataclass(frozen=True)
class Integer(Setting):
    """A whole number from `low` to `high`, in a box or on a slider."""

    low: int = 0
    high: int = _UNLIMITED
    slider: bool = False

    @property
    def is_continuous(self) -> bool:
        return self.slider

    @property
    def type_text(self) -> str:
        return f"int from {self.low} " + ("up" if self.high == _UNLIMITED else f"to {self.high:_}")

    def with_default(self, value: int) -> Self:
        return replace(self, default=value, high=max(self.high, value))

    def check(self, value: Any) -> int:
        _check_range(self, value, numbers.Integral, "a whole number")
        return int(value)

    def limits(self) -> dict[str, Any]:
        return {"min": self.low, "max": self.high}

    def control(self) -> widgets.ValueWidget:
        kind = widgets.IntSlider if self.slider else widgets.BoundedIntText
        return kind(value=self.default, **self._control_options())


@dataclass(frozen=True)
class Real(Setting):
    """A number from `low` to `high` on a slider. If `log`, `step` is in powers of ten."""

    low: float = 0.0
    high: float = 1.0
    step: float = 0.01
    log: bool = False

    @property
    def is_continuous(self) -> bool:
        return True

    @property
    def type_text(self) -> str:
        return f"float from {self.low:g} to {self.high:g}"

    def check(self, value: Any) -> float:
        for end in self.low, self.high:  # a linked slider's own ends can be a rounding error out
            if isinstance(value, float) and math.isclose(value, end, rel_tol=1e-12):
                return float(end)
        _check_range(self, value, numbers.Real, "a number")
        return float(value)

    def value_from_control(self, shown: float, held: float) -> float:
        """A slider snaps each value that it is given to a step, inexactly, and sends that back."""
        warp = math.log10 if self.log else float
        steps = (warp(shown) - warp(self.low)) / self.step
        on_a_step = math.isclose(steps, round(steps), abs_tol=1e-6)
        if on_a_step and abs(warp(shown) - warp(held)) <= 0.500001 * self.step:
            return held
        return min(max(float(f"{shown:.12g}"), self.low), self.high)

    def control(self) -> widgets.ValueWidget:
        shared = {"value": self.default, "step": self.step, **self._control_options()}
        if self.log:
            low, high = math.log10(self.low), math.log10(self.high)
            return widgets.FloatLogSlider(min=low, max=high, readout_format=".1e", **shared)
        return widgets.FloatSlider(min=self.low, max=self.high, readout_format=".3g", **shared)


@dataclass(frozen=True)
class Structured(Setting):
    """Any JSON that passes `valid`, with no control. Its label says what it must be."""

    valid: Callable[[Any], bool]

    @property
    def type_text(self) -> str:
        return self.label

    def check(self, value: Any) -> Any:
        try:
            value = json.loads(json.dumps(value, default=lambda a: a.tolist(), allow_nan=False))
            if self.valid(value):
                return value
        except (TypeError, ValueError, LookupError, AttributeError):
            pass
        raise ValueError(f"{self.name} must be {self.label}, not {value!r:.60}.")


def without_aliases(given: Mapping[str, Any], known: Container[str]) -> Values:
    """`given`, with each alias of a setting in `known` replaced by the setting's own name."""
    values = dict(given)
    for alias, name in ALIASES.items():
        if alias in values and name in known:
            value = values.pop(alias)
            if values.setdefault(name, value) != value:
                raise ValueError(f"{alias} is another name for {name}. Give only one of them.")
    return values


def is_index(value: Any) -> bool:
    """Whether `value` is None or a whole number from 0 up."""
    return value is None or is_rows([value])


def to_control(value: Any) -> Any:
    """A dropdown shows nothing at all for None, so Ellipsis stands in for it."""
    return ... if value is None else value


def is_rows(value: Any) -> bool:
    """Whether `value` is a list of row indices."""
    return isinstance(value, list) and all(type(row) is int and row >= 0 for row in value)


def is_pairs(value: Any) -> bool:
    """Whether `value` is a list of distinct pairs of rows."""
    rows = isinstance(value, list) and all(is_rows(p) and len(p) == len({*p}) == 2 for p in value)
    return rows and len({frozenset(pair) for pair in value}) == len(value)


def _check_range(setting: Integer | Real, value: Any, kind: type, words: str) -> None:
    if isinstance(value, kind) and not isinstance(value, bool):
        number: Any = value
        if setting.low <= number <= setting.high:
            return
    is_open = setting.high == _UNLIMITED and not (isinstance(value, int) and value > _UNLIMITED)
    end = "up" if is_open else f"to {setting.high:,}"
    raise ValueError(f"{setting.name} must be {words} from {setting.low:,} {end}, not {value!r}.")
