"""The `scisumm` command. Each subcommand imports what it needs, so that light ones start fast."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence

from scisumm.cli.messages import tell
from scisumm.cli.papers import check, citances, summarize
from scisumm.cli.parser import command_parser
from scisumm.errors import InputError

_STUDY_MODULES = (
    "IPython PIL cpuinfo cycler gensim huggingface_hub jupyter_client latex2mathml matplotlib "
    "nbclient nbformat ot papermill psutil pygments sentence_transformers smart_open torch "
    "transformers"
)


def _arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    """Parse the arguments, and accept further files after an option, which argparse does not."""
    parser = command_parser()
    args, rest = parser.parse_known_args(argv)
    files = {summarize: "citances", citances: "files", check: "sources"}.get(args.action)
    if files is None or any(word.startswith("-") for word in rest):
        return parser.parse_args(argv)
    getattr(args, files).extend(rest)
    return args


def main(argv: Sequence[str] | None = None) -> int:
    args = _arguments(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        args.action(args)
        return 0
    except InputError as error:
        message = str(error)
    except BrokenPipeError:  # a program such as `head` has stopped reading
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        message = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    except RuntimeError as error:  # which Path.resolve raises for a link that loops
        if not isinstance(loop := error.__context__, OSError) or loop.errno != errno.ELOOP:
            raise
        message = f"{loop.filename}: {loop.strerror}."
    except ModuleNotFoundError as error:
        if (package := (error.name or "").partition(".")[0]) not in _STUDY_MODULES.split():
            raise
        message = f"This needs {error.name}. Install the study's extra, as in scisumm[study]."
        if package in ("huggingface_hub", "sentence_transformers", "torch", "transformers"):
            message += " For the neural models alone, scisumm[neural] is enough."
    except KeyboardInterrupt:
        print("\nInterrupted. Finished steps are kept for the next run.", file=sys.stderr)
        return 130
    tell(f"scisumm: {message}".split("\n"))
    return 1
