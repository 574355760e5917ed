"""Time and peak memory of whole commands, start-up included, and how `summarize` scales.

python benchmarks/commands.py [CORPUS]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from xml.sax.saxutils import escape

from scisumm.corpus.download import find_corpus

# A child's peak memory starts at its parent's, so a small process in between does the measuring.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak / (1e6 if sys.platform == "darwin" else 1e3))
"""


def measure(*arguments):
    """Seconds and MB: the best of three, each with an empty cache."""
    results = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as cache:
            command = [
                sys.executable,
                "-c",
                MEASURE,
                sys.executable,
                "-m",
                "scisumm.cli",
                *arguments,
            ]
            start = time.perf_counter()
            peak = subprocess.check_output(command, env=os.environ | {"SCISUMM_CACHE": cache})
            results.append((time.perf_counter() - start, float(peak)))
    return min(results)


def scaling(corpus, folder):
    topics = corpus.split("train-2018").topics + corpus.split("scisummnet").topics[:250]
    sentences = [text for t in topics for text in t.paper.texts if 40 < len(text) < 400]
    citances = [citance.text for t in topics for citance in t.citances]
    usual = None
    for n, m in [(250, 30), (2500, 30), (25_000, 30), (250, 300), (250, 3000)]:
        paper = "\n\n".join(f"<S sid='{i}'>{escape(s)}</S>" for i, s in enumerate(sentences[:n]))
        (folder / "paper.xml").write_text(f"<PAPER>{paper}</PAPER>", encoding="utf-8")
        (folder / "citances.txt").write_text("\n".join(citances[:m]), encoding="utf-8")
        files = [folder / "paper.xml", folder / "citances.txt", "--html", folder / "page.html"]
        seconds, memory = measure("summarize", *files)
        usual = usual or (seconds, memory)
        print(
            f"summarize, {n} sentences, {m} citances: {seconds:.1f} s ({seconds / usual[0]:.1f}x), "
            f"{memory:.0f} MB ({memory / usual[1]:.1f}x)"
        )
        if (n, m) == (250, 30):
            seconds, memory = measure("summarize", *files, "--model", "neural")
            print(f"neural: {seconds:.1f} s ({seconds / usual[0]:.1f}x), {memory:.0f} MB")


if __name__ == "__main__":
    corpus = find_corpus(*sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        scaling(corpus, Path(scratch))
        run, where = Path(scratch, "run"), ["--corpus", corpus.root]
        biomedical = ["--data", "citation-integrity"]
        for command in (
            ["predict", "--system", "consensus", "--out", run],
            ["score", run, "--protocol", "official"],
            ["score", run, "--protocol", "corrected"],
            ["train", *biomedical, "--out", Path(scratch, "model.json")],
            ["evaluate", *biomedical, "--system", "consensus", "consensus-refit", "bm25"],
        ):
            name = " ".join(word for word in command if isinstance(word, str))
            print("{}: {:.1f} s, {:.0f} MB".format(name, *measure(*command, *where)))
