"""The widget that shows a lesson's progress. Its view is in js/."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..io import saved
from ..panels.kit.stage import Stage
from . import progress

_VIEW = Path(__file__).parent / "js"


class ProgressWidget(Stage):
    def __init__(self, about: dict[str, Any], restore: Callable[[dict[str, Any]], None]) -> None:
        super().__init__(_VIEW / "main.js", ["progress", "restored"], frame=_VIEW / "frame.js")
        self._restore = restore
        self.put({"about": about | {"edits": {}}, "ui": {"values": {}}})
        self.on_msg(self._receive)

    def _receive(self, _: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if message["action"] != "restore":
            return
        try:
            if message["parts"] > 1:
                raise ValueError("This file is too large to be saved progress. Choose another.")
            self._restore(saved.loads(bytes(buffers[0]), progress.KIND, progress.VERSION))
        except ValueError as error:
            self.send({"error": str(error)})
        else:
            self.send({"error": None})
