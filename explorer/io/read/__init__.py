"""Networks from files and DataFrames.

`load` has the entry points, and `reading` the rule for when to ask. A file becomes a `Source`
(`files`). Its module in `formats/`, or `tables/` for rows and columns, makes that a `RawGraph`.
A table's `Layout` is settled first, by `layout` and `roles`, and its readers only follow it.
`assemble/` joins the node table and the features to it, and `Network` tidies the edges.
"""
