from dataclasses import replace

import pytest

from scisumm.corpus.model import Paper, Sentence
from scisumm.features.attribution import Voice, accounts_of_others, voices


def paper(texts, section="Introduction"):
    return Paper("P", "Sheep", (), tuple(Sentence(i, t, section) for i, t in enumerate(texts)))


@pytest.mark.parametrize(
    "text",
    [
        "Ames and Bell (2003) build a tagger from glosses.",
        "In mice, Ames et al. [4] saw no effect.",
        "However, (Ames and Bell, 1984) suggest another test.",
        "The parser of Ames (1999) prunes its chart.",
        "Such a filter was first proposed by Ames and colleagues.",
        "Several earlier studies found the opposite.",
        "According to Ames (2010), sheep sleep little.",
    ],
)
def test_accounts_of_others(text):
    assert voices(paper([text])) == [Voice.OTHERS]


@pytest.mark.parametrize(
    ("text", "voice"),
    [
        ("Unlike Ames (2003), we need no labels.", Voice.OWN),
        ("Ames (2003) is the baseline of this paper.", Voice.OWN),
        ("Reads were aligned with a fast mapper (Ames et al., 2009).", Voice.UNCLEAR),
        ("Following Ames (2003), rare words are dropped.", Voice.UNCLEAR),
        ("Other age groups were left out.", Voice.UNCLEAR),
    ],
)
def test_citing_a_tool_or_a_rival_is_no_account(text, voice):
    assert voices(paper([text])) == [voice]


def test_under_related_work_any_citation_makes_an_account():
    text = "The tagger Zip (Ames, 1997) does well."
    assert voices(paper([text], "Related Work")) == [Voice.OTHERS] != voices(paper([text]))


def test_an_account_goes_on_through_pronouns_and_a_review_has_none():
    texts = ["Ames (2003) counts sheep.", "They use a camera.", "We use a drone.", "It is cheap."]
    own = paper(texts + ["Sheep graze."] * 6)
    assert accounts_of_others(own) == {0, 1}
    assert not accounts_of_others(replace(own, title="Counting sheep: a review"))
    assert not accounts_of_others(paper(texts))  # half of it is about others
