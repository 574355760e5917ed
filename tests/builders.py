"""Small papers, data sets and repositories for cases worked out on paper."""

import contextlib
import json
import random
import subprocess

from scisumm.cache import source_code
from scisumm.corpus.datasets.citation_integrity import LABELS, SENTENCES
from scisumm.corpus.datasets.sources import DataSets
from scisumm.corpus.model import Citance, Paper, Sentence, Topic
from scisumm.systems.catalogue import find
from scisumm.systems.trial import Trial


def paper_of(texts, sections=None):
    sections = sections or [1] * len(texts)
    sentences = [
        Sentence(sid, text, f"Part {section}", section, section)
        for sid, (text, section) in enumerate(zip(texts, sections, strict=True), 1)
    ]
    return Paper("T", "", (), tuple(sentences))


def topic_of(texts, citances, sections=None):
    return Topic(paper_of(texts, sections), tuple(Citance(text) for text in citances))


def labelled_paper(seed, paper_id=None):
    """A line of a .jsonl data set: nonsense of its own, where citance i repeats sentence i + 1."""
    draw = random.Random(seed)
    texts = [
        " ".join("".join(draw.choices("bcdfglmnprst", k=6)) for _ in range(12)).capitalize() + "."
        for _ in range(10)
    ]
    return {
        "id": paper_id or f"p{seed}",
        "sentences": [{"id": i, "section": "Body", "text": t} for i, t in enumerate(texts, 1)],
        "citances": [
            {"text": " ".join(texts[i].split()[:6]), "citing_paper": f"c{i}", "span": [i + 1]}
            for i in range(3)
        ],
    }


def write_jsonl(path, papers):
    path.write_text("".join(f"{json.dumps(paper)}\n" for paper in papers), encoding="utf-8")
    return path


def write_citation_integrity(folder, numbers=(1, 22, 23, 24)):
    """That repository's layout, with nonsense papers."""
    labels = {}
    (folder / SENTENCES).mkdir(parents=True)
    for number in numbers:
        paper = labelled_paper(1000 + number)
        texts = [sentence["text"] for sentence in paper["sentences"]]
        items = [
            f"## Abstract\n\n{texts[0]}",
            texts[1],
            "",
            f"## Results\n\n{texts[2]}",
            *texts[3:],
        ]
        (folder / SENTENCES / f"PMC{number}.json").write_text(json.dumps(items))
        support = [[texts[0][:40]], [f"{texts[1]} {texts[2]}".upper()], ["A title that it lacks."]]
        labels[f"{number:03}_PMC{number}"] = {
            f"PMC9{i}_1": {"context": citance["text"], "support": support[i]}
            for i, citance in enumerate(paper["citances"])
        }
    (folder / LABELS).parent.mkdir(parents=True)
    (folder / LABELS).write_text(json.dumps(labels))
    return folder


def commit(folder):
    """Make `folder` a git repository to fetch from, and give its newest commit."""
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "corpus"]):
        subprocess.run(["git", *command], cwd=folder, check=True)
    subprocess.run(["git", "config", "uploadpack.allowFilter", "true"], cwd=folder, check=True)
    return subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=folder, text=True).strip()


@contextlib.contextmanager
def edited(monkeypatch, module):
    """As if the process had loaded another version of one of the package's modules."""
    with monkeypatch.context() as patch:
        patch.setitem(source_code._SOURCES, module, source_code._SOURCES[module] + b"x = 1")
        source_code._digest.cache_clear()
        yield
    source_code._digest.cache_clear()


def run_system(name, corpus, split):
    """What `scisumm predict` computes."""
    data_sets = DataSets(corpus)
    return Trial(data_sets.open(split), data_sets).run_unseen(find(name))
