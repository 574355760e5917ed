"""Time and peak memory of a cold study, then of runs with one thing changed.

python benchmarks/study.py [OPTION OF run_all.sh]...

The cold run writes where ./run_all.sh would, so it also renews the committed results.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

TWEAKS = (
    [],
    ["-p", "threshold", "0.7"],
    ["-p", "summary_trees", "300"],
    ["-p", "abstract_weight", "0.5"],
    ["-p", "restarts", "3"],
    ["-p", "trees", "150"],
    ["-p", "l2", "3"],
)


def measure(options, scratch):
    """Seconds, and the peak of the resident memory of all processes together, in GB."""
    command = [Path(__file__).parents[1] / "run_all.sh", *options]
    environment = os.environ | {"SCISUMM_CACHE": f"{scratch}/cache"}
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.25)
    if process.returncode:
        sys.exit(f"The study failed with {options}.")
    return time.perf_counter() - start, peak / 1e9


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        cold, memory = measure(sys.argv[1:], folder)
        print(f"cold: {cold:.0f} s, {memory:.1f} GB", flush=True)
        for tweak in TWEAKS:
            seconds, memory = measure([*sys.argv[1:], *tweak, "--out", f"{folder}/out"], folder)
            name = " ".join(tweak) or "nothing changed"
            print(
                f"{name}: {seconds:.0f} s, {seconds / cold:.1%} of cold, {memory:.1f} GB",
                flush=True,
            )
