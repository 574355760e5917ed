"""Small papers and topics for cases worked out on paper."""

from scisumm.corpus.model import Citance, Paper, Sentence, Topic


def paper_of(texts, sections=None):
    sections = sections or [1] * len(texts)
    sentences = [
        Sentence(sid, text, f"Part {section}", section, section)
        for sid, (text, section) in enumerate(zip(texts, sections, strict=True), 1)
    ]
    return Paper("T", "", (), tuple(sentences))


def topic_of(texts, citances, sections=None):
    return Topic(paper_of(texts, sections), tuple(Citance(text) for text in citances))
