"""The commands for users' own papers."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from scisumm.cli.messages import tell, warn
from scisumm.errors import InputError
from scisumm.files.outputs import check_output, is_same_file, write_table
from scisumm.files.paths import user_path
from scisumm.text.counting import counted


def _settings(args: argparse.Namespace) -> dict:
    names = ("words", "model", "summary", "facets")
    return {name: getattr(args, name) for name in names}


def _check_output(target: Path | None, names: Sequence[str], option: str) -> None:
    """Refuse a bad output file before the work starts, since that can take long."""
    from scisumm.inputs.folders import listed

    if target:
        check_output(target, (f for name in names for f in listed(user_path(name))), option)


def _check_outputs(args: argparse.Namespace, inputs: Sequence[str]) -> None:
    _check_output(args.html, inputs, "--html")
    _check_output(args.csv, inputs, "--csv")
    if args.csv and args.html and is_same_file(user_path(args.csv), user_path(args.html)):
        raise InputError(f"{args.csv}: --html and --csv name the same file. Give each its own.")


def summarize(args: argparse.Namespace) -> None:
    from scisumm.inputs.topics import open_sources
    from scisumm.reading.reader import reader

    model, sources, table = args.model, args.citances, args.csv
    _check_outputs(args, [args.paper, *sources, model])
    read = reader(**_settings(args))
    reading = read(open_sources(args.paper, sources, (), args.max_citing, args.reference or ""))
    tell([*reading.report, reading.warning and f"warning: {reading.warning}"])
    if args.html:
        reading.save_html(args.html)
    if table:
        reading.save_csv(table)
    if args.json:
        tell([reading.coverage, reading.note * (model != "consensus")])
    print(json.dumps(reading.to_dict(), indent=1) if args.json else reading.to_text())


def citances(args: argparse.Namespace) -> None:
    from scisumm.inputs.search import find_citances
    from scisumm.reading.terminal import render_citances

    is_named = args.title is not None or args.reference is not None
    paper, citing = (None, args.files) if is_named else (args.files[0], args.files[1:])
    _check_output(args.csv, args.files, "--csv")
    found = find_citances(paper, citing, args.title or "", args.max_citing, args.reference or "")
    tell([*map(str, found.findings), found.coverage, *(f"warning: {f}" for f in found.failures)])
    if args.csv:
        write_table(args.csv, found.to_csv())
    if args.json:
        print(json.dumps(found.to_list(), indent=1))
    elif found.citances and not args.csv:
        print(render_citances(found.citances))


def check(args: argparse.Namespace) -> None:
    from scisumm.reading.check.checking import check_manuscript
    from scisumm.reading.check.terminal import render_lists

    _check_outputs(args, [args.manuscript, *args.sources, args.model])
    checked = check_manuscript(args.manuscript, args.sources, args.fetch, args.model)
    warn(checked.warnings)
    warn(f"{one.name}: unreadable: {one.remark}" for one in checked.unreadable)
    if args.html:
        checked.save_html(args.html)
    if args.csv:
        checked.save_csv(args.csv)
    if args.json:
        tell([checked.coverage, *render_lists(checked, width=10_000)])
        print(json.dumps(checked.to_list(), indent=1))
    else:
        print(checked.to_text(brief=bool(args.html or args.csv)))


def batch(args: argparse.Namespace) -> None:
    from scisumm.reading.batch.site import build_site

    site = user_path(args.out)
    pages = build_site(args.list, site, _settings(args), args.max_citing, lambda line: tell([line]))
    failed = sum(bool(page.failure) for page in pages)
    done, total = len(pages) - failed, counted(len(pages), "paper")
    print(f"{done} of the {total} {'has' if done == 1 else 'have'} a page. Open {site}/index.html")
    if failed:
        raise InputError(
            f"{args.list}: {counted(failed, 'paper')} failed. Run the same command to try again; "
            "finished pages are kept."
        )
