"""Labelled data as records: the corpus's splits, Citation-Integrity, and users' own files."""
