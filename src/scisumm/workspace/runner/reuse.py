"""Keep an executed notebook's outputs in the cache, under a key of all that they depend on."""

import hashlib
import os
import pickle
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from scisumm.cache import source_code
from scisumm.cache.keys import file_stamp, value_digest
from scisumm.cache.storage import RECOMPUTE, cache_dir, read_entry, write_atomically, write_entry
from scisumm.errors import InputError
from scisumm.reporting.folders import CHECKOUT, Output
from scisumm.systems import catalogue
from scisumm.workspace.parameters import Notebook
from scisumm.workspace.runner.plan import Plan

_PACKAGE_DATA = ("study/**/*.csv", "systems/*/*.json", "reading/templates/**/*.*")


def _contents(paths: Iterable[Path]) -> list[str]:
    return sorted({hashlib.sha256(p.read_bytes()).hexdigest() for p in paths if p.is_file()})


def _imported_modules(notebook: Notebook) -> set[str]:
    try:
        modules = source_code.imported_modules(notebook.code)
    except SyntaxError as error:
        raise InputError(f"{notebook.path}: {error.msg}, in: {error.text}") from error
    # The catalogue imports its systems by name, where no reading of the source finds them.
    named = (entry.definition for entry in catalogue.CATALOGUE.values() if entry.is_catalogued)
    return modules | {m for name in named if source_code.in_package(m := name.partition(":")[0])}


def entry(
    plan: Plan,
    notebook: Notebook,
    needed: Sequence[Mapping[str, Any]],
    data_sets: Sequence[str],
    stage: Output,
) -> Path:
    """`needed` has the records of the notebooks that it reads, and `data_sets` their digests."""
    values, modules = plan.values(notebook), _imported_modules(notebook)
    files = [Path(value) for value in values.values() if isinstance(value, str)]
    seeds = stage, Output(CHECKOUT)  # where a lesson may find the spread over seeds
    inputs = [
        notebook.cells,
        repr(notebook.declared),
        [values, plan.seed, plan.uses_tagme, plan.corpus.digest, *data_sets],
        [file_stamp(path) for path in files if path.is_absolute() and path.is_file()],
        [(record["handover"], record["changes"]) for record in needed],
        # Lessons display source code, so here even a comment counts.
        source_code.text_digest([*modules, *(m for one in needed for m in one["modules"])]),
        _contents(path for pattern in _PACKAGE_DATA for path in source_code.PACKAGE.glob(pattern)),
        os.environ.get(RECOMPUTE),
        _contents(path for out in seeds for path in (out.seeds, out.seed_figures)),
    ]
    return cache_dir() / "notebooks" / f"{notebook.name}-{value_digest(inputs)[:32]}.pickle"


def restore(stored: Path, stage: Output) -> bool:
    """False if the entry is missing or damaged."""
    if (data := read_entry(stored)) is None:
        return False
    for relative, contents in pickle.loads(data).items():
        write_atomically(stage.root / relative, contents)
    return True


def store(notebook: Notebook, files: Iterable[Path], stage: Output, stored: Path) -> None:
    """Refuses if the notebook or its code was edited after the key of `stored` was made."""
    source_code.require_unedited(_imported_modules(notebook))
    if Notebook(notebook.path).cells != notebook.cells:
        raise InputError(f"{notebook.path} was edited while the study ran. Run it again.")
    contents = {str(path.relative_to(stage.root)): path.read_bytes() for path in files}
    write_entry(stored, pickle.dumps(contents))
