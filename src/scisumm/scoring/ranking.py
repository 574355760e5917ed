"""Rank several run folders, such as a class's."""

from collections.abc import Sequence
from pathlib import Path

from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.scoring.report import HEADLINE, score_folder
from scisumm.scoring.scores import Scores
from scisumm.scoring.significance import compare, holm, interval

_ORDER = "task1a.micro"


def rank_folders(
    folders: Sequence[Path], corpus: Corpus, split: str, protocol: str, warnings: list[str]
) -> str:
    """A table ordered by Task 1a. A folder that cannot be read is reported and left out."""
    runs: dict[str, dict[str, Scores]] = {}
    for folder in folders:
        own: list[str] = []
        try:
            runs[str(folder)] = score_folder(folder, corpus, split, protocol, own)
        except InputError as error:
            warnings.append(f"{error} It is not ranked.")
        warnings += [f"{folder}: {warning}" for warning in own]
    if not runs:
        raise InputError(f"No folder could be scored. {warnings[0]}")
    spans = {name: scores[_ORDER] for name, scores in runs.items() if _ORDER in scores}
    order = sorted(runs, key=lambda name: -spans[name].f if name in spans else 1)
    rivals = [n for n in order[1:] if n in spans and {*spans[n].papers} & {*spans[order[0]].papers}]
    tests = holm([compare(spans[name], spans[order[0]]).p_value for name in rivals])
    p_values = dict(zip(rivals, tests, strict=True))

    rows = [["run", *HEADLINE.values(), "1a, 95% interval", "p against first"]]
    for name in order:
        figures = [f"{runs[name][key].f:.4f}" if key in runs[name] else "-" for key in HEADLINE]
        bounds = " to ".join(f"{b.f:.4f}" for b in interval(spans[name])) if name in spans else "-"
        rows.append([name, *figures, bounds, f"{p_values[name]:.3f}" if name in p_values else "-"])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join(
        [*lines, "", "All figures are F1; summaries by ROUGE-2; p after Holm's correction."]
    )
