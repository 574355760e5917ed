"""The `scisumm` command. Each subcommand imports what it needs, so that light ones start fast."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from scisumm.corpus.layout import SPLITS
from scisumm.corpus.model import WORD_LIMIT
from scisumm.errors import InputError
from scisumm.systems.catalogue import SYSTEMS

if TYPE_CHECKING:
    from scisumm.corpus.splits import Corpus

_STUDY_MODULES = (
    "cpuinfo gensim huggingface_hub latex2mathml matplotlib ot pandas papermill smart_open torch "
    "transformers"
)


# Programs call these commands with a namespace of their own, so later options are read by getattr.


def _warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)


def _corpus(args: argparse.Namespace) -> "Corpus":
    from scisumm.datasets.sources import Sources

    return Sources(args.corpus).corpus


def score(args: argparse.Namespace) -> None:
    from scisumm.scoring import official, report

    warnings: list[str] = []
    scores = report.score_folder(args.run, _corpus(args), args.split, args.protocol, warnings)
    _warn(warnings)
    if args.json:
        year = official.protocol_year(args.split) if args.protocol == "official" else 2018
        print(json.dumps(report.as_json(scores, year), indent=1))
    else:
        print(report.signature(args.split, args.protocol), report.as_text(scores), sep="\n\n")


def rank(args: argparse.Namespace) -> None:
    from scisumm.scoring import ranking, report

    warnings: list[str] = []
    corpus = _corpus(args)
    table = ranking.rank_folders(args.runs, corpus, args.split, args.protocol, warnings)
    _warn(warnings)
    print(report.signature(args.split, args.protocol), table, sep="\n\n")


def predict(args: argparse.Namespace) -> None:
    from scisumm.corpus.runs import as_submission, check_target
    from scisumm.datasets.sources import Sources
    from scisumm.evaluation.run_folders import replace_run
    from scisumm.systems.held_out import predict_unseen
    from scisumm.systems.naming import resolve

    entry, sources = resolve(args.system), Sources(args.corpus)
    data = sources.open(getattr(args, "data", None) or args.split)
    check_target(args.out, list(data.split.gold))
    run = predict_unseen(entry, data, sources)
    if kept := replace_run(as_submission(data.split.topics, run), args.out):
        _warn([f"{args.out} held another run, which is now replaced. It is kept in {kept}."])
    print(f"Wrote {len(run)} topics of {data.name} to {args.out}")


def evaluate(args: argparse.Namespace) -> None:
    from scisumm.evaluation.evaluate import evaluate as compared

    if args.out and args.out.exists() and not args.out.is_dir():
        raise InputError(f"{args.out}: a file, where the tables need a folder.")
    options = ("train", "protocol", "leaderboard", "folds", "seed", "corpus")
    evaluation = compared(
        args.system,
        args.data or "test-2018",
        args.baseline,
        **{name: getattr(args, name) for name in options},
    )
    _warn(evaluation.warnings)
    written = evaluation.save(args.out) if args.out else []
    if args.json:
        print(*evaluation.notes, sep="\n", file=sys.stderr)
    print(json.dumps(evaluation.to_dict(), indent=1) if args.json else evaluation)
    if written:
        print(f"Wrote {', '.join(p.name for p in written)} to {args.out}", file=sys.stderr)


def train(args: argparse.Namespace) -> None:
    from scisumm import api

    print(*api.train(args.data, args.out, args.corpus, args.neural), sep="\n")


def summarize(args: argparse.Namespace) -> None:
    from scisumm import api

    model = getattr(args, "model", "consensus")
    inputs = [Path(name).resolve() for name in (args.paper, args.citances, model)]
    if args.html and args.html.resolve() in inputs:
        raise InputError(f"{args.html}: --html would overwrite this input.")
    settings = {name: getattr(args, name) for name in ("summary", "facets") if name in args}
    reading = api.summarize(args.paper, args.citances, args.words, model, **settings)
    _warn([reading.warning] if reading.warning else [])
    if args.html:
        reading.save_html(args.html)
    if args.json and model != "consensus":
        print(reading.note, file=sys.stderr)
    print(json.dumps(reading.to_dict(), indent=1) if args.json else reading.to_text())


def study(args: argparse.Namespace) -> None:
    from scisumm.corpus.download import corpus_or_sample
    from scisumm.study import parameters, runner

    notebooks = parameters.notebooks()
    changes = parameters.parse_changes(args.changes, notebooks)
    systems = getattr(args, "system", [])
    if systems and (args.compare or args.lab is not None or args.sweep or args.verify):
        raise InputError("--system does not go with --compare, --lab, --sweep or --verify.")
    if args.list_parameters:
        print(parameters.describe_parameters(notebooks))
    elif args.compare:
        from scisumm.study.tweaks import compare_runs

        compare_runs(*args.compare)
    elif args.lab is not None:
        if changes or args.quick or args.out:
            raise InputError(
                "--lab takes no -p, --quick or --out: set them in a notebook's first cell."
            )
        _open_lab(args.corpus, args.lab)
    elif args.sweep:
        from scisumm.study.tweaks import sweep

        plan = runner.Plan(corpus_or_sample(args.corpus, args.quick), changes)
        sweep(plan, notebooks, args.sweep[0], args.sweep[1:], args.out)
    elif args.verify:
        from scisumm.study.verify import verify

        verify(runner.Plan(corpus_or_sample(args.corpus, args.quick), changes), notebooks, args.out)
    else:
        if args.seeds is not None and not 2 <= args.seeds <= 100:
            raise InputError(f"--seeds takes a number of seeds from 2 to 100, not {args.seeds}.")
        corpus = corpus_or_sample(args.corpus, args.quick)
        if systems:
            from scisumm.study.own_systems import checked

            changes["own_systems"] = checked(systems, corpus)
        plan = runner.Plan(corpus, changes)
        runner.run(plan, notebooks, plan.output(notebooks, args.out), args.seeds or 0)


def _open_lab(corpus: str | None, options: list[str]) -> None:
    from scisumm.corpus.download import find_corpus
    from scisumm.study.parameters import CHECKOUT

    if corpus or os.environ.get("SCISUMM_CORPUS"):
        os.environ["SCISUMM_CORPUS"] = str(find_corpus(corpus).root)
    # This environment's kernel comes before a "python3" that the user has registered.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    place = [f"--ServerApp.root_dir={CHECKOUT}", "--LabApp.default_url=/lab/tree/notebooks"]
    os.execv(sys.executable, [sys.executable, "-m", "jupyterlab", *place, *options])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("scisumm", description="Citation-based summarisation.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(action: Callable, text: str, corpus: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(action.__name__, help=text, description=text, allow_abbrev=False)
        sub.set_defaults(action=action)
        if corpus:
            where = "the corpus, or 'sample' (default: SCISUMM_CORPUS, the cache, or a download)"
            sub.add_argument("--corpus", metavar="DIR", help=where)
        return sub

    def several(sub: argparse.ArgumentParser, flag: str, metavar: str, text: str) -> None:
        sub.add_argument(flag, metavar=metavar, help=text, nargs="+", action="extend", default=[])

    systems = f"FILE.py:NAME, a model file, or one of: {', '.join(SYSTEMS)}"
    data = "a .jsonl file, citation-integrity, or a split such as train-2018"

    sub = command(summarize, "find what a paper's citances point at, and summarise it", False)
    sub.add_argument("paper", metavar="PAPER", help="PDF, text, Markdown, TEI, JATS or corpus XML")
    sub.add_argument("citances", metavar="CITANCES", help="lines, CSV, TSV, JSON, or s2:ID")
    sub.add_argument("--json", action="store_true", help="print JSON")
    sub.add_argument("--html", metavar="FILE", type=Path, help="also write a self-contained page")
    sub.add_argument("--words", type=int, default=WORD_LIMIT, help="word limit (default: 250)")
    sub.add_argument(
        "--model",
        metavar="FILE|NAME",
        default="consensus",
        help="consensus, neural, or a file from scisumm train",
    )
    sub.add_argument(
        "--summary",
        choices=("paper", "cited"),
        default="paper",
        help="cited: only what others cite the paper for",
    )
    sub.add_argument(
        "--facets",
        choices=("reader", "official"),
        default="reader",
        help="official: what scores best in the shared task, mostly 'method'",
    )

    sub = command(evaluate, "compare systems on labelled data, with intervals and paired tests")
    several(sub, "--system", "SYSTEM", f"a run folder, {systems}")
    several(sub, "--data", "DATA", f"{data} (default: test-2018); several are pooled")
    several(sub, "--train", "DATA", "train on this, and not by cross-validation")
    sub.add_argument(
        "--baseline",
        metavar="SYSTEM",
        help="to test against (default: bm25 if shown, or the first)",
    )
    sub.add_argument(
        "--leaderboard",
        metavar="DIR",
        nargs="?",
        const=True,
        default=False,
        help="on test-2018, add the study's rows and the 2020 teams' (DIR: of another run)",
    )
    sub.add_argument(
        "--protocol",
        choices=("official", "corrected"),
        help="default: official on the task's test splits, else corrected",
    )
    sub.add_argument("--folds", type=int, default=5, help="of cross-validation (default: 5)")
    sub.add_argument("--seed", type=int, default=0, help="for the folds and the systems")
    sub.add_argument("--json", action="store_true", help="print JSON")
    sub.add_argument("--out", metavar="DIR", type=Path, help="receives Markdown, CSV, JSON, LaTeX")

    sub = command(train, "fit Consensus on labelled data, for summarize --model")
    sub.add_argument("--data", required=True, nargs="+", action="extend", help=data)
    sub.add_argument("--out", required=True, metavar="FILE", type=Path, help="such as model.json")
    sub.add_argument("--neural", action="store_true", help="with the encoder of --model neural")

    sub = command(score, "score a run folder")
    sub.add_argument("run", metavar="RUN_DIR", type=Path)
    sub.add_argument("--split", choices=SPLITS, default="test-2018")
    sub.add_argument("--protocol", choices=("official", "corrected"), default="official")
    sub.add_argument("--json", action="store_true", help="print JSON")

    sub = command(rank, "rank several run folders, by default on the training papers")
    sub.add_argument("runs", metavar="RUN_DIR", type=Path, nargs="+")
    sub.add_argument("--split", choices=SPLITS, default="train-2018")
    sub.add_argument("--protocol", choices=("official", "corrected"), default="corrected")

    sub = command(predict, "write a system's run folder")
    sub.add_argument("--system", required=True, help=systems)
    papers = sub.add_mutually_exclusive_group()
    papers.add_argument("--split", choices=SPLITS, default="test-2018")
    papers.add_argument("--data", help=data)
    sub.add_argument("--out", required=True, metavar="RUN_DIR", type=Path)

    sub = command(study, "run the study's notebooks (./run_all.sh --test runs the tests)")
    sub.prog = "./run_all.sh"
    sub.add_argument("--quick", action="store_true", help="fewer papers and smaller models")
    sub.add_argument("--out", metavar="DIR", type=Path, help="receives results/ and figures/")
    several(sub, "--system", "FILE.py:NAME", "add your own row to the leaderboards and figures")
    pair = {"nargs": 2, "metavar": ("NAME", "VALUE"), "action": "append", "default": []}
    sub.add_argument("-p", dest="changes", help="set a parameter", **pair)  # type: ignore[arg-type]
    mode = sub.add_mutually_exclusive_group()
    mode.add_argument("--list-parameters", action="store_true", help="defaults and meanings")
    mode.add_argument(
        "--sweep", nargs="+", metavar=("NAME", "VALUE"), help="draw a parameter's CV curve"
    )
    mode.add_argument(
        "--seeds", type=int, metavar="N", help="repeat everything random under N seeds"
    )
    mode.add_argument(
        "--verify", action="store_true", help="run again, and grade the committed figures"
    )
    mode.add_argument(
        "--compare", nargs=2, metavar=("A", "B"), type=Path, help="test two runs' differences"
    )
    mode.add_argument(
        "--lab", nargs=argparse.REMAINDER, help="open JupyterLab, passing on what follows"
    )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        args.action(args)
        return 0
    except InputError as error:
        message = str(error)
    except BrokenPipeError:  # the reader, such as `head`, has what it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        message = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    except ModuleNotFoundError as error:
        if (package := (error.name or "").partition(".")[0]) not in _STUDY_MODULES.split():
            raise
        message = f"This needs {error.name}. Install the study's extra: pip install '.[study]'"
        if package in ("huggingface_hub", "torch", "transformers"):
            message += " (for the neural model alone, '.[neural]' is enough)"
    except KeyboardInterrupt:
        print("\nInterrupted. Finished steps are kept for the next run.", file=sys.stderr)
        return 130
    print(f"scisumm: {message}", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
