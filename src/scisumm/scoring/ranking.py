"""Rank several run folders, such as a class's."""

from collections.abc import Sequence
from pathlib import Path

from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.scoring.comparison import against_baseline, aligned
from scisumm.scoring.report import HEADLINE, score_folder
from scisumm.scoring.scores import Scores
from scisumm.text.escaping import printable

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
    figures = against_baseline(spans, order[0])

    rows = [["run", *HEADLINE.values(), "1a, 95% interval", "p against first"]]
    for name in order:
        cells = [f"{runs[name][key].f:.4f}" if key in runs[name] else "-" for key in HEADLINE]
        one = figures.get(name)
        bounds = f"{one.low:.4f} to {one.high:.4f}" if one else "-"
        rows.append(
            [printable(name), *cells, bounds, f"{one.p_holm:.3f}" if one and one.test else "-"]
        )
    return "\n".join(
        [*aligned(rows), "", "All figures are F1; summaries by ROUGE-2; p after Holm's correction."]
    )
