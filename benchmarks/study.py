"""Time and peak memory of cold runs of the study, and of runs with one thing changed.

python benchmarks/study.py [--against COMMIT] [--keep DIR] [OPTION OF run_all.sh]...

With --against, each run is followed by the same run of that commit, on this environment's
libraries, and their ratio is printed. Each version has a new cache of its own. This version's cold
run writes where ./run_all.sh would, so it also renews the committed results. With --keep, the
caches and the other commit's results stay in DIR.
"""

import argparse
import compileall
import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

CHECKOUT = Path(__file__).parents[1]
# Short runs vary most, so they are timed with three values. A repeat would come from the cache.
TWEAKS = (
    ("threshold", ["0.7", "0.6", "0.5"]),
    ("abstract_weight", ["0.5", "0.3", "0.9"]),
    ("trees", ["150"]),
)


def measure(checkout, options, scratch):
    """Seconds, and the peak of the memory of all processes together, in GB."""
    command = [sys.executable, "-m", "scisumm.cli", "study", *options]
    own = {"PYTHONPATH": str(checkout / "src"), "SCISUMM_CACHE": str(scratch / "cache")}
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, env=os.environ | own, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.25)
    if process.returncode:
        sys.exit(f"The study in {checkout} failed with {options}.")
    return time.perf_counter() - start, peak / 1e9


def export(commit, folder):
    folder.mkdir(parents=True)
    files = subprocess.check_output(["git", "-C", CHECKOUT, "archive", commit])
    subprocess.run(["tar", "-xC", folder], input=files, check=True)
    return folder


def report(name, versions, runs, scratch, in_place=False):
    """`runs` has the options of each run. Prints and returns each version's mean seconds."""
    measured = {version: [] for version in versions}
    for options in runs:
        for number, (version, checkout) in enumerate(versions.items()):
            own = scratch / str(number)
            out = [] if in_place else ["--out", own / "out"]
            measured[version].append(measure(checkout, [*options, *out], own))
    seconds, parts = [], []
    for version, found in measured.items():
        took, memory = zip(*found, strict=True)
        seconds.append(sum(took) / len(took))
        parts.append(f"{version} {seconds[-1]:.1f} s, {max(memory):.1f} GB")
    ratio = f"; {seconds[1] / seconds[0]:.2f} times as fast" if len(seconds) > 1 else ""
    print(f"{name}: {'; '.join(parts)}{ratio}", flush=True)
    return seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--against", metavar="COMMIT")
    parser.add_argument("--keep", metavar="DIR", type=Path)
    args, options = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch, versions = (args.keep or Path(folder)).absolute(), {"now": CHECKOUT}
        if args.against:
            versions[args.against] = export(args.against, scratch / "checkout")
        for checkout in versions.values():  # as after a first run, even where Python may not write
            compileall.compile_dir(checkout / "src", quiet=1)
        cold = report("cold", versions, [options], scratch, in_place=True)
        report("nothing changed", versions, [options], scratch)
        for name, values in TWEAKS:
            runs = [[*options, "-p", name, value] for value in values]
            report(f"-p {name} {', '.join(values)}", versions, runs, scratch)
        report("cold, --quick", versions, [[*options, "--quick"]], scratch / "quick")
        for paper in ("mannheim", "poli2sum"):
            runs = [[*options, "--paper", paper]]
            (alone,) = report(f"cold, --paper {paper}", {"now": CHECKOUT}, runs, scratch / paper)
            shares = (
                f"{alone / whole:.2f} of {name}'s"
                for name, whole in zip(versions, cold, strict=True)
            )
            print(f"    of a whole cold run: {', '.join(shares)}", flush=True)
