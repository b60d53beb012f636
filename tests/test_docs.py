"""The manual's examples run, its links lead somewhere, and it names every public name."""

import re
from pathlib import Path

import pytest

import explorer as ex

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=name_of)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "example"}
    for example in examples(page):
        exec(compile(example, name_of(page), "exec"), namespace)
    for value in namespace.values():
        if type(value).__name__.endswith("Panel"):
            value.wait()
            assert value.tables()


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_api_page_lists_every_public_name():
    listed = set(
        re.findall(
            r"`(?:ex\.|exercises\.|datasets\.)*(\w+)", (ROOT / "docs/api.md").read_text("utf-8")
        )
    )
    assert {*ex.__all__, *ex.datasets.__all__, *ex.exercises.__all__} - listed == set()


def test_the_version_heads_the_changelog_and_is_not_behind_a_recorded_release():
    newest = re.search(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)[1]
    released = [path.name[8:] for path in (ROOT / "tests" / "fixtures").glob("release-*")]
    assert newest == ex.__version__
    assert max([*released, newest], key=lambda v: [*map(int, v.split("."))]) == newest
