"""A file's bytes, unpacked within the limits, and which format they are in."""

from __future__ import annotations

import copy
import gzip
import io
import os
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import limits
from .reading import Ambiguous, LoadError, parsing

ENCODINGS = {
    "Western European (Windows)": "cp1252",
    "UTF-16": "utf-16",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Chinese": "gb18030",
    "Japanese": "cp932",
    "Korean": "cp949",
}
SUFFIXES = {
    ".gml": "gml",
    ".graphml": "graphml",
    ".gexf": "gexf",
    ".paj": "pajek",
    ".graph": "metis",
    ".metis": "metis",
    ".json": "json",
    ".mat": "matlab",
    ".xlsx": "excel",
    ".xlsm": "excel",
    ".npy": "numpy",
    ".npz": "numpy",
}
#: How files begin, for those whose name does not say. A .net or .mtx may be a plain edge list.
SIGNATURES = {
    "matlab": rb"MATLAB \d\.\d MAT-file",
    "numpy": rb"\x93NUMPY",
    "excel": rb"PK\x03\x04",
    "mtx": rb"(?i)\s*%+ ?MatrixMarket",
    "graphml": rb"(?s)\s*<.*?\bgraphml\b",
    "gexf": rb"(?s)\s*<.*?\bgexf\b",
    "json": rb'\s*(\[\s*)?\{\s*"',
    "pajek": rb"(?i)(?:\s*+%[^\r\n]*+)*+\s*\*(vertices|network)\s",
    "gml": rb"(?:\s*+(?:#|Creator|Version)[^\r\n]*+)*+\s*graph\s*\[",
}
REFUSED = {
    rb"\xd0\xcf\x11\xe0": "is an old or password-protected Excel file. Save it as .xlsx or CSV",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "is packed, and only gzip is read. Unpack it",
    rb"\x80[\x02-\x05]": "is a pickle, which could run code. Save the network as CSV or GraphML",
    rb"%PDF-|\x89PNG|PAR1\x15": "is not in a format that holds a network here. Save it as CSV",
    rb"(?i)\s*<(!doctype html|html)": "is a web page. Download the raw file that it shows",
    rb"(?:c\b[^\n]*+\n)*+p (edge|col|sp) \d+ \d+\s": "is a DIMACS file, which is not read. "
    "Keep only its edges' lines, and pass source=1 and target=2",
    rb"\s*(strict\s+)?(di)?graph( [^\n,;\t{]*)?\s*\{\s": "is a Graphviz file, which is not read. "
    "Save the network as CSV or GraphML",
    rb"version https://git-lfs": "is a Git LFS pointer. Fetch the file that it stands for",
}


@dataclass
class Source:
    name: str
    data: bytes

    @property
    def format(self) -> str:
        """The format that the name or first bytes give, and otherwise "table"."""
        start = self.data[:65536].removeprefix(b"\xef\xbb\xbf")
        for pattern, problem in REFUSED.items():
            if re.match(pattern, start):
                raise LoadError(f"{self.name} {problem}.")
        suffix = Path(self.name.lower().removesuffix(".gz")).suffix
        if suffix == ".adjlist":
            raise LoadError(
                f"{self.name} is an adjacency list. Read it with networkx.read_adjlist, and give "
                "that graph to Network.from_graph."
            )
        if suffix in SUFFIXES:
            return SUFFIXES[suffix]
        found = (kind for kind, pattern in SIGNATURES.items() if re.match(pattern, start))
        return next(found, "table")

    def text(self, encoding: str | None) -> str:
        """The file as text, with every line end as \\n."""
        encoding = encoding or "utf-8-sig"
        try:
            text = self.data.decode(encoding)
        except LookupError:
            raise LoadError(f"encoding={encoding!r} is unknown. Try 'cp1252'.") from None
        except UnicodeError as error:
            line = self.data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise Ambiguous(
                f"Line {line:,} of {self.name} is not {encoding.removesuffix('-sig').upper()} "
                "text. Name the file's encoding, such as encoding='cp1252' or encoding='utf-16'.",
                "encoding",
                ENCODINGS,
            ) from None
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        if (nul := text.find("\0")) >= 0:
            line = text.count("\n", 0, nul) + 1
            raise Ambiguous(
                f"Line {line:,} of {self.name} holds a NUL character. Remove it, or name the "
                "file's encoding, such as encoding='utf-16-le'.",
                "encoding",
                {"UTF-16": "utf-16-le"},
            )
        return text.removeprefix("\ufeff")

    def archive(self, limit: int) -> zipfile.ZipFile:
        """The file as a zip, once a dry run has shown that it is no larger than it says."""
        with parsing(self.name, "a zip archive"):
            archive = zipfile.ZipFile(io.BytesIO(self.data))
            limits.check_bytes(self.name, sum(part.file_size for part in archive.infolist()), limit)
            for part in archive.infolist():
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise ValueError("it is packed by an unusual method")
                longer = copy.copy(part)
                longer.file_size += 1  # so that a part which runs on fails its checksum
                with archive.open(longer) as stream:
                    while stream.read(limits.MB):
                        pass
        return archive


def is_file(given: Any) -> bool:
    return isinstance(given, str | os.PathLike) or callable(getattr(given, "read", None))


def open_source(given: Any) -> Source:
    """Read a path or an open file."""
    if isinstance(given, str | os.PathLike):
        name, data = Path(given).name, _read_path(given)
    else:
        name = Path(str(getattr(given, "name", "the file"))).name
        data = given.read(limits.MAX_BYTES + 1)
        data = data.encode() if isinstance(data, str) else data
    limits.check_bytes(name, len(data))
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(name, data)
    if not data or data.isspace():
        raise LoadError(f"{name} is empty. Export it again.")
    return Source(name, data)


def _read_path(given: str | os.PathLike[str]) -> bytes:
    if re.match(r"\w\w+://", str(given)):
        raise LoadError(f"{given} is an address. Download the file, and give its path.")
    path = Path(os.path.expanduser(given))
    try:
        if path.is_dir():
            raise LoadError(f"{path} is a folder. Name a file in it.")
        limits.check_bytes(path.name, size := path.stat().st_size)
        with path.open("rb") as file:
            return file.read(size or limits.MAX_BYTES + 1)  # a pipe has no size
    except FileNotFoundError:
        where = "" if path.is_absolute() else f" in {Path.cwd()}"
        raise LoadError(f"There is no file {str(given)!r}{where}. Check the path.") from None
    except OSError as error:
        raise LoadError(f"{path.name[:80]} cannot be opened: {error.strerror}.") from None


def _gunzip(name: str, data: bytes) -> bytes:
    """Unpack twice: once to measure, keeping nothing, because gzip's own size field can lie."""
    with parsing(name, "gzip"):
        size = lines = 0
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            while chunk := stream.read(limits.MB):
                size, lines = size + len(chunk), lines + chunk.count(b"\n")
                limits.check_bytes(name, size)
                limits.check_count(name, lines, "lines")
            stream.seek(0)
            return stream.read(size)
