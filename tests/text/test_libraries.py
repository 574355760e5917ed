import subprocess
import sys

import pytest

from scisumm.text.libraries import import_alone


def printed(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_stemming_imports_no_more_than_the_stemmer_and_leaves_nltk_whole_for_later():
    code = """
import sys
from scisumm.text.rouge import Rouge
from scisumm.text.tokens import content_words
print(*Rouge().tokenize("The methodologies"), *content_words("We can't 'parse' it"))
print(any(name.partition(".")[0] in ("nltk", "bm25s", "sklearn") for name in sys.modules))
import nltk
print(nltk.stem.porter.PorterStemmer().stem("parsing"), nltk.edit_distance("ab", "b"))
"""
    *tokens, is_loaded, stem, distance = printed(code)
    assert tokens[:2] == ["the", "methodolog"]
    assert "n't" in tokens
    assert (is_loaded, stem, distance) == ("False", "pars", "1")


def test_a_library_that_is_imported_already_stays_so():
    import nltk.stem.snowball

    assert import_alone("nltk.stem.snowball") is sys.modules["nltk.stem.snowball"]
    assert sys.modules["nltk"] is nltk


def test_a_missing_library_is_named():
    with pytest.raises(ModuleNotFoundError, match="no_such_library"):
        import_alone("no_such_library.stem.porter")


def test_a_lesson_starts_without_the_libraries_that_only_some_cells_need():
    slow = ["matplotlib.pyplot", "scipy.sparse", "scipy.special", "seaborn", "sklearn", "torch"]
    code = f"import sys, scisumm.workspace.study; print(*[m for m in {slow} if m in sys.modules])"
    assert printed(code) == []
