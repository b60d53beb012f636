"""The DataPanel's folder: listing it, and keeping uploads in it."""

import itertools
import os
import re
from pathlib import Path, PurePosixPath

from ...io import saved
from ...io.read.formats import SUFFIXES

UPLOADS = "uploads"
MAX_LISTED, MAX_FOLDERS, DEEPEST = 400, 200, 3

_TABLES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".edges", ".edgelist", ".cites", ".content")
_READABLE = {*SUFFIXES, *_TABLES, ".mtx", ".net", ".xml", ".nodes", ".data", ".gz"}
_NOT_DATA = {"__pycache__", "node_modules", "site-packages", "venv"}


def is_inside(path: str) -> bool:
    """Whether a path stays within the folder. A saved state may name any file at all."""
    parts = PurePosixPath(path.replace("\\", "/")).parts
    hidden = any(part.startswith(".") for part in parts)
    return bool(parts) and parts[0] != "/" and ":" not in parts[0] and not hidden


def list_files(folder: Path) -> list[str]:
    """The files that may hold data, nearest first."""
    found: list[str] = []
    waiting = [PurePosixPath()]
    for below in itertools.islice(waiting, MAX_FOLDERS):
        try:
            entries = sorted(os.scandir(folder / below), key=lambda entry: entry.name.casefold())
        except OSError:
            continue
        for entry in entries:
            path = below / entry.name
            if not is_inside(str(path)) or entry.name in _NOT_DATA:
                continue
            if os.path.isdir(entry):
                waiting += [path] if len(path.parts) <= DEEPEST else []
            elif path.suffix.lower() in _READABLE or path.stem == "out" or UPLOADS in below.parts:
                found.append(str(path))
    return found[:MAX_LISTED]


def keep_upload(folder: Path, name: str, content: bytes) -> str:
    """Write an upload, and return its path within the folder.

    It keeps its name, which every message uses. If a different file has that, it gets a subfolder.
    """
    name = re.sub(r'[\x00-\x1f<>:"|?*]', "_", re.split(r"[/\\]", name)[-1])[-120:].lstrip(". ")
    try:
        (folder / UPLOADS).mkdir(exist_ok=True)
        for copy in itertools.count(1):
            path = folder / UPLOADS / (f"version {copy}" * (copy > 1)) / (name or "upload")
            if path.parent.is_file():
                continue
            if not path.exists():
                path.parent.mkdir(exist_ok=True)
                saved.write_atomically(path, content)
                break
            if path.stat().st_size == len(content) and path.read_bytes() == content:
                break
    except OSError as error:
        raise ValueError(
            f"{name} could not be kept in {folder / UPLOADS}: {error.strerror}. "
            "Name a folder that you can write to, as in DataPanel(folder='data')."
        ) from None
    return path.relative_to(folder).as_posix()


def name_of(path: str) -> str:
    return PurePosixPath(path).name


def same_name(first: str, second: str) -> bool:
    """Whether two files have one name, but for the (2) that a browser gives a second copy."""
    bare = (re.sub(r" ?\(\d+\)", "", name_of(path)) for path in (first, second))
    return len(set(bare)) == 1
