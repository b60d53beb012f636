"""The ways in which one of DataPanel's settings follows from another."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import explorer

from ...network import Network
from ..kit.rules import Change, Rules
from ..kit.settings import Values
from ..kit.state import VERSION
from .choices import carried_over, dropped
from .compute import Loaded, reading_of
from .settings import EXAMPLES, PANELS, SETTINGS, shown_part


def _migrated(version: int, net: Network, values: Values) -> Values:
    beneath = values.get("panel") and getattr(explorer, values["panel"])._rules
    if not beneath or version not in beneath.migrations:
        return values
    settings = beneath.migrations[version](net, values.get("panel_settings", {}))
    return values | {"panel_settings": settings}


_MIGRATIONS = {version: partial(_migrated, version) for version in range(1, VERSION)}
RULES = Rules("DataPanel", EXAMPLES, SETTINGS, migrations=_MIGRATIONS, part=shown_part)


def in_folder(folder: Path) -> Rules:
    def implied(change: Change) -> Values:
        """New files keep the choices that fit. An example gives up on files that failed."""
        moved, old, found = change.moved, change.old, change.found
        if "files" in moved and "options" not in change.given:
            options = lasting_options(folder, old.values, found, moved["files"])
            if "edges" in moved["files"] and (lost := dropped(old.values["options"], options)):
                words = f"Dropped, since the new files have other columns: {'; '.join(lost)}."
                change.notes.append(words)
            return {"options": options}
        if "example" in moved and "files" not in moved and found and found.tried.error:
            return reading_of(old.source)
        return {}

    return replace(RULES, implied=implied)


def lasting_options(folder: Path, old: Values, found: Loaded | None, files: Values) -> Values:
    """The choices among the values `old` that still hold for these files."""
    roles = found.tried.reading.roles if found else {}
    if found and found.tried.net is None and old["options"] == found.good.options:
        roles = found.good.reading.roles | roles  # the failure may have come before the weights
    return carried_over(folder, old["files"], files, old["options"], roles.get("weight"))


def suited(panel: str, net: Network) -> Network:
    if not PANELS[panel].suits(net):
        raise ValueError(f"{panel} needs features. Add a node table or a features file.")
    return net
