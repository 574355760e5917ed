"""Run the notebooks: once, with a tweak, in a sweep, or to verify the committed results."""
