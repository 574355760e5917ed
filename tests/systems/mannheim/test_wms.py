import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.metrics.pairwise import cosine_similarity

from scisumm.systems.mannheim.wms import transport_plan, wms_matrix
from scisumm.text.embeddings import WordVectors

VECTORS = WordVectors(list("abcdefgh"), np.random.default_rng(0).normal(size=(8, 5)).astype("f4"))
texts = st.lists(st.sampled_from("abcdefgh"), min_size=1, max_size=12)


@given(texts, texts)
def test_equals_emd2_and_a_linear_programme(first, second):
    import ot

    cosines = cosine_similarity(
        *(VECTORS.matrix[VECTORS.rows(t)].astype(float) for t in (first, second))
    )
    n, m = cosines.shape
    ours = wms_matrix([first], [["z"], second], VECTORS)[0, 1]
    assert ours == pytest.approx(1 - ot.emd2(ot.unif(n), ot.unif(m), 1 - cosines), abs=1e-6)
    sums = np.vstack([np.kron(np.eye(n), np.ones(m)), np.kron(np.ones(n), np.eye(m))])
    best = linprog(-cosines.ravel(), A_eq=sums, b_eq=[1 / n] * n + [1 / m] * m)
    assert ours == pytest.approx(-best.fun, abs=1e-6)
    assert ours == pytest.approx(
        sum(w * cos for *_, w, cos in transport_plan(first, second, VECTORS))
    )


def test_empty_and_unknown_texts_have_similarity_zero():
    texts = [[], ["z"], ["a"]]
    assert wms_matrix(texts, texts, VECTORS) == pytest.approx(np.diag([0, 0, 1]))
    assert wms_matrix([["a"]], [[]], VECTORS).tolist() == [[0]]


def test_a_solver_that_gives_up_is_an_error(monkeypatch):
    monkeypatch.setattr("ot.lp.emd_wrap.emd_c", lambda *_: (None, 0.0, None, None, 0))
    with pytest.raises(ArithmeticError):
        wms_matrix([["a"]], [["b"]], VECTORS)


def test_pot_does_not_import_pytorch():
    code = "import sys, scisumm.systems.mannheim.wms, ot; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
