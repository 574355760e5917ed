"""What a finished run stores about itself: the manifest, and its scores paper by paper."""

import platform
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from typing import Any

import psutil
from cpuinfo import get_cpu_info
from threadpoolctl import threadpool_info

from scisumm.cache.steps import cached
from scisumm.cache.storage import write_atomically
from scisumm.corpus import layout
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.parallel import jobs
from scisumm.reporting import folders
from scisumm.reporting.changes import recorded
from scisumm.reporting.folders import FORMAT_VERSION, Output, Records, read_json, write_json
from scisumm.scoring import stored
from scisumm.scoring.scores import Scores

_PACKAGES = "scisumm numpy scipy scikit-learn gensim pot rouge-score nltk pandas torch transformers"


@cached
def _processor_name(machine: str, booted: int) -> str:
    """Asking takes a second, and the answer holds until that machine starts again."""
    return get_cpu_info().get("brand_raw", "unnamed")


@cache
def processor() -> str:
    """The processor, and the routines that OpenBLAS picks for it, which decide the rounding."""
    kernels = sorted({pool["architecture"] for pool in threadpool_info() if "architecture" in pool})
    details = [platform.machine(), *(f"OpenBLAS for {kernel}" for kernel in kernels)]
    return f"{_processor_name(platform.node(), round(psutil.boot_time()))} ({', '.join(details)})"


def environment() -> dict[str, Any]:
    versions = {"python": platform.python_version()} | {p: version(p) for p in _PACKAGES.split()}
    return {"versions": versions, "processor": processor()}


def processor_note(first: Mapping[str, Any], second: Mapping[str, Any]) -> str:
    """A warning if two manifests name different processors. The oldest manifests name none."""
    names = first.get("processor"), second.get("processor")
    if None in names or names[0] == names[1]:
        return ""
    return (
        f"The processors differ: {names[0]}, and {names[1]}. They round differently, "
        "which alone can move a trained system's scores as a new seed would."
    )


def write_manifest(
    out: Output,
    corpus: Corpus,
    seed: int,
    parameters: Mapping[str, Any],
    records: Records,
    elapsed: float = 0,
) -> None:
    """`elapsed` is the whole run's seconds: less than its notebooks', where those overlap."""
    by_system: Counter[str] = Counter()
    for record in records.values():
        by_system.update(record["seconds"])
    computed = sum(record["elapsed"] for record in records.values() if not record["reused"])
    manifest = {
        "format_version": FORMAT_VERSION,
        "corpus": folders.SAMPLE_NOTICE if corpus.is_sample else "WING-NUS/scisumm-corpus",
        "corpus_commit": None if corpus.is_sample else layout.COMMIT,
        "quick": corpus.quick,
        "seed": seed,
        "parameters": parameters,
        "changes": [asdict(change) for change in recorded(records.values())],
        **environment(),
        "workers": jobs(),
        "seconds": {
            "notebooks": {name: round(record["elapsed"], 1) for name, record in records.items()},
            "systems": {name: round(seconds, 1) for name, seconds in by_system.items()},
            "sections": {name: record.get("sections", {}) for name, record in records.items()},
            "overlap": round(max(computed / elapsed, 1), 2) if elapsed else 1,
        },
        "reused_notebooks": [name for name, record in records.items() if record["reused"]],
    }
    kept = (item for record in records.values() for item in record["scores"].items())
    write_atomically(out.scores, stored.scores_csv(kept).encode())
    write_json(out.manifest, manifest)


def read_run(out: Output) -> tuple[dict[str, Any], dict[tuple[str, str], Scores]]:
    """A stored run's manifest, and its scores by basis and name."""
    manifest = read_json(out.manifest)
    if "format_version" not in manifest or not out.scores.is_file():
        raise InputError(f"{out.root}: not a finished run, which holds results/manifest.json.")
    if manifest["format_version"] > FORMAT_VERSION:
        raise InputError(f"{out.manifest}: written by a newer release of scisumm.")
    return manifest, stored.read_scores(out.scores)
