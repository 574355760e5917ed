"""Consensus's facet classifier: a logistic model for each facet, on cues in span and citance."""

from dataclasses import dataclass, field

import numpy as np

from scisumm.corpus.model import FACETS
from scisumm.corpus.sections import SECTION_KINDS, section_kind
from scisumm.facets.classifier import Example, FacetClassifier, indicator
from scisumm.features.cues import SENTENCE_CUES, matches
from scisumm.features.logistic import fit_logistic, logistic

_CUES = SENTENCE_CUES | {
    "percentage": r"\d ?%|\d\.\d",
    "measure": r"accura|precision|recall|f-?(measure|score)|bleu|error|perform|significant|\brate",
    "change": r"improv|outperform|better|best|higher|lower|increas|decreas|reduc|achiev|gain",
    "finding": r"\b(result|show|found|find|observ|report|demonstrat|reveal|experiment)",
    "goal": r"\b(aim|goal|objective|purpose|focus|address|task|problem|in order to)",
    "inference": r"\b(suggest|impl[iy]|indicat|thus|therefore|hence|however|because|although)",
    "hedge": r"\b(may|might|could|would|should|likely|possibl)",
    "belief": r"\b(hypothes|assum|believ|expect|argu|conjectur|intuiti)",
    "procedure": r"\b(us(e|ed|es|ing)\b|based on|algorithm|method|model|feature|comput|train)",
}


def cue_features(examples: list[Example]) -> dict[str, np.ndarray]:
    spans = [example.text for example in examples]
    citances = [example.topic.citances[example.citance].text for example in examples]
    papers = [example.topic.paper for example in examples]
    firsts = [paper.sentence(e.sids[0]) for paper, e in zip(papers, examples, strict=True)]
    kinds = np.array([section_kind(sentence.section) for sentence in firsts])
    places = [p.index[s.sid] / len(p.sentences) for p, s in zip(papers, firsts, strict=True)]
    return {
        "position": np.array(places),
        **{f"in {kind}": (kinds == kind).astype(float) for kind in SECTION_KINDS},
        **{f"span: {cue}": matches(rule, spans) for cue, rule in _CUES.items()},
        **{f"citance: {cue}": matches(rule, citances) for cue, rule in _CUES.items()},
    }


@dataclass
class CueClassifier(FacetClassifier):
    """The likeliest facet, and any other whose probability reaches `threshold`."""

    threshold: float = 0.4
    l2: float = 10.0
    weights_: dict[str, dict[str, float]] = field(init=False, repr=False, compare=False)

    def learn(self, examples: list[Example], facets: list[tuple[str, ...]]) -> None:
        columns = cue_features(examples)
        self.weights_ = {
            facet: fit_logistic(columns, has_facet, self.l2)
            for facet, has_facet in zip(FACETS, indicator(facets).T, strict=True)
        }

    def probabilities(self, examples: list[Example]) -> np.ndarray:
        columns = cue_features(examples)
        return np.column_stack([logistic(columns, self.weights_[facet]) for facet in FACETS])

    def decide(self, examples: list[Example]) -> np.ndarray:
        chances = self.probabilities(examples)
        return (chances >= self.threshold) | (np.arange(len(FACETS)) == chances.argmax(1)[:, None])
