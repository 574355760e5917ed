"""How long a folder of citing papers takes to search, on one core and on all.

python benchmarks/citances.py PAPER FOLDER
"""

import os
import subprocess
import sys
import time
from pathlib import Path

from scisumm.inputs.citing_files import listed
from scisumm.parallel import jobs


def seconds(workers):
    command = [sys.executable, "-m", "scisumm.cli", "citances", *sys.argv[1:3]]
    start = time.perf_counter()
    subprocess.run(
        command, env=os.environ | {"SCISUMM_JOBS": str(workers)}, check=True, capture_output=True
    )
    return time.perf_counter() - start


if __name__ == "__main__":
    alone, together = (min(seconds(workers) for _ in range(3)) for workers in (1, jobs()))
    print(
        f"{len(listed(Path(sys.argv[2])))} files: {alone:.1f} s on one core, {together:.1f} s on "
        f"{jobs()} ({alone / together:.1f} times as fast)"
    )
