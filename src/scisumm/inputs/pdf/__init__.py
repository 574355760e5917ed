"""Read a PDF by the type and the place of its text."""
