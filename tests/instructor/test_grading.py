"""Otter builds each assignment, and grades a class in which much has gone wrong."""

import functools
import multiprocessing
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace

import nbformat
import pandas as pd
import psutil
import pytest

from instructor import grading, jobs
from instructor.__main__ import main
from instructor.assignment import NAMES, Assignment, written_points
from instructor.building import build
from tests.instructor import without_otter
from tests.instructor.classroom import ALL, CLASSES, ENDLESS, THROUGH_OTTER, write

pytestmark = pytest.mark.xdist_group("grading")  # so that one worker builds the assignments


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """For Gradescope, Otter also runs the key against the tests. The class has a right answer."""
    out = tmp_path_factory.mktemp("handouts")
    return functools.cache(lambda name: build(Assignment(name), out, name == "metric"))


@pytest.fixture
def no_second_build(built, monkeypatch):
    monkeypatch.setattr(grading, "build", lambda assignment, *_, **__: built(assignment.name))


@pytest.fixture(scope="module")
def apart():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        yield process


def grade(built, name, cases, folder, *flags):
    handout = nbformat.read(built(name).student, 4)
    (folder / "in").mkdir()
    for student, case in cases.items():
        write(Assignment(name), handout, student, case, folder / "in")
    main(["grade", name, str(folder / "in"), "--out", str(folder), *flags])
    return pd.read_csv(folder / f"{name}.csv", index_col="file")


@pytest.mark.parametrize("name", NAMES)
def test_the_students_version_has_points_and_rubrics_and_no_answers(built, name):
    assignment = Assignment(name)
    student, key = (
        "\n".join(cell.source for cell in nbformat.read(path, 4).cells) for path in built(name)[:2]
    )
    assert sum([*assignment.points.values(), *map(written_points, assignment.written)]) == 100
    answers = [code.splitlines()[-1].strip() for code in assignment.solutions().values()]
    answers += [question["answer"].strip().splitlines()[0] for question in assignment.written]
    whole = built(name).student.read_text("utf-8")
    for answer in answers:
        assert answer in key and (len(answer) < 20 or answer not in student), answer
    assert "import otter" not in student and "marking" not in whole
    assert all(words in student for each in assignment.written for _, words in each["rubric"])


def test_the_bundle_carries_the_kit_and_the_wheel_carries_no_key(built):
    with zipfile.ZipFile(built("metric").bundle) as bundle:
        (wheel,) = (name for name in bundle.namelist() if name.endswith(".whl"))
        assert "run_autograder" in bundle.namelist()
        names = zipfile.ZipFile(bundle.open(wheel)).namelist()
    assert "explorer/exercises/project.py" in names
    assert not [name for name in names if "instructor" in name or name.endswith("key.py")]


def assert_marks(built, name, cases, folder):
    points, table = Assignment(name).points, grade(built, name, cases, folder, "--jobs=2")
    found, wanted = {}, {}
    for student, case in cases.items():
        row = table.loc[f"{student}.ipynb"]
        feedback = (folder / f"{name}-feedback" / f"{student}.txt").read_text("utf-8")
        marks = None if pd.isna(row.code) else {each: row[each] for each in points}
        found[student] = marks, case.says if case.says in feedback else feedback
        lost = points if case.loses == ALL else case.loses
        marks = None if lost is None else {q: 0 if q in lost else p for q, p in points.items()}
        wanted[student] = marks, case.says
        assert pd.isna(row["flags"]) == (lost is not None), (student, row["flags"])
    assert found == wanted
    if "right" in cases:
        sheet = (folder / f"{name}-marking" / "right.txt").read_text("utf-8")
        assert sheet.count("The student's answer:\n> right\n") == 3
    with pytest.raises(SystemExit, match="may hold your marks"):
        main(["grade", name, str(folder / "in"), "--out", str(folder)])


@pytest.mark.parametrize("name", NAMES)
def test_otter_gives_each_submission_its_marks_and_none_stops_the_rest(
    built, name, tmp_path, request
):
    if name != "metric":  # one class shows that grading builds its own bundle
        request.getfixturevalue("no_second_build")
    assert_marks(built, name, {each: CLASSES[name][each] for each in THROUGH_OTTER[name]}, tmp_path)


@pytest.mark.usefixtures("no_second_build")
@pytest.mark.parametrize("name", NAMES)
def test_the_rest_of_the_class_get_their_marks(built, apart, name, tmp_path, monkeypatch):
    monkeypatch.setattr(
        grading, "run_tests", lambda *given: apart.submit(without_otter.run_tests, *given).result()
    )
    rest = {each: case for each, case in CLASSES[name].items() if each not in THROUGH_OTTER[name]}
    assert_marks(built, name, rest, tmp_path)


@pytest.mark.usefixtures("no_second_build")
def test_an_endless_notebook_is_flagged_and_its_kernel_is_ended(built, tmp_path, monkeypatch):
    assert sum(map(len, CLASSES.values())) + 1 == 40
    built("metric")

    def kernels():
        return [int(path.name.removeprefix("pid")) for path in tmp_path.glob("pid*")]

    # The limit passes as soon as a kernel is in the endless loop, however long it took to start.
    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + 300 * len(kernels()))
    monkeypatch.setattr(jobs, "time", clock)
    case = ENDLESS._replace(edits=ALL, extra=ENDLESS.extra.format(str(tmp_path / "pid")))
    table = grade(built, "metric", {"endless": case}, tmp_path, "--seconds=200")
    assert "ran for over 200 s" in table["flags"].item() and table.code.isna().all()
    assert kernels()
    for pid in kernels():
        assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
