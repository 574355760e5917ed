"""An evaluation as text, Markdown, CSV, JSON and LaTeX."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from scisumm.errors import InputError
from scisumm.files.outputs import check_output, remove_output, write_output, write_table
from scisumm.files.paths import user_path
from scisumm.reporting import formats
from scisumm.reporting.tables import estimates
from scisumm.scoring.significance import LEVEL
from scisumm.study.evaluator.measures import Measure
from scisumm.study.evaluator.predictions import predictions, predictions_csv
from scisumm.study.evaluator.results import Results, Row
from scisumm.text.counting import in_words
from scisumm.text.escaping import markdown, printable

FILES: tuple[str, ...] = ("evaluation.md", "evaluation.csv", "evaluation.json", "evaluation.tex")
FILES += ("predictions.csv", "repairs.csv")
_FEW_COLUMNS = 6  # of estimates, which fit across a page
# A paired test's fields in JSON and CSV, and their columns in a table of tests.
_TEST = {"difference": "difference", "low": "low", "high": "high", "p_value": "p"}
_TEST |= {"p_holm": "p (Holm)", "wins": "papers won", "losses": "papers lost"}


def check_folder(folder: Path, inputs: Sequence[Path]) -> None:
    """Refuse a folder in which the tables would take the place of an input."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: a file, where the tables need a folder.")
    for name in FILES:
        check_output(folder / name, inputs, "--out")


@dataclass(frozen=True, repr=False)
class Evaluation(Results):
    inputs: tuple[Path, ...] = ()  # the files that it read, which saving must spare

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """Each system's answer for each citance, beside the gold and the texts."""
        return predictions(self.rows, self.data.split)

    def to_dict(self) -> dict[str, Any]:
        """By system and task. A task's further measures lie inside it, under their names."""
        report: dict[str, Any] = {row.name: {} for row in self.rows}
        for measure, row, cell in self._cells():
            tasks = report[row.name]
            name, _, cutoff = measure.name.partition("@")
            if measure.task not in tasks:
                tasks[measure.task] = cell
            elif cutoff:
                tasks[measure.task].setdefault(f"{name}_at", {})[cutoff] = cell
            else:
                tasks[measure.task][name] = cell
        return report

    def _cells(self) -> list[tuple[Measure, Row, dict[str, Any]]]:
        return [
            (measure, row, self._cell(measure, row))
            for measure, runs in self.scores.items()
            for row in self.ranked
            if row.name in runs
        ]

    def _cell(self, measure: Measure, row: Row) -> dict[str, Any]:
        figure = self.figures[measure].to_dict("index")[row.name]
        bounds = {name: figure[name] for name in ("low", "high")}
        of_f1 = {"f": figure["F1"], **bounds, **{n: figure[n] for n in ("precision", "recall")}}
        cell = {
            "measure": measure.name,
            **(bounds if measure.of_ranking else of_f1),
            "papers": len({*row.scores[measure.key].papers}),
            "protocol": self.protocol + ", on an altered corpus" * self.is_altered,
            "cross_validated": row.cross_validated(measure.task),
            "training": "; ".join(filter(None, [row.trained(measure.task, self.data), row.caveat])),
        }
        cell["value"] = figure["F1"]
        if self.baseline and (test := self.tests[measure].to_dict("index").get(row.name)):
            cell["test"] = {
                "baseline": self.baseline.name,
                **{name: test[column] for name, column in _TEST.items()},
                "family": f"{self.family(measure)} on {measure.heading}",
            }
        return cell

    def to_csv(self) -> str:
        """A row for each system and measure."""
        records = []
        for measure, row, cell in self._cells():
            test, value = cell.pop("test", {}), cell.pop("value")
            tested = {f"test_{name}": test.get(name) for name in ("baseline", *_TEST, "family")}
            record = {"system": row.name, "data": self.data.name, "task": measure.task}
            records.append(record | cell | tested | {"value": value})
        counts = dict.fromkeys(["test_wins", "test_losses"], "Int64")
        return formats.as_csv(pd.DataFrame(records).astype(counts)) if records else ""

    def _label(self, row: Row, *measures: Measure) -> str:
        return row.label + " †" * any(row.cross_validated(measure.task) for measure in measures)

    def table(self, measure: Measure) -> pd.DataFrame:
        """One measure's figures and tests as readers see them, best first."""
        rows, tests = {row.name: row for row in self.rows}, self.tests[measure]
        figures = self.figures[measure].sort_values("F1", ascending=False, kind="stable")
        table = pd.DataFrame(index=figures.index)
        table["system"] = [self._label(rows[name], measure) for name in figures.index]
        table[measure.heading if measure.of_ranking else "F1"] = figures["F1"]
        table["95% interval"] = _joined(figures, "{:.3f} to {:.3f}", "low", "high")
        if self.baseline and len(tests):
            table["difference"] = _joined(tests, "{:+.3f}", "difference")
            table.loc[self.baseline.name, "difference"] = "baseline"
            table["its interval"] = _joined(tests, "{:+.3f} to {:+.3f}", "low", "high")
            table["p (Holm)"] = tests["p (Holm)"]
            table["papers won-lost"] = _joined(tests, "{}-{}", "papers won", "papers lost")
        return table.reset_index(drop=True)

    @property
    def _marks(self) -> list[str]:
        marked = any(row.cross_validated(m.task) for m in self.shown for row in self.rows)
        return ["† Cross-validated: each paper is answered by a model trained without it."] * marked

    @property
    def notes(self) -> list[str]:
        notes = [self.data.notice, *self._marks, *self.provenance, *self.method, self.signature]
        return [note for note in (*notes, *self.data.notes) if note]

    def to_text(self) -> str:
        tables = [f"{m.title}\n{formats.as_text(self.table(m))}" for m in self.shown]
        return "\n\n".join(
            [printable(self.subject), *tables, "\n".join(map(printable, self.notes))]
        )

    def to_markdown(self) -> str:
        title, *notes = (markdown(printable(text)) for text in (self.subject, *self.notes))
        tables = [
            f"## {markdown(m.title)}\n\n{formats.as_markdown(self.table(m))}" for m in self.shown
        ]
        return "\n\n".join([f"# {title}", *tables, "".join(f"- {note}\n" for note in notes)])

    def to_latex(self) -> str:
        """A float for documents that load booktabs. Up to two measures have their p beside them.

        If the measures would not fit a page, MRR and recall get a second float.
        """
        label = "evaluation-" + re.sub(r"[^a-z0-9]+", "-", self.data.name.lower()).strip("-")
        if len(self.shown) <= _FEW_COLUMNS:
            return self._float(label)
        return "\n".join(
            replace(self, measures=names)._float(label + "-ranking" * of_ranking)
            for of_ranking in (False, True)
            if (names := tuple(m.name for m in self.shown if m.of_ranking == of_ranking))
        )

    def _float(self, label: str) -> str:
        measures = self.shown
        rows = [row for row in self.ranked if any(m.key in row.scores for m in measures)]
        table = pd.DataFrame(index=[row.name for row in rows])
        table["System"] = [self._label(row, *measures) for row in rows]
        baseline = self.baseline.name if self.baseline else None
        for measure in measures:
            table[measure.heading] = estimates(self.scores[measure], baseline)
            if len(measures) <= 2 and len(tests := self.tests[measure]):
                table[f"p (Holm), {measure.heading}"] = tests["p (Holm)"]
        return formats.as_latex(table, label, self._caption(), "table*")

    def _caption(self) -> str:
        measures = self.shown
        metrics = {m.title.split(", ")[1] for m in measures if m.task == "task2"}
        kinds = [*dict.fromkeys(m.heading if m.of_ranking else "F1" for m in measures)]
        protocol = f" under the {self.protocol} protocol" * ("F1" in kinds)
        sentences = [
            self.data.notice,
            f"{in_words(kinds or ['Scores'])} on {self.subject}{protocol}, above the 95% interval.",
            *(f"Summaries are scored by {metric}." for metric in metrics),
            *self.method,
        ]
        if self.baseline and any(map(self.family, measures)):
            sentences.append(
                f"A star marks a difference from {self.baseline.label} at p < {LEVEL}."
            )
        trained = (line for line in self.provenance if not line.endswith(": not trained."))
        return " ".join([*sentences, *self._marks, *trained])

    def save(self, folder: str | Path) -> list[Path]:
        """Write every format, the predictions and, if labels had to be left out, a list of them."""
        check_folder(folder := user_path(folder), self.inputs)
        as_json = json.dumps(self.to_dict(), indent=1) + "\n"
        repairs = [(r.topic, r.where, r.what) for r in self.data.split.repairs]
        contents = [self.to_markdown(), self.to_csv(), as_json, self.to_latex()]
        contents.append(predictions_csv(self.predictions) if len(self.predictions) else "")
        columns = ["paper", "where", "what"]
        contents.append(formats.as_csv(pd.DataFrame(repairs, None, columns)) if repairs else "")
        for name, content in zip(FILES, contents, strict=True):
            if not content:  # an earlier evaluation's file would describe other data
                remove_output(folder / name)
            elif name == "predictions.csv":
                write_table(folder / name, content)
            else:
                write_output(folder / name, content.encode())
        return [folder / name for name, content in zip(FILES, contents, strict=True) if content]

    def _repr_markdown_(self) -> str:
        return self.to_markdown()

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Evaluation of {len(self.rows)} systems on {printable(self.data.name)}>"


def _joined(table: pd.DataFrame, pattern: str, *columns: str) -> pd.Series:
    rows = table[list(columns)].itertuples(index=False)
    return pd.Series([pattern.format(*row) for row in rows], table.index, object)
