"""Find a run's answer files as people hand them in: zipped, nested, or among stray files."""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path, PurePath
from urllib.parse import unquote

from scisumm.errors import InputError
from scisumm.text.decoding import decode

MAX_FILE_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 200_000_000
SUFFIXES = {"Task1": ".csv", "Task2": ".txt"}
_DEPTH = 2  # how many folders may lie around the run
# What editors, spreadsheets and file managers leave behind.
_LITTER = re.compile(
    r"(?i)[.~#].*|.*(~|\.(bak|old|orig|save|swp|tmp))|thumbs\.db|desktop\.ini|__MACOSX"
)

File = Path | zipfile.Path


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def _children(folder: File) -> list[File]:
    try:
        return sorted((c for c in folder.iterdir() if not _LITTER.fullmatch(c.name)), key=str)
    except OSError as error:
        raise InputError(f"{folder}: cannot be read ({error.strerror}).") from error


def _task_folders(folder: File) -> dict[str, File]:
    folders = {child.name.title(): child for child in _children(folder) if not child.is_file()}
    return {task: folders[task] for task in SUFFIXES if task in folders}


def _opened(path: Path) -> zipfile.Path:
    archive = zipfile.ZipFile(path)
    for member in archive.infolist():  # older versions of PowerShell write backslashes
        member.filename = member.filename.replace("\\", "/")
        archive.NameToInfo[member.filename] = member
    return zipfile.Path(archive)


def _locate(path: Path) -> dict[str, File]:
    if not path.is_dir() and not is_archive(path):
        cause = "neither a folder nor a .zip file" if path.exists() else "no such folder"
        if path.is_symlink() and not path.exists():
            cause = "a link that loops or leads nowhere"
        raise InputError(f"{path}: {cause}.")
    try:
        level: list[File] = [_opened(path) if is_archive(path) else path]
    except zipfile.BadZipFile as error:
        raise InputError(f"{path}: a damaged .zip file.") from error
    for _ in range(_DEPTH + 1):
        runs = [folder for folder in level if _task_folders(folder)]
        if len(runs) > 1:
            raise InputError(f"{path}: holds several runs, such as {runs[0]} and {runs[1]}.")
        if runs:
            return _task_folders(runs[0])
        level = [child for folder in level for child in _children(folder) if child.is_dir()]
    return {}


def _topic(name: str, topic_ids: Collection[str] | None) -> str:
    if topic_ids is None:
        return name.partition(".")[0].upper()
    stem = PurePath(name).stem
    return unquote(stem) if unquote(stem) in topic_ids else stem


def answer_files(
    path: Path, topic_ids: Collection[str] | None = None
) -> dict[str, dict[str, list[File]]]:
    """The run's files, grouped by task and then by the topic that each is named after.

    With `topic_ids`, a file is named exactly after its topic. Without, the topic is the corpus's,
    whose teams wrote names such as `c00-2123.annv3.txt`: the name up to the first dot, in capitals.
    """
    found: dict[str, dict[str, list[File]]] = {task: defaultdict(list) for task in SUFFIXES}
    for task, folder in _locate(path).items():
        for file in _children(folder):
            if file.is_file() or not file.exists():  # reading a broken link reports it
                found[task][_topic(file.name, topic_ids)].append(file)
    if not any(found.values()):
        raise InputError(
            f"{path}: not a run. A run holds Task1/<topic>.csv, Task2/<topic>.txt, or both."
        )
    files = (file for topics in found.values() for named in topics.values() for file in named)
    packed = (file for file in files if isinstance(file, zipfile.Path))
    if sum(file.root.getinfo(file.at).file_size for file in packed) > MAX_UNPACKED_BYTES:
        raise InputError(f"{path}: over the limit of {MAX_UNPACKED_BYTES // 10**6} MB, unpacked.")
    return found


def chosen(files: list[File], topic: str, task: str) -> File:
    """Choose among the files for one topic: the one whose name the task prescribes wins."""
    exact = [file for file in files if unquote(file.name) == topic + SUFFIXES[task]]
    if len(files) > 1 and len(exact) != 1:
        raise InputError(f"{files[1]}: {files[0].name} answers the same topic. Keep one.")
    return (exact or files)[0]


def text_of(file: File) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise InputError(f"{file}: cannot be unpacked ({error}).") from error
    except OSError as error:
        raise InputError(f"{file}: cannot be read ({error.strerror or error}).") from error
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{file}: over the limit of {MAX_FILE_BYTES // 10**6} MB a file.")
    # The scorers read only ASCII letters and digits, so no code page can change a score.
    return decode(data, str(file))
