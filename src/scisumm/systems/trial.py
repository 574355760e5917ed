"""Apply any named system to any data set: decide what each stage learns from, and say so."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from scisumm.cache.keys import is_identifiable
from scisumm.corpus.datasets.record import DataSet, joined
from scisumm.corpus.datasets.sources import NAMES, DataSets
from scisumm.corpus.identity import fingerprints, same_papers, seen_papers
from scisumm.corpus.model import TASKS, Prediction, Run, Spans, Summary
from scisumm.corpus.splits import Split
from scisumm.errors import InputError
from scisumm.scoring.ranks import Ranks
from scisumm.systems import experiment, own, rankings, validation
from scisumm.systems.catalogue import Entry
from scisumm.systems.consensus.provenance import TrainingData
from scisumm.systems.experiment import NO_TRAINING, NothingToLearn
from scisumm.systems.models import read_model, untrained
from scisumm.systems.system import System, completed


@dataclass(frozen=True)
class Training:
    """How a stage came by its weights. A stage that learns nothing has no `data`."""

    data: str = ""
    held_out: int = 0  # papers of the scored data that are among its training papers too
    folds: int = 0  # into which those were dealt


@dataclass(frozen=True)
class Outcome:
    run: Run
    training: dict[str, Training]  # by task, for those that were answered
    notes: tuple[str, ...] = ()
    ranks: Ranks = field(default_factory=dict)  # empty if the ranker gives no scores
    fillers: tuple[str, ...] = ()  # the tasks that a single stage left to the default stages


@dataclass(frozen=True)
class _Stage:
    untrained: Any
    train: Split
    saved: Any = None  # a model file's stage, which answers for the papers that it has not seen
    missing: tuple[str, ...] = ()  # that model's training data which is out of reach
    is_filler: bool = False


@dataclass(frozen=True)
class Trial:
    """`train` takes the place of what systems would learn from, for the tasks that it labels."""

    data: DataSet
    datasets: DataSets
    train: Split | None = None
    n_folds: int = experiment.FOLDS
    seed: int = 0

    def build(self, entry: Entry) -> System:
        return self._built(entry)[0]

    def _built(self, entry: Entry) -> tuple[System, Collection[str]]:
        """The whole system, and the tasks that the entry has a stage of its own for."""
        if entry.model:
            model = read_model(entry.model)
            if entry.for_reader and model.reader_facets:
                return replace(model.system, classifier=model.reader_facets), TASKS
            return model.system, TASKS
        with own.running(entry):
            made = entry.make(lambda: self.datasets.corpus, self.seed)
            return completed(made), TASKS if isinstance(made, System) else [made.task]

    def is_quick(self, entry: Entry) -> bool:
        """Is there nothing to train but the user's own stages?"""
        return not any(s.learns and is_identifiable(s) for s in self.build(entry).stages)

    def run(self, entry: Entry, tasks: Collection[str] = tuple(TASKS)) -> Outcome:
        """Papers that a stage has learnt from are cross-validated."""
        return self._outcome(entry, self._stages(entry, tasks))

    def run_unseen(self, entry: Entry) -> Run:
        """All three tasks by one trained system, which refuses papers that it has learnt from."""
        if entry.learns_from == "data":
            entry = replace(entry, learns_from="task")
        for taught in read_model(entry.model).sources if entry.model else ():
            if same_papers(self._fingerprints(), self._papers_of(taught)):
                raise self._seen_error(taught.name)
        stages = self._stages(entry, TASKS)
        for stage in stages:
            if self._seen(stage):
                raise self._seen_error(stage.train.name)
        return self._outcome(entry, stages).run

    def _seen_error(self, training: str) -> InputError:
        return InputError(
            f"This system is trained on {training}, so it cannot be tested on {self.data.name}: it "
            "has seen papers of it. Try test-2018, or `scisumm evaluate`, which holds them out."
        )

    def _fingerprints(self) -> dict[str, str]:
        return fingerprints(self.data.split.topics)

    def _seen(self, stage: _Stage) -> Collection[str]:
        return seen_papers(self.data.split.topics, stage.train.topics)

    def _stages(self, entry: Entry, tasks: Collection[str]) -> list[_Stage]:
        if seen := [name for name in self.data.corpus_splits if name in entry.also_seen]:
            raise InputError(
                f"{entry.label} is trained on the text of {seen[0]}, for its term weights, "
                "so it cannot be tested on it."
            )
        system, given = self._built(entry)
        if entry.model:
            both = zip(untrained(system).stages, system.stages, strict=True)
            return [self._saved(entry, *pair) for pair in both if pair[0].task in tasks]
        return [
            _Stage(one, self._training_data(entry, system, one), is_filler=one.task not in given)
            for one in system.stages
            if one.task in tasks
        ]

    def _training_data(self, entry: Entry, system: System, stage: Any) -> Split:
        if not stage.learns:
            return NO_TRAINING
        if self.train and stage.task in self.train.tasks:
            return self.train
        name: str | None = dict(zip(TASKS, system.training, strict=True))[stage.task]
        if entry.learns_from != "own" and system.training == System.training:
            name = self.data.training or (name if entry.learns_from == "task" else None)
        return self.datasets.open(name).split if name else self.data.split

    def _saved(self, entry: Entry, fresh: Any, saved: Any) -> _Stage:
        """A model's weights cannot forget a paper, so its training data has to be found again."""
        assert entry.model
        taught = [one for one in read_model(entry.model).sources if saved.task in one.tasks]
        leaked = {one: same_papers(self._fingerprints(), self._papers_of(one)) for one in taught}
        if not (papers := [paper for found in leaked.values() for paper in found]):
            name = " + ".join(one.name for one in taught) or "unnamed data"
            return _Stage(fresh, replace(NO_TRAINING, name=name), saved)
        found, missing = {}, []
        for one in taught:
            try:
                found[one.name] = self._recovered(one)
            except InputError as error:
                # Without a network, a shipped model can still be judged on the data at hand.
                if not entry.is_catalogued or leaked[one]:
                    raise InputError(
                        f"{entry.label} is trained on {papers[0]}, a paper of {self.data.name}. To "
                        f"hold that paper out, it must be trained again. {error}"
                    ) from error
                missing.append(one.name)
        train = replace(joined(list(found.values())), name=" + ".join(found))
        return _Stage(fresh, train, saved, tuple(missing))

    def _papers_of(self, taught: TrainingData) -> dict[str, str]:
        """The fingerprints of a model's training papers. An older model only names their split."""
        if taught.fingerprints is None:
            return fingerprints(self.datasets.open(taught.name).split.topics)
        return {str(i): sketch for i, sketch in enumerate(taught.fingerprints)}

    def _recovered(self, taught: TrainingData) -> Split:
        """A model's training papers, from the data at hand or else by their data set's name."""
        wanted = self._papers_of(taught)

        def among(split: Split) -> Split | None:
            found = same_papers(wanted, fingerprints(split.topics))
            return split.only(set().union(*found.values())) if len(found) == len(wanted) else None

        if found := among(joined([self.data.split, *([self.train] if self.train else [])])):
            return found
        if taught.name in NAMES and (found := among(self.datasets.open(taught.name).split)):
            return found
        raise InputError(f"That needs all of {taught}: give it with --train.")

    def _outcome(self, entry: Entry, stages: Sequence[_Stage]) -> Outcome:
        answers: dict[str, dict[str, Any]] = {}
        training, notes, ranks = {}, [], {}
        for stage in stages:
            task, seen = stage.untrained.task, len(self._seen(stage))
            try:
                with own.running(entry, stage.untrained):
                    found = self._answers(stage, answers.get("task1a", {}))
            except NothingToLearn as error:
                advice = (
                    "Leave them out of --data." if stage.saved else "Add some, or give --train."
                )
                if not answers:  # the other tasks need the spans
                    raise InputError(f"{entry.label}: {error} {advice}") from error
                notes.append(f"its {TASKS[task]} are not scored. {error} {advice}")
                continue
            if task == "task1a":
                if all(one.ranks is not None for one in found.values()):
                    ranks = {topic: one.ranks for topic, one in found.items()}
                found = {topic: one.spans for topic, one in found.items()}
            answers[task] = found
            if stage.missing:
                notes.append(
                    f"its {TASKS[task]} were trained again without "
                    f"{' and '.join(stage.missing)}, which could not be loaded."
                )
            training[task] = Training(stage.train.name, seen, min(self.n_folds, seen))
        run = {
            topic.id: Prediction(
                tuple(answers["task1a"][topic.id]),
                tuple(answers.get("task1b", {}).get(topic.id, [()] * len(topic.citances))),
                answers.get("task2", {}).get(topic.id, Summary()),
            )
            for topic in self.data.split.topics
        }
        fillers = tuple(stage.untrained.task for stage in stages if stage.is_filler)
        return Outcome(run, training, tuple(notes), ranks, fillers)

    def _answers(self, stage: _Stage, spans: Spans) -> dict[str, Any]:
        """By topic. A ranker's answers are `rankings.Ranked`."""
        topics, seen = self.data.split.topics, self._seen(stage)
        by_saved = [topic for topic in topics if stage.saved and topic.id not in seen]
        rest = [topic for topic in topics if not stage.saved or topic.id in seen]
        given = stage.untrained, stage.train, rest
        if stage.untrained.task == "task1a":
            ranked = {topic.id: rankings.answer(stage.saved, topic) for topic in by_saved}
            return ranked | rankings.predict(*given, self.n_folds, self.seed)
        saved = {t.id: validation.answer(stage.saved, t, spans[t.id]) for t in by_saved}
        is_summariser = stage.untrained.task == "task2"
        predict = experiment.predict_summaries if is_summariser else experiment.predict_facets
        return {**saved, **predict(*given, spans, self.n_folds, self.seed)}
