"""Where the corpus's repository keeps each thing."""

from dataclasses import dataclass
from pathlib import Path

from scisumm.corpus.model import SUMMARY_KINDS
from scisumm.errors import InputError

REPOSITORY = "https://github.com/WING-NUS/scisumm-corpus.git"
COMMIT = "1dd68e44df5c94cc767cc301cd04e61c52e4bf68"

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

ENDINGS = ("ann.txt", "annv3.txt", "csv")  # of a topic's annotation file

# Glyph noise, or a title and nothing else.
UNREADABLE = ("C02-1139", "C04-1046", "C04-1073", "C04-1100", "N03-2021")


@dataclass(frozen=True)
class SplitLayout:
    """All that sets one split apart from the others."""

    topics: str  # the folder with one subfolder a topic
    year: int = 2018  # of its official protocol
    training: str | None = None  # for a test split, the split that the task gave to train on
    gold: str | None = None  # a folder of its own, where several annotators labelled each topic
    summaries: str | None = None  # a folder of their own, with one subfolder a topic
    # The 2018 training set is the two 2017 sets; only the annotation's name tells them apart.
    annv3: bool | None = None
    has_citing_papers: bool = True
    unreadable: tuple[str, ...] = ()
    quick_topics: int = 0  # how many a quick corpus keeps
    parts: tuple[str, ...] = ()  # the splits that it is made of


LAYOUTS = {
    "train-2017": SplitLayout(TRAIN, 2017, annv3=False, quick_topics=6),
    "test-2017": SplitLayout(TRAIN, 2017, "train-2017", annv3=True, quick_topics=2),
    "train-2018": SplitLayout(TRAIN, parts=("train-2017", "test-2017")),
    "test-2018": SplitLayout(TEST, training="train-2018", gold=GOLD, quick_topics=4),
    "scisummnet": SplitLayout(
        NET,
        summaries=NET_SUMMARIES,
        has_citing_papers=False,
        unreadable=UNREADABLE,
        quick_topics=40,
    ),
}
SPLITS = tuple(LAYOUTS)


def of(split: str) -> SplitLayout:
    if split not in LAYOUTS:
        raise InputError(f"There is no split '{split}'. Choose from: {', '.join(SPLITS)}.")
    return LAYOUTS[split]


def topic_folders(root: Path, split: str) -> list[Path]:
    folders = sorted(path.parent for path in (root / of(split).topics).glob("*/Reference_XML"))
    if (annv3 := of(split).annv3) is None:
        return folders
    return [f for f in folders if any(f.glob("annotation/*.annv3.txt")) == annv3]


def annotation_file(folder: Path) -> Path:
    for ending in ENDINGS:
        if (path := folder / "annotation" / f"{folder.name}.{ending}").is_file():
            return path
    raise InputError(f"{folder}: the topic has no annotation file.")


def gold_files(root: Path, split: str, folder: Path) -> list[Path]:
    """A topic's Task 1 gold: one file per annotator."""
    if gold := of(split).gold:
        return sorted((root / gold / "Task1").glob(f"{folder.name}_*.csv"))
    return [annotation_file(folder)]


def summary_candidates(root: Path, split: str, folder: Path) -> list[Path]:
    if gold := of(split).gold:
        return sorted((root / gold / "Task2").glob(f"{folder.name}[._]*"))
    if summaries := of(split).summaries:
        folder = root / summaries / folder.name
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
    return found if of(split).gold else {kind: paths[-1:] for kind, paths in found.items()}
