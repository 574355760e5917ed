"""Summarise a list of papers, and write a page for each and an index."""
