import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from builders import run_system, topic_of
from scisumm.corpus import layout
from scisumm.corpus.model import Citance
from scisumm.corpus.splits import SAMPLE, Corpus
from scisumm.errors import InputError
from scisumm.inputs.readers.papers import read_paper
from scisumm.spans.ranker import Ranker
from scisumm.study.analysis import quotations_found
from scisumm.systems.consensus import consensus
from scisumm.systems.experiment import cross_spans, predict_spans
from scisumm.systems.mannheim import mannheim
from scisumm.systems.models import load_model
from scisumm.systems.poli2sum import poli2sum


def small_poli2sum(corpus):
    system = poli2sum(corpus)
    return replace(system, ranker=replace(system.ranker, bags=2, trees=5, layers=[4]))


@pytest.mark.parametrize("build", [mannheim, small_poli2sum, consensus])
def test_predictions_stay_the_same_without_the_test_gold(build, sample, tmp_path):
    blind = shutil.copytree(SAMPLE, tmp_path / "blind")
    shutil.rmtree(blind / layout.GOLD)
    whole = shutil.copytree(SAMPLE, tmp_path / "whole")
    assert not any(gold.annotations for gold in Corpus(blind).split("test-2018").gold.values())
    first, second = (build(c).run(c, "test-2018") for c in (Corpus(blind), Corpus(whole)))
    assert first == second
    assert all(span.sids for prediction in first.values() for span in prediction.spans)


def test_consensus_predicts_the_real_test_set_the_same_without_its_gold(corpus, tmp_path):
    for part in (layout.TRAIN, layout.TEST):
        (tmp_path / part).parent.mkdir(exist_ok=True)
        (tmp_path / part).symlink_to(corpus.root / part)
    run = run_system("consensus", corpus, "test-2018")
    assert run_system("consensus", Corpus(tmp_path), "test-2018") == run
    assert all(150 < prediction.summary.words <= 250 for prediction in run.values())


@pytest.mark.parametrize(
    ("system", "split"),
    [
        ("mannheim", "train-2017"),
        ("mannheim", "train-2018"),
        ("poli2sum", "scisummnet"),
        ("poli2sum", "test-2017"),
        ("consensus", "test-2017"),
        ("consensus-2018", "train-2018"),
    ],
)
def test_a_system_refuses_papers_that_it_was_trained_on(system, split, sample):
    with pytest.raises(InputError, match="is trained on"):
        run_system(system, sample, split)


def test_cross_validation_hands_over_no_label_of_a_held_out_paper(sample):
    class Cheat(Ranker):
        def fit(self, topics, gold):
            self.known = set(gold)
            return self

        def scores(self, topic):
            order = np.arange(len(topic.paper.sentences)) * (1 if topic.id in self.known else -1)
            return np.tile(order, (len(topic.citances), 1))

    train = sample.split("train-2018")
    assert {s.sids for spans in cross_spans(Cheat(), train, 3).values() for s in spans} == {(0, 1)}
    some = predict_spans(Cheat(), train, train.topics[:2])
    assert {span.sids for spans in some.values() for span in spans} == {(0, 1)}


def test_any_system_s_spans_feed_any_other_s_stages(sample):
    systems = [mannheim(sample), small_poli2sum(sample), consensus(sample)]
    for source, rest in zip(systems, systems[1:] + systems[:1], strict=True):
        own = source.trained_on("train-2018").run(sample, "test-2018")
        mixed = (
            replace(rest, ranker=source.ranker).trained_on("train-2018").run(sample, "test-2018")
        )
        for topic, prediction in mixed.items():
            assert prediction.spans == own[topic].spans
            assert prediction.summary.words > 0


def test_priors_and_other_citances_do_not_override_a_quotation(sample):
    topic = sample.split("test-2018").topics[0]
    prose = [s for s in topic.paper.sentences if len(s.text.split()) > 12]
    crowd = [Citance(f"{prose[0].text} [1]", f"paper {i}") for i in range(30)]
    for sentence in prose:
        quoting = Citance(f"It was noted that {sentence.text.split(' ', 2)[2]}¹² [3] [4] [5]")
        for citances in ((quoting,), (quoting, *crowd)):
            assert (
                load_model().ranker.predict(replace(topic, citances=citances))[0].sids[0]
                == sentence.sid
            )


def test_loose_quotations_of_a_biomedical_paper(shared):
    topic = replace(topic_of([], []), paper=read_paper(shared / "formats/PMC5828200.nxml"))
    assert (
        np.mean([quotations_found(load_model().ranker, [topic], seed) for seed in range(5)]) > 0.9
    )


texts = st.lists(
    st.text("ab cd 12.[]é", min_size=1, max_size=40).filter(str.strip), min_size=1, max_size=5
)


@given(texts, texts)
def test_any_text_gets_a_span_a_chance_and_a_facet(sentences, citances):
    prediction = load_model().predict(topic_of(sentences, citances))
    assert len(prediction.spans) == len(citances)
    assert all(span.sids and 0 <= span.confidence <= 1 for span in prediction.spans)
    assert all(prediction.facets)
