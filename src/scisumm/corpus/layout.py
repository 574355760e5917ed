"""Where the corpus's repository keeps each thing."""

from pathlib import Path

from scisumm.corpus.model import SUMMARY_KINDS
from scisumm.errors import InputError

REPOSITORY = "https://github.com/WING-NUS/scisumm-corpus.git"
COMMIT = "1dd68e44df5c94cc767cc301cd04e61c52e4bf68"

SPLITS = ("train-2017", "test-2017", "train-2018", "test-2018", "scisummnet")

TRAIN = "data/Training-Set-2018"
TEST = "data/Test-Set-2018"
GOLD = "data/Test-Set-2018-Gold"
NET = "data/Training-Set-2019/Task1/From-ScisummNet-2019"
NET_SUMMARIES = "data/Training-Set-2019/Task2/From-ScisummNet-2019"
STOP_LIST = "2018-evaluation-script/program/rouge/data/smart_common_words.txt"
REQUIRED = (TRAIN, TEST, f"{GOLD}/Task1", f"{GOLD}/Task2", NET, NET_SUMMARIES, STOP_LIST)

TEAM_RUNS = {
    "PINGAN": "CLSciSumm_2020_Evaluation/18-NLP-PINGAN-TECH/runs/run_sembert_scibert_all_top2",
    "UniHD": "CLSciSumm_2020_Evaluation/49-uniHD/runs/intersection_2_field",
    "CIST": "CLSciSumm_2020_Evaluation/15-CIST/runs/system run/run40",
    "AUTH": "CLSciSumm_2020_Evaluation/45-AUTH/run2 2",
}

# All that the study reads. The rest of the repository includes data under a closed licence.
NEEDED = (
    *(f"{TRAIN}/*/{part}/*" for part in ("Reference_XML", "annotation", "summary")),
    *(f"{folder}/*/{part}/*" for folder in (TEST, NET) for part in ("Reference_XML", "annotation")),
    *(f"{folder}/*/Citance_XML/*.xml" for folder in (TRAIN, TEST)),
    f"{GOLD}/Task[12]/*",
    f"{NET_SUMMARIES}/*/summary/*",
    *(f"{run}/Task[12]/*" for run in TEAM_RUNS.values()),
    STOP_LIST,
    "LICEN[CS]E*",
)

# Glyph noise, or a title and nothing else.
UNREADABLE = ("C02-1139", "C04-1046", "C04-1073", "C04-1100", "N03-2021")


def topic_folders(root: Path, split: str) -> list[Path]:
    if split not in SPLITS:
        raise InputError(f"There is no split '{split}'. Choose from: {', '.join(SPLITS)}.")
    parent = root / {"test-2018": TEST, "scisummnet": NET}.get(split, TRAIN)
    folders = sorted(path.parent for path in parent.glob("*/Reference_XML"))
    if split.endswith("2017"):
        # The 2018 training set is the two 2017 sets; only the annotation's name tells them apart.
        is_test = split == "test-2017"
        return [f for f in folders if any(f.glob("annotation/*.annv3.txt")) == is_test]
    return folders


def annotation_file(folder: Path) -> Path:
    for ending in ("ann.txt", "annv3.txt", "csv"):
        if (path := folder / "annotation" / f"{folder.name}.{ending}").is_file():
            return path
    raise InputError(f"{folder}: the topic has no annotation file.")


def gold_files(root: Path, split: str, folder: Path) -> list[Path]:
    """A topic's Task 1 gold: one file per annotator."""
    if split == "test-2018":
        return sorted((root / GOLD / "Task1").glob(f"{folder.name}_*.csv"))
    return [annotation_file(folder)]


def summary_candidates(root: Path, split: str, folder: Path) -> list[Path]:
    if split == "test-2018":
        return sorted((root / GOLD / "Task2").glob(f"{folder.name}[._]*"))
    if split == "scisummnet":
        folder = root / NET_SUMMARIES / folder.name
    return sorted(folder.glob("summary/[!.]*"))


def summary_files(root: Path, split: str, folder: Path) -> dict[str, list[Path]]:
    """A topic's gold summaries by kind, which only the file's name tells."""
    found: dict[str, list[Path]] = {}
    for path in summary_candidates(root, split, folder):
        kind = next((kind for kind in (*SUMMARY_KINDS, "combined") if kind in path.name), None)
        if path.name.endswith(".summary.xml"):
            kind = kind or "community"
        # `*_abstract.txt` are strays, and one of them is another paper's.
        if kind and not path.name.endswith("_abstract.txt"):
            found.setdefault(kind, []).append(path)
    return found if split == "test-2018" else {kind: paths[-1:] for kind, paths in found.items()}
