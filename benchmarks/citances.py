"""How the search for citances scales with the number of citing files and of cores.

python benchmarks/citances.py               # the check for copies, on made-up findings
python benchmarks/citances.py PAPER FOLDER  # also a real folder, on one core and on all
"""

import os
import random
import string
import subprocess
import sys
import time
import timeit
from pathlib import Path

from scisumm.corpus.model import Citance
from scisumm.inputs.citations.finding import Finding
from scisumm.inputs.copies import with_copies_marked
from scisumm.inputs.documents.works import Work
from scisumm.inputs.folders import listed
from scisumm.parallel import jobs


def words(count):
    return " ".join("".join(random.choices(string.ascii_lowercase, k=6)) for _ in range(count))


def seconds_for_copies(files, title):
    findings = [
        Finding(f"{number}.pdf", "cites", (Citance(words(25)),), work=Work(title or words(8)))
        for number in range(files)
    ]
    runs = timeit.repeat(lambda: with_copies_marked(findings), "", time.process_time, 3, 1)
    return min(runs)


def seconds_for_folder(workers):
    command = [sys.executable, "-m", "scisumm.cli", "citances", *sys.argv[1:3]]
    start = time.perf_counter()
    subprocess.run(
        command, env=os.environ | {"SCISUMM_JOBS": str(workers)}, check=True, capture_output=True
    )
    return time.perf_counter() - start


if __name__ == "__main__":
    random.seed(0)
    for case, title in (("Different titles", ""), ("One title", "Annals of Sheep Farming")):
        few, many = (seconds_for_copies(files, title) for files in (1000, 3000))
        print(
            f"{case}: {few:.2f} s for 1,000 files, {many:.2f} s for 3,000 "
            f"({many / few:.1f} times as long; linear is 3, quadratic 9)"
        )
    if len(sys.argv) > 2:
        alone, together = (min(seconds_for_folder(n) for _ in range(3)) for n in (1, jobs()))
        print(
            f"{len(listed(Path(sys.argv[2])))} files: {alone:.1f} s on one core, {together:.1f} s "
            f"on {jobs()} ({alone / together:.1f} times as fast)"
        )
