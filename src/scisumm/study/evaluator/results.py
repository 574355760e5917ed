"""The outcome of an evaluation: its rows, their figures, and what a reader must know of both."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from scisumm.corpus.datasets.record import DataSet
from scisumm.corpus.integrity import differing_files
from scisumm.corpus.model import TASKS, Run
from scisumm.reporting.tables import baseline_tests, score_table
from scisumm.scoring.ranks import Ranks
from scisumm.scoring.report import signature
from scisumm.scoring.scores import Scores
from scisumm.scoring.significance import SAMPLES
from scisumm.study.evaluator.measures import MEASURES, Measure
from scisumm.systems.trial import Training
from scisumm.text.counting import counted, in_words


@dataclass(frozen=True)
class Row:
    name: str  # as the user gave it
    label: str
    scores: Mapping[str, Scores]
    training: Mapping[str, Training] = field(default_factory=dict)  # by task
    origin: str = ""  # of answers that were not computed here
    caveat: str = ""
    run: Run = field(default_factory=dict)  # empty for a row of the study, which keeps only scores
    ranks: Ranks = field(default_factory=dict)
    fillers: tuple[str, ...] = ()  # the tasks that a single stage left to the default stages

    def cross_validated(self, task: str) -> bool:
        """Were papers held out for this task's stage, or for the spans that it rests on?"""
        return any(self.training[t].held_out for t in (task, "task1a") if t in self.training)

    def trained(self, task: str, data: DataSet) -> str:
        if self.origin:
            return self.origin
        training = self.training.get(task, Training())
        if training.held_out == len(data.split.topics) and training.data == data.name:
            return f"cross-validated by paper, in {training.folds} folds"
        if training.held_out:
            return (
                f"trained on {training.data}, and cross-validated on the {training.held_out} "
                f"paper(s) that are also in {data.name}, in {training.folds} fold(s)"
            )
        return f"trained on {training.data}" if training.data else "not trained"


@dataclass(frozen=True)
class Results:
    data: DataSet
    protocol: str
    rows: tuple[Row, ...]
    baseline: Row | None
    warnings: tuple[str, ...] = ()
    measures: tuple[str, ...] = ()  # the names of those that the user chose to see

    @cached_property
    def scores(self) -> dict[Measure, dict[str, Scores]]:
        """By measure, then by row's name. Only tasks that the data labels are scored."""
        found = {
            measure: {r.name: r.scores[measure.key] for r in self.rows if measure.key in r.scores}
            for measure in MEASURES
            if measure.task in self.data.tasks
        }
        has_micro = any(m.key == "task1b.micro" and runs for m, runs in found.items())
        return {
            m: runs for m, runs in found.items() if runs and not (has_micro and "macro" in m.key)
        }

    @cached_property
    def shown(self) -> list[Measure]:
        """The measures for readers: those chosen, or else all that say more than fillers do."""
        if self.measures:
            return [m for name in self.measures for m in self.scores if m.name == name]
        return [
            measure
            for measure, runs in self.scores.items()
            if any(row.name in runs and measure.task not in row.fillers for row in self.rows)
        ]

    @cached_property
    def figures(self) -> dict[Measure, pd.DataFrame]:
        return {measure: score_table(runs) for measure, runs in self.scores.items()}

    @cached_property
    def tests(self) -> dict[Measure, pd.DataFrame]:
        base = self.baseline.name if self.baseline else None
        return {measure: baseline_tests(runs, base) for measure, runs in self.scores.items()}

    @cached_property
    def ranked(self) -> list[Row]:
        """Best first, by the first measure that is shown."""
        first = self.scores[self.shown[0]] if self.shown else {}
        return sorted(self.rows, key=lambda r: -first[r.name].f if r.name in first else 1)

    @property
    def subject(self) -> str:
        topics = self.data.split.topics
        citances = sum(
            len({a.citance for a in g.annotations}) for g in self.data.split.gold.values()
        )
        papers = counted(len(topics), "paper")
        altered = ", altered corpus" * self.is_altered
        return f"{self.data.name} ({papers}, {citances} labelled citances{altered})"

    @property
    def is_altered(self) -> bool:
        return bool(self.data.corpus and differing_files(self.data.corpus))

    @property
    def signature(self) -> str:
        return signature(self.data.name, self.protocol)

    def family(self, measure: Measure) -> str:
        """The comparisons that this measure's p-values are corrected over."""
        tests = len(self.tests[measure])
        if not (tests and self.baseline):
            return ""
        return f"the {counted(tests, 'comparison')} with {self.baseline.label}"

    @property
    def method(self) -> list[str]:
        """Sentences on the intervals and tests."""
        lines = [f"A score's interval holds 95% of {SAMPLES:,} bootstrap samples of papers."]
        families = list(dict.fromkeys(filter(None, map(self.family, self.shown))))
        if families:
            family = families[0] if len(families) == 1 else "all comparisons with the baseline"
            lines.append(
                "Tests are two-sided paired permutation tests over papers; Holm's correction is "
                f"over {family} within each measure."
            )
        if any(measure.of_ranking for measure in self.shown):
            lines.append(
                "MRR and recall are means over every annotator's answers; ties go to the earlier "
                "sentence."
            )
        golds = self.data.split.gold.values()
        if (papers := sum(bool(gold.annotations or gold.summaries) for gold in golds)) < 6:
            lines.append(
                f"With {counted(papers, 'paper')}, a score's interval is too narrow, and no "
                "difference can be significant."
            )
        return lines

    @property
    def provenance(self) -> list[str]:
        """Sentences on how each row came about. Rows of one kind share a sentence."""
        kinds: dict[str, list[str]] = {}
        for row in self.ranked:
            stages: dict[str, list[str]] = {}
            for task in row.training or ["task1a"]:
                stages.setdefault(row.trained(task, self.data), []).append(TASKS[task])
            if len(stages) > 1:
                stages.pop("not trained", None)
                text = "; ".join(f"{in_words(finds)} {how}" for how, finds in stages.items())
            else:
                text = next(iter(stages))
            kinds.setdefault("; ".join(filter(None, [text, row.caveat])), []).append(row.label)
        for row in self.ranked:
            if filled := [TASKS[t] for t in row.fillers if any(m.task == t for m in self.shown)]:
                kinds.setdefault(f"{in_words(filled)} by filler stages", []).append(row.label)
        return [f"{' / '.join(labels)}: {text}." for text, labels in kinds.items()]
