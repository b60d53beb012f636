"""A panel's signature and numpydoc page, made from its settings so that neither can fall behind."""

import inspect
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter

from .settings import ALIASES, Setting

_SECTION = re.compile(r"^(\w[\w ]*)\n-{3,}\n", re.MULTILINE)
_ORDER = ("Parameters", "Attributes", "Raises", "See Also", "Notes", "References", "Examples")
_SHARED = ("controls", "pictures")
_ATTRIBUTES = """\
settings : dict
    A copy of every setting, by name.
network : Network
    The network on show."""
_NOTES = """\
Each parameter from `example` on is a setting, and each setting is a trait. So you can read
``panel.example``, assign to it, `observe` it, or tie it to your own widget with
`traitlets.link`. A list is read as a copy: assign a new one to change it. `set` changes
several settings at once, all or none."""


def signature(init: Callable[..., None], settings: Mapping[str, Setting]) -> inspect.Signature:
    """The constructor's own parameters, then a keyword for each setting and alias."""
    own = [
        each.replace(annotation=Parameter.empty)
        for each in list(inspect.signature(init).parameters.values())[1:]
        if each.kind is not Parameter.VAR_KEYWORD and each.name not in _SHARED
    ]
    defaults = dict.fromkeys(_SHARED) | {name: each.default for name, each in settings.items()}
    keywords = [Parameter(name, Parameter.KEYWORD_ONLY, default=v) for name, v in defaults.items()]
    return inspect.Signature(own + keywords)


def docstring(
    written: str, settings: Mapping[str, Setting], controls: Sequence[str], pictures: Sequence[str]
) -> str:
    """The page that the panel's author wrote, with what all panels share and each setting."""
    summary, *parts = _SECTION.split(inspect.cleandoc(written))
    sections = {title: text.strip() for title, text in zip(parts[::2], parts[1::2], strict=True)}
    parameters = [
        _entry("controls", "list of str", None, _choose("controls", controls)),
        _entry("pictures", "list of str", None, _choose("pictures", pictures)),
        *(
            _entry(name, each.type_text, each.default, _meaning(name, each))
            for name, each in settings.items()
        ),
    ]
    added = {"Parameters": "\n".join(parameters), "Attributes": _ATTRIBUTES, "Notes": _NOTES}
    for title, text in added.items():
        sections[title] = f"{sections.get(title, '')}\n{text}".lstrip()
    titled = [f"{t}\n{'-' * len(t)}\n{sections[t]}" for t in _ORDER if t in sections]
    return "\n\n".join([summary.strip(), *titled]) + "\n"


def _meaning(name: str, setting: Setting) -> str:
    return f"scikit-learn's name for `{setting.name}`." if name in ALIASES else setting.doc


def _choose(kind: str, names: Sequence[str]) -> str:
    return f"The {kind} to show, out of {', '.join(map(repr, names))}. None shows them all."


def _entry(name: str, kind: str, default: object, meaning: str) -> str:
    text = textwrap.fill(meaning, 96, initial_indent="    ", subsequent_indent="    ")
    return f"{name} : {kind}, default={default!r}\n{text}"
