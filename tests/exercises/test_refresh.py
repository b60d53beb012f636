import base64
import io

import nbformat
import pytest
from PIL import Image

from scripts import refresh_notebooks


def notebook(folder, *cells):
    made = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(made, folder / "01-trial.ipynb")
    return folder / "01-trial.ipynb"


def test_a_panel_leaves_a_picture_and_nothing_that_varies(tmp_path):
    path = notebook(tmp_path, "import explorer as ex\nex.exercises.Lesson(1)", "ex.WalkPanel()")
    refresh_notebooks.refresh(path)
    (shown,) = nbformat.read(path, 4).cells[1].outputs
    assert set(shown.data) == {"text/plain", "image/png"}
    assert Image.open(io.BytesIO(base64.b64decode(shown.data["image/png"]))).mode == "P"
    assert "widget" not in path.read_text() and "iopub" not in path.read_text()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import warnings; warnings.warn('careful')", "prints a warning"),
        ("import ipywidgets; ipywidgets.IntSlider()", "has no picture"),
        ("print(*['x' * 50] * 20_000, sep=chr(10))", "under 1 MB"),
    ],
)
def test_a_refused_notebook_stays_as_it_was(tmp_path, code, words):
    path = notebook(tmp_path, code)
    before = path.read_bytes()
    with pytest.raises(ValueError, match=words):
        refresh_notebooks.refresh(path)
    assert path.read_bytes() == before


def test_notebooks_are_chosen_by_part_of_their_names(tmp_path):
    path = notebook(tmp_path)
    (tmp_path / "02-other.ipynb").touch()
    assert refresh_notebooks.choose(["trial"], tmp_path) == [path]
    with pytest.raises(ValueError, match="'03'"):
        refresh_notebooks.choose(["03"], tmp_path)
