"""The command behind ./run_all.sh."""

import argparse
import atexit
import gc
import os
import sys
from pathlib import Path

from scisumm.errors import InputError


def _tune_process() -> None:
    """Must come before NumPy is imported. The runner's kernels inherit the environment."""
    # After each small product OpenBLAS's threads spin, on cores that the workers need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from scisumm.parallel import collect_less

    collect_less()
    atexit.register(gc.freeze)  # spares a last collection, which takes a third of a second


def study(args: argparse.Namespace) -> None:
    if args.lab is None:
        _tune_process()
    from scisumm.corpus.download import corpus_or_sample
    from scisumm.workspace import parameters
    from scisumm.workspace.runner.plan import Plan

    notebooks = parameters.notebooks()
    changes = parameters.parse_changes(args.changes, notebooks)
    systems = args.system
    if systems and (args.compare or args.lab is not None or args.sweep or args.verify):
        raise InputError("--system does not go with --compare, --lab, --sweep or --verify.")
    if args.list_parameters:
        print(parameters.describe_parameters(notebooks))
    elif args.compare:
        from scisumm.workspace.runner.tweaks import compare_runs

        compare_runs(*args.compare)
    elif args.lab is not None:
        if changes or args.quick or args.out:
            raise InputError(
                "--lab takes no -p, --quick or --out: set them in a notebook's first cell."
            )
        _open_lab(args.corpus, args.lab)
    elif args.sweep:
        from scisumm.workspace.runner.tweaks import sweep

        plan = Plan(corpus_or_sample(args.corpus, args.quick), changes)
        sweep(plan, notebooks, args.sweep[0], args.sweep[1:], args.out)
    elif args.verify:
        from scisumm.workspace.runner.verify import verify

        verify(Plan(corpus_or_sample(args.corpus, args.quick), changes), notebooks, args.out)
    else:
        if args.seeds is not None and not 2 <= args.seeds <= 100:
            raise InputError(f"--seeds takes a number of seeds from 2 to 100, not {args.seeds}.")
        corpus = corpus_or_sample(args.corpus, args.quick)
        if systems:
            from scisumm.study.own_systems import checked

            changes["own_systems"] = checked(systems, corpus)
        from scisumm.workspace.runner.runs import run

        plan = Plan(corpus, changes)
        run(plan, notebooks, plan.output(notebooks, args.out), args.seeds or 0)


def _open_lab(corpus: str | None, options: list[str]) -> None:
    from scisumm.corpus.download import find_corpus
    from scisumm.reporting.folders import CHECKOUT

    if corpus or os.environ.get("SCISUMM_CORPUS"):
        os.environ["SCISUMM_CORPUS"] = str(find_corpus(corpus).root)
    # This environment's kernel comes before a "python3" that the user has registered.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    place = [f"--ServerApp.root_dir={CHECKOUT}", "--LabApp.default_url=/lab/tree/notebooks"]
    os.execv(sys.executable, [sys.executable, "-m", "jupyterlab", *place, *options])
