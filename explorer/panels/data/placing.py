"""Which slot each file takes."""

import re
from pathlib import Path

from ...io.read.reading import SLOTS
from .choices import same_columns
from .files import same_name
from .sample import Looks, Sample, sample

Files = dict[str, str]


def place(
    folder: Path, paths: list[str], files: Files, names: set[str] | None, points: bool
) -> Files:
    """The slots, once these new files have joined or replaced `files`.

    A mended copy returns to its slot. Otherwise a table and a network are put together only if
    they came together, or if the table may be about that network's nodes.
    `names` are the nodes of the network in `files`, if it was read. `points` is its option.
    """
    if len(paths) > len(SLOTS):
        raise ValueError("Choose up to three files: the edges, a node table and the features.")
    samples = {path: sample(folder / path) for path in {*paths, *files.values()}}
    new: Files = {}
    for slot, old in files.items():
        namesakes = [path for path in paths if same_name(path, old) and path not in new.values()]
        new |= {slot: namesakes[0]} if namesakes else {}
    if len(new) == len(paths):
        return files | new

    if points:
        names = None
    elif names is None and "edges" in files:
        names = samples[files["edges"]].ends
    # A copy under another name is known by its columns. Any two edge lists may share theirs.
    tables = {slot: samples[old] for slot, old in files.items() if points or slot != "edges"}
    for path in sorted(paths, key=lambda path: -samples[path].looks):
        if path not in new.values():
            slots = _slots_for(path, samples[path], tables, names)
            new[next(slot for slot in slots if slot not in new)] = path

    if "edges" in new:
        ends = samples[new["edges"]].ends
        allowed = (True,) if "edges" in files else (True, None)  # or they were waiting for it
        kept = {s: p for s, p in files.items() if samples[p].describes(ends) in allowed}
        return new if "edges" in files and len(new) > 1 else kept | new
    strangers = points or any(samples[path].describes(names) is False for path in paths)
    return new if strangers else files | new


def moved(files: Files, path: str, to: str) -> Files:
    """The slots, once this file has changed places with whatever is in the slot `to`."""
    left = next((slot for slot in files if files[slot] == path), to)
    others = {slot: old for slot, old in files.items() if slot not in (left, to)}
    return others | ({left: files[to]} if to in files else {}) | {to: path}


def _slots_for(
    path: str, new: Sample, tables: dict[str, Sample], names: set[str] | None
) -> list[str]:
    """Every slot, the likeliest first."""
    copied = [slot for slot, old in tables.items() if same_columns(old.headings, new.headings)]
    if new.looks == Looks.NETWORK:
        copied = []
    if new.looks == Looks.FEATURES:
        return [*copied, "features", "nodes", "edges"]
    if new.looks == Looks.NODE_TABLE or (new.looks == Looks.ROW_FOR_EACH and new.describes(names)):
        return [*copied, "nodes", "features", "edges"]
    if re.search(r"(?i)\.(mtx|np[yz])(\.gz)?$", path):
        return ["edges", "features", "nodes"]
    return [*copied, *SLOTS]
