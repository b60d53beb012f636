"""How the default procedure cut in files of version 2. Only their migrations use this."""

from dataclasses import replace

from .procedures import CLASSIC, PROCEDURES, Procedure

#: It cut as the classic procedure does, with small components set aside.
_OLD_DEFAULT = replace(CLASSIC, rules=replace(CLASSIC.rules, set_aside=True))


def old_procedure(name: str, criterion: str = "auto") -> Procedure:
    """What grew the tree under these settings. Any other criterion set nothing aside."""
    if name != "default":
        return PROCEDURES[name]
    return _OLD_DEFAULT if criterion == "auto" else CLASSIC
