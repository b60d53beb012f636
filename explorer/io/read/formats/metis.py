"""METIS, as the DIMACS challenges use it."""

from __future__ import annotations

from ...._words import count
from .. import limits
from ..files import Source
from ..questions import LoadError
from ..raw_graph import RawGraph, numbers_from_one
from ..reading import Reading
from . import AS_EDGE_LIST
from .lines import Lines


def read_metis(source: Source, reading: Reading) -> RawGraph:
    """Line i lists the neighbours of node i, so a blank line is a node with none."""
    text = source.text(reading)
    try:
        return _read(Lines(source.name, text, reading))
    except LoadError as error:
        top = [line for line in text[:9999].split("\n")[:-1] if line[:1] not in "#%"]
        if not error.answers and {len(line.split()) for line in top} in ({2}, {3}):
            error.answers.append(AS_EDGE_LIST)
        raise


def _read(lines: Lines) -> RawGraph:
    top = [lines.whole(cell) for cell in next(filter(None, lines), "").split()]
    if not 2 <= len(top) <= 4:
        raise lines.error("should give the numbers of nodes and edges")
    n, m, code, constraints = top + [0, 1][len(top) - 2 :]
    limits.check_count(lines.name, n, "nodes")
    limits.check_count(lines.name, m, "edges")
    lines.n = n
    skip = code // 100 % 10 + code // 10 % 10 * constraints
    step = 2 if code % 10 else 1
    for row, line in enumerate(lines):
        cells = line.split()[skip:]
        if line and row >= n:
            raise lines.error(f"is past the {count(n, 'node')} that the first line promises")
        if len(cells) % step:
            raise lines.error("has a neighbour with no weight")
        for at in range(0, len(cells), step):
            lines.add(row, lines.node(cells[at]), lines.value(cells[at + 1]) if step == 2 else 1)
    loops = sum(row == column for row, column in zip(lines.rows, lines.columns, strict=True))
    if len(lines.rows) not in (m, 2 * m, 2 * m - loops):
        raise LoadError(
            f"{lines.name} promises {count(m, 'edge')}, each listed at both ends, but lists "
            f"{count(len(lines.rows), 'neighbour')}. Mend it."
        )
    graph = lines.graph("METIS", numbers_from_one(n))
    graph.numbered = True
    if skip:
        lines.reading.note("The nodes' sizes and weights are not used.")
    return graph
