"""What a notebook holds while it runs: the corpus, hand-overs, and a place for what it makes."""

import io
import os
import pickle
import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from IPython import get_ipython
from IPython.display import HTML, Image, Markdown, display

from scisumm import cache
from scisumm.corpus.download import corpus_or_sample
from scisumm.corpus.model import Run
from scisumm.corpus.runs import as_submission, write_submission
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.scoring.scores import Scores
from scisumm.study import folders, formats, style
from scisumm.study.folders import Output, read_json, write_json
from scisumm.study.parameters import CHECKOUT

# Libraries import a progress bar that we never show, and it complains in every notebook.
warnings.filterwarnings("ignore", "IProgress not found")


def say(text: str) -> None:
    """A paragraph whose numbers come from the run."""
    display(Markdown(" ".join(text.split())))


def quote(label: str, text: str) -> None:
    """A passage of a paper, shown as it is and never as markup."""
    display(HTML(formats.quotation(label, text)))


def open_corpus(folder: str = "", quick: bool = False) -> Corpus:
    """As `corpus_or_sample`, but the runner's latest corpus comes before the cache's."""
    latest = read_json(folders.LATEST).get("corpus", "")
    remembered = latest if Path(latest).is_dir() else ""
    corpus = corpus_or_sample(folder or os.environ.get("SCISUMM_CORPUS") or remembered, quick)
    if notice := folders.notice(corpus):
        say(f"**{notice}**")
    return corpus


def _shrink(quick_values: Mapping[str, list[Any]]) -> None:
    """After a quick run, parameters that are left at their defaults take their quick values."""
    variables = shell.user_ns if (shell := get_ipython()) else {}
    small = {
        k: quick for k, (default, quick) in quick_values.items() if variables.get(k) == default
    }
    if small:
        variables.update(small)
        say(f"As in the latest run: {', '.join(f'`{k} = {v}`' for k, v in small.items())}.")


class Study:
    """Opened by hand, a notebook takes what it is not given from the runner's latest run."""

    def __init__(
        self, notebook: str, corpus: str = "", out: str = "", quick: bool | None = None
    ) -> None:
        latest = read_json(folders.LATEST)
        quick = bool(latest.get("quick")) if quick is None else quick
        self.notebook, self.corpus = notebook, open_corpus(corpus, quick)
        self.out = Output(Path(out).expanduser().resolve() if out else folders.RUNS / "by-hand")
        if self.out.root == CHECKOUT and not os.environ.get("SCISUMM_RUNNER"):
            raise InputError(
                "Only ./run_all.sh writes the committed results. Choose another `out`."
            )
        self._sources = [self.out] if out or not latest else [self.out, Output(Path(latest["out"]))]
        self._record: dict[str, Any] = {
            "corpus": self.corpus.digest,
            "files": [],
            "exhibits": {},
            "scores": {},
            "seconds": {},
            "read": {},
        }
        self.notice = folders.notice(self.corpus)
        style.apply()
        if self.notice and not os.environ.get("SCISUMM_RUNNER"):
            _shrink(latest.get("quick_values", {}).get(notebook, {}))

    def write(self, relative: str, data: str | bytes) -> Path:
        path = self.out.root / relative
        cache.write_atomically(path, data.encode() if isinstance(data, str) else data)
        self._record["files"].append(relative)
        return path

    def table(
        self, name: str, frame: pd.DataFrame, caption: str, shown: pd.DataFrame | None = None
    ) -> None:
        """Show a table, and save it as CSV and LaTeX. It must hold none of the corpus's text.

        `shown` is a layout for readers, which takes the table's place everywhere but in the CSV.
        """
        caption = " ".join(f"{caption} {self.notice}".split())
        self.write(f"results/tables/{name}.csv", formats.as_csv(formats.flat(frame)))
        frame = formats.flat(frame if shown is None else shown)
        self.write(f"results/latex/{name}.tex", formats.as_latex(frame, name, caption))
        html = formats.as_html(frame, caption)
        exhibit = {"caption": caption, "markdown": formats.as_markdown(frame), "html": html}
        self._record["exhibits"][f"results/tables/{name}.csv"] = exhibit
        display(HTML(html))

    def figure(self, name: str, caption: str, stand_in: str = "") -> None:
        """Show the current figure and save it, with the notices that must travel with it."""
        figure, image = plt.gcf(), io.BytesIO()
        if footnote := f"{self.notice} {stand_in}".strip():
            style.footnote(figure, footnote)
        figure.savefig(image, format="png", metadata={"Software": None})
        self.write(f"figures/{name}.png", image.getvalue())
        self._record["exhibits"][f"figures/{name}.png"] = {"caption": " ".join(caption.split())}
        plt.close(figure)  # showing the saved file spares drawing it twice
        display(Image(image.getvalue(), width=round(figure.get_figwidth() * 100), alt=caption))

    def open_report(self, headline: str, *exhibits: str) -> None:
        """Begin the report with a paragraph, and with this notebook's exhibits, by file name."""
        paths = {Path(path).name: path for path in self._record["exhibits"]}
        self._record["on_test_papers"] = True
        self._record["opening"] = {"headline": headline, "exhibits": [paths[e] for e in exhibits]}

    def keep(self, basis: str, scores: Mapping[str, Scores]) -> None:
        """Keep scores paper by paper for sweeps and comparisons. `basis` is "cv" or "test"."""
        for name, found in scores.items():
            papers = {paper: sums.round(9).tolist() for paper, sums in found.by_paper().items()}
            self._record["scores"][name] = {
                "basis": basis,
                "average": found.average,
                "papers": papers,
            }

    def submit(self, name: str, split: str, run: Run) -> None:
        """Write a run in the shared task's format, for `scisumm score`."""
        self._record["on_test_papers"] = True
        folder = self.out.root / "work" / "submissions" / split / name
        write_submission(as_submission(self.corpus.split(split).topics, run), folder)
        self._record["files"] += [str(p.relative_to(self.out.root)) for p in folder.glob("*/[!.]*")]

    @contextmanager
    def timing(self, system: str) -> Iterator[None]:
        start, seconds = time.perf_counter(), self._record["seconds"]
        yield
        seconds[system] = seconds.get(system, 0) + time.perf_counter() - start

    def handed(self, notebook: str) -> SimpleNamespace:
        """What an earlier notebook handed over."""
        source, record = self._newest(notebook)
        for earlier, digest in record["read"].items():
            if self._newest(earlier)[1]["handover"] != digest:
                raise InputError(
                    f"{earlier} has changed since {notebook} ran. Run {notebook} again."
                )
        self._record["read"][notebook] = record["handover"]
        return SimpleNamespace(**pickle.loads(source.handover(notebook).read_bytes()))

    def _newest(self, notebook: str) -> tuple[Output, dict[str, Any]]:
        found = [(source, read_json(source.record(notebook))) for source in self._sources]
        found = [pair for pair in found if pair[1].get("corpus") == self.corpus.digest]
        if not found:
            raise InputError(
                f"{notebook} has not run on this corpus with quick = {self.corpus.quick}. "
                "Run it first, or run ./run_all.sh."
            )
        return max(found, key=lambda pair: pair[0].record(notebook).stat().st_mtime)

    def finish(self, **handover: Any) -> None:
        """End the notebook. Hand over settings, not results: the cache keeps those fresh."""
        relative = self.out.handover(self.notebook).relative_to(self.out.root)
        self.write(str(relative), pickle.dumps(handover))
        steps = {"computed": dict(cache.computed), "reused": dict(cache.reused)}
        record = self._record | {"handover": cache.value_digest(handover), "steps": steps}
        record["modules"] = cache.defining_modules(handover)
        write_json(self.out.record(self.notebook), record)
        say(f"*Steps computed: {cache.computed.total()}; from the cache: {cache.reused.total()}.*")
