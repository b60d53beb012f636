"""Made-up files for the DataPanel, and its buttons as a test without a browser presses them."""

import io
import itertools
from contextlib import suppress
from pathlib import PurePosixPath

from tests.panels.inside import from_view

TEAMS = {
    "Sales": ["Inés Peña", "Björn Ek", "Ada Cole", "Raj Iyer", "Mei Lin", "Tom Ash"],
    "Research": ["Chloé Roy", "Jörg Abt", "Uma Rao", "Li Wen", "Sam Orr", "Eve Fox"],
}
NAMES = [name for team in TEAMS.values() for name in team]
PAIRS = [pair for team in TEAMS.values() for pair in itertools.combinations(team, 2)]
TIES = [(*pair, 1 + at % 4) for at, pair in enumerate([*PAIRS, (NAMES[0], NAMES[-1])])]
STAFF = [
    (name, team, 25 + 3 * at, ["Hull", "Bath"][at % 2])
    for team, names in TEAMS.items()
    for at, name in enumerate(names)
]


def table(header, rows):
    return "".join(f"{','.join(map(str, row))}\n" for row in [[header], *rows])


def workbook(**sheets):
    import openpyxl

    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append([int(cell) if cell.isdecimal() else cell for cell in line.split(",")])
    book.save(out)
    return out.getvalue()


FRIENDS = table("From,To,Meetings", TIES)
COLLEAGUES = table("Person,Colleague,Meetings", TIES)
PEOPLE = table("Name,Department,Age,Office", STAFF)
REPEATED = table("Name,Department,Age,Office", [*STAFF, STAFF[2]])
ROADS = table("from,to,minutes", [("Ash", "Elm", 2), ("Elm", "Oak", 4), ("Oak", "Ash", 40)])
POINTS = table(
    "Id,Length,Width,Kind", [(i + 1, i // 20 + i / 50, i % 7 / 3, "ab"[i // 20]) for i in range(40)]
)


def upload(panel, files, slot=None):
    for name, content in files.items():
        panel._on_upload(name, content.encode() if isinstance(content, str) else content)
    panel._on_place(slot)
    settle(panel)


def settle(panel):
    with suppress(ValueError):  # `error` gives it
        panel.wait()


def error(panel):
    return panel._stage.take("status")["error"]


def slots(panel):
    return {slot: PurePosixPath(path).name for slot, path in panel.files.items()}


def offers(panel, kind="answers"):
    return [offer["words"] for offer in panel._stage.take("sheet")[kind]]


def press(panel, words, kind="answers"):
    offer = next(offer for offer in panel._stage.take("sheet")[kind] if words in offer["words"])
    if "set" in offer:
        panel.set(**offer["set"])
    else:
        getattr(panel, f"_on_{offer['action']}")(**offer.get("arguments", {}))
    settle(panel)


def undo(panel):
    from_view(panel, "undo")
    settle(panel)


def go_back(panel):
    """The button under an error."""
    panel.set(**panel._stage.take("sheet")["wayBack"]["set"])
    settle(panel)


def choose(panel, **options):
    panel.options = panel.options | options
    settle(panel)
