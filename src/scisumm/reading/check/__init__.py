"""Set each of a manuscript's citations beside the passages of its source.

`checking` pairs the references with sources, `comparing` holds citations against one source, and
`checklist` is what comes of it. `result` offers that as JSON, as a table, as a `page` and as text
for the `terminal`.
"""
