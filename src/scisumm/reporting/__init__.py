"""A run's results: its folder, tables, figures, manifest and report."""
