"""The running example that the notebooks follow, and small tables that show it."""

import inspect
from collections.abc import Callable, Sequence
from textwrap import dedent, shorten
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from IPython.display import HTML, Markdown, display

from scisumm.corpus.model import Annotation, Paper, Prediction, Sentence, Span, Summary, Topic
from scisumm.corpus.splits import Corpus, Split
from scisumm.reporting import formats
from scisumm.spans.selection import ranking
from scisumm.text.encoders import has_pytorch

if TYPE_CHECKING:
    from scisumm.reading.result import Reading

# A citance that is easy to follow: it names the paper's task and both of its ingredients.
_TOPIC, _CITANCE = "C04-1089", 6


def running_example(corpus: Corpus) -> tuple[Topic, Annotation]:
    """A training topic, and the annotation of one of its citances."""
    train = corpus.split("train-2017")
    topic, citance = (train[_TOPIC], _CITANCE) if _TOPIC in train.gold else (train.topics[0], 0)
    return topic, train.gold[topic.id].annotations[citance]


def show(frame: pd.DataFrame, caption: str = "") -> None:
    """Display a table, but leave it out of `results/`, which may hold no text of the corpus."""
    display(HTML(formats.as_html(frame, caption)), metadata={"csv": formats.as_csv(frame)})


def is_kind(stage: object, kind: type, shown: str) -> bool:
    """For a cell about one kind of stage. With any other kind, it says what it leaves out."""
    if type(stage) is not kind:
        name, wanted = type(stage).__name__, kind.__name__
        display(
            Markdown(f"We pass over {shown}, since `{name}` has taken the place of `{wanted}`.")
        )
    return type(stage) is kind


def can_run(shown: str) -> bool:
    """For a cell that needs PyTorch. Without it, this says what is left out and what to install."""
    if not has_pytorch():
        advice = "To see it, install scisumm with the extra `study` in place of `lessons`."
        display(Markdown(f"We pass over {shown}, which needs PyTorch. {advice}"))
    return has_pytorch()


def show_source(*functions: Callable) -> None:
    """Display functions as the package defines them, so that a lesson needs no copy."""
    for function in functions:
        file = function.__module__.replace(".", "/")
        source = dedent(inspect.getsource(function))
        display(Markdown(f"From `src/{file}.py`:\n\n```python\n{source}```"))


def blank_paper(sentences: int) -> Paper:
    """A paper without text, with sids from 1, for examples that need only scores."""
    return Paper("example", "", (), tuple(Sentence(sid, "") for sid in range(1, sentences + 1)))


def show_top(topic: Topic, label: Annotation, scores: np.ndarray, n: int = 5) -> None:
    """The best sentences for one citance, and the annotated ones wherever they rank."""
    means = np.atleast_2d(scores).mean(axis=0)
    rows = [
        (rank, s.sid, means[index], "yes" if s.sid in label.sids else "", shorten(s.text, 150))
        for rank, index in enumerate(ranking(scores), 1)
        if (s := topic.paper.sentences[index]).sid in label.sids or rank <= n
    ]
    show(pd.DataFrame(rows, columns=["rank", "sid", "score", "annotated", "sentence"]))


def reading(
    split: Split,
    topic: Topic,
    spans: Sequence[Span],
    facets: Sequence[tuple[str, ...]] = (),
    summary: Summary | None = None,
) -> "Reading":
    """The paper with its annotated spans against the predicted ones."""
    from scisumm.reading.result import Reading

    prediction = Prediction(tuple(spans), tuple(facets) or ((),) * len(spans), summary or Summary())
    return Reading(topic, prediction, split.gold[topic.id])
