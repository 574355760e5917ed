"""The command that marks students' exercises."""

import argparse
import os

from scisumm.cli.messages import tell
from scisumm.errors import InputError
from scisumm.files.outputs import check_output, write_table
from scisumm.files.paths import user_path


def marks(args: argparse.Namespace) -> None:
    from scisumm.corpus.datasets.sources import DataSets
    from scisumm.teaching import marks as marking

    if args.timeout < 1:
        raise InputError(f"--timeout takes at least 1 second, not {args.timeout}.")
    paths = marking.handed_in(args.folder)
    check_output(args.out, paths, "--out")
    os.environ["SCISUMM_CORPUS"] = str(DataSets(args.corpus).corpus.root)  # the kernels read it
    found: list[marking.Mark] = []
    try:
        for number, path in enumerate(paths, 1):
            found += (own := marking.mark(path, args.folder, args.timeout))
            passed = f"{sum(one.mark == 1 for one in own)} of {len(own)} tasks passed"
            result = passed if own[0].task else own[0].feedback
            tell([f"[{number}/{len(paths)}] {own[0].file}: {result}"])
    except KeyboardInterrupt:
        if found and not user_path(args.out).exists():  # half a table must not replace a whole one
            write_table(args.out, marking.as_csv(found))
        raise
    write_table(args.out, marking.as_csv(found))
    print(f"Wrote {args.out}")
