"""Sentence splitters on the real papers of two fields, whose sentences are joined in tens.

pip install blingfire pysbd sentence-splitter sentencex syntok
python benchmarks/splitters.py [CORPUS]

Programs split both data sets, so the reference has faults of its own.
"""

import re
import sys
import time
from itertools import accumulate

import blingfire
import nupunkt
import pysbd
import sentence_splitter
import sentencex
from syntok import segmenter

from scisumm.corpus.datasets.sources import DataSets
from scisumm.inputs.documents.sentences import split_sentences

SPLITTERS = {
    "ours": split_sentences,
    "sentencex": lambda text: sentencex.segment("en", text),
    "blingfire": lambda text: blingfire.text_to_sentences(text).split("\n"),
    "nupunkt": nupunkt.sent_tokenize,
    "pysbd": pysbd.Segmenter().segment,
    "sentence-splitter": sentence_splitter.SentenceSplitter("en").split,
    "syntok": lambda text: [
        "".join(token.value for token in tokens)
        for paragraph in segmenter.analyze(text)
        for tokens in paragraph
    ],
}


def paragraphs(split):
    """Runs of ten sentences that look whole, and at most ten runs of a paper."""
    for topic in split.topics:
        whole = [text for text in topic.paper.texts if re.fullmatch(r"[A-Z].{30,400}[.?!]", text)]
        yield from (whole[start : start + 10] for start in range(0, min(len(whole), 100), 10))


def ends(sentences):
    """Counted in letters, since splitters treat spaces and marks differently."""
    return {*accumulate(sum(map(str.isalpha, text)) for text in sentences)}


if __name__ == "__main__":
    sources = DataSets(*sys.argv[1:])
    for data in ("train-2018", "citation-integrity"):
        reference, first = list(paragraphs(sources.open(data).split)), None
        for name, split in SPLITTERS.items():
            split("It loads. Then it is timed.")
            start = time.process_time()
            found = [list(split(" ".join(sentences))) for sentences in reference]
            seconds = time.process_time() - start
            first = first or seconds
            pairs = [(ends(a), ends(b)) for a, b in zip(found, reference, strict=True)]
            print(
                f"{data}, {name}: {sum(len(b - a) for a, b in pairs)} ends missed and "
                f"{sum(len(a - b) for a, b in pairs)} added, "
                f"of {sum(len(b) - 1 for _, b in pairs)}; "
                f"{sum(len(text.split()) > 100 for one in found for text in one)} sentences "
                f"over 100 words; {seconds / first:.1f} times our time"
            )
