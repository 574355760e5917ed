"""The commands that train, run and score systems."""

import argparse
import json
import sys
from typing import TYPE_CHECKING

from scisumm.cli.messages import warn
from scisumm.errors import InputError

if TYPE_CHECKING:
    from scisumm.corpus.splits import Corpus


def _corpus(args: argparse.Namespace) -> "Corpus":
    from scisumm.corpus.datasets.sources import DataSets

    return DataSets(args.corpus).corpus


def score(args: argparse.Namespace) -> None:
    from scisumm.scoring import official, report

    warnings: list[str] = []
    scores = report.score_folder(args.run, _corpus(args), args.split, args.protocol, warnings)
    warn(warnings)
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
    warn(warnings)
    print(report.signature(args.split, args.protocol), table, sep="\n\n")


def predict(args: argparse.Namespace) -> None:
    from scisumm.corpus.datasets.sources import DataSets
    from scisumm.corpus.runs import as_submission, check_target, write_submission
    from scisumm.files.paths import user_path
    from scisumm.systems.naming import resolve
    from scisumm.systems.trial import Trial

    entry, sources = resolve(args.system), DataSets(args.corpus)
    data = sources.open(args.data or args.split)
    check_target(user_path(args.out), list(data.split.gold))
    run = Trial(data, sources).run_unseen(entry)
    write_submission(as_submission(data.split.topics, run), args.out)
    print(f"Wrote {len(run)} topics of {data.name} to {args.out}")


def evaluate(args: argparse.Namespace) -> None:
    from scisumm.study.evaluator.evaluate import evaluate as compared

    if args.out and args.out.exists() and not args.out.is_dir():
        raise InputError(f"{args.out}: a file, where the tables need a folder.")
    options = ("train", "protocol", "leaderboard", "folds", "seed", "corpus")
    evaluation = compared(
        args.system,
        args.data or "test-2018",
        args.baseline,
        **{name: getattr(args, name) for name in options},
    )
    warn(evaluation.warnings)
    written = evaluation.save(args.out) if args.out else []
    if args.json:
        print(*evaluation.notes, sep="\n", file=sys.stderr)
    print(json.dumps(evaluation.to_dict(), indent=1) if args.json else evaluation)
    if written:
        print(f"Wrote {', '.join(p.name for p in written)} to {args.out}", file=sys.stderr)


def train(args: argparse.Namespace) -> None:
    from scisumm import api

    print(*api.train(args.data, args.out, args.corpus, args.neural), sep="\n")
