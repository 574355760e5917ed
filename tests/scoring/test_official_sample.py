"""The official protocols on the sample's topic S18-0001, against counts worked out on paper.

Its two annotators' last answers for each citing paper (M: method, R: result, I: implication):

    citing paper   1001    1002   1003   1004       1005   1006   1007
    first          13 M    19 R   12     14, 15 M   6      18     23 I
    second         13 M    3 R    12     15 M       6      18     NA
"""

import pytest

from scisumm.corpus.runs import Submission
from scisumm.scoring import official
from scisumm.text.rouge import Rouge


def row(citing, offset, facet="Method", text="<S>words</S>", **more):
    return {
        "Reference Article": "S18-0001",
        "Citing Article": f"X18-{citing}",
        "Reference Offset": offset,
        "Reference Text": text,
        "Discourse Facet": f"['{facet}_Citation']",
    } | more


ROWS = [
    row(1001, "['11']"),  # right, but overwritten by the next
    row(1001, "['13','2']"),
    row(1002, "['3']"),
    row(1004, "['15']"),
    row(1007, "['23']", "Implication"),
]


@pytest.fixture
def score(sample):
    def scored(rows=(), summary=""):
        run = Submission(
            {"S18-0001": rows} if rows else {}, {"S18-0001": summary} if summary else {}
        )
        scores = official.score(run, official.official_gold(sample, "test-2018"))
        return {name: tuple(found.overall) for name, found in scores.items()}

    return scored


def prf(precision, recall):
    f1 = 2 * precision * recall / (precision + recall)
    return pytest.approx((precision, recall, f1), abs=1e-5)


def test_sentence_overlap(score):
    # Of five ids, 13, 15 and 23 are among the first's eight; 13, 3 and 15 among the second's six.
    assert score(ROWS)["task1a.micro"] == prf(6 / 10, 6 / 14)
    assert score(ROWS)["task1a.macro"] == prf(3 / 5, (3 / 8 + 3 / 6) / 2)


def test_facets(score):
    # First: three right of seven, and the missed span of 1002 costs no precision.
    # Second: two right of six; 1002 has the wrong facet, and 1007 is not judged.
    assert score(ROWS)["task1b.micro"] == prf(5 / 7, 5 / 13)


@pytest.mark.parametrize(
    ("last", "hits", "answers"),
    [
        (row(1004, "['14']", text="plain"), 2, 2),  # no markup: the earlier row stands
        (row(1004, "['14']", text="NA"), 2, 2),
        (row(1004, "['14']"), 1, 2),
        (row(1004, "['015','15']"), 2, 4),  # ids are text
        (row(1004, "['15','2','2']"), 2, 6),  # a wrong id counts each time
    ],
)
def test_what_a_later_row_does_to_an_earlier_one(last, hits, answers, score):
    assert score([row(1004, "['15']"), last])["task1a.micro"] == prf(hits / answers, hits / 14)


def test_span_rouge_counts_all_pairs_and_swaps_precision_with_recall(score):
    # The gold's "word keep eight best candidate heads" has 15 pairs, with our three among them.
    found = score([row(1001, "['13']", text="<S>We keep eight heads.</S>")])
    assert found["task1a_rouge"] == prf(3 / 15, 3 / 3)


def test_summaries_meet_only_the_last_annotator(score):
    # Six tokens against 24. "speed rises" and "560 sentences" are adjacent in both. The first four
    # tokens give six pairs in the gold's order, and all tokens but the last count singly.
    found = score(summary="Speed rises to 560 sentences. Cheap parsing.")
    assert found["task2.human.rouge_2"] == prf(2 / 5, 2 / 23)
    assert found["task2.human.rouge_su_star"] == prf((6 + 5) / (15 + 5), (6 + 5) / (276 + 23))


def test_in_2017_the_marker_keeps_citances_apart_and_1b_micro_is_a_copy():
    def rows(*answers):
        return [
            row(1, *answer, **{"Citation Marker Offset": str(i)})
            for i, answer in enumerate(answers)
        ]

    gold = {"T": {"T": rows(("['1']", "Aim"), ("['2','3']", "Aim"))}}
    run = Submission({"T": rows(("['1']", "Aim"), ("['3']", "Method"))})
    found = official.score(run, official.OfficialGold(2017, Rouge(), gold, {}))
    assert tuple(found["task1a.micro"].overall) == prf(2 / 2, 2 / 3)
    assert tuple(found["task1b.micro"].overall) == prf(2 / 2, 2 / 3)
    assert tuple(found["task1b.macro"].overall) == prf(1 / 2, 1 / 2)
