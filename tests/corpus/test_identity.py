from hypothesis import given
from hypothesis import strategies as st

from builders import labelled_paper, paper_of
from scisumm.corpus.identity import fingerprint, fingerprints, same_papers, shared_text
from scisumm.inputs.topics import read_topic


def texts(seed):
    return [s["text"] for i in range(8) for s in labelled_paper(8 * seed + i)["sentences"]]


@given(st.integers(0, 10_000))
def test_a_paper_is_known_when_cut_and_split_anew_but_another_is_not(seed):
    ours = texts(seed)
    copy = [" ".join(ours[10:30]).upper(), *ours[30:70]]
    quoting = ours[:4] + texts(seed + 1)
    others = {"copy": fingerprint(paper_of(copy)), "quoting": fingerprint(paper_of(quoting))}
    assert same_papers({"ours": fingerprint(paper_of(ours))}, others) == {"ours": {"copy"}}


def test_the_pdf_and_the_tei_of_one_paper(shared):
    pdf, tei = (
        fingerprint(read_topic(shared / "formats" / name, ["A citance."]).paper)
        for name in ("N18-3011.pdf", "N18-3011.tei.xml")
    )
    assert shared_text(pdf, tei) > 0.7


def test_the_task_s_splits_share_only_the_papers_that_they_are_known_to(corpus):
    train = fingerprints(corpus.split("train-2018").topics)
    assert not same_papers(fingerprints(corpus.split("test-2018").topics), train)
    part = fingerprints(corpus.split("test-2017").topics)
    assert same_papers(part, train) == {paper: {paper} for paper in part}
