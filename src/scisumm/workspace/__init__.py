"""What a notebook works with: its parameters, hand-overs and a place for its results."""

# In the runner's kernels, this environment variable names the notebooks' folder.
RUNNER = "SCISUMM_RUNNER"
