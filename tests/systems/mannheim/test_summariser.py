import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scisumm.systems.mannheim.summariser import single_pass, textrank


def test_single_pass_uses_the_mean_over_a_cluster():
    similarity = np.array([[1, 0.9, 0.9], [0.9, 1, 0.5], [0.9, 0.5, 1]])
    assert single_pass(similarity, 0.8) == [[0, 1], [2]]
    assert single_pass(similarity, 0.65) == [[0, 1, 2]]


@given(st.integers(1, 8), st.integers(0, 100))
def test_textrank_equals_networkx_s_pagerank(n, seed):
    upper = np.triu(np.random.default_rng(seed).random((n, n)).round(), 1) * np.arange(n)
    expected = nx.pagerank(nx.from_numpy_array(upper + upper.T), tol=1e-12, max_iter=1000)
    assert textrank(upper + upper.T + np.eye(n)) == pytest.approx(list(expected.values()))
