"""Apply a system to any data set, so that no stage answers for a paper that it has learnt from.

A stage is trained once for the papers outside its training data. Those inside are dealt into
folds, and for each fold it is trained again without them. Where the training data is the data set
itself, that is plain cross-validation.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scisumm.corpus.folds import folds
from scisumm.corpus.identity import fingerprints, same_papers
from scisumm.corpus.model import TASKS, Prediction, Run, Spans, Summary, Topic
from scisumm.corpus.splits import Split
from scisumm.datasets.record import DataSet, joined, renamed
from scisumm.datasets.sources import NAMES, Sources
from scisumm.errors import InputError
from scisumm.parallel import each
from scisumm.systems import own
from scisumm.systems.entry import Entry
from scisumm.systems.experiment import predict_facets, predict_spans, predict_summaries
from scisumm.systems.models import read_model, untrained
from scisumm.systems.provenance import Source
from scisumm.systems.system import NO_TRAINING, System, seen_error

_PREDICT: dict[str, Callable[..., Any]] = {
    "task1a": lambda ranker, train, topics, _: predict_spans(ranker, train, topics),
    "task1b": predict_facets,
    "task2": predict_summaries,
}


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


@dataclass(frozen=True)
class _Stage:
    """A stage with its training data. `seen` maps scored papers to their ids in that data."""

    task: str
    stage: Any
    train: Split
    seen: dict[str, set[str]]
    trained: Any = None  # a saved model's stage, for the papers that it has not seen
    missing: tuple[str, ...] = ()  # that model's training data which is out of reach


class _NothingToLearn(InputError):
    pass


@dataclass(frozen=True)
class Trial:
    """`train` takes the place of what systems would learn from, for the tasks that it labels."""

    data: DataSet
    sources: Sources
    train: Split | None = None
    n_folds: int = 5
    seed: int = 0

    def build(self, entry: Entry) -> System:
        if entry.model:
            model = read_model(entry.model)
            if entry.for_reader and model.reader_facets:
                return replace(model.system, classifier=model.reader_facets)
            return model.system
        with own.mistakes_explained(entry):
            return entry.build(lambda: self.sources.corpus, self.seed)

    def run(self, entry: Entry, tasks: Collection[str] = tuple(TASKS)) -> Outcome:
        return self.answer(entry, self.stages(entry, self.build(entry), tasks))

    def is_quick(self, entry: Entry) -> bool:
        """Is there nothing to train but the user's own stages?"""
        return all(own.is_own(stage) or not stage.learns for stage in self.build(entry).stages)

    def _training_name(self, entry: Entry, system: System, task: str) -> str | None:
        """The split that a stage learns from, or None for the data at hand."""
        declared = dict(zip(TASKS, system.training, strict=True))[task]
        if entry.learns_from == "own" or system.training != System.training:
            return declared
        return self.data.training or (declared if entry.learns_from == "task" else None)

    def stages(self, entry: Entry, system: System, tasks: Collection[str]) -> list[_Stage]:
        """The stages of these tasks, each with its training data."""
        if self.data.corpus and self.data.name in entry.also_seen:
            raise InputError(
                f"{entry.label} is trained on the text of {self.data.name}, for its term weights, "
                "so it cannot be tested on it."
            )
        stages = {task: s for task, s in zip(TASKS, system.stages, strict=True) if task in tasks}
        if entry.model:
            sources = read_model(entry.model).sources
            fresh = dict(zip(TASKS, untrained(system).stages, strict=True))
            return [self._saved(entry, t, fresh[t], s, sources) for t, s in stages.items()]
        found = []
        for task, stage in stages.items():
            if not stage.learns:
                train = NO_TRAINING
            elif self.train and task in self.train.tasks:
                train = self.train
            elif name := self._training_name(entry, system, task):
                train = self.sources.open(name).split
            else:
                train = self.data.split
            found.append(_Stage(task, stage, train, self._seen(train)))
        return found

    def _seen(self, train: Split) -> dict[str, set[str]]:
        return same_papers(fingerprints(self.data.split), fingerprints(train))

    def _saved(
        self, entry: Entry, task: str, fresh: Any, trained: Any, sources: Sequence[Source]
    ) -> _Stage:
        """A model's weights cannot forget a paper, so its training data has to be found again."""
        sources = [source for source in sources if task in source.tasks]
        name = " + ".join(source.name for source in sources) or "unnamed data"
        ours = fingerprints(self.data.split)
        leaked = [
            paper for source in sources for paper in same_papers(ours, self.papers_of(source))
        ]
        if not leaked:
            return _Stage(task, fresh, replace(NO_TRAINING, name=name), {}, trained)
        found, missing = {}, []
        for source in sources:
            try:
                found[source.name] = self._recovered(source)
            except InputError as error:
                # Without a network, a shipped model can still be judged on the data at hand.
                if not entry.module or same_papers(ours, self.papers_of(source)):
                    raise InputError(
                        f"{entry.label} is trained on {leaked[0]}, a paper of {self.data.name}. To "
                        f"hold that paper out, it must be trained again. {error}"
                    ) from error
                missing.append(source.name)
        train = replace(joined(list(found.values())), name=" + ".join(found))
        return _Stage(task, fresh, train, self._seen(train), trained, tuple(missing))

    def papers_of(self, source: Source) -> dict[str, str]:
        """A source's fingerprints. An older model only names its split of the corpus."""
        if source.fingerprints is None:
            return fingerprints(self.sources.open(source.name).split)
        return {str(i): sketch for i, sketch in enumerate(source.fingerprints)}

    def _recovered(self, source: Source) -> Split:
        """The source's papers, from data at hand or else by its name."""
        wanted = self.papers_of(source)

        def among(split: Split) -> Split | None:
            found = same_papers(wanted, fingerprints(split))
            return split.only(set().union(*found.values())) if len(found) == len(wanted) else None

        at_hand = joined([self.data.split, *([self.train] if self.train else [])])
        if found := among(at_hand):
            return found
        if source.name in NAMES and (found := among(self.sources.open(source.name).split)):
            return found
        raise InputError(f"That needs all of {source}: give it with --train.")

    def answer(self, entry: Entry, stages: Sequence[_Stage]) -> Outcome:
        answers: dict[str, dict[str, Any]] = {}
        training, notes = {}, []
        for stage in stages:
            try:
                parts = self._parts(stage)
            except _NothingToLearn as error:
                if not answers:  # the other tasks need the spans
                    raise InputError(f"{entry.label} {error}") from error
                notes.append(f"its {TASKS[stage.task]} are not scored. It {error}")
                continue
            if stage.missing:
                notes.append(
                    f"its {TASKS[stage.task]} were trained again without "
                    f"{' and '.join(stage.missing)}, which could not be loaded."
                )
            spans = answers.get("task1a", {})
            answers[stage.task] = _answer(entry, stage, parts, spans)
            n_folds = min(self.n_folds, len(stage.seen))
            training[stage.task] = Training(stage.train.name, len(stage.seen), n_folds)
        run = {
            topic.id: Prediction(
                tuple(answers["task1a"][topic.id]),
                tuple(answers.get("task1b", {}).get(topic.id, [()] * len(topic.citances))),
                answers.get("task2", {}).get(topic.id, Summary()),
            )
            for topic in self.data.split.topics
        }
        return Outcome(run, training, tuple(notes))

    def _parts(self, stage: _Stage) -> list[tuple[Split | None, Sequence[Topic]]]:
        """Training data with the topics that it may answer for. None means the saved weights."""
        split = self.data.split
        parts: list[tuple[Split | None, Sequence[Topic]]] = []
        if unseen := [topic for topic in split.topics if topic.id not in stage.seen]:
            parts.append((None if stage.trained else stage.train, unseen))
        seen = split.only(stage.seen)
        held_out = [seen] if stage.seen else []
        if len(stage.seen) > 1:
            held_out = [test for _, test in folds(seen, self.n_folds, self.seed)]
        for test in held_out:
            leaked = set().union(*(stage.seen[topic.id] for topic in test.topics))
            parts.append((stage.train.only(stage.train.gold.keys() - leaked), test.topics))
        if stage.stage.learns and any(t and stage.task not in t.tasks for t, _ in parts):
            raise _NothingToLearn(
                f"has to learn {TASKS[stage.task]} from papers other than those that it is scored "
                f"on, and {stage.train.name} has too few different ones with such labels. "
                + ("Leave them out of --data." if stage.trained else "Add some, or give --train.")
            )
        return [(train and _apart(train, topics), topics) for train, topics in parts]


def _apart(train: Split, topics: Sequence[Topic]) -> Split:
    """Two data sets may use one id for different papers. The training paper gives way."""
    ids = {topic.id: topic.id for topic in train.topics}
    taken = {*ids, *(topic.id for topic in topics)}
    for clash in [topic.id for topic in topics if topic.id in ids]:
        while ids[clash] in taken:
            ids[clash] += " (training)"
        taken.add(ids[clash])
    return replace(
        train,
        topics=tuple(t if ids[t.id] == t.id else renamed(t, ids[t.id]) for t in train.topics),
        gold={ids[topic_id]: gold for topic_id, gold in train.gold.items()},
    )


def _answer(
    entry: Entry, stage: _Stage, parts: Sequence[tuple[Split | None, Sequence[Topic]]], spans: Spans
) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    calls = []
    for train, topics in parts:
        given = {topic.id: spans[topic.id] for topic in topics if spans}
        if train is None:
            inputs = {topic.id: (topic, given[topic.id]) if given else (topic,) for topic in topics}
            answers |= {name: stage.trained.predict(*call) for name, call in inputs.items()}
        elif own.is_own(stage.stage):
            answers |= own.answer(entry, stage.stage, train, topics, given)
        else:
            calls.append((stage.task, stage.stage, train, topics, given))
    for found in each(_predict, calls):
        answers |= found
    return answers


def _predict(task: str, *arguments: Any) -> dict[str, Any]:
    return _PREDICT[task](*arguments)


def predict_unseen(entry: Entry, data: DataSet, sources: Sources) -> Run:
    """All three tasks by one trained system, which refuses papers that it has learnt from."""
    if entry.learns_from == "data":
        entry = replace(entry, learns_from="task")
    trial = Trial(data, sources)
    system = trial.build(entry)
    if entry.model and entry.module and data.corpus:
        # A sample or a changed corpus has other papers, but its splits keep their roles.
        system.check_unseen(data.corpus, data.name)
    for source in read_model(entry.model).sources if entry.model else ():
        if same_papers(fingerprints(data.split), trial.papers_of(source)):
            raise seen_error(source.name, data.name)
    stages = trial.stages(entry, system, TASKS)
    if leaking := [stage for stage in stages if stage.seen]:
        raise seen_error(leaking[0].train.name, data.name)
    return trial.answer(entry, stages).run
