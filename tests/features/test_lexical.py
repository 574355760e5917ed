import bm25s
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from scisumm.features.lexical import bm25, tfidf_cosine

documents = st.lists(
    st.lists(st.sampled_from("abcde"), min_size=1, max_size=8), min_size=1, max_size=6
)


@given(documents)
def test_bm25_and_tfidf_equal_the_libraries(sentences):
    query = sentences[0][:3]
    index = bm25s.BM25(k1=1.2, b=0.75, method="lucene")
    index.index(sentences, show_progress=False)
    assert bm25([query], sentences)[0] == pytest.approx(index.get_scores(query), abs=1e-5)
    tfidf = TfidfVectorizer(analyzer=list).fit(sentences)
    expected = (tfidf.transform([query]) @ tfidf.transform(sentences).T).toarray()
    assert tfidf_cosine([query], sentences) == pytest.approx(expected)
