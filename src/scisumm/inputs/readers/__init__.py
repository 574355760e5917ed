"""Readers of users' own papers and citances."""
