"""Task 1a F1 on `train-2018` by the number of sentences in a span, for the pretrained baselines.

python benchmarks/span_lengths.py [CORPUS]

These rankers learn nothing, so no paper has to be held out.
"""

import sys

from scisumm.corpus.datasets.sources import DataSets
from scisumm.reporting.formats import as_text
from scisumm.reporting.tables import f1_table
from scisumm.scoring.corrected import span_overlap
from scisumm.spans.baselines import Bm25Ranker
from scisumm.spans.pretrained import CrossEncoderRanker, DenseRanker
from scisumm.spans.selection import TopK
from scisumm.systems.experiment import cross_spans

RANKERS = {"bm25": Bm25Ranker, "dense": DenseRanker, "cross-encoder": CrossEncoderRanker}

if __name__ == "__main__":
    train = DataSets(*sys.argv[1:]).open("train-2018").split
    scores = {
        name: {
            str(k): span_overlap(cross_spans(kind(selection=TopK(k)), train), train)
            for k in range(1, 6)
        }
        for name, kind in RANKERS.items()
    }
    print(as_text(f1_table(scores, "sentences")))
