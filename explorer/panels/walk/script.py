"""WalkPanel's "Show code"."""

from ..kit.script import weight_lines
from ..kit.settings import Values
from .compute import EXACT, Scene, frame_on_show
from .settings import chart_on_show


def script(scene: Scene, values: Values, pictures: list[str]) -> str:
    lines = [f"start, target = {scene.start}, {scene.target}  # rows: net.names has the names"]
    if scene.edits:
        lines += ["", weight_lines(scene.edits) + "net = ex.Network(weights, names=net.names)"]
    topic, film = chart_on_show(values, pictures), scene.film
    measure = {"ranking": values["measure"], "katz": "katz"}.get(topic, "commute")
    lines.append("")
    if measure == "katz":
        alpha = f"{values['alpha_share']} * ex.katz_limit(net)" if scene.net.n_edges else None
        lines.append(f"values = ex.katz_scores(net, alpha={alpha})[start]")
    else:
        lines.append(f"values = ex.remoteness(net, {measure!r}).rows([start])[0]")
    if topic == "growth" and values["copies"] > 1 and scene.net.adjacency[[scene.start]].nnz:
        lines += [
            f"\n# With {values['copies']} copies of each node, only the degree term grows.",
            'reached = values < float("inf")',
            "degrees = net.adjacency.sum(axis=1)",
            "term = degrees[reached].sum() * (1 / degrees[start] + 1 / degrees[reached])",
            f"values[reached] += ({values['copies']} - 1) * term",
            "values[start] = 0",
        ]
    lines.append(f"print({EXACT[measure].label + ':'!r}, values[target])")
    if topic == "walks" and film and (home := film.home[frame_on_show(scene, values)]):
        options = f"n_trips={home}, random_state={values['seed']}"
        lines += [
            f"\ntrips = ex.round_trips(net, start, target, {options})",
            'print("mean of the walkers:", trips.lengths.mean())',
        ]
    return "\n".join(lines) + "\n"
