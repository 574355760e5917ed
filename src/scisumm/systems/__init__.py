"""Whole systems: a ranker, a facet classifier and a summariser, wired together."""
