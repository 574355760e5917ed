"""Labelled data sets: the corpus's splits, Citation-Integrity, and users' own files."""
