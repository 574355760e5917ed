"""Names from the code, as readers of a table or a figure should see them."""

import re

import pandas as pd

from scisumm.reporting.formats import relabelled

WORDS = {
    "uo": "unigram overlap",
    "vss": "TF-IDF cosine",
    "agg_domain": "mean domain vectors",
    "agg_general": "mean general vectors",
    "wms_domain": "WMS of domain vectors",
    "wms_general": "WMS of general vectors",
    "entity_overlap": "entity overlap",
    "has_entity": "has an entity",
    "sentence_position": "position of the sentence",
    "sentence_section": "position of its section",
    "citance_position": "position of the citance",
    "citance_section": "position of the citance's section",
    "position_ratio": "ratio of the positions",
    "sent2vec": "Sent2Vec cosine",
    "word2vec": "Word2Vec cosine",
    "rouge_1": "ROUGE-1",
    "rouge_2": "ROUGE-2",
    "rouge_l": "ROUGE-L",
    "other_citances": "other citances",
    "similar_citances": "similar citances",
    "sentence_style": "sentence style",
    "citance_type": "citance type",
    "own_work": "own work",
    "key_sentences": "key sentences",
}
_NAME = re.compile(rf"\b({'|'.join(WORDS)})\b")


def spelt_out(text: object) -> object:
    """`text` with each such name spelt out. Anything but text stays as it is."""
    return _NAME.sub(lambda name: WORDS[name[0]], text) if isinstance(text, str) else text


def worded(frame: pd.DataFrame) -> pd.DataFrame:
    return relabelled(frame, spelt_out).rename(index=spelt_out)
