"""DataPanel's examples and settings."""

from weakref import WeakKeyDictionary

from ...network import Network
from ..invitation import invitations
from ..kit.settings import Example, Structured, Toggle, Values
from .attempt import are_files, are_options

#: The panels that can open beneath.
PANELS = invitations()
_largest = WeakKeyDictionary[Network, Network]()

EXAMPLES = {
    "guilds": Example("Three guilds", "guilds"),
    "campus": Example("Campus", "campus"),
    "karate": Example("Karate club", "karate"),
    "les_miserables": Example("Les Misérables", "les_miserables"),
    "iris": Example("Iris (points)", "iris"),
}

SETTINGS = (
    Structured(
        "files",
        "a dict from edges, nodes or features to a path in `folder`",
        {},
        are_files,
        doc="The files to read, as `load` takes them.",
    ),
    Structured(
        "options",
        "a dict of ex.load's keywords",
        {},
        are_options,
        doc="How to read them, such as which column holds the weights. With `'points': True`, "
        "they are the keywords of `load_points`.",
    ),
    Toggle(
        "largest_component",
        "Keep only the largest component",
        False,
        doc="Whether to keep only the largest set of nodes that paths join.",
    ),
    Structured(
        "panel",
        f"None or one of {', '.join(PANELS)}",
        None,
        lambda name: name in (None, *PANELS),
        is_input=False,
        doc="The name of the panel that is open beneath, on the same network.",
    ),
    Structured(
        "panel_settings",
        "a dict of that panel's settings",
        {},
        lambda value: isinstance(value, dict),
        reset_by=("panel", "example", "largest_component"),
        is_input=False,
        doc="They follow that panel as you use it, so one saved file holds both panels.",
    ),
)


def shown_part(whole: Network, values: Values) -> Network:
    if not values["largest_component"]:
        return whole
    if whole not in _largest:
        _largest[whole] = whole.largest_component()
    _largest[whole]._origin = whole._origin and f"{whole._origin}.largest_component()"
    return _largest[whole]
