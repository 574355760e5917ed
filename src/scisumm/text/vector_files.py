"""Files of word vectors: word2vec's binary and text formats, and GloVe's. Any may be gzipped."""

import zlib
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from scisumm.errors import InputError

SUFFIXES = (".bin", ".gz", ".vec", ".txt")

Entries = Iterator[tuple[str, np.ndarray]]


def _binary(path: Path, wanted: Callable[[str], bool], limit: int) -> Entries:
    from gensim.models import KeyedVectors

    # word2vec cuts a long word at a byte, which may lie inside a character.
    read = KeyedVectors.load_word2vec_format(
        str(path), binary=True, limit=limit, unicode_errors="replace"
    )
    return ((word, read.vectors[row]) for word, row in read.key_to_index.items() if wanted(word))


def _text(path: Path, wanted: Callable[[str], bool], limit: int) -> Entries:
    """Not gensim's reader, which stops at GloVe's words with a space, such as ". . ."."""
    from smart_open import open as open_any

    with open_any(path, encoding="utf-8-sig", errors="replace") as file:
        lines = ((number, line) for number, line in enumerate(file, 1) if line.strip())
        head = list(islice(lines, 1))
        first = head[0][1].split() if head else []
        has_header = len(first) == 2 and all(map(str.isdecimal, first))
        promised, size = map(int, first) if has_header else (0, len(first) - 1)
        if size < 1:
            raise ValueError("it starts with neither a header nor a word and its numbers")
        count = 0
        for number, line in islice(lines if has_header else chain(head, lines), limit):
            count += 1
            word, *values = line.rsplit(maxsplit=size)
            if len(values) < size and not line[0].isspace():  # the word may itself be a space
                raise ValueError(f"line {number} has {len(values)} numbers, not {size}")
            if len(values) == size and wanted(word := word.strip()):
                yield word, _numbers(values, number)
        if count < min(promised, limit):
            raise ValueError(f"it ends after {count} of its {promised} words")


def _numbers(values: list[str], line: int) -> np.ndarray:
    try:
        return np.array(values, np.float32)
    except ValueError:
        raise ValueError(f"line {line} is not a word and then numbers, parted by spaces") from None


def read_entries(path: Path, wanted: Callable[[str], bool], limit: int) -> dict[str, np.ndarray]:
    """The wanted words among the file's first `limit`. Of a repeated word, the first counts."""
    reader = _binary if ".bin" in map(str.lower, path.suffixes) else _text
    found: dict[str, np.ndarray] = {}
    try:
        for word, vector in reader(path, wanted, limit):
            if not np.isfinite(vector).all():
                raise ValueError(f"the vector of '{word}' is not finite")
            found.setdefault(word, vector)
    except (ValueError, EOFError, OSError, zlib.error) as error:
        raise InputError(
            f"{path}: not word vectors in word2vec's or GloVe's format ({str(error)[:120]}). "
            "A file is read as binary if its name has .bin, and otherwise as text."
        ) from error
    return found


def check_vector_file(path: Path) -> None:
    """Refuse a file of the wrong kind at once, by its first words."""
    if not path.is_file():
        raise InputError(f"{path}: no such file of word vectors.")
    if not read_entries(path, lambda _: True, 100):
        raise InputError(f"{path}: not word vectors: it holds no word.")
