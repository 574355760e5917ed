"""What a notebook works with: its parameters, hand-overs and a place for its results."""
