"""A notebook's outputs in the cache, under a key of everything that they depend on."""

import hashlib
import io
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from scisumm.cache import source_code
from scisumm.cache.keys import file_stamp, value_digest
from scisumm.cache.source_code import PACKAGE
from scisumm.cache.storage import cache_dir, read_entry, write_entry
from scisumm.errors import InputError
from scisumm.reporting.folders import CHECKOUT, Output, read_json
from scisumm.systems import catalogue
from scisumm.workspace.parameters import Notebook
from scisumm.workspace.runner.plan import Plan


def _contents(paths: Iterable[Path]) -> list[str]:
    return sorted(hashlib.sha256(path.read_bytes()).hexdigest() for path in paths if path.is_file())


@dataclass(frozen=True)
class Archives:
    plan: Plan
    out: Output

    @cached_property
    def _package_data(self) -> list[str]:
        patterns = ("*/*.csv", "systems/*/*.json", "reading/templates/**/*.*")
        return _contents(path for pattern in patterns for path in PACKAGE.glob(pattern))

    def path(
        self, notebook: Notebook, needed: Sequence[Mapping[str, Any]], data_sets: Sequence[str] = ()
    ) -> Path:
        """`needed` holds the records of the notebooks that it reads, and `data_sets` digests."""
        plan, values = self.plan, self.plan.values(notebook)
        modules = _imported_modules(notebook)
        files = [Path(value) for value in values.values() if isinstance(value, str)]
        seeds = [self.out, Output(CHECKOUT)] if "scisumm.study.seeds" in modules else []
        inputs = [
            notebook.cells,
            repr(notebook.declared),
            [values, plan.seed, plan.uses_tagme, plan.corpus.digest, *data_sets],
            [file_stamp(path) for path in files if path.is_absolute() and path.is_file()],
            [(record["handover"], record["changes"]) for record in needed],
            # Lessons display source code, so here even a comment counts.
            source_code.text_digest([*modules, *(m for one in needed for m in one["modules"])]),
            self._package_data,
            sorted({*_contents(path for out in seeds for path in (out.seeds, out.seed_figures))}),
        ]
        key = value_digest(inputs)[:32]
        return cache_dir() / "notebooks" / f"{notebook.name}-{key}.zip"

    def unpack(self, archive: Path) -> bool:
        """False if the archive is missing or damaged."""
        if (data := read_entry(archive)) is None:
            return False
        with zipfile.ZipFile(io.BytesIO(data)) as bundle:
            bundle.extractall(self.out.root)
        return True

    def pack(self, source: Notebook, archive: Path) -> None:
        """Refuses if the notebook or its code was edited after `archive`'s key was made."""
        source_code.require_unedited(_imported_modules(source))
        if Notebook(source.path).cells != source.cells:
            raise InputError(f"{source.path} was edited while the study ran. Run it again.")
        notebook, out, packed = source.name, self.out, io.BytesIO()
        files = [
            out.root / name for name in dict.fromkeys(read_json(out.record(notebook))["files"])
        ]
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bundle:
            for path in [*files, out.executed(notebook), out.record(notebook)]:
                bundle.write(path, path.relative_to(out.root))
        write_entry(archive, packed.getvalue())


def _imported_modules(notebook: Notebook) -> set[str]:
    try:
        modules = source_code.imported_modules(notebook.code)
    except SyntaxError as error:
        raise InputError(f"{notebook.path}: {error.msg}, in: {error.text}") from error
    if catalogue.__name__ in modules:  # which imports its systems by name
        named = {entry.module for entry in catalogue.CATALOGUE.values()}
        modules |= {module for module in named if module.startswith("scisumm.")}
    return modules
