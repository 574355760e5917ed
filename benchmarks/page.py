"""The page's size, and how long a filter takes to answer, with 30 and with 3,000 real citances.

PYTHONPATH=tests python benchmarks/page.py [CORPUS]
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import median

from browsers import DRIVERS, Page, launch
from scisumm.corpus.download import find_corpus
from scisumm.reading.answers import read
from scisumm.systems.models import read_model

# From the key until the frame that shows its effect has been drawn.
TYPE = """
const [query, done] = arguments, box = document.querySelector("[name=query]");
const start = performance.now();
box.value = query;
box.dispatchEvent(new Event("input", { bubbles: true }));
requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
"""
QUERIES = ["t*", "tr*", "the", "trans*", "", "model", '"the model"', "", "zzz", ""] * 3


def crowded(corpus, count):
    """A training paper with other papers' citances, all counted as matched, and all with a link."""
    topics = corpus.split("scisummnet").topics
    pairs = [(citance, topic) for topic in topics[:400] for citance in topic.citances][:count]
    citances = tuple(
        replace(
            citance,
            citing_paper=topics[n // 2 % len(topics)].paper.title[:120],
            year=2000 + n % 20,
            section="Related Work",
            link=f"https://doi.org/10.1234/citing.paper.{n // 2}",
        )
        for n, (citance, _) in enumerate(pairs)
    )
    topic = replace(corpus.split("train-2018").topics[0], citances=citances)
    return read(replace(read_model(), matcher=None), topic)


if __name__ == "__main__":
    corpus = find_corpus(*sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        pages = {count: Path(scratch, f"{count}.html") for count in (30, 3000)}
        for count, path in pages.items():
            crowded(corpus, count).save_html(path)
            print(f"{count} citances: {path.stat().st_size / 1e6:.2f} MB")
        for name in DRIVERS:
            page, few = Page(launch(name, scratch), None), None
            for count, path in pages.items():
                page.open(path)
                page.click("#most-cited a")
                times = [page.driver.execute_async_script(TYPE, query) for query in QUERIES]
                few = few or median(times)
                print(
                    f"{name}, {count} citances: a filter takes {median(times):.0f} ms "
                    f"({median(times) / few:.1f}x), at most {max(times):.0f} ms"
                )
            page.driver.quit()
