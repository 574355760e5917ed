"""The commands that train, run and score systems."""

import argparse
import json
import sys
from typing import TYPE_CHECKING

from scisumm.cli.messages import warn

if TYPE_CHECKING:
    from scisumm.corpus.splits import Corpus


def _header(corpus: "Corpus", args: argparse.Namespace) -> str:
    from scisumm.corpus.integrity import corpus_notice
    from scisumm.scoring.report import signature

    return f"{corpus_notice(corpus)}\n{signature(args.split, args.protocol)}".strip()


def score(args: argparse.Namespace) -> None:
    from scisumm.corpus.datasets.sources import DataSets
    from scisumm.corpus.integrity import differing_files
    from scisumm.scoring import official, report

    warnings: list[str] = []
    corpus = DataSets(args.corpus).corpus
    scores = report.score_folder(args.run, corpus, args.split, args.protocol, warnings)
    warn(warnings)
    if args.json:
        year = official.protocol_year(args.split) if args.protocol == "official" else 2018
        altered = {"altered_corpus": files} if (files := differing_files(corpus)) else {}
        print(json.dumps(altered | report.as_json(scores, year), indent=1))
    else:
        from scisumm.study.evaluator.submissions import every_measure

        table = every_measure(report.without_2017_copy(scores, args.split, args.protocol))
        print(_header(corpus, args), table, sep="\n\n")


def rank(args: argparse.Namespace) -> None:
    from scisumm.corpus.datasets.sources import DataSets
    from scisumm.study.evaluator.submissions import ranking

    warnings: list[str] = []
    datasets = DataSets(args.corpus)
    table = ranking(args.runs, datasets.open(args.split), args.protocol, warnings)
    warn(warnings)
    print(_header(datasets.corpus, args), table, sep="\n\n")


def predict(args: argparse.Namespace) -> None:
    from scisumm.corpus.datasets.sources import DataSets
    from scisumm.corpus.runs import as_submission, check_target, write_submission
    from scisumm.files.paths import user_path
    from scisumm.systems.naming import resolve
    from scisumm.systems.trial import Trial

    entry, datasets = resolve(args.system), DataSets(args.corpus)
    data = datasets.open(args.data or args.split)
    check_target(user_path(args.out), list(data.split.gold))
    run = Trial(data, datasets).run_unseen(entry)
    write_submission(as_submission(data.split.topics, run), args.out)
    print(f"Wrote {len(run)} topics of {data.name} to {args.out}")


def evaluate(args: argparse.Namespace) -> None:
    from scisumm.study.evaluator.evaluate import evaluate as compared
    from scisumm.study.evaluator.evaluate import named_files
    from scisumm.study.evaluator.report import check_folder

    if args.out:  # a bad folder is refused before the work, which can take long
        check_folder(args.out, named_files(args.system, args.baseline, args.data, args.train))
    options = ("train", "measures", "protocol", "leaderboard", "folds", "seed", "corpus")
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
