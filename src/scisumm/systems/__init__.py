"""The task's systems, a folder each, with their catalogue and the one trainer."""
