"""Pajek's networks and projects. networkx reads no lists, partitions or comments."""

from __future__ import annotations

import html
import re

import numpy as np

from .. import limits
from ..files import Source
from ..questions import LoadError, quote, some
from ..raw_graph import TWO_MODES, RawGraph, numbers_from_one, two_mode
from ..reading import Reading
from ..tables.cells import is_number, to_number
from ..tables.table import text_column
from .lines import Lines

#: What a project may hold beside its network. Only the first two describe the nodes.
EXTRAS = ("partition", "vector", "permutation", "cluster", "hierarchy")
#: A label in quotes, or a comment: as in C, to the end of a line, or after a gap and a % sign.
_COMMENT = re.compile(
    r'("[^"\n]*")|(?<!\S)(?:/\*(?:(?:[^*]|\*(?![/A-Za-z])){0,5000}+\*/|.*)|(?://|%) .*)'
)


def read_pajek(source: Source, reading: Reading) -> RawGraph:
    text = source.text(reading)
    if any(mark in text for mark in ("/*", "// ", "% ")):
        text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    project = _Project(source.name, text, reading)
    project.read()
    numbers = numbers_from_one(project.n)
    names = [project.labels.get(row) or number for row, number in enumerate(numbers)]
    graph, columns = project.graph("Pajek", names), project.attributes()
    if len(set(names)) < len(names):
        reading.note("Some vertices share a label, so the nodes are named by their numbers.")
        graph.names, columns["name"] = numbers, names
    if project.first_mode and reading.two_mode in ("rows", "columns"):
        return _projected(source.name, graph, project.first_mode, reading)
    if project.first_mode:
        reading.guess(f"{source.name} has two kinds of node, and both are kept.", *TWO_MODES[:2])
    graph.numbered, graph.aliases = not project.labels, numbers
    graph.mirror(np.array(project.undirected, dtype=bool))
    if len(project.places) == project.n:
        positions = np.array([project.places[row] for row in range(project.n)], dtype=np.float64)
        if np.isfinite(positions).all() and np.ptp(positions, axis=0).any():
            graph.positions = positions * [1, -1]  # Pajek's y runs downwards
    if columns:
        reading.note(f"It describes its nodes by {some(columns)}.")
        graph.describe(source.name, {title: text_column(cells) for title, cells in columns.items()})
    return graph


class _Project(Lines):
    """The sections of a file, each of which starts with a line such as *Edges."""

    def __init__(self, name: str, text: str, reading: Reading) -> None:
        super().__init__(name, text, reading)
        self.section, self.first_mode, self.row = "", 0, 0
        self.labels: dict[int, str] = {}
        self.places: dict[int, list[float | None]] = {}
        self.undirected: list[bool] = []
        #: (kind, title, lines) for each of the `EXTRAS`.
        self.extras: list[tuple[str, str, list[str]]] = []

    def read(self) -> None:
        for line in filter(None, self):
            if line.startswith("*"):
                if not self.start(line):
                    return
            elif self.section in EXTRAS:
                self.extras[-1][2].append(line)
            elif self.section == "vertices":
                self.vertex(line)
            else:
                self.links(line.split())

    def start(self, line: str) -> bool:
        """Turn to a new section, unless it starts a second network."""
        mark, *sizes = line.split()
        section = mark[1:].lower().partition(":")[0]
        if section in EXTRAS:
            self.extras.append((section, line[1:], []))
        elif section == "vertices" and self.section in EXTRAS and not self.extras[-1][2]:
            return True  # which only gives the length of that extra
        elif section == "vertices" and self.n:
            self.reading.guess(f"{self.name} holds more networks. Only the first is read.")
            return False
        elif section == "vertices":
            self.n = self.whole("".join(sizes[:1]))
            limits.check_count(self.name, self.n, "nodes")
            self.first_mode = self.whole(sizes[1]) if sizes[1:] else 0
        elif not re.fullmatch("network|matrix|(edges|arcs)(list)?", section):
            raise self.error(f"starts the unknown section {quote(mark)}")
        self.section, self.row = section, 0
        return True

    def vertex(self, line: str) -> None:
        found = re.match(r'(\S+)\s*(?:"((?:\\"(?=.*")|.)*?)"(?!\S)|(\S*))(.*)', line)
        assert found  # the line is not blank
        row = self.node(found[1])
        if row in self.labels:
            raise self.error(f"repeats vertex {row + 1}")
        if (found[3] or "").startswith('"'):
            raise self.error("opens a quote that is never closed")
        if label := (found[2] or "").replace('\\"', '"') or found[3]:
            # Pajek and igraph spell a quote, or a letter outside ASCII, by its number.
            self.labels[row] = re.sub(r"&#\d+;|&quot;", lambda code: html.unescape(code[0]), label)
        place = found[4].split()[:2]
        if len(place) == 2 and all(map(is_number, place)):
            self.places[row] = [to_number(cell) for cell in place]

    def links(self, cells: list[str]) -> None:
        if self.section == "matrix":
            if len(cells) != self.n - self.first_mode or self.row >= (self.first_mode or self.n):
                raise self.error("does not fit the size of the matrix")
            for column, cell in enumerate(cells, self.first_mode):
                if weight := self.value(cell):
                    self.add(self.row, column, weight)
            self.row += 1
        elif self.section.endswith("list"):
            for cell in cells[1:]:
                self.add(self.node(cells[0]), self.node(cell))
        elif self.section in ("edges", "arcs") and len(cells) > 1:
            weighted = len(cells) > 2 and not re.fullmatch(r"[a-z][a-z\d]?|\[.*", cells[2])
            weight = self.value(cells[2]) if weighted else 1
            self.add(self.node(cells[0]), self.node(cells[1]), weight)
        elif self.section not in ("", "network") or is_number(cells[0]):  # and not a title
            raise self.error("is not a vertex or an edge")
        added = len(self.rows) - len(self.undirected)
        self.undirected += [self.section.startswith("edges")] * added

    def attributes(self) -> dict[str, list[str]]:
        """The partitions and vectors that fit the network. The first partition is the class."""
        found: dict[str, list[str]] = {}
        for kind, title, cells in self.extras:
            if kind in EXTRAS[:2] and len(cells) == self.n:
                found["class" if kind == "partition" and "class" not in found else title] = cells
        return found


def _projected(name: str, graph: RawGraph, first_mode: int, reading: Reading) -> RawGraph:
    low, high = np.sort([graph.rows, graph.columns], axis=0)
    if (low >= first_mode).any() or (high < first_mode).any():
        raise LoadError(f"{name} links nodes of the same mode.", TWO_MODES[-1])
    links = RawGraph(graph.names[:first_mode], low, high - first_mode, graph.weights)
    return two_mode(name, links, graph.names[first_mode:], reading)
