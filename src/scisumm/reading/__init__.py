"""A paper with its citances, for the notebook, a page and the terminal."""
