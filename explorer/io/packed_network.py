"""A Network as part of a saved JSON file."""

import hashlib
import math
from typing import Any

import numpy as np
import scipy.sparse as sp

from ..network import Network
from .saved import pack_array, unpack_array


def pack_network(net: Network) -> dict[str, Any]:
    return {
        "names": [_plain(name) for name in net.names],
        "display_names": net._display_names and net.display_names,
        "edges": _pack_matrix(sp.triu(net.adjacency)),
        "features": _pack_matrix(net.features),
        "feature_names": net.feature_names,
        "blanks": _pack_matrix(None if net.blanks is None else net.blanks.astype(np.int64)),
        "missing": net._missing,
        "labels": None if net.labels is None else [_plain(label) for label in net.labels.tolist()],
        "positions": _pack_matrix(net.positions),
        "affinity": net._affinity and list(net._affinity),
        "notes": net._notes,
    }


def unpack_network(packed: dict[str, Any]) -> Network:
    n = len(packed["names"])
    upper = _unpack_matrix(packed["edges"], n, n)
    labels = packed["labels"]
    net = Network(
        upper + upper.T,
        names=[_hashable(name) for name in packed["names"]],
        display_names=packed["display_names"],
        features=_unpack_matrix(packed["features"], n, len(packed["feature_names"])),
        feature_names=packed["feature_names"],
        blanks=_unpack_matrix(packed.get("blanks"), n, len(packed["feature_names"])),
        missing={str(name): [*map(str, each)] for name, each in packed.get("missing", {}).items()},
        labels=labels and [_hashable(label) for label in labels],
        positions=_unpack_matrix(packed["positions"], n, 2),
        notes=[str(note) for note in packed["notes"]],
    )
    if packed["affinity"] is not None:
        affinity, k = packed["affinity"]
        if (
            affinity not in ("knn", "gaussian")
            or not isinstance(k, int | None)
            or net.features is None
        ):
            raise ValueError(f"its points are joined by {packed['affinity']!r}")
        net._affinity = (affinity, k)
    return net


def fingerprint(net: Network) -> str:
    """Tells one graph from another, where the graph itself is too large to keep."""
    digest = hashlib.sha256()
    for array in (net.adjacency.indptr, net.adjacency.indices, net.adjacency.data):
        digest.update(array.astype("<f8").tobytes())
    return digest.hexdigest()[:16]


def _pack_matrix(matrix: Any) -> dict[str, Any] | None:
    if matrix is None:
        return None
    if isinstance(matrix, np.ndarray):
        return {"dense": pack_array(matrix)}
    cells = sp.coo_array(matrix)
    parts = {"rows": cells.row, "columns": cells.col, "values": cells.data}
    return {name: pack_array(part) for name, part in parts.items()}


def _unpack_matrix(packed: dict[str, Any] | None, *shape: int) -> Any:
    if packed is None:
        return None
    if "dense" in packed:
        return unpack_array(packed["dense"]).reshape(shape)
    rows, columns, values = (unpack_array(packed[key]) for key in ("rows", "columns", "values"))
    return sp.csr_array((values, (rows, columns)), shape=shape)


def _plain(name: Any) -> Any:
    """A name or label as JSON. Kinds that JSON lacks, other than tuples, become their text."""
    if isinstance(name, np.generic):
        name = name.item()
    if isinstance(name, tuple):
        return [_plain(part) for part in name]
    if isinstance(name, float) and not math.isfinite(name):
        return {"float": repr(name)}
    if isinstance(name, int) and abs(name) > 2**53:  # a browser would round it
        return {"int": str(name)}
    return name if name is None or isinstance(name, str | int | float) else str(name)


def _hashable(name: Any) -> Any:
    if isinstance(name, dict):
        return int(name["int"]) if "int" in name else float(name["float"])
    return tuple(map(_hashable, name)) if isinstance(name, list) else name
