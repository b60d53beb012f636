"""The row of ipywidgets above a panel's pictures."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import ipywidgets as widgets

from .settings import Button, Setting, Values, to_control
from .state import State
from .traits import changing

#: So few controls fit on one line, and need no fold.
_MOST_UNFOLDED = 3


class Controls:
    """Makes a control for each setting, and tells `on_change` when the user moves one."""

    def __init__(
        self,
        settings: Sequence[Setting],
        buttons: Sequence[Button],
        on_change: Callable[[Values], None],
        on_press: Callable[[str], None],
    ) -> None:
        made = {setting.name: setting.control() for setting in settings}
        self.by_name: dict[str, Any] = {name: each for name, each in made.items() if each}
        self._on_change = on_change
        self._settings = {each.name: each for each in settings}
        self._held: Values | None = None  #: None while the controls are being moved from here
        rows: dict[bool, list[widgets.Widget]] = {False: [], True: []}
        for name, control in self.by_name.items():
            control.add_class(f"ex-set-{name}")
            control.observe(lambda _, name=name: self._moved(name), "value")
            rows[self._settings[name].folded and len(self.by_name) > _MOST_UNFOLDED].append(control)
        for name, label, hint in buttons:
            rows[False].append(widgets.Button(description=label, tooltip=hint))
            rows[False][-1].on_click(lambda _, name=name: on_press(name))
        if rows[True]:
            fold = widgets.ToggleButton(description="More settings", icon="sliders")
            more = _row(rows[True])
            more.add_class("ex-more").layout.display = "none"
            fold.observe(
                lambda c: setattr(more.layout, "display", None if c.new else "none"), "value"
            )
            rows[False] += [fold, more]
        self.box = _row(rows[False])

    def show(self, state: State, specs: Mapping[str, Setting]) -> None:
        """Move the controls to the state's values, without taking that for the user's doing."""
        self._held = None
        for name, control in self.by_name.items():
            spec, value = specs[name], state.values[name]
            with control.hold_sync():
                for trait, limit in spec.limits().items():
                    if getattr(control, trait) != limit:
                        setattr(control, trait, limit)
                if spec.value_from_control(control.value, value) != value:
                    control.value = to_control(value)
            control.layout.display = None if spec.applies(state.net, state.values) else "none"
        self._held = state.values

    def _moved(self, name: str) -> None:
        with changing():
            if self._held is not None:
                shown, held = self.by_name[name].value, self._held[name]
                if shown != held != (value := self._settings[name].value_from_control(shown, held)):
                    self._on_change({name: value})


def descendants(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """A widget and all that it is made of: its layout, its style, and its children with theirs."""
    yield widget
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in filter(None, [*parts, *getattr(widget, "children", ())]):
        yield from descendants(part)


def close_all(widget: widgets.Widget) -> None:
    """ipywidgets keeps every widget alive until it is closed, and closes none with its parent."""
    for each in list(descendants(widget)):
        each.close()


def _row(children: list[widgets.Widget]) -> widgets.Box:
    return widgets.Box(children).add_class("ex-controls")
