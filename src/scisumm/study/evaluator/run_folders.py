"""Write a run folder without losing the run that it held before."""

import itertools
import tempfile
from pathlib import Path

from scisumm.corpus.runs import Submission, write_submission


def _contents(folder: Path) -> dict[Path, bytes]:
    files = filter(Path.is_file, folder.glob("Task[12]/[!.]*"))
    return {path.relative_to(folder): path.read_bytes() for path in files}


def replace_run(submission: Submission, folder: Path) -> Path | None:
    """If the folder held another run, that moves to a subfolder, which is returned."""
    with tempfile.TemporaryDirectory() as scratch:
        write_submission(submission, Path(scratch))
        old, new = _contents(folder), _contents(Path(scratch))
    kept = None
    if old and old != new:
        free = (folder / "replaced" / str(number) for number in itertools.count(1))
        kept = next(path for path in free if not path.exists())
        for relative in old:
            (kept / relative).parent.mkdir(parents=True, exist_ok=True)
            (folder / relative).rename(kept / relative)
    write_submission(submission, folder)
    return kept
