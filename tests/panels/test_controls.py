from explorer.panels.kit.controls import Controls
from explorer.panels.kit.settings import Choice, Real
from explorer.panels.kit.state import State

SETTINGS = (
    Real("lam", "λ", 1e-5, 1e-6, 1, 0.25, log=True),
    Choice("by", "By", "a", {"a": "A", None: "No"}),
)


def test_only_the_users_own_moves_are_reported():
    reported = []
    controls = Controls(SETTINGS, [], reported.append, None)
    controls.show(State(None, None, {"lam": 3e-4, "by": None}), {s.name: s for s in SETTINGS})
    assert controls.by_name["by"].label == "No"
    controls.by_name["lam"].value = 10**-3.5  # the browser, snapping 3e-4 to a step
    assert reported == []
    controls.by_name["lam"].value = 0.1 * (1 + 4e-15)
    controls.by_name["by"].label = "A"
    assert reported == [{"lam": 0.1}, {"by": "a"}]
