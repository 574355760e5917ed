"""An evaluation as a table for a paper. It needs only the package booktabs."""

import re

from scisumm.corpus.splits import SAMPLE_NOTICE
from scisumm.scoring.comparison import LEVEL
from scisumm.study.evaluator.results import Measure, Results, Row, shown_p
from scisumm.text.escaping import latex, printable


def latex_table(results: Results) -> str:
    """Up to two measures have columns for interval and p. More have the interval underneath."""
    columns, head, body = _stacked(results) if len(results.figures) > 2 else _side_by_side(results)
    label = re.sub(r"[^a-z0-9]+", "-", results.data.name.lower()).strip("-")
    lines = [
        r"% \usepackage{booktabs}",
        r"\begin{table*}",
        r"\centering\small",
        r"\setlength{\tabcolsep}{4pt}",
        rf"\begin{{tabular}}{{@{{}}l{columns}@{{}}}}",
        r"\toprule",
        *head,
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}",
        rf"\caption{{{_caption(results)}}}",
        rf"\label{{tab:evaluation-{label}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def _line(*cells: str) -> str:
    return " & ".join(cells) + r" \\"


def _system(results: Results, row: Row) -> str:
    marked = any(row.cross_validated(measure.task) for measure in results.figures)
    # The braces keep a leading [ or * from being read as an argument of the \\ before it.
    return "{" + latex(printable(row.label)) + "}" + r"$^\dagger$" * marked


def _score(results: Results, measure: Measure, row: Row) -> str:
    figures = results.figures[measure]
    if not (figure := figures.get(row.name)):
        return "--"
    text = f"{figure.overall.f:.3f}"
    if len(figures) > 1 and text == f"{max(one.overall.f for one in figures.values()):.3f}":
        text = rf"\textbf{{{text}}}"
    significant = figure.p_holm is not None and figure.p_holm < LEVEL
    return text + r"\rlap{$^*$}" * significant  # of no width, so that the digits stay aligned


def _interval(results: Results, measure: Measure, row: Row) -> str:
    figure = results.figures[measure].get(row.name)
    return f"[{figure.low:.3f}, {figure.high:.3f}]" if figure else ""


def _side_by_side(results: Results) -> tuple[str, list[str], list[str]]:
    tested = any(map(results.family, results.figures))
    names = ["F1", r"95\% interval", *["$p$"] * tested]
    width, measures = len(names), list(results.figures)
    head = [
        _line("", *(rf"\multicolumn{{{width}}}{{c}}{{{latex(m.heading)}}}" for m in measures)),
        " ".join(
            rf"\cmidrule(l){{{2 + i * width}-{1 + (i + 1) * width}}}" for i in range(len(measures))
        ),
        _line("System", *names * len(measures)),
    ]
    body = []
    for row in results.ranked:
        cells = [_system(results, row)]
        for measure in measures:
            figure = results.figures[measure].get(row.name)
            p = latex(shown_p(figure.p_holm)) if figure and figure.test else "--"
            cells += [
                _score(results, measure, row),
                _interval(results, measure, row),
                *[p] * tested,
            ]
        body.append(_line(*cells))
    return ("cc" + "r" * tested) * len(measures), head, body


def _stacked(results: Results) -> tuple[str, list[str], list[str]]:
    measures = list(results.figures)
    body = []
    for row in results.ranked:
        intervals = (rf"{{\scriptsize {_interval(results, m, row)}}}" for m in measures)
        body.append(
            _line(_system(results, row), *(_score(results, m, row) for m in measures)) + "[-2pt]"
        )
        body.append(_line("", *intervals))
    return "c" * len(measures), [_line("System", *(latex(m.heading) for m in measures))], body


def _caption(results: Results) -> str:
    def text(*sentences: str) -> str:
        return latex(printable(" ".join(sentences)))

    metrics = {m.title.split(", ")[1] for m in results.figures if m.task == "task2"}
    parts = [
        text(
            *[SAMPLE_NOTICE] * results.is_synthetic,
            f"F1 on {results.subject} under the {results.protocol} protocol.",
            *(f"Summaries are scored by {metric}." for metric in metrics),
            *results.method,
        )
    ]
    if results.baseline and any(map(results.family, results.figures)):
        parts.append(rf"$^*$Differs from {text(results.baseline.label)} at $p < {LEVEL}$.")
    if any(row.cross_validated(m.task) for m in results.figures for row in results.rows):
        parts.append(r"$^\dagger$Cross-validated.")
    parts.append(
        text(*(line for line in results.provenance if not line.endswith(": not trained.")))
    )
    return " ".join(filter(None, parts))
