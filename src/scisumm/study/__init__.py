"""What the notebooks share, and the runner that executes them."""
