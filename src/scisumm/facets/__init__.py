"""Task 1b: label a cited span with its discourse facets."""
