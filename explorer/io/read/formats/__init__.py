"""A module for each format, and how a file's name or first bytes tell which it is in."""

from __future__ import annotations

import re
from pathlib import Path

from ..files import Source
from ..questions import Answer, LoadError

SUFFIXES = {
    ".gml": "gml",
    ".graphml": "graphml",
    ".gexf": "gexf",
    ".paj": "pajek",
    ".graph": "metis",
    ".metis": "metis",
    ".json": "json",
    ".cyjs": "json",
    ".sif": "sif",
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
    "pajek": rb"(?ims).*?^[ \t]*\*(vertices[ \t]+\d|network\s)",
    "gml": rb"(?:\s*+(?:#|Creator|Version)[^\r\n]*+)*+\s*graph\s*\[",
}
_SAVE = "Save the network as CSV or GraphML"
_DOT = rb"(?s)\s*(/\*.*?\*/\s*)?(strict\s+)?(di)?graph( [^\n,;\t{]*)?\s*\{\s"
_DL = rb"(?is)\s*dl[\s,:]+(n[rmc]?|format|labels|(row|col)\w* labels)\b(\s*=|.*?\bdata\s*:)"
#: It may start after a block of the user's own, of 512 bytes or a doubling of that.
_HDF5 = rb"(?s)(.{512})*?\x89HDF\r\n"
#: Each "# name" heads that node's neighbours, so a neighbour comes up again as a heading.
_LGL = rb"(?s)# \S+\r?\n(?:.{0,2000}?\n)??([^\s#]\S*)( \S+)?\r?\n(.{0,2000}\n)?# \1\r?\n"
#: Or no neighbour does, and the whole file is such headings over names with or without a weight.
_SHORT_LGL = (
    rb"(?:(?:# \S+\r?\n)++(?:(?:[^\s#\d]\S* [-+.\de]+|[^\s#,;|]+)\r?\n)++){2,}+(# \S+\s*)*\Z"
)
#: Every line has two cells or more, as in an edge list.
_ROWS = rb"(?:(?:#[^\n]*+|[^\n]*?\S[ \t,;]+\S[^\n]*+|\s*?)(?:\n|\Z))*+"
AS_EDGE_LIST = Answer("Read it as an edge list all the same", format="edges")
#: What is not read: (its usual endings, how it begins, what it is and what to do).
REFUSED = [
    ("", rb"MATLAB 7\.3", "in MATLAB's 7.3 format, which is HDF5. Save it with the -v7 option"),
    (".h5ad", None, "an AnnData file, in HDF5. Save its .obsp graph with scipy.sparse.save_npz"),
    (
        ".h5 .hdf5 .loom .h5mu",
        _HDF5,
        "an HDF5 file. Read it with h5py, and save its matrix with numpy.save",
    ),
    ("", rb"\xd0\xcf\x11\xe0", "an old or password-protected Excel file. Save it as .xlsx or CSV"),
    ("", rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\(\xb5/\xfd", "packed, not by gzip. Unpack it"),
    ("", rb"\x80[\x02-\x05]", f"a pickle, which could run code. {_SAVE}"),
    ("", rb"%PDF-|\x89PNG|\xff\xd8\xff", f"a document or a picture. {_SAVE}"),
    ("", rb"PAR1\x15|ARROW1\0", f"a Parquet or Arrow file. {_SAVE}"),
    ("", rb"SQLite format 3\0", f"an SQLite database. {_SAVE}"),
    ("", rb"(RDX\d\n)?X\n\0|\$FL[23]@|<stata_dta>", f"an R, SPSS or Stata data file. {_SAVE}"),
    ("", rb"(?i)\s*<(!doctype html|html)", "a web page. Download the raw file that it shows"),
    ("", rb"version https://git-lfs", "a Git LFS pointer. Fetch the file that it stands for"),
    ("", rb"(?:c\b[^\n]*+\n)*+p [a-z]+ \d+ \d+\s", f"a DIMACS file. {_SAVE}"),
    ("", _DOT, f"a Graphviz file. {_SAVE}"),
    ("", rb"(?:#[^\n]*+\n)*+LEDA\.GRAPH", f"a LEDA file. {_SAVE}"),
    ("", _DL, f"a UCINET DL file. {_SAVE}"),
    ("", rb"(?i)nodedef>|\*node data\s|\(tlp ", f"a GDF, VNA or Tulip file. {_SAVE}"),
    (".g6 .s6", rb">>(graph|sparse)6<<", f"a graph6 or sparse6 file. {_SAVE}"),
]
#: The same, for formats that could be mistaken for an edge list, and an edge list for them.
LOOKALIKES = [
    (".adjlist", rb"#[^\n]*\n# GMT ", "an adjacency list. Read it with networkx.read_adjlist"),
    (".lgl", _LGL, f"an LGL file. {_SAVE}"),
    ("", _SHORT_LGL, f"an LGL file. {_SAVE}"),
    (".tgf", None, f"a Trivial Graph Format file. {_SAVE}"),
]


def format_of(source: Source, asked: str | None = None) -> str:
    """The format that was asked for, or that the name or first bytes give, or else "table"."""
    is_layout = asked in ("edges", "matrix")  # of a table, which may be in a workbook or an array
    start = source.data[:65536].removeprefix(b"\xef\xbb\xbf")
    suffix = Path(source.name.lower().removesuffix(".gz")).suffix
    if asked and not is_layout and not re.match(_HDF5, start):
        return asked
    for entry in REFUSED if asked else REFUSED + LOOKALIKES:
        endings, pattern, what = entry
        if suffix in endings.split() or (pattern and re.match(pattern, start)):
            two_columns = entry in LOOKALIKES and re.fullmatch(_ROWS, start)
            raise LoadError(f"{source.name} is {what}.", *[AS_EDGE_LIST] * bool(two_columns))
    found = (kind for kind, pattern in SIGNATURES.items() if re.match(pattern, start))
    kind = SUFFIXES.get(suffix) or next(found, "table")
    return "table" if is_layout and kind not in ("excel", "numpy", "matlab") else kind
