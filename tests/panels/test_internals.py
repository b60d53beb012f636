"""The private parts of numba and ipywidgets that the kit uses. A failure names what has moved."""

import inspect

import ipywidgets
import numba
import pytest
from numba.core import caching

from explorer.panels.kit.internals import Widget

NUMBA = {
    "Dispatcher._cache": lambda: isinstance(numba.njit(lambda: 0)._cache, caching.NullCache),
    "caching.InTreeCacheLocator.ensure_cache_path": lambda: any(
        name.endswith("InTreeCacheLocator") and kind.ensure_cache_path
        for name, kind in vars(caching).items()
    ),
    "CompileResultCacheImpl._locator_classes": lambda: (
        caching.CompileResultCacheImpl._locator_classes
    ),
    "FunctionCache._impl_class": lambda: caching.FunctionCache._impl_class,
    "NullCache.load_overload and save_overload": lambda: (
        names(caching.NullCache.load_overload) == ["self", "sig", "target_context"]
        and len(names(caching.NullCache.save_overload)) == 3
    ),
    "config.CACHE_DIR": lambda: "CACHE_DIR" in vars(numba.config),
}


def names(function):
    return list(inspect.signature(function).parameters)


@pytest.mark.parametrize("part", NUMBA)
def test_numbas(part):
    message = f"numba {numba.__version__} has changed {part}. Mend explorer/core/_compiled.py."
    try:
        assert NUMBA[part](), message
    except AttributeError:
        pytest.fail(message)


def test_every_message_of_a_widget_still_goes_through_send(monkeypatch):
    sent, widget = [], Widget()
    monkeypatch.setattr(Widget, "_send", lambda _, msg, buffers=None: sent.append(msg["method"]))
    widget.send({})
    widget.send_state()
    assert sent == ["custom", "update"], (
        f"ipywidgets {ipywidgets.__version__} no longer sends through Widget._send. "
        "Mend explorer/panels/kit/internals.py."
    )
    widget.close()
