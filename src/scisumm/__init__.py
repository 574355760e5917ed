"""Citation-based summarisation of scientific papers (CL-SciSumm)."""
