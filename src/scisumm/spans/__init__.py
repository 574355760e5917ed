"""Task 1a: rank a paper's sentences for a citance, and choose the cited span."""
