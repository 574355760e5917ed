"""Run the notebooks in order. One whose inputs, parameters and code are unchanged is reused."""

import hashlib
import io
import os
import re
import shutil
import textwrap
import time
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from scisumm import cache
from scisumm.corpus import layout
from scisumm.corpus.splits import Corpus
from scisumm.datasets.sources import Sources
from scisumm.errors import InputError
from scisumm.study import folders, report
from scisumm.study.folders import Output, read_json, write_json
from scisumm.study.manifest import write_manifest
from scisumm.study.parameters import CHECKOUT, SEED, Notebook
from scisumm.systems import catalogue


@dataclass(frozen=True)
class Plan:
    """All that decides a run's results."""

    corpus: Corpus
    changes: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.corpus.require(*layout.REQUIRED)

    @property
    def seed(self) -> int:
        return self.changes.get("seed", SEED.default)

    @property
    def uses_tagme(self) -> bool:
        return bool(os.environ.get("TAGME_TOKEN"))

    def values(self, notebook: Notebook) -> dict[str, Any]:
        small = self.corpus.quick or self.corpus.is_sample
        return {
            p.name: self.changes.get(p.name, p.quick if small else p.default)
            for p in notebook.parameters
        }

    def output(self, study: Sequence[Notebook], chosen: Path | None = None) -> Output:
        """Only the default full run on the real corpus goes into the checkout itself."""
        flags = {
            "sample": self.corpus.is_sample,
            "quick": self.corpus.quick,
            "tagme": self.uses_tagme,
        }
        parts = [flag for flag, raised in flags.items() if raised]
        changes = dict(self.changes)
        for system in changes.pop("own_systems", ()):
            parts.append(f"system={Path(system).name.rpartition(':')[2]}")
        parts += [f"{name}={value}" for name, value in sorted(changes.items())]
        if chosen is None:
            parts += [
                f"{k}={v}" for k, v in _edited_defaults(study).items() if k not in self.changes
            ]
            name = re.sub(r"[^\w.=+-]+", "_", "+".join(parts)).strip("_")
            if len(name) > 80:
                name = f"{name[:70]}-{cache.value_digest(name)[:8]}"
            return Output(folders.RUNS / name if parts else CHECKOUT)
        if parts and chosen.resolve() == CHECKOUT:
            raise InputError(
                f"--out {chosen} would overwrite the committed results of the full run."
            )
        return Output(chosen.resolve())


def _edited_defaults(study: Sequence[Notebook]) -> dict[str, Any]:
    """Values saved in a notebook, as JupyterLab does unasked, that the committed run lacks."""
    committed = Output(CHECKOUT)
    manifest = read_json(committed.manifest) or read_json(committed.previous_manifest)
    return {
        p.name: p.default
        for notebook in study
        for p in notebook.parameters
        if manifest.get("parameters", {}).get(notebook.name, {}).get(p.name, p.default) != p.default
    }


def run(plan: Plan, study: Sequence[Notebook], out: Output, seeds: int = 0) -> None:
    """The whole study, with its manifest and report. `seeds` repeats it so many times in all."""
    started = time.monotonic()
    with _lock(out):
        latest = {"corpus": str(plan.corpus.root), "quick": plan.corpus.quick, "out": str(out.root)}
        quick_values = {
            n.name: {p.name: [p.default, p.quick] for p in n.parameters if p.quick != p.default}
            for n in study
        }
        write_json(folders.LATEST, latest | {"quick_values": quick_values})
        # Until the run is whole, nothing may vouch for what is in the folder.
        if out.manifest.exists():
            out.manifest.replace(out.previous_manifest)
        for summary in (out.scores, out.readme, out.page("index")):
            summary.unlink(missing_ok=True)
        records = run_notebooks(plan, study, out)
        parameters = {notebook.name: plan.values(notebook) for notebook in study}
        if seeds:
            from scisumm.study.seeds import handed_experiments, repeat

            experiments = handed_experiments(out, list(records))
            repeat(experiments, range(plan.seed, plan.seed + seeds), parameters, out)
            records = run_notebooks(plan, study, out)  # those that show the spread run again
        write_manifest(out, plan.corpus, plan.seed, parameters, records)
        report.write_summaries(out, plan.corpus, records)
    print(f"Done in {time.monotonic() - started:.0f} s.")
    print(f"Results: {out.readme}\nReport:  {out.page('index')}")
    if plan.corpus.is_sample:
        print(folders.SAMPLE_NOTICE)


def _lock(out: Output) -> FileLock:
    (out.root / "work").mkdir(parents=True, exist_ok=True)
    lock = FileLock(out.root / "work" / "run.lock")
    try:
        with lock.acquire(blocking=False):
            pass
    except Timeout:
        print(f"Waiting for another run that writes to {out.root}", flush=True)
    return lock


def run_notebooks(plan: Plan, study: Sequence[Notebook], out: Output) -> dict[str, dict[str, Any]]:
    """Bring each notebook's outputs up to date, and return their records."""
    records: dict[str, dict[str, Any]] = {}
    for place, notebook in enumerate(study, 1):
        heading = f"[{place}/{len(study)}] {notebook.name}"
        try:
            data = [_digest_of(name, plan.corpus) for name in notebook.data_sets]
        except InputError as error:
            print(f"{heading}: skipped. {error}", flush=True)
            _clear(out, notebook.name)
            continue
        archive = _archive(plan, notebook, records, out, data)
        _clear(out, notebook.name)
        # A user's code may read any file, so nothing can vouch for its earlier results.
        if reused := archive.exists() and not plan.values(notebook).get("own_systems"):
            print(f"{heading}: reused, since nothing that it depends on has changed", flush=True)
            shutil.unpack_archive(archive, out.root)
        else:
            print(heading, flush=True)
            _execute(plan, notebook, out, archive)
        records[notebook.name] = read_json(out.record(notebook.name)) | {"reused": reused}
    return records


def _digest_of(data_set: str, corpus: Corpus) -> str:
    if corpus.is_sample and not os.environ.get("SCISUMM_CITATION_INTEGRITY"):
        raise InputError(f"It needs {data_set}, and a run on the sample downloads nothing.")
    return Sources(corpus).open(data_set).split.digest


def _archive(
    plan: Plan,
    notebook: Notebook,
    records: dict[str, dict[str, Any]],
    out: Output | None = None,
    data_sets: Sequence[str] = (),
) -> Path:
    """Where the cache keeps this notebook's outputs for these inputs."""
    values = plan.values(notebook)
    files = [Path(value) for value in values.values() if isinstance(value, str)]
    data = [*cache.PACKAGE.glob("*/*.csv"), *cache.PACKAGE.glob("*/*.json")]
    data += cache.PACKAGE.glob("*/templates/**/*.*")
    try:
        modules = cache.imported_modules(notebook.code)
    except SyntaxError as error:
        raise InputError(f"{notebook.path}: {error.msg}, in: {error.text}") from error
    if catalogue.__name__ in modules:  # which imports its systems by name
        named = {entry.module for entry in catalogue.CATALOGUE.values()}
        modules |= {module for module in named if module.startswith("scisumm.")}
    if "scisumm.study.seeds" in modules:
        for folder in dict.fromkeys([out or Output(CHECKOUT), Output(CHECKOUT)]):
            data += filter(Path.is_file, [folder.seeds, folder.seed_figures])
    handed_modules = [module for name in notebook.needs for module in records[name]["modules"]]
    inputs = [
        notebook.cells,
        [values, plan.seed, plan.uses_tagme, plan.corpus.digest, *data_sets],
        [cache.file_stamp(path) for path in files if path.is_absolute() and path.is_file()],
        [records[name]["handover"] for name in notebook.needs],
        cache.code_digest([*modules, *handed_modules, report.__name__]),
        sorted(hashlib.sha256(path.read_bytes()).hexdigest() for path in data),
    ]
    return (
        cache.cache_dir() / "notebooks" / f"{notebook.name}-{cache.value_digest(inputs)[:32]}.zip"
    )


def _clear(out: Output, name: str) -> None:
    """Remove what an earlier run of the notebook left here, so that none of it passes for new."""
    for relative in read_json(out.record(name)).get("files", []):
        (out.root / relative).unlink(missing_ok=True)
    out.record(name).unlink(missing_ok=True)
    out.page(name).unlink(missing_ok=True)


def _execute(plan: Plan, notebook: Notebook, out: Output, archive: Path) -> None:
    from scisumm.study.execution import execute

    name, started = notebook.name, time.monotonic()
    common = {"corpus": str(plan.corpus.root), "out": str(out.root), "quick": plan.corpus.quick}
    execute(notebook.path, out.executed(name), common | {"seed": plan.seed} | plan.values(notebook))
    if not (record := read_json(out.record(name))):
        raise InputError(f"{notebook.path.name} must end with study.finish().")
    report.write_page(out, name)
    write_json(out.record(name), record | {"elapsed": time.monotonic() - started})

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as bundle:
        own = [out.executed(name), out.page(name), out.record(name)]
        for path in [*(out.root / relative for relative in dict.fromkeys(record["files"])), *own]:
            bundle.write(path, path.relative_to(out.root))
    cache.write_atomically(archive, packed.getvalue())
    for verb, counts in record["steps"].items():
        steps = ", ".join(f"{step}×{n}" for step, n in sorted(counts.items())) or "nothing"
        print(
            textwrap.fill(
                f"{verb}: {steps}", 100, initial_indent=" " * 4, subsequent_indent=" " * 6
            )
        )
