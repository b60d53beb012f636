"""How one state of a panel leads to the next. Nothing here knows of a screen or a thread."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from ..._words import check_choice
from ...network import Network
from .node_settings import COLOUR_BY, SELECTION
from .rows import Rows
from .settings import ALIASES, OWN, Button, Choice, Example, Setting, Values, without_aliases
from .state import State

_EXAMPLE_DOC = (
    "The example network to show. Your own `graph` joins these as 'yours', and is then the default."
)
Drag = Literal["began", "moving"] | None


@dataclass(frozen=True)
class Change:
    """What `Rules.implied` is told."""

    old: State
    given: Values
    net: Network  #: the network after the change
    is_first: bool = False  #: these are the constructor's arguments, and `old` has the defaults
    found: Any = None  #: what the work has found for `old`, if anything
    drag: Drag = None  #: how far a drag of one of the panel's own sliders has come
    notes: list[str] = field(default_factory=list)  #: add what the user should be told

    @property
    def moved(self) -> Values:
        """The given values that are new."""
        return {name: value for name, value in self.given.items() if value != self.old.values[name]}


@dataclass(frozen=True)
class Rules:
    """A panel's settings, and the pure functions that tie them together.

    Attributes
    ----------
    settings, view_settings
        Those with a control in the kernel, and those that the view holds and replays at once.
    defaults
        The defaults that depend on the network. A change of example brings them too.
    implied
        Further changes that a change brings, as a preset does. What was given overrules them.
    check
        Raises a ValueError if the values do not suit the network or each other. It may return
        values that follow from all the others.
    carried
        The values that name nodes, moved to a corrected copy of the network. It is given the old
        state, what was found for it if anything, and each lasting node's new row.
    migrations
        By version: the values of such a file, changed to mean the same in the next version.
    results
        What a saved file keeps of all that was found: lists with a number for each node.
    recalled
        For a file that is older than those: its state, with the results that can still be worked
        out as they were, or with a note on what may have changed.
    part
        The part of the chosen network that is shown. It must give the same object each time.
    """

    panel: str
    examples: Mapping[str, Example]
    settings: tuple[Setting, ...]
    view_settings: tuple[Setting, ...] = ()
    _: KW_ONLY
    buttons: tuple[Button, ...] = ()
    defaults: Callable[[Network], Values] = lambda net: {}
    implied: Callable[[Change], Values] = lambda change: {}
    check: Callable[[Network, Values], Values | None] = lambda net, values: None
    carried: Callable[[State, Any, Rows], Values] = lambda old, found, rows: {}
    migrations: Mapping[int, Callable[[Network, Values], Values]] = field(default_factory=dict)
    results: Callable[[Any], dict[str, list[int]]] | None = None
    recalled: Callable[[State], State] = lambda state: state
    part: Callable[[Network, Values], Network] = lambda net, values: net

    # The settings.

    @cached_property
    def in_view(self) -> dict[str, Setting]:
        own = {spec.name: spec for spec in self.view_settings}
        return own | {spec.name: own.get(spec.name, spec) for spec in (SELECTION, COLOUR_BY)}

    def specs(self, own: Network | None = None) -> dict[str, Setting]:
        """Every setting, with the defaults that suit the user's own network."""
        options = {OWN: "Your network"} if own else {}
        options |= {name: example.words for name, example in self.examples.items()}
        picker = Choice("example", "Example", next(iter(options)), options, doc=_EXAMPLE_DOC)
        specs = {spec.name: spec for spec in (picker, *self.settings)} | self.in_view
        defaults = self.defaults(own) if own else {}
        return specs | {name: specs[name].with_default(value) for name, value in defaults.items()}

    @cached_property
    def keywords(self) -> dict[str, Setting]:
        """Each name under which a setting can be given, aliases included."""
        specs = self.specs()
        return specs | {alias: specs[name] for alias, name in ALIASES.items() if name in specs}

    @cached_property
    def edits(self) -> dict[str, Setting]:
        """The settings whose changes Undo takes back."""
        return {name: spec for name, spec in self.specs().items() if self._holds(spec, "is_edit")}

    def changed_inputs(self, old: State, new: State) -> set[str]:
        """What the work depends on, and differs. Another network counts as another example."""
        moved = (self.keywords[name] for name in moved_names(old, new))
        inputs = {spec.name for spec in moved if self._holds(spec, "is_input", new.values)}
        is_same = old.net is new.net and old.source is new.source
        return inputs if is_same else inputs | {"example"}

    def _holds(self, spec: Setting, flag: str, values: Values | None = None) -> bool:
        said = getattr(spec, flag)
        if said is None:
            return spec.name not in self.in_view
        return said(values) if callable(said) else said

    def network(self, own: Network | None, values: Values) -> Network:
        is_own = own is not None and values["example"] == OWN
        whole = own if own and is_own else self.examples[values["example"]].network()
        return self.part(whole, values)

    # From one state to another. Each raises a ValueError if there is no such state.

    def first(self, own: Network | None, given: Values) -> State:
        defaults, given = self._defaults(own), self._checked(given, own)
        net = self.network(own, defaults | given)
        return self._changed(Change(State(own, net, defaults), given, net, is_first=True))

    def changed(self, old: State, given: Values, found: Any = None, drag: Drag = None) -> State:
        given = self._checked(given, old.own)
        net = self.network(old.own, old.values | given)
        if net is not old.net:
            given = self._on_another_network(old.values, net) | given
        return self._changed(Change(old, given, net, found=found, drag=drag))

    def restored(self, own: Network | None, given: Values, version: int) -> State:
        defaults, given = self._defaults(own), self._checked(given, own)
        net = self.network(own, defaults | given)
        for since, migration in self.migrations.items():
            given = self._checked(migration(net, given), own) if version <= since else given
        values = self._fitted(defaults | given, net)
        return State(own, net, values | (self.check(net, values) or {}), source=values)

    def with_network(self, old: State, own: Network, values: Values) -> State:
        """The state once the work has read a network for the user's own."""
        net = self.network(own, values)
        values = values | self._on_another_network(values, net)
        return State(own, net, values, source=values, note=old.note)

    def carried_to(self, own: Network, old: State, found: Any = None) -> State:
        """The user's work on another network. On a corrected copy, it follows the nodes' names."""
        if own is old.own or old.values["example"] != OWN:  # no work rests on the user's network
            return replace(old, own=own)
        fresh, before = self.first(own, {}), self.first(old.own, {})
        chosen = {name: old.values[name] for name in moved_names(before, old)}
        specs, rows = self.specs(own), Rows(old.net, own)
        try:
            if not rows.is_unchanged:
                chosen = {n: v for n, v in chosen.items() if "example" not in specs[n].reset_by}
                chosen |= self.carried(old, found, rows) if rows else {}
                chosen |= self._on_another_network(old.values, own)
                chosen["selection"] = rows.of(old.values["selection"])
            state = self.first(own, chosen) if rows else fresh
            state = replace(state, results=old.results) if rows.is_unchanged else state
        except ValueError as error:
            state, why = fresh, f"Your settings did not suit the new network. {error}"
        else:
            why = rows.lost_words() if rows else "This is another network, so the work starts anew."
        has_work = bool(moved_names(before, old) & self.edits.keys())
        return replace(state, note=f"{why} Undo takes you back." if why and has_work else "")

    def last_piece(self, state: State) -> Values:
        """The change that drops the user's last move, if any setting holds moves."""
        names = [name for name, spec in self.edits.items() if spec.has_pieces]
        return {
            name: state.values[name][:-1] for name in [n for n in names if state.values[n]][-1:]
        }

    def _changed(self, change: Change) -> State:
        old, net = change.old, change.net
        change = replace(change, given=self._fitted(change.given, net))
        given = self.implied(change) | change.given
        if "example" in change.moved:
            given = self.defaults(net) | given
        moved = {name for name, value in given.items() if value != old.values[name]}
        specs = self.specs(old.own).items()
        values = old.values | {n: s.default for n, s in specs if moved & {*s.reset_by}} | given
        values |= self.check(net, values) or {}
        was_cleared = (
            spec.default != old.values[name] != values[name]
            for name, spec in self.edits.items()
            if "example" in spec.reset_by and spec.is_input is not False
        )
        if "example" in change.moved and not change.is_first and any(was_cleared):
            change.notes.append("Your work was on the other network. Undo takes you back.")
        note = " ".join(change.notes) if moved & self.edits.keys() else old.note
        new = State(old.own, net, values, old.source, note)
        return new if self.changed_inputs(old, new) else replace(new, results=old.results)

    def _defaults(self, own: Network | None) -> Values:
        return {name: spec.default for name, spec in self.specs(own).items()}

    def _checked(self, given: Values, own: Network | None) -> Values:
        specs = self.specs(own)
        given = without_aliases(given, specs)
        for name in given:
            check_choice(f"A setting of {self.panel}", name, specs)
        return {
            n: specs[n].check(specs[n].none_means if v is None else v) for n, v in given.items()
        }

    def _fitted(self, given: Values, net: Network) -> Values:
        return {name: self.keywords[name].fit(value, net) for name, value in given.items()}

    def _on_another_network(self, values: Values, net: Network) -> Values:
        """The selection goes, and the colours last only if there is a column of that name."""
        spec, key = self.in_view["colour_by"], values["colour_by"]
        try:
            key = spec.fit(key, net) if isinstance(key, str) else spec.default
        except ValueError:
            key = spec.default
        return {"selection": [], "colour_by": key}


def moved_names(old: State, new: State) -> set[str]:
    return {name for name, value in new.values.items() if value != old.values[name]}
