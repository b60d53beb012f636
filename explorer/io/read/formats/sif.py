"""Cytoscape's simple interaction format: a node, a kind of link, and the nodes that it links to."""

from __future__ import annotations

from .. import limits
from ..files import Source
from ..questions import LoadError
from ..raw_graph import RawGraph
from ..reading import Reading
from ..tables import headings as hd
from ..tables.cells import is_number, is_whole
from .records import Records

_KINDS = ("interaction", "interactiontype", "type", "relation", "relationship")


def read_sif(source: Source, reading: Reading) -> RawGraph | None:
    """None if the file is a plain edge list or has a header, and so is read as a table."""
    text = source.text(reading)
    limits.check_count(source.name, text.count("\n"), "lines")
    gap = "\t" if "\t" in text else None  # names may hold spaces only where there are tabs
    rows = {
        number: cells
        for number, line in enumerate(text.split("\n"), 1)
        if not line.startswith("# ")
        and (cells := [cell.strip() for cell in line.split(gap) if cell.strip()])
    }
    links = [cells for cells in rows.values() if len(cells) > 2]
    if reading.format != "sif":
        picked = (reading.source, reading.target) != (None, None)
        top = links[0] if links else [""]
        headed = hd.named_ends(top) or (hd.paired_ends(top) and hd.key(top[1]) in _KINDS)
        if picked or headed or all(_ends_in_a_weight(cells) for cells in links[len(links) > 1 :]):
            return None
    records, seen = Records(source.name, "SIF"), set()
    for number, (start, *rest) in rows.items():
        if len(rest) == 1:
            raise LoadError(
                f"Line {number:,} of {source.name} has two cells. Give a node alone, or a node, a "
                "kind of link and the nodes that it links to."
            )
        for node in (start, *rest[1:]):
            if node not in records.row_of:
                records.node(node, {})
        for end in rest[1:]:
            if (link := (start, rest[0], end)) not in seen:  # Cytoscape ignores an exact repeat
                seen.add(link)
                records.edge((start, end), {}, False, number)
    return records.graph(reading)


def _ends_in_a_weight(cells: list[str]) -> bool:
    """True of `a b 2`, `1 2 3` and `1 a 0.5`, and not of `1 pp 2`."""
    named = is_whole(cells[0]) and is_whole(cells[2]) and not is_number(cells[1])
    return is_number(cells[2]) and not named
