"""TrainingPanel's "Show code"."""

from ...core.metric.settings import Settings
from ..kit.learning import usual_weighting
from ..kit.script import assignment
from ..kit.settings import Values
from .run import Run
from .settings import SOLVER_SETTINGS, YOURS

_MAX_ROWS_LISTED = 1_000


def script(run: Run, values: Values, pictures: list[str]) -> str:
    usual = Settings()
    held_out = run.scene.problem.held_out
    methods = [method for method in run.methods if method != YOURS]
    settings = {
        n: values[n] for n in SOLVER_SETTINGS if n == "lam" or values[n] != getattr(usual, n)
    }
    if values["weighting"] != usual_weighting(run.scene.problem.source):
        settings["weighting"] = values["weighting"]
    scoring = f"measure={values['measure']!r}, held_out={values['held_out']!r}, p={values['p']}"
    lines = (
        assignment("settings", settings | {"random_state": values["seed"]})
        + "\n# The curves: a row for each scored step of each method.\n"
        + f"curves = ex.sweep(\n    net, method={methods!r}, {scoring},\n"
        + "    history=True, progress=False, **settings,\n)\n"
    )
    if values["your_run"]:
        lines = "# This is the reference. The panel keeps no copy of your function.\n" + lines
    if not run.done or run.history[methods[0]][-1]["step"] < values["n_iter"] * (
        YOURS in run.methods
    ):
        lines = "# The panel's run has not reached its last step, and this one will.\n" + lines
    training = "net"
    if len(held_out) > _MAX_ROWS_LISTED:
        lines += "\n# The models, here on every node. The panel's never saw the held-out ones.\n"
    elif len(held_out):
        training = "training"
        lines += "\n# The models, which never see the held-out rows.\n"
        lines += assignment("held_out", held_out.tolist())
        lines += "training = net.subgraph(sorted(set(range(net.n_nodes)) - set(held_out)))\n"
    else:
        lines += "\n# The models. Each has metric_, distances(net) and transform(net).\n"
    for method in methods:
        measure = f"measure={values['measure']!r}, " if method == "CTML" else ""
        lines += f"{method.lower()} = ex.{method}({measure}**settings).fit({training})\n"
    if run.importance and run.importance.table is not None:
        lines += "\n" + assignment("options", run.importance.arguments)
        lines += (
            "importance = ex.feature_importance(net, **options)\nex.plot_importance(importance)\n"
        )
    return lines
