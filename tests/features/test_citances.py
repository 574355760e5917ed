import pytest

from scisumm.corpus.model import Citance
from scisumm.features.citances import clean_citance, usual_marker


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("Sample et al. (2001) parse trees", "parse trees"),
        ("Sample and Other (2001a; 2004) parse", "parse"),
        ("plaques form [3, 5–7] early", "plaques form early"),
        ("plaques form (12,13) early", "plaques form early"),
        ("seen in mice.¹²,¹³ Later", "seen in mice. Later"),
        ("seen in mice.12,13 Later", "seen in mice. Later"),
        ("seen in mice12 later", "seen in mice later"),
        ("seen in mice<sup>4-6</sup> later", "seen in mice later"),
        ("Sample et al.12 saw it", "saw it"),
        ("p53 and IL-6 rose 90.1% in 40 of 1,000 at 5 cm²", None),
    ],
)
def test_markers_go_and_content_stays(text, clean):
    assert clean_citance(Citance(text)).text == (clean or text)


def test_the_reference_paper_s_marker_is_the_one_that_citances_share():
    citances = [
        Citance("Trees (Other, 1999) and tags (Sample, 2001)."),
        Citance("See Sample (2001)."),
    ]
    assert clean_citance(citances[0], usual_marker(citances)).targets == (1,)
