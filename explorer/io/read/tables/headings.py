"""What a column's heading says about its role. Case, spaces and punctuation do not count."""

import functools
import re
import unicodedata
from collections.abc import Collection, Sequence

SOURCES = ("source", "from", "src", "origin", "sender", "ego", "start", "head", "citing")
TARGETS = (
    *("target", "to", "dst", "dest", "destination", "tgt", "trg", "receiver", "recipient"),
    *("alter", "end", "tail", "cited"),
)
WEIGHTS = (
    *("weight", "weights", "edgeweight", "similarity", "strength", "affinity", "value", "count"),
    *("frequency", "freq", "score", "w", "wt"),
)
DISTANCES = {
    *("distance", "distances", "dist", "dissimilarity", "length", "cost", "km", "miles"),
    *("metres", "meters", "resistance", "latency", "delay", "travel"),
}
#: Columns that may say which rows are edges.
MARKS = {"sign", "label", "class"}
TIMES = {
    *("time", "timestamp", "ts", "date", "year", "month", "day", "wave", "start", "end"),
    *("datetime", "unixtime", "epoch", "when", "created", "timestep", "onset", "terminus"),
}
NOT_WEIGHTS = {"id", "key", "index", "row", "type", "kind", "group", "layer", *MARKS, *TIMES}
#: What a table of points measures, and an edge list never has as an end.
MEASURES = {
    *("height", "weight", "age", "income", "salary", "price", "mass", "width", "length", "depth"),
    *("size", "area", "volume", "speed", "score", "temperature", "temp", "pressure", "count"),
    *("latitude", "longitude", "lat", "lon", "cm", "mm", "kg", "years", "hours", "minutes"),
    *("feature", "feat", "dim", "pc", "value", "amount", "total", "rate", "percent"),
}
#: What the numbers at an edge's end commonly stand for.
KINDS = {
    *("user", "item", "person", "student", "author", "actor", "member", "customer", "product"),
    *("paper", "gene", "protein", "drug", "disease", "movie", "film", "book", "song", "artist"),
    *("event", "club", "course", "company", "order", "post", "tag"),
}
#: What one node is to another of its own kind.
RELATIONS = {
    *("friend", "follower", "followee", "following", "contact", "neighbor", "neighbour"),
    *("parent", "child", "manager", "partner", "other"),
}
ENTITIES = {"id", "node", "vertex", *KINDS}
#: Gephi keeps the times at which a node exists under these headings.
GEPHI_TIMES = ("timeset", "timeinterval")
TOTALS = ("total", "totals", "sum", "grandtotal")
IDS = ("id", "nodeid", "node", "vertexid", "vertex", "key", "index")
NAMES = ("name", "displayname", "label", "nodename", "names", "title")
CLASSES = (
    *("class", "label", "classlabel", "labels", "group", "community", "category", "cluster"),
    *("groundtruth", "gt", "modularityclass", "club", "faction", "species", "target"),
)


def words(heading: str) -> list[str]:
    """'FromNodeId' and 'from_node_id' are both from, node, id."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", heading))
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


@functools.lru_cache(maxsize=4096)
def key(heading: str) -> str:
    return "".join(words(heading))


def matching(headings: Sequence[str], wanted: Sequence[str]) -> list[int]:
    """The columns with one of these headings, in the order of `wanted`."""
    keys = [key(heading) for heading in headings]
    return [at for word in wanted for at, found in enumerate(keys) if found == word]


def named_ends(headings: Sequence[str]) -> tuple[int, int] | None:
    """The columns headed like source and target."""
    bare = [re.sub(r"(node|vertex)?(id|name)?$|^(node|id)", "", key(h)) for h in headings[:100]]
    sources, targets = matching(bare, SOURCES), matching(bare, TARGETS)
    return (sources[0], targets[0]) if sources and targets else None


def paired_ends(headings: Sequence[str]) -> tuple[int, int] | None:
    """The columns headed like node1 and node2, 'Gene A' and 'Gene B', or u and v."""
    split = [words(heading) for heading in headings[:100]]
    for first, second in ("12", "ab", "ij", "uv"):
        for at, parts in enumerate(split):
            if parts[-1:] != [first] or (len(parts) == 1 and first in "1a"):
                continue
            if (twin := [*parts[:-1], second]) in split and [*parts[:-1], "3"] not in split:
                return at, split.index(twin)
    return None


def mentions(heading: str, wanted: Collection[str]) -> bool:
    """Whether any word of the heading is among these."""
    return any(word in wanted for word in words(heading))


def is_id(heading: str) -> bool:
    return key(heading) in IDS or words(heading)[-1:] == ["id"] or key(heading) == "unnamed0"
