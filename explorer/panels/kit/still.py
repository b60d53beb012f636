"""A picture of a live panel, kept in the notebook for readers who have no kernel.

It is an output of its own, after the widget's, because replacing the widget's output would rebuild
the view. A third output holds a note, and the style that shows either the widget or the picture.
"""

import asyncio
import base64
import contextvars
import io
import sys
from typing import Any

from IPython.display import display

from .traits import changing

#: Drawing takes a good part of a second, so it waits until the user has paused for this long.
QUIET_SECONDS = 1.5
DPI = 80
_EMPTY = {"text/plain": ""}
#: With no kernel, JupyterLab writes "model not found" where the widget was. That is hidden.
_NOTE = """<small class="ex-still">This is a picture of the panel. Run the cell to use it.</small>
<style>.jp-OutputArea-child:not(:has(.ex-panel)):has(+ * + * .ex-still) { display: none }</style>"""


class Still:
    """Draws on the kernel's own loop, between cells, since matplotlib is not safe on threads."""

    def __init__(self, panel: Any, loop: asyncio.AbstractEventLoop) -> None:
        self._panel, self._loop = panel, loop
        self._context = contextvars.copy_context()
        self._timer: asyncio.TimerHandle | None = None
        self._drawn: Any = None
        self._outputs = [display(_EMPTY, raw=True, display_id=True) for _ in range(2)]
        panel._screen.listeners.append(self._changed)
        self._changed()

    def _changed(self) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._wait, context=self._context)

    def _wait(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = self._loop.call_later(QUIET_SECONDS, self._draw)

    def _draw(self) -> None:
        panel, worker = self._panel, self._panel._work.worker
        with changing():
            found, values = panel._work.found, panel._state.values
            found = found if panel._messages.hides_still else None
            moment = panel._screen.revision, id(found)
            if worker.job is None or (worker.busy and not worker.paused) or moment == self._drawn:
                return
        self._drawn = moment
        bundles = [_EMPTY, _EMPTY]  # no picture is better than one of other settings
        if found is not None:
            bundles = [_EMPTY | png(panel._figure(found, values)), _EMPTY | {"text/html": _NOTE}]
        for output, bundle in zip(self._outputs, bundles, strict=True):
            output.update(bundle, raw=True)
        # Another thread sends it, and flushing waits for that thread. If the kernel was told to
        # exit during the drawing, the message would otherwise be cut off: see internals.py.
        sys.stdout.flush()


def figure_bytes(figure: Any, kind: str, dpi: int = 100) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=kind, dpi=dpi)
    return buffer.getvalue()


def png(figure: Any) -> dict[str, str]:
    return {"image/png": base64.b64encode(figure_bytes(figure, "png", DPI)).decode()}
