"""Users' files: their paths, their limits, and reading and writing them safely."""
