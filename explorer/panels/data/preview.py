"""What the view is told about the files: what each was taken for, and the ways on from there.

An offer is a button. It has its `words`, and either settings to `set` or an `action` of the panel.
"""

from typing import Any

from ...io.read.files import ENCODINGS
from ...io.read.questions import Doubt, LoadError
from ...network import Network
from .attempt import Attempt
from .choices import by_file, described
from .files import name_of

_TAKEN_FOR = {"edges": "the network", "nodes": "the node table", "features": "the features"}


def preview(tried: Attempt, earlier: dict[str, str], way_back: dict[str, Any]) -> dict[str, Any]:
    """`earlier` has the files of the network that a lone table could still be joined to."""
    files, reading = tried.files, tried.reading
    return {
        "files": files,
        "previews": reading.previews,
        "roles": reading.roles,
        "sheets": getattr(reading, "sheets", {}),
        "encodings": list(ENCODINGS.items()),
        "byFile": by_file(files, tried.options),
        "failed": tried.error is not None,
        "blamed": _blamed(tried),
        "saved": tried.saved,
        "answers": _lone_table(files, earlier) if "edges" not in files else _ways_on(tried),
        "choices": [
            {"words": words, "set": {"options": without}}
            for words, without in described(files, tried.options).items()
        ],
        "wayBack": {"words": "Go back", "set": way_back},
        "notJoinedTo": name_of(earlier["edges"]) if earlier else None,
    }


def report_lines(net: Network, good: Attempt, is_current: bool) -> list[dict[str, Any]]:
    """The report. A guess comes in plain words, with buttons while its files are the panel's."""
    guesses = {str(guess): guess for guess in good.reading.guesses}
    return [
        {"text": line, "answers": None}
        if (guess := guesses.get(line)) is None
        else {"text": guess.problem, "answers": _answers(guess, good) if is_current else []}
        for line in net.report.splitlines()
    ]


def _blamed(tried: Attempt) -> str | None:
    """The slot of the file that failed. A workbook answers for all of its sheets."""
    slot = getattr(tried.error, "slot", None)
    return slot if slot is None or slot in tried.files else "edges"


def _ways_on(tried: Attempt) -> list[dict[str, Any]]:
    error, slot = tried.error, _blamed(tried)
    if not isinstance(error, LoadError):
        return []
    offers = _answers(error, tried)
    if slot is None:
        return offers
    path = tried.files[slot]
    if error.belongs_in not in (None, slot) and error.slot == slot:
        words = f"Use {name_of(path)} as {_TAKEN_FOR[str(error.belongs_in)]}"
        offers.insert(0, _move(words, path, str(error.belongs_in)))
    if slot != "edges":
        others = {other: kept for other, kept in tried.files.items() if other != slot}
        offers.append({"words": f"Leave out {name_of(path)}", "set": {"files": others}})
    return offers


def _answers(doubt: Doubt, tried: Attempt) -> list[dict[str, Any]]:
    return [
        _move(answer.words, tried.files["edges"], "points")
        if answer.arguments == {"points": True}
        else {"words": answer.words, "set": {"options": answer.applied_to(tried.options)}}
        for answer in doubt.answers
    ]


def _lone_table(files: dict[str, str], earlier: dict[str, str]) -> list[dict[str, Any]]:
    if not files:
        return []
    path = files.get("nodes") or files["features"]
    offers = [_move("Read it as points, which need no edges", path, "points")]
    if earlier:
        offers.append({"words": f"Join it to {name_of(earlier['edges'])}", "action": "join"})
    return offers


def _move(words: str, path: str, to: str) -> dict[str, Any]:
    return {"words": words, "action": "move", "arguments": {"path": path, "to": to}}
