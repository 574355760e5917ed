"""Does an entailment model tell accurate citations from faulty ones better than the wording does?

python benchmarks/entailment.py [MODEL ...]  # names on the Hugging Face hub

The premise is the claim's best three sentences. The model's three probabilities join the support
model's features, in the same folds by paper. The shipped ranker has learnt from these papers, so
the premises are better than a user's would be.
"""

import sys

import numpy as np
import pandas as pd
from scipy.special import log_softmax
from sklearn.metrics import roc_auc_score

from scisumm.corpus.datasets.sources import DataSets
from scisumm.corpus.folds import folds
from scisumm.corpus.model import Citance, Topic
from scisumm.features.logistic import fit_logistic, logistic
from scisumm.systems.models import read_model
from scisumm.systems.support.model import shipped_background
from scisumm.systems.support.training import labelled_claims
from scisumm.systems.support.wording import wording_features
from scisumm.text import encoders

MODEL = "cross-encoder/nli-deberta-v3-small"
PREMISES, PIECES, RESAMPLES = 3, 256, 1000


def citations(split, labels):
    """A row for each citation, and the names of the columns that hold the wording's features."""
    ranker, parts = read_model().system.ranker, []
    for topic in split.topics:
        claims = labelled_claims(labels[topic.id])
        texts = [" ".join(claim.text.split()) for claim in claims]
        scores = ranker.scores(Topic(topic.paper, tuple(map(Citance, texts))))
        best = np.argsort(-scores)[:, :PREMISES]
        features = wording_features(topic.paper, claims, shipped_background())
        premises = [" ".join(topic.paper.texts[i] for i in row) for row in best]
        accurate = [one.is_accurate for one in labels[topic.id]]
        own = {"paper": topic.id, "claim": texts, "premise": premises, "accurate": accurate}
        parts.append(pd.DataFrame(features | own))
    return pd.concat(parts, ignore_index=True), list(features)


def entailment(name, rows):
    import torch

    tokeniser, model = encoders.load_transformer(name, scorer=True)
    logits, model = np.zeros((len(rows), model.config.num_labels)), model.float()
    with torch.inference_mode():
        for batch in encoders.batches((rows["premise"] + rows["claim"]).str.len(), 8):
            pairs = (rows[column][batch].tolist() for column in ("premise", "claim"))
            settings = {"padding": True, "truncation": True, "max_length": PIECES}
            logits[batch] = model(**tokeniser(*pairs, **settings, return_tensors="pt")).logits
    names = [model.config.id2label[i].lower() for i in range(logits.shape[1])]
    return pd.DataFrame(log_softmax(logits, axis=1), columns=names)


def held_out(features, rows, split):
    found = np.zeros(len(rows))
    for _, unseen in folds(split, 5, 0):
        is_held = rows["paper"].isin(list(unseen.gold)).to_numpy()
        weights = fit_logistic(dict(features[~is_held]), rows["accurate"][~is_held].to_numpy(), 1)
        found[is_held] = logistic(dict(features[is_held]), weights)
    return found


def gain(rows, before, after):
    """The 95% interval of the gain in AUC, from resampling the papers."""
    papers, draw = list(rows.groupby("paper").indices.values()), np.random.default_rng(0)
    gains = []
    for chosen in draw.integers(len(papers), size=(RESAMPLES, len(papers))):
        some = np.concatenate([papers[i] for i in chosen])
        truth = rows["accurate"][some]
        gains.append(roc_auc_score(truth, after[some]) - roc_auc_score(truth, before[some]))
    return "{:+.3f} to {:+.3f}".format(*np.percentile(gains, [2.5, 97.5]))


def main(names):
    sets = DataSets()
    split = sets.open("citation-integrity").split
    rows, wording = citations(split, sets.accuracy())
    before = held_out(rows[wording], rows, split)
    print(f"wording: AUC {roc_auc_score(rows['accurate'], before):.3f}", flush=True)
    for name in names:
        added = entailment(name, rows)
        alone, after = (held_out(f, rows, split) for f in (added, rows[wording].join(added)))
        aucs = (roc_auc_score(rows["accurate"], one) for one in (alone, after))
        told = "{:.3f} alone, {:.3f} with the wording".format(*aucs)
        print(f"{name}: AUC {told} (gain {gain(rows, before, after)})", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or [MODEL])
