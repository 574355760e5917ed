"""Compare systems on a data set, and write the tables."""
