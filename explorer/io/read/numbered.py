"""Pajek and METIS, which number their nodes from 1."""

from __future__ import annotations

import io
import re
from array import array

import numpy as np

from ..._words import count
from . import limits
from .cells import is_number, to_number
from .files import Source
from .graph import RawGraph, as_similarities, numbers_from_one, two_mode
from .reading import LoadError, Reading, quote, some
from .table import Table, text_column


class _Lines:
    """The lines that are not comments, and the edges found on them."""

    def __init__(self, source: Source, reading: Reading) -> None:
        self.name, self.reading = source.name, reading
        text = source.text(reading.encoding)
        limits.check_count(self.name, text.count("\n"), "lines")
        self._lines = enumerate(io.StringIO(text), 1)
        self.number = self.n = 0
        self.rows, self.columns, self.weights = array("i"), array("i"), array("d")

    def __iter__(self) -> _Lines:
        return self

    def __next__(self) -> str:
        while True:
            self.number, line = next(self._lines)
            if len(line) > limits.MAX_LINE_BYTES:
                raise self.error("is past the limit on a line's length")
            if not line.lstrip().startswith("%"):
                return line.strip()

    def error(self, problem: str, cure: str = "Mend it") -> LoadError:
        return LoadError(f"Line {self.number:,} of {self.name} {problem}. {cure}.")

    def whole(self, cell: str) -> int:
        if not (cell.isdecimal() and len(cell) < 30):
            raise self.error(f"has {quote(cell)} where a whole number belongs")
        return int(cell)

    def node(self, cell: str) -> int:
        if not 1 <= (number := self.whole(cell)) <= self.n:
            raise self.error(f"names node {number}, and the nodes run from 1 to {self.n}")
        return number - 1

    def value(self, cell: str) -> float:
        if self.reading.weight is False:
            return float(to_number(cell) != 0)
        value = to_number(cell, self.reading.decimal or ".")
        if value is None or not 0 <= value < np.inf:
            cure = "Mend it, or pass weight=False to ignore the weights"
            raise self.error(f"has {quote(cell)} where a weight of 0 or more belongs", cure)
        return value

    def add(self, row: int, column: int, weight: float = 1.0) -> None:
        self.rows.append(row)
        self.columns.append(column)
        self.weights.append(weight)

    def graph(self, kind: str, names: list[str]) -> RawGraph:
        if not self.n:
            raise LoadError(f"{self.name} has no nodes. Check that it is a {kind} file.")
        self.reading.note(f"Read {self.name} as {kind}, with {count(self.n, 'node')}.")
        weights = as_similarities(np.array(self.weights), self.reading)
        return RawGraph(names, np.array(self.rows), np.array(self.columns), weights)


def read_metis(source: Source, reading: Reading) -> RawGraph:
    """Line i lists the neighbours of node i, so a blank line is a node with none."""
    lines = _Lines(source, reading)
    top = [lines.whole(cell) for cell in next(filter(None, lines), "").split()]
    other = "Mend it, or pass format='edges' if the file lists edges"
    if not 2 <= len(top) <= 4:
        raise lines.error("should give the numbers of nodes and edges", other)
    n, m, code, constraints = top + [0, 1][len(top) - 2 :]
    limits.check_count(lines.name, n, "nodes")
    limits.check_count(lines.name, m, "edges")
    lines.n = n
    skip = code // 100 % 10 + code // 10 % 10 * constraints
    step = 2 if code % 10 else 1
    for row, line in enumerate(lines):
        cells = line.split()[skip:]
        if line and row >= n:
            raise lines.error(f"is past the {count(n, 'node')} that the first line promises", other)
        if len(cells) % step:
            raise lines.error("has a neighbour with no weight")
        for at in range(0, len(cells), step):
            lines.add(row, lines.node(cells[at]), lines.value(cells[at + 1]) if step == 2 else 1)
    loops = sum(row == column for row, column in zip(lines.rows, lines.columns, strict=True))
    if len(lines.rows) not in (m, 2 * m, 2 * m - loops):
        raise LoadError(
            f"{lines.name} promises {count(m, 'edge')}, each listed at both ends, but lists "
            f"{count(len(lines.rows), 'neighbour')}. {other}."
        )
    graph = lines.graph("METIS", numbers_from_one(n))
    graph.numbered = True
    if skip:
        reading.note("The nodes' sizes and weights are not used.")
    return graph


def read_pajek(source: Source, reading: Reading) -> RawGraph:
    lines = _Lines(source, reading)
    section, first_mode, row = "", 0, 0
    labels: dict[int, str] = {}
    places: dict[int, list[float | None]] = {}
    undirected: list[bool] = []
    extras: dict[str, list[str]] = {}
    extra: list[str] | None = None
    for line in filter(None, lines):
        cells = line.split()
        if line.startswith("*"):
            section, row = cells[0][1:].lower(), 0
            if section in ("partition", "vector", "permutation", "cluster", "hierarchy"):
                title = "class" if section == "partition" and "class" not in extras else line[1:]
                extra = extras[title] = []
            elif section == "network" and lines.n:
                reading.note(f"{lines.name} holds more networks. Only the first is read.")
                break
            elif section == "vertices" and extra is None:
                lines.n = lines.whole("".join(cells[1:2]))
                limits.check_count(lines.name, lines.n, "nodes")
                first_mode = lines.whole(cells[2]) if len(cells) > 2 else 0
            elif not re.fullmatch("network|vertices|matrix|(edges|arcs)(list)?", section):
                raise lines.error(f"starts the unknown section {quote(cells[0])}")
        elif extra is not None:
            extra.append(line)
        elif section == "vertices":
            _read_vertex(lines, line, labels, places)
        elif section == "matrix":
            if len(cells) != lines.n - first_mode or row >= (first_mode or lines.n):
                raise lines.error("does not fit the size of the matrix")
            for column, cell in enumerate(cells, first_mode):
                if weight := lines.value(cell):
                    lines.add(row, column, weight)
            row += 1
        elif section.endswith("list"):
            for cell in cells[1:]:
                lines.add(lines.node(cells[0]), lines.node(cell))
        elif section in ("edges", "arcs") and len(cells) > 1:
            weighted = len(cells) > 2 and not re.fullmatch(r"[a-z][a-z\d]?|\[.*", cells[2])
            weight = lines.value(cells[2]) if weighted else 1
            lines.add(lines.node(cells[0]), lines.node(cells[1]), weight)
        else:
            raise lines.error("is not a vertex or an edge")
        undirected += [section.startswith("edges")] * (len(lines.rows) - len(undirected))
    numbers = numbers_from_one(lines.n)
    names = [labels.get(row) or number for row, number in enumerate(numbers)]
    graph = lines.graph("Pajek", names)
    extras = {title: cells for title, cells in extras.items() if len(cells) == lines.n}
    if len(set(names)) < len(names):
        reading.note("Some vertices share a label, so the nodes are named by their numbers.")
        graph.names, extras["name"] = numbers, names
    if first_mode and reading.two_mode in ("rows", "columns"):
        low, high = np.sort([graph.rows, graph.columns], axis=0)
        links = RawGraph(graph.names[:first_mode], low, high - first_mode, graph.weights)
        if (low >= first_mode).any() or (high < first_mode).any():
            raise LoadError(f"{lines.name} links nodes of the same mode. Leave out two_mode=.")
        return two_mode(lines.name, links, graph.names[first_mode:], "", reading)
    if first_mode:
        reading.note(
            "It has two kinds of node, and both are kept. two_mode='rows' keeps the first."
        )
    graph.numbered, graph.aliases = not labels, numbers
    graph.mirror(np.array(undirected, dtype=bool))
    if len(places) == lines.n:
        positions = np.array([places[row] for row in range(lines.n)], dtype=np.float64)
        if np.isfinite(positions).all() and np.ptp(positions, axis=0).any():
            graph.positions = positions * [1, -1]  # Pajek's y runs downwards
    if extras:
        reading.note(f"It describes its nodes by {some(extras)}.")
        columns = [text_column(cells) for cells in extras.values()]
        graph.attributes = Table(lines.name, list(extras), columns, np.arange(lines.n) + 1, "node")
    return graph


def _read_vertex(
    lines: _Lines, line: str, labels: dict[int, str], places: dict[int, list[float | None]]
) -> None:
    found = re.match(r'(\S+)\s*(?:"(.*?)"(?!\S)|(\S*))(.*)', line)
    assert found  # the line is not blank
    row = lines.node(found[1])
    if row in labels:
        raise lines.error(f"repeats vertex {row + 1}")
    if (found[3] or "").startswith('"'):
        raise lines.error("opens a quote that is never closed")
    if label := found[2] or found[3]:
        labels[row] = label
    place = found[4].split()[:2]
    if len(place) == 2 and all(map(is_number, place)):
        places[row] = [to_number(cell) for cell in place]
