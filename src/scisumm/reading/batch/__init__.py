"""Many papers at once: a page for each, and an index."""
