"""The one cache: results on disk, keyed by a step's arguments and by the code that it runs."""
