"""Task 2: summarise a paper from its cited spans."""
