"""GML, which networkx parses once its dialects are evened out."""

from __future__ import annotations

import re

from .. import limits
from ..files import Source
from ..questions import parsing
from ..raw_graph import RawGraph
from ..reading import Reading
from .records import Records

_DIALECTS = re.compile(
    r'(?P<text>"[^"]*")|(?P<dropped>#.*|\bmultigraph\s+\d)|(?P<graph>\bgraph\s*\[)'
    r"|(?<=\s)(?:(?P<power>[-+]?\d+)(?=[eE][-+]?\d)|(?P<word>[-+]?(?:NaN|nan|Inf|inf))(?=[\s\]]))"
)


def _evened(found: re.Match[str]) -> str:
    """networkx needs text on one line, a multigraph for repeated edges, and 1.0e-5 for 1e-5."""
    if text := found["text"]:
        return text.replace("\n", "&#10;") + "\n" * text.count("\n")
    if found["graph"]:
        return f"{found[0]} multigraph 1 "
    if found["word"]:
        return found[0].upper()
    return f"{found[0]}.0" if found["power"] else ""


def read_gml(source: Source, reading: Reading) -> RawGraph:
    import networkx as nx

    limits.check_bytes(source.name, len(source.data), limits.MAX_VERBOSE_BYTES)
    text = _DIALECTS.sub(
        _evened, source.text(reading).encode("ascii", "xmlcharrefreplace").decode()
    )
    with parsing(source.name, "GML"):
        try:
            parsed = nx.parse_gml(text, label=None)
        except nx.NetworkXError as error:
            raise ValueError(re.sub(r"at \((\d+), \d+\)", r"on line \1", str(error))) from None
    records = Records(source.name, "GML", typed=True)
    for node, attributes in parsed.nodes(data=True):
        drawn = attributes.get("graphics")
        place = {axis: drawn[axis] for axis in "xy" if axis in drawn} if type(drawn) is dict else {}
        records.node(node, place | attributes)
    for *pair, attributes in parsed.edges(data=True):
        records.edge(pair, attributes, not parsed.is_directed())
    return records.graph(reading, named_by=("label", "name"))
