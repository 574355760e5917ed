"""The experiments that the notebooks report: reproductions, leaderboard, transfer and seeds."""
