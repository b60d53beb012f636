"""Matrix Market and NumPy files, whose headers are checked before anything is allocated."""

from __future__ import annotations

import io
import math
import re
from typing import IO, Any

import numpy as np
import scipy.io
import scipy.sparse as sp

from . import limits
from .files import Source
from .reading import LoadError, Reading, parsing


def read_matrix_market(source: Source, reading: Reading) -> Any:
    name = source.name
    text = source.text(reading.encoding)
    top = re.match(r"\s*%+ ?MatrixMarket(.*)((?:\s*+%.*+)*+\s*+)(.*)", text, re.IGNORECASE)
    sizes = top[3].split() if top else []
    if not top or len(sizes) not in (2, 3) or not all(re.fullmatch(r"\d{1,30}", s) for s in sizes):
        raise LoadError(
            f"{name} does not start with a %%MatrixMarket line and then its size. "
            "If it only lists edges, pass format='edges'."
        )
    height, width, *entries = map(int, sizes)
    limits.check_count(name, max(height, width), "nodes")
    promised = entries[0] if entries else height * width
    limits.check_count(name, promised, "cells")
    body = text[top.end() :]
    if promised > 2 * len(body):
        raise LoadError(f"{name} promises {promised:,} entries and is too short. Export it again.")
    # SciPy stops at the first character that is no part of a number, and would read 1,5 as 1.
    banner = top[1].lower().replace("integer", "real")
    if odd := re.search(
        r"[^-+.\deE\s]",
        re.sub(r"(?i)nan|inf", "000", body) if "n" in body.lower() else body,
        re.ASCII,
    ):
        line = text.count("\n", 0, top.end() + odd.start()) + 1
        raise LoadError(f"Line {line:,} of {name} holds {odd[0]!r}, where numbers belong. Mend it.")
    comments = "\n%" * (text.count("\n", 0, top.start(3)) - 1)  # keeps the lines' numbers
    tidy = f"%%MatrixMarket{banner}{comments}\n{' '.join(sizes)}{body.rstrip()}\n"
    with parsing(name, "Matrix Market"):
        return scipy.io.mmread(io.BytesIO(tidy.encode()), spmatrix=False)


def read_numpy(source: Source, reading: Reading) -> Any:
    """One array from np.save or np.savez, or a matrix from scipy.sparse.save_npz."""
    name = source.name
    with parsing(name, "a NumPy file"):
        if not source.data.startswith(b"PK"):
            _check_header(name, io.BytesIO(source.data), len(source.data))
            return _two_dimensional(name, np.load(io.BytesIO(source.data), allow_pickle=False))
        archive = source.archive(limits.MAX_BYTES)
        for part in archive.infolist():
            _check_header(name, archive.open(part), part.file_size)
        arrays = np.load(io.BytesIO(source.data), allow_pickle=False)
        if "format" in arrays:
            limits.check_count(name, arrays["shape"].max(), "nodes")
            matrix = sp.load_npz(io.BytesIO(source.data))
            if hasattr(matrix, "check_format"):
                matrix.check_format(full_check=True)
            return sp.coo_array(matrix)
        if len(arrays) != 1:
            raise LoadError(f"{name} holds {len(arrays)} arrays. Save the one that you want alone.")
        return _two_dimensional(name, arrays[arrays.files[0]])


def _check_header(name: str, stream: IO[bytes], size: int) -> None:
    npy = np.lib.format
    old = npy.read_magic(stream) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(stream)
    if dtype.hasobject:
        raise LoadError(f"{name} holds pickled objects, which could run code. Save plain numbers.")
    limits.check_count(name, math.prod(shape), "cells")
    if math.prod(shape) * dtype.itemsize > size:
        raise LoadError(f"{name} is shorter than its header says. Save it again.")


def _two_dimensional(name: str, array: np.ndarray) -> np.ndarray:
    if array.ndim not in (1, 2) or not array.size:
        raise LoadError(f"The array in {name} has shape {array.shape}. Save rows and columns.")
    return array.reshape(len(array), -1)
