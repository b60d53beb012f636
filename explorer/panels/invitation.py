"""How a panel offers itself beneath DataPanel. Each one's `__init__.py` holds an `INVITATION`.

That file imports nothing else, so the buttons can be listed without loading any panel.
"""

import importlib
import pkgutil
from pathlib import Path
from typing import NamedTuple

from ..network import Network


class Invitation(NamedTuple):
    place: int  #: the buttons are sorted by this
    panel: str  #: the class's public name
    words: str
    hint: str
    needs_features: bool = False

    def suits(self, net: Network) -> bool:
        return net.features is not None or not self.needs_features


def invitations() -> dict[str, Invitation]:
    """Every panel's invitation, by the panel's name."""
    names = [each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)]) if each.ispkg]
    packages = (importlib.import_module(f".{name}", __package__) for name in names)
    found = sorted(package.INVITATION for package in packages if hasattr(package, "INVITATION"))
    return {invitation.panel: invitation for invitation in found}
