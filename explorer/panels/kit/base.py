"""The class that each panel extends. docs/architecture.md says how to write one."""

from __future__ import annotations

import importlib
import inspect
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Self

import ipywidgets as widgets

from ..._words import check_choice
from ...io import saved
from ...network import Network
from . import page, saving, showing
from . import state as file
from .beneath import Below, Beneath
from .controls import Controls, close_all
from .docstring import docstring, signature
from .history import History
from .job import Job, Result
from .messages import Messages
from .own_function import write_verdict
from .rules import Drag, Rules, moved_names
from .screen import Screen
from .script import network_lines
from .settings import ALIASES, OWN, Values
from .stage import Stage, encode
from .state import State
from .traits import Announcer, add_trait, changing
from .work import Work

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

NUMBA = "explorer.panels.kit.numba_start"  #: for `_imports`, in place of numba itself


class Panel(widgets.VBox):
    """Holds one `State`, and the parts that act on it. A subclass supplies the hooks alone."""

    _title: ClassVar[str]
    _slug: ClassVar[str]  #: names the downloads and the view's CSS class
    _rules: Rules
    _channels: ClassVar[tuple[str, ...]]
    _pictures: ClassVar[tuple[str, ...]]
    _table_names: ClassVar[tuple[str, ...]]
    _package: ClassVar[str]
    _view: ClassVar[Path]  #: js/main.js, beside the panel's own module
    __signature__: ClassVar[inspect.Signature | None]

    # The hooks: a function in each of four files beside the panel's own, and the methods below.
    # `found` is that of a Result, and `values` holds the settings that it is for.
    #
    #   compute.compute(job, net, values)             yields each Result, on the worker
    #   figure.draw(figure, found, values, pictures)  draws it with matplotlib
    #   tables.tables(found, values)                  gives the tables in `_table_names`
    #   script.script(found, values, pictures)        gives the lines that follow `net = ...`
    #
    # A method `_on_x` answers the view's action "x", or the button of that name.

    def _compute(self, job: Job, state: State) -> Iterator[Result]:
        """Override it only to give `compute` more, such as a student's function."""
        return self._module("compute").compute(job, state.net, state.values)

    def _imports(self, state: State, wanted: frozenset[str]) -> Iterable[str]:
        """The slow libraries that the work will need, which are loaded before it starts."""
        return (NUMBA,)

    def _files(self) -> dict[str, Callable[[], bytes]]:
        """Downloads other than the tables and pictures, by file name."""
        return {}

    def _below(self, state: State) -> Below | None:
        """The panel that this state has open beneath."""
        return None

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "_rules" in vars(cls):
            keywords = cls._rules.keywords
            for name, setting in keywords.items():
                add_trait(cls, name, setting)
            cls._package = cls.__module__.rpartition(".")[0]
            cls._view = Path(inspect.getfile(cls)).parent / "js" / "main.js"
            cls.__doc__ = docstring(
                cls.__doc__ or "", keywords, _controls(cls._rules), cls._pictures
            )
            cls.__signature__ = signature(cls.__init__, keywords)
        elif "__init__" in vars(cls):  # a user's subclass, whose constructor speaks for itself
            cls.__signature__ = None

    def __init__(
        self,
        graph: Any = None,
        *,
        controls: Iterable[str] | None = None,
        pictures: Iterable[str] | None = None,
        **settings: Any,
    ) -> None:
        rules = self._rules
        self._state = rules.first(None if graph is None else Network.from_graph(graph), settings)
        self._shown_controls = _pick("controls", controls, _controls(rules))
        self._shown_pictures = _pick("pictures", pictures, self._pictures)
        self._shown = {*self._shown_controls, *self._shown_pictures}
        self._above: Panel | None = None
        self._history = History()
        self._announcer = Announcer(self)
        self._messages = Messages(self)
        self._stage = Stage(self._view, self._channels)
        self._stage.on_msg(self._messages.receive)
        specs = rules.specs(self._state.own)
        row = Controls(
            [specs[name] for name in self._shown_controls if name in specs.keys() - rules.in_view],
            [button for button in rules.buttons if button.name in self._shown_controls],
            self._messages.control_moved,
            self._messages.pressed,
        )
        self._screen = Screen(self, self._stage, row)
        self._work = Work(self)
        self._beneath = Beneath(self)
        super().__init__((row.box, self._stage, self._beneath.box), _dom_classes=["ex-panel"])
        self._parts = *self.children, self.layout  # a layout that the user assigns stays open
        self._stage.put({"about": showing.about(self)})
        try:
            with changing():
                self._enter(self._state, is_asked=True, works=False)
                self._work.restart()
        except ValueError:
            self.close()
            raise

    # What users call.

    @property
    def network(self) -> Network:
        """The network that the panel was given, or the example that it shows."""
        return self._state.net

    @property
    def settings(self) -> Values:
        """A copy of every setting, by name."""
        return encode(self._state.values)

    @property
    def opened(self) -> Panel | None:
        """The panel that is open beneath this one."""
        return self._beneath.panel

    def set(self, **settings: Any) -> None:
        """Change settings as the controls do, all of them or none.

        Parameters
        ----------
        **settings
            New values, under the names that the panel's constructor takes.

        Raises
        ------
        ValueError
            A name is unknown, or a value is out of range or does not suit the network.
        """
        self._change(settings)

    def wait(self) -> None:
        """Block until the work is done, here and in any panel beneath.

        Raises
        ------
        Exception
            Whatever the work raised, which the panel also shows.
        """
        self._work.resume()
        self._work.worker.wait()
        if (opened := self.opened) is not None:
            opened.wait()

    def stop(self) -> None:
        """End the work in progress, here and in any panel beneath."""
        self._work.worker.stop()
        if (opened := self.opened) is not None:
            opened.stop()

    def close(self) -> None:
        """End the work, remove this panel and any beneath, and free their widgets."""
        if getattr(self, "comm", None) is not None:
            with changing():
                self._work.worker.forget()
                self._beneath.close()
            for part in self._parts:
                close_all(part)
        super().close()

    def figure(self) -> Figure:
        """Draw the panel's pictures with matplotlib, once its work is done.

        Returns
        -------
        matplotlib.figure.Figure
            The pictures that are on screen. Its `savefig` writes PNG, SVG or PDF.
        """
        return self._figure(*self._work.answer(*self._shown_pictures))

    def tables(self) -> dict[str, pd.DataFrame]:
        """Give the results on screen as tables, once the work is done.

        Returns
        -------
        dict of pandas.DataFrame
            The tables by name. Those about nodes are indexed by the nodes' own names.
        """
        return self._module("tables").tables(*self._work.answer())

    def code(self) -> str:
        """Write a short script that reproduces what the panel shows.

        Returns
        -------
        str
            The Python that **Show code** displays.
        """
        return self._code(*self._work.answer())

    def to_html(self, path: saved.PathLike) -> None:
        """Write one file that replays the panel with no kernel and no network.

        Parameters
        ----------
        path : str or path-like
            The HTML file to write.
        """
        saved.write_atomically(path, page.document(self).encode())

    def save(self, path: saved.PathLike) -> None:
        """Write the data, every setting and any clusters to a file that `restore` opens.

        Parameters
        ----------
        path : str or path-like
            The JSON file to write.
        """
        saved.write_atomically(path, saving.dumps(self, waits=True))

    def restore(self, path: saved.PathLike) -> Self:
        """Return to a saved state. A panel that is open beneath another keeps that one's network.

        Parameters
        ----------
        path : str or path-like
            A file from `save`, or from the **Save** button, of the same kind of panel.

        Returns
        -------
        Panel
            This panel.

        Raises
        ------
        ValueError
            The file is damaged, holds another panel, or is from a newer version. Nothing changes.
        """
        self._restore(saved.read(path, file.KIND, file.VERSION))
        return self

    def __repr__(self) -> str:
        own, values = self._state.own, self._state.values
        specs = self._rules.specs(own)
        parts = [repr(own)] if values["example"] == OWN else []
        for name, value in values.items():
            chosen = value != OWN if name == "example" else value != specs[name].default
            if chosen and isinstance(value, str | int | float):
                parts.append(f"{name}={value!r}")
        return f"{type(self).__name__}({', '.join(parts)})"

    @property
    def _ipython_display_(self) -> Callable[[], None] | None:
        """IPython calls this to show the panel, or, if it is None, `_repr_mimebundle_`."""
        return showing.with_still(self)

    @_ipython_display_.setter
    def _ipython_display_(self, _: None) -> None:
        """Colab's ipywidgets 7 assigns to it in `close`."""

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        return showing.bundle(self)

    # The kit's own. All but the first four are ways for the state to change.

    def _module(self, name: str) -> ModuleType:
        """Loaded on first use, so that a panel opens without matplotlib or pandas."""
        return importlib.import_module(f".{name}", self._package)

    def _figure(self, found: Any, values: Values) -> Figure:
        from ...plotting.notebook_figure import NotebookFigure

        figure = NotebookFigure(figsize=(10, 6), layout="constrained")
        self._module("figure").draw(figure, found, values, self._shown_pictures)
        write_verdict(figure, values.get("your_run"))
        return figure

    def _code(self, found: Any, values: Values) -> str:
        body = self._module("script").script(found, values, self._shown_pictures)
        return network_lines(self.network, f"{self._slug}.json") + body

    @property
    def _top(self) -> Panel:
        """The panel whose history and saved file hold this one too."""
        return self if self._above is None else self._above._top

    def _change(self, given: Values, by: str | None = None, drag: Drag = None) -> None:
        """The user's change of settings. `by` names the view that sent it."""
        with changing():
            rules, old = self._rules, self._state
            new = rules.changed(old, given, self._work.found, drag)
            is_run = any(rules.keywords[name].is_continuous for name in given)
            is_step = bool(moved_names(old, new) & rules.edits.keys())
            self._take(new, is_step, (id(self), *given) if is_run else None, by=by, sent=given)

    def _adopt(self, result: Result) -> None:
        """What the work has filled in belongs to the step that started it."""
        old = self._state
        new = replace(old, values=old.values | result.values, note=result.note or old.note)
        if result.own is not None:
            new = self._rules.with_network(new, result.own, new.values)
            new = self._beneath.with_settings(new, {})  # so they are carried over
        self._take(new, False, works=False, is_asked=False)

    def _restore(self, document: dict[str, Any]) -> None:
        with changing():
            rules, at_hand = self._rules, self._state.own
            name, own, given, results = file.parse(document, at_hand)
            if name != rules.panel:
                raise ValueError(
                    f"This file holds a {name}, not a {rules.panel}. Open it in that panel, "
                    "or with explorer.restore(path)."
                )
            with saved.damage_reported(file.KIND):
                own = own or (at_hand if given["example"] != OWN else None)
                new = rules.restored(own, given, document["version"])
                new = saving.with_results(rules, new, results[:1], document["version"])
                if self._above is not None and at_hand is not None:
                    new = rules.carried_to(at_hand, new)
                self._beneath.forget()
                self._take(new, bool(self._top._history.past), is_asked=True)
                saving.hand_down(self, results, document["version"])
        self._stage.send({"kind": "restored"})

    def _step(self, back: bool) -> None:
        """Undo or Redo. Work that came from a file has no history, but may have pieces."""
        with changing():
            top, history = self._top, self._top._history
            if history.past if back else history.future:
                top._take(history.step(top._state, back), False, is_asked=False)
            elif back and (piece := self._rules.last_piece(self._state)):
                new = self._rules.changed(self._state, piece, self._work.found)
                history.future.append(top._state)
                self._take(new, False)

    def _take(self, new: State, is_step: bool, run: Hashable = None, **how: Any) -> None:
        """Enter a state, and bring the panels above and the history into line."""
        top, before = self._top, self._top._state
        self._enter(new, **{"is_asked": new.net is self._state.net} | how)
        panel = self._above
        while panel is not None:
            panel._enter(panel._beneath.with_settings(panel._state))
            panel = panel._above
        if is_step:
            top._history.add(before, run)
        panel = top
        while panel is not None:
            panel._screen.show_status()
            panel = panel.opened

    def _enter(self, new: State, is_asked: bool = False, works: bool = True, **news: Any) -> None:
        """The only place where the state changes. `is_asked` is as for `Beneath.follow`."""
        old, self._state = self._state, self._beneath.follow(new, is_asked)
        self._screen.show(**news)
        self._announcer.soon()
        has_results = self._state.results and self._state.results is not old.results
        if works and (has_results or self._rules.changed_inputs(old, self._state)):
            self._work.restart()


def _controls(rules: Rules) -> list[str]:
    return [*rules.specs(), *(button.name for button in rules.buttons)]


def _pick(what: str, chosen: Iterable[str] | None, known: Iterable[str]) -> list[str]:
    names = list(known)
    picked = names if chosen is None else [chosen] if isinstance(chosen, str) else list(chosen)
    picked = [ALIASES[name] if ALIASES.get(name) in names else name for name in picked]
    for name in picked:
        check_choice(f"Each of the {what}", name, names)
    return [name for name in names if name in picked]
