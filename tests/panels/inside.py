"""A panel's parts, as a test without a browser reaches them."""


def found(panel, *wanted):
    """What its work finds. "export" asks for all that an exported page needs."""
    return panel._work.answer(*wanted)[0]


def controls(panel):
    return panel._screen.controls.by_name


def status(panel):
    return panel._stage.take("status")


def from_view(panel, action, **arguments):
    panel._messages.receive(None, {"action": action, "arguments": arguments}, [])
