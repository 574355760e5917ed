"""What a finished run stores about itself: the manifest, and its scores paper by paper."""

import platform
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from typing import Any

import psutil
from cpuinfo import get_cpu_info
from threadpoolctl import threadpool_info

from scisumm.cache.steps import cached
from scisumm.corpus import layout
from scisumm.corpus.integrity import corpus_notice, is_pinned
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.parallel import jobs
from scisumm.reporting.changes import recorded
from scisumm.reporting.folders import FORMAT_VERSION, Output, Records, json_bytes, read_json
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


def run_files(
    corpus: Corpus, seed: int, parameters: Mapping[str, Any], records: Records
) -> dict[str, bytes]:
    """The manifest and the scores of a run, by their paths in its folder."""
    manifest = {
        "format_version": FORMAT_VERSION,
        "corpus": corpus_notice(corpus) or "WING-NUS/scisumm-corpus",
        "corpus_commit": layout.COMMIT if is_pinned(corpus) else None,
        "quick": corpus.quick,
        "seed": seed,
        "parameters": parameters,
        "changes": [asdict(change) for change in recorded(records.values())],
        **environment(),
        "workers": jobs(),
        "seconds": {
            "notebooks": {name: round(record["elapsed"], 1) for name, record in records.items()},
            "sections": {name: record.get("sections", {}) for name, record in records.items()},
        },
        "reused_notebooks": [name for name, record in records.items() if record.get("reused")],
    }
    kept = (item for record in records.values() for item in record["scores"].items())
    return {
        "results/scores.csv": stored.scores_csv(kept).encode(),
        "results/manifest.json": json_bytes(manifest),
    }


def read_run(out: Output) -> tuple[dict[str, Any], dict[tuple[str, str], Scores]]:
    """A stored run's manifest, and its scores by basis and name."""
    manifest = read_json(out.manifest)
    if "format_version" not in manifest or not out.scores.is_file():
        raise InputError(f"{out.root}: not a finished run, which holds results/manifest.json.")
    if manifest["format_version"] > FORMAT_VERSION:
        raise InputError(f"{out.manifest}: written by a newer release of scisumm.")
    return manifest, stored.read_scores(out.scores)
