"""TrainingPanel's examples and settings."""

from collections.abc import Iterable
from typing import Any

from ...core.metric.settings import LAMBDAS, METHODS, Settings
from ...core.paths import MEASURES
from ..kit.learning import WEIGHTING, lam_setting, scale_setting
from ..kit.own_function import record_setting
from ..kit.settings import (
    Choice,
    Example,
    Integer,
    Real,
    Setting,
    Structured,
    Toggle,
    Values,
    is_index,
)

MAX_EARLIER = 12
#: Step 0, and five steps to each power of ten up to a million.
MAX_FRAMES = 32
YOURS = "Yours"  #: a student's own run, which is drawn as one more method
MIN_NODES_TO_HOLD_OUT, MAX_NODES_EXACT = 100, 4_000
MAX_FEATURES_FULL, MAX_FEATURES_LOW_RANK = 64, 20_000
LOW_RANK = {"solver": "lbfgs", "rank": 32, "n_iter": 100}

#: What `Settings` takes under the same name.
SOLVER_SETTINGS = (
    "lam",
    "margin",
    "scale",
    "solver",
    "n_iter",
    "batch_size",
    "diagonal",
    "psd",
    "rank",
)
#: What tells one run from another. Runs that differ only in these share their axes.
RUN_SETTINGS = (*SOLVER_SETTINGS, "weighting", "seed", "method")
#: What changes the meaning of the scores.
SCORING_SETTINGS = ("example", "measure", "held_out", "p")

SCORES = {"footrule": "Footrule", "ctap": "CTAp", "link_auc": "Link AUC"}
TABS = {
    "distances": ("distances",),
    "nodes": ("map", "rankings", "triplet"),
    "metric": ("matrix", "weights"),
    "lam": ("lam",),
    "importance": ("importance",),
}
CURVES = (*SCORES, "loss")


def _are_run_settings(runs: Any) -> bool:
    specs = {spec.name: spec for spec in SETTINGS if spec.name in RUN_SETTINGS}
    for run in runs:
        for name, value in run.items():
            run[name] = specs[name].check(value)  # a browser writes 1.0 as 1
    return isinstance(runs, list) and len(runs) <= MAX_EARLIER


def _is_kept_step(entry: Any) -> bool:
    numbers = all(type(value) in (int, float) and abs(value) <= 1e30 for value in entry["M"])
    return type(entry["step"]) is int and type(entry["M"]) is list and numbers


def _folded(name: str, label: str, options: dict[Any, str], hint: str, doc: str) -> Choice:
    return Choice(name, label, next(iter(options)), options, hint=hint, doc=doc, folded=True)


EXAMPLES = {
    "scrambled": Example("Scrambled (the report's)", "scrambled"),
    "sheared": Example("Sheared disc", "sheared"),
    "campus": Example("Campus friendships", "campus"),
    "guilds": Example("Guilds", "guilds"),
    "countries": Example("Countries and borders", "countries"),
}

SETTINGS: tuple[Setting, ...] = (
    lam_setting(1e-5, LAMBDAS),
    Toggle(
        "report_settings",
        "The report's settings",
        False,
        hint="Biswas & Huang 2016",
        doc="Whether to train as Biswas & Huang (2016) do: raw features, a margin of 1e-10, no "
        "projection, and a million steps. λ then does almost nothing but rescale M.",
    ),
    Integer(
        "seed",
        "Seed",
        0,
        hint="Fixes the triplets drawn and the nodes held out",
        doc="Fixes the triplets drawn and the nodes held out.",
    ),
    _folded(
        "method",
        "Train",
        {"both": "Both", "CTML": "CTML", "SPML": "SPML"},
        "",
        "Which to train: SPML on the links, CTML on a path measure, or both side by side.",
    ),
    _folded(
        "measure",
        "Measure",
        {name: kind.label for name, kind in MEASURES.items()},
        "What CTML learns to rank by",
        "The path measure that CTML learns, and that footrule and CTAp score against. It starts as "
        f"'approximate_commute' above {MAX_NODES_EXACT:,} nodes.",
    ),
    _folded(
        "solver",
        "Solver",
        {"pegasos": "PEGASOS", "adagrad": "AdaGrad", "lbfgs": "L-BFGS"},
        "",
        f"The optimiser, as in `CTML`. Above {MAX_FEATURES_FULL} features it starts as 'lbfgs', "
        f"with a rank of {LOW_RANK['rank']} and {LOW_RANK['n_iter']} steps.",
    ),
    _folded(
        "psd",
        "Make M PSD",
        {"final": "at the end", "always": "at every step", "never": "never"},
        "When M's negative eigenvalues are removed",
        "When to remove M's negative eigenvalues. That makes it positive semidefinite (PSD), so "
        "that no distance is negative.",
    ),
    scale_setting(raw=None),
    WEIGHTING,
    _folded(
        "rank",
        "Rank",
        {None: "full"} | {2**power: str(2**power) for power in range(8)},
        "The most dimensions that L-BFGS may use",
        "The most dimensions that the metric may use. Any but None selects L-BFGS.",
    ),
    Toggle(
        "diagonal",
        "Diagonal M",
        False,
        folded=True,
        hint="One weight for each feature",
        doc="Whether to learn only a weight for each feature. It starts as True above "
        f"{MAX_FEATURES_LOW_RANK:,} features.",
    ),
    Integer(
        "batch_size",
        "Batch size",
        10,
        1,
        10_000,
        folded=True,
        hint="Triplets to a step",
        doc="How many triplets each step draws. A triplet is a node, one that should be near it, "
        "and one that should be farther.",
    ),
    Integer(
        "n_iter", "Steps", 100_000, 1, 1_000_000, folded=True, doc="The number of training steps."
    ),
    Integer(
        "p",
        "CTAp's p",
        50,
        1,
        99,
        folded=True,
        hint="The percentile that counts as near",
        doc="The percentage of the other nodes that count as near, in the score CTAp.",
    ),
    Real(
        "margin",
        "Margin",
        1.0,
        1e-10,
        100.0,
        0.5,
        log=True,
        folded=True,
        doc="How much farther a triplet's far node must be before the triplet costs nothing.",
    ),
    Real(
        "held_out",
        "Held out",
        0.0,
        0.0,
        0.5,
        0.05,
        folded=True,
        hint="A share of the nodes",
        doc="The share of the nodes that training never sees, and that the dashed curves score. It "
        f"starts at 0.2 for {MIN_NODES_TO_HOLD_OUT} nodes or more.",
    ),
    Structured(
        "earlier",
        f"a list of up to {MAX_EARLIER} dicts of settings, such as {{'lam': 0.01}}",
        [],
        _are_run_settings,
        doc="The earlier runs, which are drawn faintly. A setting that one leaves out follows the "
        "panel. A new example, measure, `held_out` or `p` empties the list.",
    ),
    record_setting(_is_kept_step, (*RUN_SETTINGS, *SCORING_SETTINGS), "training_step"),
)

VIEW_SETTINGS: tuple[Setting, ...] = (
    Structured(
        "step",
        "a whole number from 0 up, or None",
        None,
        is_index,
        reset_by=(*RUN_SETTINGS, *SCORING_SETTINGS),
        doc="The training step on show, or None for the latest. Its control is the player.",
    ),
    Choice(
        "tab",
        "Tab",
        "distances",
        {name: name for name in TABS},
        is_input=lambda values: values["tab"] == "importance",
        doc="The lower pictures on show.",
    ),
    Integer(
        "node", "Node", 0, reset_by=("example",), is_input=True, doc="The row of the chosen node."
    ),
    Choice(
        "follow",
        "Follow",
        "CTML",
        {name: name for name in METHODS},
        doc="The method in the pictures 'map', 'rankings' and 'triplet'.",
    ),
    Choice("score", "Score", "footrule", SCORES, doc="The score in the picture 'lam'."),
)


def on_screen(shown: Iterable[str], values: Values) -> list[str]:
    """The lower pictures take turns if each of the first four tabs has one, as in main.js."""
    names = list(shown)
    if all({*own} & {*names} for own in [*TABS.values()][:4]):
        return [name for name in names if name in (*CURVES, *TABS[values["tab"]])]
    return names


def run_settings(values: Values) -> Values:
    return {name: values[name] for name in RUN_SETTINGS}


def key_of(values: Values) -> tuple:
    """The same for two sets of values that give the same run. A slider's 1e-5 is not exact."""
    parts = (values[name] for name in (*RUN_SETTINGS, *SCORING_SETTINGS))
    return tuple(f"{part:.9g}" if isinstance(part, float) else part for part in parts)


def solver_settings(values: Values, method: str) -> Settings:
    return Settings(
        method, random_state=values["seed"], **{name: values[name] for name in SOLVER_SETTINGS}
    )
