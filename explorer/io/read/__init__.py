"""Networks from files and DataFrames.

`load` has the entry points. A file becomes a `Source` (files), then a `Table` (delimited, excel)
or a `RawGraph` (one module for each family of formats). `join` lines up the node table and the
features with the graph, `attributes` gives their columns a role, and `Network` tidies the edges.
"""
