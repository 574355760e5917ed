"""Published figures, each with its source. They are only ever set beside ours."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from scisumm.corpus.integrity import is_pinned
from scisumm.corpus.splits import Corpus

PUBLISHED = Path(__file__).with_name("published.csv")


@cache
def _tables() -> dict[str, pd.DataFrame]:
    figures = pd.read_csv(PUBLISHED, dtype={"row": str})
    columns = figures[["row", "metric", "published", "as_read"]]
    return {str(name): table for name, table in columns.groupby(figures["table"])}


def published(table: str, corpus: Corpus) -> pd.DataFrame:
    """A table's cells, with `as_read` for misprints. Only the pinned corpus gets figures."""
    figures = _tables()[table].reset_index(drop=True)
    return figures if is_pinned(corpus) else figures.assign(published=np.nan, as_read=np.nan)
