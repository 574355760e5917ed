"""Where a sentence stands in its paper, and a citance in its own."""

import numpy as np

from scisumm.corpus.model import Paper, Topic

# For a citance whose position is unknown: the middle of its paper.
_UNKNOWN = 0.5


def sentence_positions(paper: Paper) -> np.ndarray:
    return np.arange(1, len(paper.sentences) + 1) / len(paper.sentences)


def section_positions(paper: Paper) -> np.ndarray:
    sections = np.array([sentence.section_index for sentence in paper.sentences])
    return sections / max(sections.max(), 1)


def citance_positions(topic: Topic) -> tuple[np.ndarray, np.ndarray]:
    """Two columns: each citance's relative position, and its section's."""
    places = np.array([(c.position, c.section_position) for c in topic.citances], float)
    places = np.nan_to_num(places, nan=_UNKNOWN)
    return places[:, :1], places[:, 1:]
