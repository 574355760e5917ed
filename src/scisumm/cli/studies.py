"""The command behind ./run_all.sh."""

import argparse
import atexit
import gc
import os
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from scisumm.cache.storage import RECOMPUTE
from scisumm.errors import InputError

if TYPE_CHECKING:
    from scisumm.workspace.runner.kernel import Kernel


def _tune_process() -> None:
    """Must come before NumPy is imported. The runner's kernels inherit the environment."""
    # After each small product these libraries' threads spin, on cores that the workers need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    gc.disable()  # until `collect_less`, which takes long to import
    atexit.register(gc.freeze)  # spares a last collection, which takes a third of a second


def study(args: argparse.Namespace) -> None:
    _refuse_mixed_options(args)
    if args.lab is not None:
        _open_lab(args.corpus, args.lab)
    _tune_process()
    if args.recompute:
        os.environ[RECOMPUTE] = "1"  # for the kernels
    if args.list_parameters or args.compare or args.sweep or args.verify:
        _run(args)
        return
    from scisumm.workspace.runner.kernel import Kernel

    with closing(Kernel()) as kernel:  # it imports its libraries while this process does
        _run(args, kernel)


def _run(args: argparse.Namespace, kernel: "Kernel | None" = None) -> None:
    from scisumm.parallel import collect_less

    collect_less()
    from scisumm.workspace import parameters

    notebooks = parameters.notebooks()
    changes = parameters.parse_changes(args.changes, notebooks)
    if args.list_parameters:
        print(parameters.describe_parameters(notebooks))
        return
    from scisumm.corpus.download import corpus_or_sample
    from scisumm.workspace.runner import one_paper, runs
    from scisumm.workspace.runner.plan import Plan

    if args.compare:
        from scisumm.workspace.runner.tweaks import compare_runs

        compare_runs(*args.compare)
        return
    corpus = corpus_or_sample(args.corpus, args.quick)
    if args.system:
        from scisumm.study.own_systems import checked

        changes["own_systems"] = checked(args.system, corpus)
    plan = Plan(corpus, changes | ({"paper": args.paper} if args.paper else {}))
    if args.sweep:
        from scisumm.workspace.runner.tweaks import sweep

        sweep(plan, notebooks, args.sweep[0], args.sweep[1:], args.out)
    elif args.verify:
        from scisumm.workspace.runner.verify import verify

        verify(plan, notebooks, args.out)
    else:
        run = one_paper.run if args.paper else runs.run
        run(plan, notebooks, plan.output(notebooks, args.out), args.seeds or 0, kernel)


def _refuse_mixed_options(args: argparse.Namespace) -> None:
    is_other_mode = args.compare or args.lab is not None or args.sweep or args.verify
    for option in ("system", "paper"):
        if getattr(args, option) and is_other_mode:
            raise InputError(f"--{option} does not go with --compare, --lab, --sweep or --verify.")
    if args.lab is not None and (args.changes or args.quick or args.out):
        raise InputError(
            "--lab takes no -p, --quick or --out: set them in a notebook's first cell."
        )
    if args.seeds is not None and not 2 <= args.seeds <= 100:
        raise InputError(f"--seeds takes a number of seeds from 2 to 100, not {args.seeds}.")


def _open_lab(corpus: str | None, options: list[str]) -> None:
    from scisumm.corpus.download import find_corpus
    from scisumm.reporting.folders import CHECKOUT, HOME, NOTEBOOKS

    if corpus or os.environ.get("SCISUMM_CORPUS"):
        os.environ["SCISUMM_CORPUS"] = str(find_corpus(corpus).root)
    # This environment's kernel comes before a "python3" that the user has registered.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    if HOME not in (CHECKOUT, NOTEBOOKS):
        raise InputError("There are no lessons here. Write some with: scisumm notebooks DIR")
    lessons = NOTEBOOKS.relative_to(HOME).as_posix().removeprefix(".")
    place = [f"--ServerApp.root_dir={HOME}", f"--LabApp.default_url=/lab/tree/{lessons}"]
    os.execv(sys.executable, [sys.executable, "-m", "jupyterlab", *place, *options])
