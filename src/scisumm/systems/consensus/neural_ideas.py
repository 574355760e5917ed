"""Transformer features for Consensus. They need PyTorch, the hub and minutes of computing."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from scisumm.cache.steps import cached
from scisumm.corpus.splits import Corpus, Split
from scisumm.features.citances import clean_citance
from scisumm.systems.consensus.features import Columns, Evidence, standardised
from scisumm.text import encoders, sentence_models


@dataclass(frozen=True)
class Encoder:
    """The cosine of sentence embeddings; with `tune_on`, after fine-tuning on its ScisummNet."""

    model: str = encoders.MINILM
    tune_on: Corpus | None = None
    pairs: int = 3000

    def columns(self, evidence: Evidence) -> Columns:
        cosines = _encoder_cosines(self, evidence.citances, evidence.sentences)
        return {"tuned encoder" if self.tune_on else "encoder": standardised(cosines)}


@cached
def _encoder_cosines(encoder: Encoder, citances: list[str], sentences: list[str]) -> np.ndarray:
    model = _ready(encoder)
    return encoders.encode(*model, citances) @ encoders.encode(*model, sentences).T


@lru_cache(maxsize=1)
def _ready(encoder: Encoder) -> tuple[Any, Any]:
    tokeniser, model = encoders.load_transformer(encoder.model)
    if encoder.tune_on:
        net = encoder.tune_on.split("scisummnet")
        model.load_state_dict(fine_tune(encoder.model, net, encoder.pairs))
    return tokeniser, model


@cached
def fine_tune(name: str, split: Split, n_pairs: int) -> dict[str, Any]:
    """One pass that draws each citance to a cited sentence, and from the rest of its batch.

    Each pair brings an uncited sentence of its paper, or the topic alone would solve the task.
    """
    import torch

    generator = np.random.default_rng(0)
    labels = [
        (topic, label)
        for topic in split.topics
        for label in split.gold[topic.id].annotations
        if label.sids
    ]
    triples = []
    for topic, label in (labels[i] for i in generator.permutation(len(labels))[:n_pairs]):
        uncited = [s.text for s in topic.paper.sentences if s.sid not in label.sids]
        cited = topic.paper.sentence(int(generator.choice(label.sids))).text
        citance = clean_citance(topic.citances[label.citance]).text
        triples.append((citance, cited, uncited[generator.integers(len(uncited))]))
    torch.manual_seed(0)
    tokeniser, model = encoders.load_transformer(name)
    optimiser = torch.optim.AdamW(model.train().parameters(), lr=2e-5)
    for start in range(0, len(triples), 16):
        asked, right, wrong = (
            encoders.pooled(tokeniser, model, [text[:300] for text in texts])
            for texts in zip(*triples[start : start + 16], strict=True)
        )
        logits = 20 * asked @ torch.cat([right, wrong]).T
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(logits, torch.arange(len(asked))).backward()
        optimiser.step()
    return model.state_dict()


@dataclass(frozen=True)
class CrossEncoder:
    """A reranker that reads the citance together with each of its leading candidates."""

    model: str = encoders.CROSS_ENCODER
    depth: int = 10

    def columns(self, evidence: Evidence) -> Columns:
        # The candidates depend on no label, so all folds share the costly scores.
        leading = evidence.match + evidence.other_citances()["other citances"] / 2
        top = np.argsort(-leading, axis=1, kind="stable")[:, : self.depth]
        pairs = [
            (citance, evidence.sentences[index])
            for citance, indices in zip(evidence.citances, top, strict=True)
            for index in indices
        ]
        logits = sentence_models.relevance(self.model, pairs).reshape(top.shape)
        scores, reranked = np.zeros_like(leading), np.zeros_like(leading)
        np.put_along_axis(scores, top, standardised(logits), axis=1)
        np.put_along_axis(reranked, top, 1, axis=1)
        return {"cross-encoder": scores, "reranked": reranked}
