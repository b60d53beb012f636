"""DataPanel: from your own files to any other panel, with no code."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import explorer

from ...io.read.reading import PER_FILE
from ...io.write.graphs import graph_files
from ...network import Network
from ..kit.base import Panel
from ..kit.beneath import Below
from ..kit.job import Job, Result
from ..kit.settings import Values
from ..kit.state import State
from ..kit.traits import changing
from . import files as data_files
from .attempt import for_points
from .compute import compute, joinable, reading_of
from .placing import moved, place
from .rules import RULES, in_folder, lasting_options, suited


class DataPanel(Panel):
    """Upload files or pick them from the server, check what was read, and open another panel.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix, default=None
        A network to start from. None opens an example.
    folder : str or path-like, default='.'
        Where on the server to look for files. Uploads go into `uploads` inside it.

    Attributes
    ----------
    opened : Panel or None
        The panel that is open beneath this one.

    Raises
    ------
    ValueError
        The folder does not exist, or a setting is not valid.

    See Also
    --------
    load, load_points

    Examples
    --------
    >>> panel = DataPanel(example="karate", panel="PinchPanel")
    >>> panel.opened.network
    Network(34 nodes, 78 edges, 2 classes)
    """

    _title, _slug = "Your own data", "data"
    _channels = ("sheet", "scene")
    _pictures = ("graph", "report", "columns")
    _table_names = ("edges", "nodes")
    _rules = RULES

    def __init__(
        self, graph: Any = None, *, folder: str | os.PathLike[str] = ".", **options: Any
    ) -> None:
        self._folder = Path(folder).expanduser()
        if not self._folder.is_dir():
            raise ValueError(f"There is no folder {str(folder)!r}. Make it, or name another.")
        self._rules = in_folder(self._folder)
        self._uploads: list[str] = []
        super().__init__(graph, **options)

    def wait(self) -> None:
        """Block until the files are read and any panel beneath is done. Raise what they raised."""
        super().wait()
        if (found := self._work.found) and found.tried.error is not None:
            raise found.tried.error

    def _compute(self, job: Job, state: State) -> Iterator[Result]:
        return compute(job, state, self._folder)

    def _imports(self, state: State, wanted: frozenset[str]) -> Iterable[str]:
        values = state.values
        yield "scipy.sparse.csgraph"
        if values["files"]:
            yield "explorer.io.read.assemble.graph"
        if ".gml" in (paths := str(values["files"]).lower()):
            yield "networkx"
        if ".xls" in paths:
            yield "openpyxl"
        if values["panel"]:
            yield getattr(explorer, values["panel"]).__module__
        if values["options"].get("points"):
            yield "sklearn.neighbors"

    def _files(self) -> dict[str, Callable[[], bytes]]:
        return graph_files("network", lambda: (self.network, None))

    def _below(self, state: State) -> Below | None:
        name = state.values["panel"]
        is_unread = "edges" in state.values["files"] and not (state.source or self._work.shown)
        if name is None or is_unread:  # the constructor's files come first
            return None

        def network() -> Network:
            return suited(name, state.net)

        closed: Values = {"panel": None, "panel_settings": {}}
        return Below(getattr(explorer, name), network, ("panel_settings",), closed)

    # What the view asks for.

    def _on_upload(self, name: str, content: bytes) -> None:
        self._uploads.append(data_files.keep_upload(self._folder, name, content))

    def _on_place(self, slot: str | None = None) -> None:
        """The uploads have all arrived."""
        paths, self._uploads = list(dict.fromkeys(self._uploads)), []
        self._stage.send({"kind": "placed"})
        self._on_list()
        if not paths:
            return
        with changing():
            values, found = self._state.values, self._work.found
            if slot:
                placed = moved(values["files"], paths[-1], slot)
            else:
                names = {*map(str, found.tried.net.names)} if found and found.tried.net else None
                points = bool(values["options"].get("points"))
                placed = place(self._folder, paths, values["files"], names, points)
            if placed == values["files"]:  # they are wanted on screen again
                self._on_reread()
            else:
                self.set(files=placed)

    def _on_move(self, path: str, to: str) -> None:
        """Take a file for something else: another slot, or "points"."""
        with changing():
            values = self._state.values
            files = {"edges": path} if to == "points" else moved(values["files"], path, to)
            options = lasting_options(self._folder, values, self._work.found, files)
            if to == "points":
                options = for_points(options)
            elif options.get("points"):
                options = {name: options[name] for name in PER_FILE if name in options}
            self.set(files=files, options=options)

    def _on_join(self) -> None:
        with changing():
            state = self._state
            if state.source and joinable(state):
                files = state.source["files"] | state.values["files"]
                options = lasting_options(self._folder, state.source, self._work.found, files)
                self.set(files=files, options=options)

    def _on_list(self) -> None:
        # A message, not a channel, so that the names stay out of exported pages.
        self._stage.send({"kind": "listing", "paths": data_files.list_files(self._folder)})

    def _on_reread(self) -> None:
        """It is a step for Undo, as it may replace the only copy of a network."""
        with changing():
            if reading_of(self._state.source) == reading_of(self._state.values):
                self._take(replace(self._state, source=None, note=""), is_step=True)
            self._work.restart(afresh=True)
