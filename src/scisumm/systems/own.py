"""Users' own code: load it from their file, run it, and point at their line when it fails."""

import contextlib
import importlib.util
import inspect
import sys
import traceback
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import issparse

from scisumm.cache import PACKAGE
from scisumm.corpus.model import FACETS, Span, Spans, Summary, Topic
from scisumm.corpus.splits import Split
from scisumm.errors import InputError
from scisumm.facets.classifier import FacetClassifier
from scisumm.fitting import fitted
from scisumm.spans.ranker import Ranker
from scisumm.systems.baselines import STAGE_CLASSES, is_part
from scisumm.systems.entry import Entry
from scisumm.systems.isolation import shared_state_restored

_FOLDERS: set[str] = set()  # of the files loaded so far


def load(path: Path, name: str) -> Entry:
    """The stage or system called `name` in a Python file, or the class or function behind it."""
    if not path.is_file():
        raise InputError(f"{path}: no such file.")
    # A name of its own, so that a file called "random.py" hides no other module.
    module_name = f"{path.stem.replace('.', '_')}_{zlib.crc32(bytes(path.resolve())):x}"
    spec = importlib.util.spec_from_file_location(module_name, path.resolve())
    assert spec
    sys.modules[module_name] = module = importlib.util.module_from_spec(spec)
    with _files_beside(path), mistakes_explained(Entry(name, None, file=path)):
        # From the source each time: cached bytecode misses an edit made within the same second.
        exec(compile(path.read_bytes(), path.resolve(), "exec", dont_inherit=True), vars(module))
    if not hasattr(module, name):
        offered = [
            key
            for key, value in vars(module).items()
            if is_part(value)
            or (getattr(value, "__module__", "") == module_name and _is_stage_class(value))
        ]
        cause = f"it defines no '{name}'" if name else f"say what to use, as in {path}:NAME"
        raise InputError(
            f"{path}: {cause}. Its stages and systems: {', '.join(offered) or 'none'}."
        )
    return Entry(name, getattr(module, name), file=path)


@contextlib.contextmanager
def _files_beside(path: Path) -> Iterator[None]:
    """Let a file import its neighbours afresh: two users may each have a `helpers.py`."""
    folder, before = path.resolve().parent, set(sys.modules)
    sys.path.append(str(folder))
    # Behind the installed packages, but ahead of the folders of files that were loaded earlier.
    earlier = [one for one in sys.path if one in _FOLDERS and one != str(folder)]
    sys.path[:] = [*dict.fromkeys(one for one in sys.path if one not in earlier), *earlier]
    _FOLDERS.add(str(folder))
    try:
        yield
    finally:
        for name in sys.modules.keys() - before:
            top = folder / name.partition(".")[0]
            source = Path(getattr(sys.modules[name], "__file__", None) or "")
            if source == top.with_suffix(".py") or source.is_relative_to(top):
                del sys.modules[name]


def _is_stage_class(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, STAGE_CLASSES)


def is_own(stage: Any) -> bool:
    return not type(stage).__module__.startswith(f"{PACKAGE.name}.")


@contextlib.contextmanager
def mistakes_explained(entry: Entry, stage: Any = None) -> Iterator[None]:
    """Turn an error in a user's file into a message. What that file prints goes to stderr."""
    if entry.file is None:
        yield
        return
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        place = _place(error, entry.file)
        if place is None and isinstance(error, InputError):
            raise
        text = error.msg if isinstance(error, SyntaxError) else str(error)
        cause = ": ".join(filter(None, [type(error).__name__, " ".join(text.split())]))
        place = place or _definition(stage or entry.source, entry.file)
        raise InputError(f"{place}: {cause.rstrip('.')}.") from error


def _place(error: BaseException, file: Path) -> str | None:
    """The last line that ran in the user's file, or in a file beside it."""
    frames = [
        (frame.filename, frame.lineno, f", in {frame.name}", frame.line)
        for frame in traceback.extract_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno, "", error.text))
    for filename, number, function, code in reversed(frames):
        if Path(filename).parent == file.resolve().parent:
            quoted = f" (`{code.strip()}`)" if code and code.strip() else ""
            name = file.with_name(Path(filename).name)
            return f"{name}, line {number}{function.replace(', in <module>', '')}{quoted}"
    return None


def _definition(value: Any, file: Path) -> str:
    """Where the method that gave a wrong answer is defined or, failing that, its class."""
    kind = value if inspect.isclass(value) or inspect.isfunction(value) else type(value)
    methods = [getattr(kind, name, None) for name in ("predict", "scores", "decide")]
    for target in [*(methods if kind is not value else []), kind]:
        with contextlib.suppress(OSError, TypeError):
            source = Path(inspect.getfile(target))  # type: ignore[arg-type]
            if source.parent == file.resolve().parent:
                number = inspect.getsourcelines(target)[1]  # type: ignore[arg-type]
                name = getattr(target, "__qualname__", "")
                return f"{file.with_name(source.name)}, line {number}, in {name}"
    return str(file)


def answer(
    entry: Entry, stage: Any, train: Split, topics: Sequence[Topic], spans: Spans
) -> dict[str, Any]:
    """Train a user's stage and check its answers, in this process and never from the cache."""
    with mistakes_explained(entry, stage), shared_state_restored(stage, bool(entry.file)):
        trained = fitted(stage, train.topics, train.gold)
        if not isinstance(trained, STAGE_CLASSES):
            raise TypeError(f"fit must return self, not {type(trained).__name__}")
        if isinstance(trained, Ranker):
            return {topic.id: _spans(trained, topic) for topic in topics}
        if isinstance(trained, FacetClassifier):
            return {topic.id: _facets(trained, topic, spans[topic.id]) for topic in topics}
        return {t.id: _summary(trained.predict(t, spans[t.id]), t) for t in topics}


def _spans(ranker: Ranker, topic: Topic) -> tuple[Span, ...]:
    if type(ranker).predict is not Ranker.predict:
        spans = ranker.predict(topic)
    elif type(ranker).scores is Ranker.scores:
        raise TypeError("a Ranker needs a method scores(self, topic)")
    else:
        spans = ranker.select(_scores(ranker.scores(topic), topic), topic)
    if not isinstance(spans, Sequence) or not all(isinstance(span, Span) for span in spans):
        raise TypeError("predict must return a Span for each citance")
    _check_count(len(spans), "spans", topic)
    if unknown := [sid for span in spans for sid in span.sids if sid not in topic.paper.index]:
        raise ValueError(f"a span has the sid {unknown[0]!r}, which no sentence of {topic.id} has")
    return tuple(spans)


def _scores(returned: Any, topic: Topic) -> np.ndarray:
    if returned is None:
        raise TypeError("scores returned nothing")
    scores = np.asarray(returned.toarray() if issparse(returned) else returned, float)
    if np.isnan(scores).any():
        raise ValueError(f"scores gave NaN for {topic.id}, which cannot be ranked")
    return scores


def _facets(classifier: FacetClassifier, topic: Topic, spans: Sequence[Span]) -> tuple:
    kind = type(classifier)
    if kind.predict is FacetClassifier.predict and kind.decide is FacetClassifier.decide:
        raise TypeError("a FacetClassifier needs a method decide(self, examples)")
    facets = tuple(map(tuple, classifier.predict(topic, spans)))
    _check_count(len(facets), "sets of facets", topic)
    if unknown := [facet for found in facets for facet in found if facet not in FACETS]:
        raise ValueError(f"{unknown[0]!r} is no facet. Each citance needs a tuple from {FACETS}")
    return facets


def _summary(summary: Any, topic: Topic) -> Summary:
    if not isinstance(summary, Summary) or isinstance(summary.sentences, str):
        raise TypeError(f"predict must return a Summary with a tuple of sentences for {topic.id}")
    if not all(isinstance(sentence, str) for sentence in summary.sentences):
        raise TypeError(f"the sentences of {topic.id}'s Summary must be strings")
    return summary


def _check_count(count: int, what: str, topic: Topic) -> None:
    if count != len(topic.citances):
        raise ValueError(f"{count} {what} for the {len(topic.citances)} citances of {topic.id}")
