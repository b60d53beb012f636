"""The one private method of ipywidgets that the kit overrides. See also js/internals.js."""

import threading
from typing import Any

import anywidget


class Widget(anywidget.AnyWidget):
    def _send(self, msg: dict[str, Any], buffers: Any = None) -> None:
        """Send nothing once Python is exiting, though a panel's worker may still be running.

        By then pyzmq refuses a message's large parts, and the small ones spoil the next message.
        One that is already queued can still be cut off, which the browser logs and drops.
        """
        if threading.main_thread().is_alive():
            super()._send(msg, buffers)
