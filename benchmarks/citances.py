"""How the search for citances scales with the number of citing files and of cores.

python benchmarks/citances.py               # the check for copies, on made-up findings
python benchmarks/citances.py PAPER FOLDER  # also a real folder, on one core and on all
python benchmarks/citances.py --check FOLDER...  # `check` against `citances`, on the same 50 PDFs
"""

import os
import random
import shutil
import string
import subprocess
import sys
import tempfile
import time
import timeit
from itertools import cycle
from pathlib import Path

import scisumm
from scisumm.corpus.model import Citance
from scisumm.inputs.citations.finding import Finding
from scisumm.inputs.copies import with_copies_marked
from scisumm.inputs.documents.works import Work
from scisumm.inputs.folders import listed
from scisumm.inputs.readers.papers import paper_of
from scisumm.parallel import jobs

SOURCES, CITATIONS = 50, 3  # the PDFs, and the sentences that cite each


def words(count):
    return " ".join("".join(random.choices(string.ascii_lowercase, k=6)) for _ in range(count))


def seconds_for_copies(files, title):
    findings = [
        Finding(f"{number}.pdf", "cites", (Citance(words(25)),), work=Work(title or words(8)))
        for number in range(files)
    ]
    runs = timeit.repeat(lambda: with_copies_marked(findings), "", time.process_time, 3, 1)
    return min(runs)


def seconds(*arguments, workers=None):
    command = [sys.executable, "-m", "scisumm.cli", *arguments]
    own = {"SCISUMM_JOBS": str(workers or jobs())}
    start = time.perf_counter()
    subprocess.run(command, env=os.environ | own, check=True, capture_output=True)
    return time.perf_counter() - start


def manuscript_citing(pdfs):
    """It lists each paper by its title, and cites it with some of the paper's own sentences."""
    sentences, entries = [], []
    for number, pdf in enumerate(pdfs, 1):
        paper, work = paper_of(pdf.read_bytes(), pdf.name)
        plain = [text for text in paper.texts[1:] if not set(text) & set("[]()")]
        sentences += [f"{text[:-1]} [{number}]." for text in random.sample(plain, CITATIONS)]
        ids = f"doi:{work.doi}" if work.doi else ""
        author = work.first_author or " ".join(work.byline.split()[:2])
        entries.append(f"[{number}] {author}. {paper.title}. 2020. {ids}")
    return "\n\n".join(["A review", "Introduction", *sentences, "References", *entries])


def check_against_citances(folders, scratch):
    """If there are fewer than 50 PDFs, some are copied. A copy is read and compared too."""
    pdfs = [path for folder in folders for path in sorted(Path(folder).rglob("*.pdf"))][:SOURCES]
    (sources := scratch / "sources").mkdir()
    for number, pdf in zip(range(SOURCES), cycle(pdfs)):
        shutil.copy(pdf, sources / f"{number}.pdf")
    (manuscript := scratch / "manuscript.txt").write_text(manuscript_citing(pdfs))
    commands = (
        ("citances", pdfs[0], sources),
        ("check", manuscript, sources, "--html", scratch / "check.html"),
    )
    rounds = [[seconds(*command) for command in commands] for _ in range(3)]
    reading, checking = map(min, zip(*rounds, strict=True))
    print(scisumm.check(manuscript, sources).coverage)
    print(
        f"{SOURCES} PDFs, {len(pdfs)} of them distinct: citances {reading:.1f} s, "
        f"check {checking:.1f} s ({checking / reading:.2f} times as long)"
    )


def scaling(arguments):
    for case, title in (("Different titles", ""), ("One title", "Annals of Sheep Farming")):
        few, many = (seconds_for_copies(files, title) for files in (1000, 3000))
        print(
            f"{case}: {few:.2f} s for 1,000 files, {many:.2f} s for 3,000 "
            f"({many / few:.1f} times as long; linear is 3, quadratic 9)"
        )
    if arguments:
        alone, together = (
            min(seconds("citances", *arguments, workers=n) for _ in range(3)) for n in (1, jobs())
        )
        print(
            f"{len(listed(Path(arguments[1])))} files: {alone:.1f} s on one core, {together:.1f} s "
            f"on {jobs()} ({alone / together:.1f} times as fast)"
        )


if __name__ == "__main__":
    random.seed(0)
    if sys.argv[1:2] == ["--check"]:
        with tempfile.TemporaryDirectory() as folder:
            check_against_citances(sys.argv[2:], Path(folder))
    else:
        scaling(sys.argv[1:])
