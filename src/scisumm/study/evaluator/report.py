"""An evaluation as text, Markdown, CSV, JSON and LaTeX."""

import json
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from scisumm.cache.storage import write_atomically
from scisumm.corpus.splits import SAMPLE_NOTICE
from scisumm.scoring.comparison import aligned
from scisumm.study.evaluator.latex import latex_table
from scisumm.study.evaluator.results import Measure, Results, Row, shown_p
from scisumm.text import escaping
from scisumm.text.escaping import printable
from scisumm.text.tables import csv_text

_TEST_COLUMNS = ("difference", "low", "high", "p_value", "p_holm", "wins", "losses", "family")


@dataclass(frozen=True, repr=False)
class Evaluation(Results):
    def to_dict(self) -> dict[str, Any]:
        """By system and task. A task's further measures lie inside it, under their names."""
        report: dict[str, Any] = {row.name: {} for row in self.rows}
        for measure, row, cell in self._cells():
            tasks = report[row.name]
            if measure.task in tasks:
                tasks[measure.task][measure.name] = cell
            else:
                tasks[measure.task] = cell
        return report

    def _cells(self) -> list[tuple[Measure, Row, dict[str, Any]]]:
        return [
            (measure, row, self._cell(measure, row))
            for measure, figures in self.figures.items()
            for row in self.ranked
            if row.name in figures
        ]

    def _cell(self, measure: Measure, row: Row) -> dict[str, Any]:
        figure = self.figures[measure][row.name]
        cell = {
            "measure": measure.name,
            "f": figure.overall.f,
            "low": figure.low,
            "high": figure.high,
            "precision": figure.overall.p,
            "recall": figure.overall.r,
            "papers": figure.papers,
            "protocol": self.protocol,
            "cross_validated": row.cross_validated(measure.task),
            "training": "; ".join(filter(None, [row.trained(measure.task, self.data), row.caveat])),
        }
        if figure.test and self.baseline:
            family = f"{self.family(measure)} on {measure.heading}"
            cell["test"] = {"baseline": self.baseline.name, **figure.test._asdict()}
            cell["test"] |= {"p_holm": figure.p_holm, "family": family}  # type: ignore[operator]
        return cell

    def to_csv(self) -> str:
        """A row for each system and measure."""
        records = []
        for measure, row, cell in self._cells():
            test = cell.pop("test", {})
            tested = {f"test_{name}": test.get(name, "") for name in ("baseline", *_TEST_COLUMNS)}
            record = {"system": row.name, "data": self.data.name, "task": measure.task}
            records.append({key: _csv_cell(x) for key, x in (record | cell | tested).items()})
        columns = list(records[0]) if records else []
        return csv_text([columns, *(map(record.get, columns) for record in records)], "\n")

    def _table(self, measure: Measure) -> list[list[str]]:
        """The header, then a row for each system, best first."""
        figures, tested = self.figures[measure], bool(self.family(measure))
        table = [["system", "F1", "95% interval"]]
        table[0] += ["difference", "its interval", "p (Holm)", "papers won-lost"] * tested
        rows = [row for row in self.rows if row.name in figures]
        for row in sorted(rows, key=lambda row: -figures[row.name].overall.f):
            one = figures[row.name]
            mark = " †" * row.cross_validated(measure.task)
            table.append(
                [row.label + mark, f"{one.overall.f:.3f}", f"{one.low:.3f} to {one.high:.3f}"]
            )
            if test := one.test:
                table[-1] += [f"{test.difference:+.3f}", f"{test.low:+.3f} to {test.high:+.3f}"]
                table[-1] += [shown_p(one.p_holm), f"{test.wins}-{test.losses}"]
            elif tested:
                table[-1] += ["baseline" if row is self.baseline else "", "", "", ""]
        return table

    @property
    def notes(self) -> list[str]:
        marked = any(row.cross_validated(m.task) for m in self.figures for row in self.rows)
        return [
            *([SAMPLE_NOTICE] if self.is_synthetic else []),
            *(
                ["† Cross-validated: each paper is answered by a model trained without it."]
                * marked
            ),
            *self.provenance,
            *self.method,
            self.signature,
            *self.data.notes,
        ]

    def to_text(self) -> str:
        lines = [printable(self.subject)]
        for measure in self.figures:
            table = [list(map(printable, row)) for row in self._table(measure)]
            lines += ["", measure.title, *aligned(table)]
        return "\n".join([*lines, "", *map(printable, self.notes)])

    def to_markdown(self) -> str:
        def text(words: str) -> str:
            return escaping.markdown(printable(words))

        lines = [f"# {text(self.subject)}"]
        for measure in self.figures:
            header, *rows = (list(map(text, row)) for row in self._table(measure))
            rule = ["---", *["--:"] * (len(header) - 1)]
            lines += ["", f"## {text(measure.title)}", ""]
            lines += [f"| {' | '.join(row)} |" for row in [header, rule, *rows]]
        return "\n".join([*lines, "", *(f"- {text(note)}" for note in self.notes), ""])

    def to_latex(self) -> str:
        """A float for documents that load booktabs."""
        return latex_table(self)

    def save(self, folder: str | Path) -> list[Path]:
        """Write every format and, if labels had to be left out, a list of them."""
        files = {
            "evaluation.md": self.to_markdown(),
            "evaluation.csv": self.to_csv(),
            "evaluation.json": json.dumps(self.to_dict(), indent=1) + "\n",
            "evaluation.tex": self.to_latex(),
        }
        if self.data.split.repairs:
            repairs = [(r.topic, r.where, r.what) for r in self.data.split.repairs]
            files["repairs.csv"] = csv_text([("paper", "where", "what"), *repairs], "\n")
        for name, content in files.items():
            write_atomically(Path(folder) / name, content.encode())
        return [Path(folder) / name for name in files]

    def _repr_markdown_(self) -> str:
        return self.to_markdown()

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Evaluation of {len(self.rows)} systems on {printable(self.data.name)}>"


def _csv_cell(value: Any) -> Any:
    return Decimal(f"{value:.4f}") if isinstance(value, float) else value
