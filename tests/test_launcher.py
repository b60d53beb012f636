import pytest

from explorer import __main__ as launcher


def test_lessons_are_copied_and_never_over_an_edit(tmp_path):
    folder = tmp_path / "my lessons"
    assert launcher.copy_lessons(folder) == []
    assert sorted(path.name for path in folder.iterdir()) == [p.name for p in launcher.lessons()]
    (folder / launcher.TOUR).write_text("my work")
    last = folder / launcher.lessons()[-1].name
    last.unlink()
    assert launcher.copy_lessons(folder) == [launcher.TOUR]
    assert (folder / launcher.TOUR).read_text() == "my work"
    assert last.exists()


def test_a_folder_that_cannot_be_made_gets_a_message(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="--folder"):
        launcher.main(["--folder", str(tmp_path / "file")])


def test_the_users_flags_are_passed_on_and_win(tmp_path):
    flags = launcher.jupyter_flags(tmp_path, ["--port", "9000", "--notebook-dir=elsewhere"])
    assert flags[-3:] == ["--port", "9000", "--notebook-dir=elsewhere"]
    assert not any("root_dir" in flag for flag in flags)
