"""RubberBandPanel's examples and settings."""

from ..kit.own_function import record_setting
from ..kit.settings import Choice, Example, Integer, Structured, Toggle, is_rows
from .edits import is_edit

STARTS = {"spectral": "Spectral", "random": "Random", "multilevel": "Multilevel"}

RUN_SETTINGS = ("example", "start", "order", "seed", "refine", "edits")

_MODES = {"watch": "Watch", "challenge": "Challenge", "edit": "Edit"}

EXAMPLES = {
    "bottle": Example("Bottle", "bottle"),
    "two_triangles": Example("Two triangles", "two_triangles"),
    "worked_example": Example("The paper's example", "worked_example"),
    "karate": Example("Karate club", "karate"),
    "les_miserables": Example("Les Misérables", "les_miserables"),
    "two_moons": Example("Two moons", "two_moons"),
    "iris": Example("Iris", "iris"),
    "digits": Example("Digits", "digits"),
    "large_moons": Example("Two moons, 5,000 points", "two_moons", n=5000),
}

SETTINGS = (
    Choice(
        "start",
        "Start",
        "spectral",
        STARTS | {"given": "As given"},
        doc="The order that TILO starts from, as `init` in `tilo`. 'given' takes `order`.",
    ),
    Integer(
        "seed",
        "Seed",
        0,
        hint="Another seed gives another random or multilevel start",
        doc="Fixes a random or multilevel start.",
    ),
    Choice(
        "versus",
        "Beside",
        None,
        {None: "Nothing", **STARTS},
        folded=True,
        doc="A second start, which runs beside the first.",
    ),
    Toggle(
        "refine",
        "Refine",
        False,
        folded=True,
        hint="Also shift on the flanks of the peaks",
        doc="Whether TILO also looks for shifts on the flanks of a peak, not only at its top.",
    ),
    Structured(
        "order",
        "a list of row indices",
        [],
        is_rows,
        reset_by=("example",),
        doc="A starting order. Giving one sets `start` to 'given'. Empty means the rows' own.",
    ),
    Structured(
        "edits",
        "a list of edits",
        [],
        lambda all_: type(all_) is list and all(map(is_edit, all_)),
        reset_by=("example",),
        has_pieces=True,
        doc="Changes to the panel's copy of the graph, each `['link', u, v]`, `['unlink', u, v]`, "
        "`['remove', u]` or `['add', x, y]`. Nodes keep their rows as ids, and added ones are "
        "numbered on from the last.",
    ),
    record_setting(lambda move: is_rows(move) and len(move) == 2, RUN_SETTINGS, "next_shift"),
)

VIEW_SETTINGS = (
    Choice(
        "mode",
        "Mode",
        "watch",
        _MODES,
        is_input=True,
        doc="Whether you watch TILO's shifts, make your own moves, or change the graph.",
    ),
    Integer(
        "step",
        "Shift",
        0,
        reset_by=RUN_SETTINGS,
        is_input=lambda values: values["slopes"],  # a long run's are sent a step at a time
        doc="How many shifts have been played. Any number past the last means the end.",
    ),
    Integer(
        "band",
        "Band",
        0,
        reset_by=("example", "edits"),
        doc="How many nodes are inside the band. 0 puts it at the final order's tightest pinch.",
    ),
    Toggle(
        "slopes",
        "Slopes",
        False,
        is_input=True,
        doc="Whether to show each node's slope: its weight to the nodes beyond the peak that TILO "
        "attacks next, less its weight to the rest.",
    ),
    Integer(
        "from_step",
        "First step",
        0,
        reset_by=RUN_SETTINGS,
        is_input=True,
        doc="The step of TILO's run at which your own moves begin.",
    ),
    Structured(
        "from_order",
        "a list of distinct node ids",
        [],
        lambda ids: is_rows(ids) and len(set(ids)) == len(ids),
        reset_by=(*RUN_SETTINGS, "from_step"),
        is_input=True,
        doc="If not empty, the order at which your moves begin, in place of `from_step`. An edit "
        "sets it, so that your moves outlast the change to TILO's run.",
    ),
    Structured(
        "moves",
        "a list of [from, to] positions",
        [],
        lambda all_: type(all_) is list and all(is_rows(m) and len(m) == 2 for m in all_),
        reset_by=RUN_SETTINGS,
        is_input=True,
        is_edit=True,
        has_pieces=True,
        doc="Your moves in the challenge. Each takes the node at one position to another.",
    ),
)
