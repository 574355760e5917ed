"""What a notebook holds while it runs: the corpus, hand-overs, and a place for what it makes."""

import os
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pandas as pd
from IPython import get_ipython
from IPython.display import HTML, Image, Markdown, display

from scisumm.cache.keys import defining_modules, value_digest
from scisumm.cache.storage import write_atomically
from scisumm.corpus.download import corpus_or_sample
from scisumm.corpus.model import Run
from scisumm.corpus.runs import as_submission, write_submission
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.files.paths import user_path
from scisumm.reporting import changes, comparison, figures, folders, formats, style
from scisumm.reporting.changes import Change
from scisumm.reporting.folders import CHECKOUT, Output, read_record, write_json
from scisumm.reporting.manifest import write_manifest
from scisumm.reporting.words import worded
from scisumm.scoring.scores import Scores
from scisumm.workspace.declarations import FILE_NAME, NOTEBOOKS, Allowed
from scisumm.workspace.earlier import Earlier, Source, write_handover
from scisumm.workspace.live import CellProgress
from scisumm.workspace.parameters import RUNNER, SEED, Notebook, uses_tagme
from scisumm.workspace.values import Values

# Libraries import a progress bar that we never show, and it complains in every notebook.
warnings.filterwarnings("ignore", "IProgress not found")


def say(text: str) -> None:
    """A paragraph whose numbers come from the run."""
    if text:
        display(Markdown(" ".join(text.split())))


def quote(label: str, text: str) -> None:
    """A passage of a paper, shown as it is and never as markup."""
    display(HTML(formats.quotation(label, text)))


def open_corpus(folder: str = "", quick: bool = False) -> Corpus:
    """As `corpus_or_sample`, but the runner's latest corpus comes before the cache's."""
    latest = read_record(folders.LATEST).get("corpus", "")
    remembered = latest if Path(latest).is_dir() else ""
    corpus = corpus_or_sample(folder or os.environ.get("SCISUMM_CORPUS") or remembered, quick)
    if notice := folders.notice(corpus):
        say(f"**{notice}**")
    return corpus


class Study:
    """Opened by hand, a notebook takes what it is not given from the runner's latest run."""

    def __init__(
        self, notebook: str, corpus: str = "", out: str = "", quick: bool | None = None
    ) -> None:
        self._started, self._by_hand = time.monotonic(), RUNNER not in os.environ
        latest = read_record(folders.LATEST) if self._by_hand else {}
        if quick is not None:
            Allowed(False).checked("quick", quick)
        self.notebook = notebook
        self.corpus = open_corpus(corpus, latest.get("quick", False) if quick is None else quick)
        self.out = Output(user_path(out).resolve() if out else folders.RUNS / "by-hand")
        if self.out.root == CHECKOUT and self._by_hand:
            raise InputError(
                "Only ./run_all.sh writes the committed results. Choose another `out`."
            )
        sources = [Source(self.out)]
        if latest and not out:
            sources = [Source(self.out, latest["id"]), Source(Output(Path(latest["out"])))]
        self._earlier = Earlier(self.corpus, sources)
        self._file = Notebook(Path(os.environ.get(RUNNER, NOTEBOOKS), f"{notebook}.ipynb"))
        self._values = self._open_values()
        self._record: dict[str, Any] = {
            "corpus": self.corpus.digest,
            "code": [self._file.code_digest if self._file.path.is_file() else "", uses_tagme()],
            "since": latest.get("id", ""),
            "values": self._values.now(),
            "files": [],
            "exhibits": {},
            "scores": {},
            "seconds": {},
            "read": {},
        }
        self.changes: list[Change] = []
        self.notice = folders.notice(self.corpus)  # is said with every table and figure
        needs = self._file.declared.needs if self._file.declared else ()
        inherited = [found[1] for name in needs if (found := self._earlier.find(name))]
        self._announce([*self._values.changes(), *changes.recorded(inherited)])
        style.apply()
        if self._by_hand and get_ipython() and self._file.path.is_file():
            CellProgress(get_ipython(), self._file)

    def _open_values(self) -> Values:
        declared = self._file.declared.parameters if self._file.declared else {}
        in_cell = self._file.parameters if self._file.path.is_file() else []
        allowed = {p.name: p.allowed for p in (SEED, *in_cell)} | {**declared}
        variables = shell.user_ns if (shell := get_ipython()) else {}
        values = Values(self.notebook, allowed, variables, self.corpus.is_small)
        if self._by_hand and (small := values.shrink()):
            say(f"To be quick: {', '.join(f'`{k} = {v}`' for k, v in small.items())}.")
        variables.update(values.now())
        return values

    def _announce(self, found: list[Change]) -> None:
        known = {str(change) for change in self.changes}
        if new := changes.distinct(change for change in found if str(change) not in known):
            self.changes += new
            self.notice = f"{folders.notice(self.corpus)} {changes.in_force(self.changes)}".strip()
            reset = changes.reset_by_hand(new) if self._by_hand else changes.RESET
            display(HTML(formats.warning(changes.in_force(new), f"{changes.CAVEAT} {reset}")))

    def write(self, relative: str, data: str | bytes) -> Path:
        path = self.out.root / relative
        write_atomically(path, data.encode() if isinstance(data, str) else data)
        self._record["files"].append(relative)
        return path

    def _require_same_values(self) -> None:
        if self._by_hand:
            self._values.require(self._record["values"])

    def table(
        self,
        name: str,
        frame: pd.DataFrame,
        caption: str,
        shown: pd.DataFrame | None = None,
        title: str = "",
    ) -> None:
        """Show a table, and save it as CSV and LaTeX. It must hold none of the corpus's text.

        `shown` is a layout for readers, which takes the table's place everywhere but in the CSV.
        `title` heads it in the report's appendix.
        """
        self._require_same_values()
        caption = " ".join(f"{caption} {self.notice}".split())
        self.write(f"results/tables/{name}.csv", formats.as_csv(formats.flat(frame)))
        frame = worded(formats.flat(frame if shown is None else shown))
        self.write(f"results/latex/{name}.tex", formats.as_latex(frame, name, caption))
        html = formats.as_html(frame, caption)
        self._record["exhibits"][f"results/tables/{name}.csv"] = {
            "title": title or name.replace("_", " ").capitalize(),
            "caption": caption,
            "markdown": formats.as_markdown(frame),
            "html": html,
        }
        display(HTML(html))

    def figure(
        self, name: str, caption: str, stand_in: str = "", draw: Callable[[], object] | None = None
    ) -> None:
        """Show the current figure and save it, with the notices that must travel with it.

        If `draw` is given, it is called to make the figure, unless the figure is cached.
        """
        self._require_same_values()
        image = figures.drawn(draw, stand_in) if draw else figures.current(stand_in)
        if self.notice:
            image = figures.with_notice(image, self.notice)
        self.write(f"figures/{name}.png", image)
        self._record["exhibits"][f"figures/{name}.png"] = {"caption": " ".join(caption.split())}
        display(Image(image, width=round(figures.inches_wide(image) * 100), alt=caption))

    def open_report(self, headline: str, *exhibits: str) -> None:
        """Put a paragraph and some exhibits, by file name, on the report's first page."""
        paths = {Path(path).name: path for path in self._record["exhibits"]}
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
        folder = self.out.root / "work" / "submissions" / split / name
        write_submission(as_submission(self.corpus.split(split).topics, run), folder)
        self._record["files"] += [str(p.relative_to(self.out.root)) for p in folder.glob("*/[!.]*")]

    @contextmanager
    def timing(self, system: str) -> Iterator[None]:
        start, seconds = time.perf_counter(), self._record["seconds"]
        yield
        seconds[system] = seconds.get(system, 0) + time.perf_counter() - start

    def handed(self, notebook: str) -> Any:
        """What an earlier notebook handed over: for ours, a record of `study.handovers`."""
        if not self._by_hand and notebook not in self._file.needs:
            raise InputError(f"Add '{notebook}' to the needs of {self.notebook} in {FILE_NAME}.")
        handover, record = self._earlier.read(notebook)
        if notebook not in self._record["read"]:
            self._record["code"].append(value_digest(record["code"]))
        self._record["read"][notebook] = record["handover"]
        self._announce(changes.recorded([record]))
        return SimpleNamespace(**handover) if isinstance(handover, dict) else handover

    def finish(self, typed_handover: Any = None, **handover: Any) -> None:
        """End the notebook, and hand over a record or named values.

        Hand over settings, not results: the cache keeps those fresh.
        """
        self._require_same_values()
        if earlier := self._earlier.outdated_by(self._record):
            raise InputError(f"{earlier} has changed since it was read. Run all cells again.")
        handover = typed_handover or handover
        write_handover(self.out, self.notebook, handover)
        self._record["files"].append(
            str(self.out.handover(self.notebook).relative_to(self.out.root))
        )
        record = self._record | {
            "handover": value_digest(handover),
            "modules": defining_modules(handover),
            "changes": [asdict(change) for change in self.changes],
            "elapsed": time.monotonic() - self._started,
        }
        write_json(self.out.record(self.notebook), record)
        if self._by_hand:
            self._close_by_hand(record)

    def _close_by_hand(self, record: dict[str, Any]) -> None:
        """Leave a run that `--compare` can read, and show what the changes moved."""
        records: dict[str, dict[str, Any]] = {
            name: one | {"reused": name != self.notebook}
            for name, one in self._earlier.current().items()
        }
        values = {name: dict(one.get("values", {})) for name, one in records.items()}
        seeds = {name: own.pop("seed", SEED.default) for name, own in values.items()}
        write_manifest(self.out, self.corpus, seeds[self.notebook], values, records)
        text, table = comparison.against_defaults({self.notebook: record}, self.corpus)
        if len(table):
            display(HTML(formats.as_html(formats.flat(table), text)))
        elif text:
            say(text)
