"""Define the commands and their arguments."""

import argparse
from collections.abc import Callable
from pathlib import Path

from scisumm.cli.courses import marks, notebooks
from scisumm.cli.papers import batch, check, citances, summarize
from scisumm.cli.storage import cache
from scisumm.cli.studies import study
from scisumm.cli.systems import evaluate, predict, rank, score, train
from scisumm.corpus.layout import SPLITS
from scisumm.corpus.model import WORD_LIMIT
from scisumm.files.limits import MAX_CITING
from scisumm.systems.catalogue import SYSTEMS


def _max_citing(sub: argparse.ArgumentParser) -> None:
    text = f"how many citing papers to take from the services (default: {MAX_CITING})"
    sub.add_argument("--max-citing", metavar="N", type=int, default=MAX_CITING, help=text)


def _model(sub: argparse.ArgumentParser) -> None:
    sub.add_argument(
        "--model",
        metavar="FILE|NAME",
        default="consensus",
        help="consensus (the default), neural, or a file that scisumm train wrote",
    )


def _outputs(sub: argparse.ArgumentParser, row: str) -> None:
    sub.add_argument("--json", action="store_true", help="print JSON")
    sub.add_argument("--html", metavar="FILE", type=Path, help="also write a self-contained page")
    sub.add_argument(
        "--csv", metavar="FILE", type=Path, help=f"also write a table with a row for each {row}"
    )


def _reading_options(sub: argparse.ArgumentParser) -> None:
    sub.add_argument(
        "--words", type=int, default=WORD_LIMIT, help="the summary's word limit (default: 250)"
    )
    _model(sub)
    sub.add_argument(
        "--summary",
        choices=("paper", "cited"),
        default="paper",
        help="summarise the whole paper (the default), or only what others cite it for",
    )
    sub.add_argument(
        "--facets",
        choices=("reader", "official"),
        default="reader",
        help="choose facets that inform a reader (the default), or those that score best in the "
        "shared task, which are mostly 'method'",
    )
    _max_citing(sub)


def command_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("scisumm", description="Citation-based summarisation.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(action: Callable, text: str, corpus: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(action.__name__, help=text, description=text, allow_abbrev=False)
        sub.set_defaults(action=action)
        if corpus:
            where = "its folder, or 'sample' (default: SCISUMM_CORPUS, the cache, or a download)"
            sub.add_argument("--corpus", metavar="DIR", help=where)
        return sub

    def several(sub: argparse.ArgumentParser, flag: str, metavar: str, text: str) -> None:
        sub.add_argument(flag, metavar=metavar, help=text, nargs="+", action="extend", default=[])

    systems = (
        f"FILE.py:NAME, a model file, dense:MODEL, cross-encoder:MODEL, or: {', '.join(SYSTEMS)}"
    )
    data = "a .jsonl file, citation-integrity, or a split such as train-2018"

    sub = command(summarize, "find what a paper's citances point at, and summarise it", False)
    formats = "PDF, Word, LaTeX, HTML, text, Markdown, TEI or JATS"
    paper = f"{formats}; the corpus's XML; or a DOI, PMID, PMCID, arXiv or ACL id"
    sub.add_argument("paper", metavar="PAPER", help=paper)
    sub.add_argument(
        "citances",
        metavar="CITANCES",
        nargs="*",
        help="citing papers or folders of them, a file of citances (text, CSV, XLSX or JSON), or "
        "the paper's id. If you give none, the citances are fetched online",
    )
    _outputs(sub, "citance")
    entry = "the paper's entry in any reference list"
    sub.add_argument("--reference", metavar="TEXT", help=f"{entry}, for lists that print no titles")
    _reading_options(sub)

    sub = command(citances, "find the sentences that cite a paper", False)
    sub.usage = "scisumm citances (PAPER | --title TITLE | --reference TEXT) [CITING ...] [options]"
    sub.add_argument(
        "files",
        metavar="PAPER, CITING",
        nargs="+",
        help="the paper, as a file or an id, then files or folders of citing papers",
    )
    sub.add_argument("--title", help="the paper's title, in place of PAPER")
    sub.add_argument("--reference", metavar="TEXT", help=f"{entry}, in place of PAPER")
    sub.add_argument("--json", action="store_true", help="print JSON")
    sub.add_argument(
        "--csv", metavar="FILE", type=Path, help="write a table that summarize can read"
    )
    _max_citing(sub)

    sub = command(check, "set a manuscript's citations beside the passages of their sources", False)
    sub.add_argument("manuscript", metavar="MANUSCRIPT", help=formats)
    sub.add_argument(
        "sources", metavar="SOURCES", nargs="*", help="the papers that it cites, or folders of them"
    )
    sub.add_argument(
        "--fetch",
        action="store_true",
        help="get missing open sources online, by their ids and titles. Without this, nothing "
        "leaves the machine",
    )
    _outputs(sub, "citation")
    _model(sub)

    sub = command(batch, "write a page for each paper of a list, and an index", False)
    columns = "a table with a column 'paper' of files or ids, and optionally a column 'citances'"
    sub.add_argument("list", metavar="LIST.csv", type=Path, help=columns)
    sub.add_argument(
        "--out", required=True, metavar="DIR", type=Path, help="the folder for the pages"
    )
    _reading_options(sub)

    sub = command(evaluate, "compare systems on labelled data, with intervals and paired tests")
    several(sub, "--system", "SYSTEM", f"a run folder, {systems}")
    several(sub, "--data", "DATA", f"{data} (default: test-2018); several are pooled")
    several(sub, "--train", "DATA", "train on this data instead of cross-validating")
    measures = "overlap, rouge, mrr, recall@1, recall@5, recall@10, facets, human, community"
    several(sub, "--measures", "MEASURE", f"show only these, of: {measures}, abstract")
    sub.add_argument(
        "--baseline",
        metavar="SYSTEM",
        help="the system to test the others against (default: bm25 if listed, else the first)",
    )
    sub.add_argument(
        "--leaderboard",
        metavar="DIR",
        nargs="?",
        const=True,
        default=False,
        help="on test-2018, add the study's systems and the 2020 teams. Their scores come from the "
        "committed results, or from the run of the study in DIR",
    )
    sub.add_argument(
        "--protocol",
        choices=("official", "corrected"),
        help="default: official on the task's test splits, else corrected",
    )
    sub.add_argument("--folds", type=int, default=5, help="number of folds (default: 5)")
    sub.add_argument(
        "--seed", type=int, default=0, help="the random seed for the folds and systems (default: 0)"
    )
    sub.add_argument("--json", action="store_true", help="print JSON")
    sub.add_argument(
        "--out",
        metavar="DIR",
        type=Path,
        help="write Markdown, CSV, JSON, LaTeX and predictions.csv to this folder",
    )

    sub = command(train, "fit Consensus on labelled data, for summarize --model")
    sub.add_argument("--data", required=True, nargs="+", action="extend", help=data)
    sub.add_argument(
        "--out", required=True, metavar="FILE", type=Path, help="the model file to write"
    )
    sub.add_argument("--neural", action="store_true", help="also use the encoder of --model neural")

    sub = command(score, "score a run folder, or a .zip file of one")
    sub.add_argument("run", metavar="RUN_DIR", type=Path)
    sub.add_argument("--split", choices=SPLITS, default="test-2018")
    sub.add_argument("--protocol", choices=("official", "corrected"), default="official")
    sub.add_argument("--json", action="store_true", help="print JSON")

    sub = command(rank, "rank several run folders, by default on the training papers")
    sub.add_argument("runs", metavar="RUN_DIR", type=Path, nargs="+")
    sub.add_argument("--split", choices=SPLITS, default="train-2018")
    sub.add_argument("--protocol", choices=("official", "corrected"), default="corrected")

    sub = command(predict, "run a system, and write its answers as a run folder")
    sub.add_argument("--system", required=True, help=systems)
    papers = sub.add_mutually_exclusive_group()
    papers.add_argument("--split", choices=SPLITS, default="test-2018")
    papers.add_argument("--data", help=data)
    sub.add_argument("--out", required=True, metavar="RUN_DIR", type=Path)

    sub = command(notebooks, "write the lessons and the students' exercises, to edit", False)
    sub.add_argument("folder", metavar="DIR", type=Path, help="the folder to write them to")

    sub = command(marks, "mark a folder of handed-in exercises, by running their code")
    sub.add_argument(
        "folder", metavar="FOLDER", type=Path, help="a folder with a subfolder for each student"
    )
    sub.add_argument(
        "--out",
        metavar="FILE",
        type=Path,
        default="marks.csv",
        help="the table to write (default: marks.csv)",
    )
    sub.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=int,
        default=120,
        help="the time limit for each cell (default: 120)",
    )

    sub = command(cache, "show the size of the cache, or clear it", False)
    sub.add_argument("--clear", action="store_true", help="delete what can be computed again")
    sub.add_argument(
        "--unused-for",
        type=float,
        metavar="DAYS",
        help="clear only what was not used for this long",
    )
    sub.add_argument("--downloads", action="store_true", help="clear the downloaded data too")

    sub = command(study, "run the study's notebooks (./run_all.sh --test runs the tests)")
    sub.add_argument(
        "--paper",
        type=str.lower,
        choices=("mannheim", "poli2sum"),
        help="reproduce only this paper's tables",
    )
    sub.add_argument(
        "--recompute", action="store_true", help="compute the stored side experiments again"
    )
    sub.add_argument("--quick", action="store_true", help="use fewer papers and smaller models")
    sub.add_argument("--out", metavar="DIR", type=Path, help="the folder for results/ and figures/")
    several(
        sub,
        "--system",
        "FILE.py:NAME",
        "add your own row to the leaderboards, or to --paper's tables",
    )
    pair = {"nargs": 2, "metavar": ("NAME", "VALUE"), "action": "append", "default": []}
    sub.add_argument("-p", dest="changes", help="set a parameter", **pair)  # type: ignore[arg-type]
    mode = sub.add_mutually_exclusive_group()
    mode.add_argument(
        "--list-parameters", action="store_true", help="list the parameters and their defaults"
    )
    mode.add_argument(
        "--sweep",
        nargs="+",
        metavar=("NAME", "VALUE"),
        help="plot cross-validated scores for these values of a parameter",
    )
    mode.add_argument(
        "--seeds", type=int, metavar="N", help="repeat everything random under N seeds"
    )
    mode.add_argument(
        "--verify", action="store_true", help="run again, and compare with the committed results"
    )
    mode.add_argument(
        "--compare",
        nargs=2,
        metavar=("A", "B"),
        type=Path,
        help="test whether the scores of two runs differ",
    )
    mode.add_argument(
        "--lab", nargs=argparse.REMAINDER, help="open JupyterLab, and pass it any further arguments"
    )
    return parser
