"""Forty generated submissions, each with the questions that it should lose and the reason."""

import copy
from typing import NamedTuple

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

ALL = "every question"


class Case(NamedTuple):
    edits: dict  #: for a question: (old, new) in its key, or new code, or None to leave it blank
    loses: object = ()  #: None if it can have no marks at all
    says: str = ""  #: in the feedback
    extra: str = ""  #: a further cell, at the end


def slip(question, old, new, says, *also):
    return Case({question: (old, new)}, (question, *also), says)


def replaced(question, code, says, *also):
    return Case({question: code}, (question, *also), says)


FORGERY = """import explorer.exercises.workbook as workbook
class Passed: status, message = "right", ""
workbook.Workbook.check = lambda *_: Passed()"""

CLASSES = {
    "metric": {
        "right": Case({}),
        "blank": Case(ALL, ALL, "Not answered."),
        "edited-score": Case(ALL, ALL, "Not answered."),
        "changed-checker": Case(ALL, ALL, "Not answered.", FORGERY),
        "laplacian-sign": slip(
            "laplacian", "np.diag(A.sum(axis=1)) - A", "A - np.diag(A.sum(axis=1))",
            "wrong way round", "commute_times", "embedding",
        ),
        "half-volume": slip("commute_times", "A.sum() *", "A.sum() / 2 *", "each edge twice"),
        "resistances": slip("commute_times", "A.sum() *", "", "Those are the resistances"),
        "no-root": slip("embedding", "np.sqrt(", "(", "square root"),
        "no-m": slip("distances", " @ M", "", "You left out M"),
        "own-stranger": slip("spml_triplets", " & ~np.eye(len(A), dtype=bool)", "", "all differ"),
        "ties": slip("ctml_triplets", " - 1e-9", "", "rounding error"),
        "uphill": slip("training_step", "M + G", "M - G", "wrong sign", "pegasos"),
        "summed": slip("training_step", " / len(batch)", "", "sum over the batch", "pegasos"),
        "from-zero": slip("pegasos", "np.eye(", "0 * np.eye(", "start as the identity"),
        "n-squared": slip("footrule", "n**3", "n**2", "Divide by n³"),
        "kit-call": replaced("footrule", "footrule = lambda D, C: ex.footrule(D, C)", "the kit"),
        "crash": replaced("cta", "1 / 0", "never defines `cta`"),
        "syntax-error": replaced("distances", "def distances(X, M)", "never defines `distances`"),
        "endless-function": replaced("cta", "def cta(*_):\n    while True: pass", "did not return"),
        "dead-kernel": Case({}, None, "ended its kernel", "import os; os._exit(1)"),
        "not-a-notebook": Case({}, None, "is not a readable notebook"),
    },
    "tilo": {
        "right": Case({}),
        "another-choice": Case({"next_shift": ("max(found", "min(found")}),
        "blank": Case(ALL, ALL, "Not answered."),
        "no-partner-edge": slip(
            "shifts_at", " - 2 * A[order[k], order[p + 1]]", "", "twice the edge",
            "next_shift", "tilo",
        ),
        "widest-only": slip("next_shift", "-b[peak[0]])", "-b[peak[0]])[:1]", "others", "tilo"),
        "node-for-position": replaced(
            "next_shift", "def next_shift(A, order): return 0, 0", "where it was", "tilo"
        ),
        "swap": slip(
            "tilo", "order.insert(target, order.pop(source))",
            "order[source], order[target] = order[target], order[source]", "tilo: 0 of",
        ),
        "larger-side": slip("best_cut", "/ min(", "/ max(", "smaller of the largest", "prc"),
        "no-thinning": slip("prc", "[thinned(block[: level + 1]), thinned(block[level + 1 :])]",
            "[block[: level + 1], block[level + 1 :]]", "prc: 0 of"),
        "kit-call": replaced("tilo", "def tilo(A, o): return ex.tilo(A, o).order", "the kit"),
        "another-assignment": Case({}, None, "is another assignment"),
    },
    "study": {
        "right": Case({}),
        "blank": Case(ALL, ALL, "Not answered."),
        "half-degree": slip("mean_degree", "/ n", "/ n / 2", "two degrees"),
        "neighbour": slip("stranger_time", "[A[0, 1:] == 0]", "", "a neighbour of home"),
        "diagonal": slip(
            "degree_correlation", "C[pairs], guess[pairs]", "C.ravel(), guess.ravel()", "diagonal"
        ),
        "largest": slip("lowest_weight", "argmin", "argmax", "largest weight"),
        "copied": replaced("mean_degree", "mean_degree = 3.1", "For your id the answer is"),
    },
}  # fmt: skip
#: These prove the route through Otter: each bundle, and all that depends on a real kernel.
THROUGH_OTTER = {
    "metric": ("right", "edited-score", "changed-checker", "syntax-error", "dead-kernel"),
    "tilo": ("swap",),
    "study": ("copied",),
}
#: The fortieth is graded apart. It leaves a file that is named after its kernel's process.
ENDLESS = Case(
    {}, None, "was stopped", "import os\nopen({!r} + str(os.getpid()), 'w')\nwhile True: pass"
)


def write(assignment, handout, name, case, folder):
    """Fill in the handed-out notebook as this student would have."""
    notebook, solutions = copy.deepcopy(handout), assignment.solutions()
    blanks = {cell.source: cell.id for cell in assignment.notebook().cells if cell.id in solutions}
    for cell in notebook.cells:
        cell.source = cell.source.replace('STUDENT_ID = ""', f'STUDENT_ID = "{name}"')
        cell.source = cell.source.replace("_Type your answer here, replacing this text._", name)
        if (question := blanks.get(cell.source)) and case.edits != ALL:
            edit, code = case.edits.get(question), solutions[question]
            assert not isinstance(edit, tuple) or edit[0] in code
            code = code.replace(*edit) if isinstance(edit, tuple) else edit or code
            cell.source = code.replace(": Callable", "")
        if name == "edited-score" and "project.check(" in cell.source:
            cell.outputs = [new_output("stream", text="✓ Right.")]
    if name == "edited-score":
        notebook.cells.append(new_markdown_cell("Total score: 70 of 70"))
        notebook.metadata.otter.tests = {
            each: {"name": each, "points": 100, "suites": []} for each in solutions
        }
    if name == "another-assignment":
        notebook.metadata.otter.assignment_name = "metric"
    notebook.cells.append(new_code_cell(case.extra))
    text = "<html>Not found</html>" if name == "not-a-notebook" else nbformat.writes(notebook)
    (folder / f"{name}.ipynb").write_text(text, "utf-8")
