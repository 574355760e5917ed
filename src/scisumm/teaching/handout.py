"""A copy of the lessons, the students' exercises and the manual, for someone to work in."""

from pathlib import Path

from scisumm.errors import InputError
from scisumm.files.outputs import write_output
from scisumm.files.paths import real_path
from scisumm.reporting.folders import CHECKOUT


def _files() -> dict[str, bytes]:
    """By their paths in the copy. The solutions are not among them."""
    source, files = CHECKOUT / "notebooks", {}
    for path in [*source.glob("*.ipynb"), *source.glob("exercises/*.ipynb"), source / "study.toml"]:
        # The manual lies inside the copy, where a clone has it beside the notebooks.
        files[path.relative_to(source).as_posix()] = path.read_bytes().replace(
            b"../docs/", b"docs/"
        )
    for path in CHECKOUT.glob("docs/*.md"):
        files[f"docs/{path.name}"] = path.read_bytes().replace(b"](../notebooks/", b"](../")
    return files


def write_handout(folder: Path) -> list[Path]:
    """Write the files that the folder lacks. Returns those that it has in another version."""
    if real_path(folder) in (CHECKOUT, CHECKOUT / "notebooks"):
        raise InputError(f"{folder}: the lessons come from there. Choose another folder.")
    kept = []
    for name, data in sorted(_files().items()):
        if not (path := folder / name).is_file():
            write_output(path, data)
        elif path.read_bytes() != data:
            kept.append(path)
    return kept
