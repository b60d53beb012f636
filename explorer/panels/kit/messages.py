"""What a panel does when its view or a control asks: settings, Undo, uploads and downloads."""

from collections.abc import Callable
from typing import Any

from ...io import saved
from ...io.write.spreadsheet import csv_bytes
from . import page, saving, state
from .controls import descendants
from .job import SCREEN
from .rules import Drag
from .settings import Values
from .still import figure_bytes
from .traits import changing

_CHUNK_BYTES = 4 * 2**20
_NO_CODE_YET = "# These settings have no result yet. The code will be here once they do."


class Messages:
    """Answers kit/js/host.js. An action `x` that is not here goes to the panel's `_on_x`."""

    def __init__(self, panel: Any) -> None:
        self.hides_still = True  #: until a view says that its host would show both
        self._panel = panel
        self._views: set[str] = set()
        self._answered: dict[str, int] = {}
        self._upload = bytearray()
        self._drag: Drag = None

    def receive(self, _: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
        arguments = message["arguments"]
        if "part" in message:  # Jupyter's websocket drops a message over 10 MB
            if message["part"] == 0:
                self._upload.clear()
            self._upload += buffers[0]
            if message["part"] < message["parts"] - 1:
                return
            arguments["content"], self._upload = bytes(self._upload), bytearray()
        self.pressed(message["action"], **arguments)
        if "serial" in message:  # the view waits to hear that this has had all its effects
            view, serial = message["serial"]
            self._answered = self._answered | {view: serial}
            self._panel._stage.put({"answered": self._answered})

    def pressed(self, action: str, /, **arguments: Any) -> None:
        with self._panel._screen.errors_shown():
            name = f"_on_{action}"
            (getattr(self, name, None) or getattr(self._panel, name))(**arguments)

    def control_moved(self, given: Values) -> None:
        drag, self._drag = self._drag, self._drag and "moving"
        with self._panel._screen.errors_shown():
            self._panel._change(given, drag=drag)

    def _on_gesture(self, is_drag: bool) -> None:
        """The user has begun something new. `is_drag` says that it is on one of the sliders."""
        self._drag = "began" if is_drag else None
        self._panel._top._history.end_run()

    def _on_stamps(self) -> None:
        """The stage answers this itself."""

    def _on_resend(self, names: list[str]) -> None:
        """The stage sends its stale channels. The other widgets may have been missed with them."""
        for widget in *descendants(self._panel._screen.controls.box), self._panel._beneath.box:
            widget.send_state()

    def _on_shown(self, view: str) -> None:
        self._views.add(view)
        self._on_want(SCREEN)

    def _on_want(self, name: str) -> None:
        self._panel._work.want(name, always=True)

    def _on_still(self, is_hidden: bool) -> None:
        self.hides_still = is_hidden
        self._panel._screen.show_status()

    def _on_gone(self, view: str) -> None:
        self._views.discard(view)
        if not self._views:
            self._panel._work.release()

    def _on_set(self, values: Values, view: str) -> None:
        self._panel._change(values, by=view)

    def _on_undo(self) -> None:
        self._panel._step(back=True)

    def _on_redo(self) -> None:
        self._panel._step(back=False)

    def _on_stop(self) -> None:
        self._panel.stop()

    def _on_pause(self, paused: bool) -> None:
        self._panel._work.worker.pause(paused)

    def _on_calm(self) -> None:
        self._panel._work.is_calm = True

    def _on_restart(self) -> None:
        self._panel._work.restart()

    def _on_restore(self, content: bytes) -> None:
        """Save keeps the whole stack of panels, so Open gives a file to the top one if it can."""
        document, top = saved.loads(content, state.KIND, state.VERSION), self._panel._top
        (top if document.get("panel") == top._rules.panel else self._panel)._restore(document)

    def _on_code(self) -> None:
        """Answer from the result at hand. To wait for one would undo a Pause or a Stop."""
        with changing():
            found, values = self._panel._work.found, self._panel._state.values
        text = _NO_CODE_YET if found is None else self._panel._code(found, values)
        self._panel._stage.send({"kind": "code", "text": text})

    def _on_download(self, name: str, view: str) -> None:
        content = memoryview(self.files()[name]())
        starts = range(0, max(len(content), 1), _CHUNK_BYTES)
        for part, start in enumerate(starts):
            message = {"kind": "file", "name": name, "view": view, "part": part}
            message["parts"] = len(starts)
            self._panel._stage.send(message, [content[start : start + _CHUNK_BYTES]])

    def files(self) -> dict[str, Callable[[], bytes]]:
        """What the Download menu offers, by file name."""
        panel = self._panel

        def table(name: str) -> Callable[[], bytes]:
            return lambda: csv_bytes(panel.tables()[name])

        files = {f"{name}.csv": table(name) for name in panel._table_names} | panel._files()
        files[f"{panel._slug}.png"] = lambda: figure_bytes(panel.figure(), "png", dpi=200)
        files[f"{panel._slug}.svg"] = lambda: figure_bytes(panel.figure(), "svg")
        files[f"{panel._slug}.pdf"] = lambda: figure_bytes(panel.figure(), "pdf")
        files[f"{panel._slug}.html"] = lambda: page.document(panel).encode()
        files[f"{panel._slug}.json"] = lambda: saving.dumps(panel)
        return files
