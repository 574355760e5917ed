"""The two papers again: their tables, their claims, their other readings, and the verdict."""
