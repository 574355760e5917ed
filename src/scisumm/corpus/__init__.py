"""Papers, citances and labels, and the shared task's files that hold them."""
