"""Disturbed quick runs must end with an undisturbed run's tables. Set SCISUMM_CORPUS first.

python benchmarks/interruptions.py [OUTPUT FOLDER OF AN UNDISTURBED QUICK RUN]
"""

import os
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scisumm.workspace.parameters import notebooks


def start(cache, out):
    command = [sys.executable, "-m", "scisumm.cli", "study", "--quick", "--out", out]
    environment = os.environ | {"SCISUMM_CACHE": str(cache)}
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def finish(process):
    process.communicate()
    if process.returncode:
        sys.exit(f"A run failed with status {process.returncode}.")


def tables(out):
    return {path.name: path.read_bytes() for path in Path(out).glob("results/tables/*")}


def killed_in_every_stage(folder):
    for number, notebook in enumerate(notebooks()):
        # Two notebooks run at once, so this one may have finished, and would then be reused.
        for entry in folder.glob(f"cache/notebooks/{notebook.name}-*"):
            entry.unlink()
        process = start(folder / "cache", folder / "out")
        if not any(f"s  {notebook.name}: " in line for line in process.stdout):
            sys.exit(f"The run ended before {notebook.name}.")
        process.send_signal(signal.SIGINT if number % 3 == 2 else signal.SIGKILL)
        if process.wait() == 0:
            sys.exit(f"The run went on after the signal in {notebook.name}.")
    finish(start(folder / "cache", folder / "out"))
    return [folder / "out"]


def two_at_once(folder):
    outs = [folder / "a", folder / "b"]
    for process in [start(folder / "cache", out) for out in outs]:
        finish(process)
    return outs


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        reference = sys.argv[1] if sys.argv[1:] else Path(scratch, "undisturbed")
        if not sys.argv[1:]:
            finish(start(Path(scratch, "cache"), reference))
        trials = [killed_in_every_stage, two_at_once]
        results = pool.map(lambda trial: trial(Path(scratch, trial.__name__)), trials)
        for trial, outs in zip(trials, results, strict=True):
            if not all(tables(out) == tables(reference) != {} for out in outs):
                sys.exit(f"{trial.__name__}: the tables differ.")
            print(f"{trial.__name__}: all {len(tables(reference))} tables are equal.", flush=True)
