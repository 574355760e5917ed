"""What a notebook holds while it runs: the corpus, hand-overs, and a place for what it makes."""

import os
import pickle
import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pandas as pd
from IPython import get_ipython
from IPython.display import HTML, Image, Markdown, display

from scisumm.cache.storage import write_atomically
from scisumm.corpus.download import corpus_or_sample
from scisumm.corpus.integrity import is_pinned
from scisumm.corpus.model import Run
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.files.outputs import write_output
from scisumm.files.paths import real_path
from scisumm.reporting import changes, comparison, figures, folders, formats, manifest, style
from scisumm.reporting.changes import Change
from scisumm.reporting.folders import CHECKOUT, NOTEBOOKS, Output, read_record
from scisumm.reporting.words import worded
from scisumm.scoring.scores import Scores
from scisumm.scoring.stored import by_paper
from scisumm.study import stored
from scisumm.study.evaluation import submitted_files
from scisumm.study.stand_ins import stand_ins
from scisumm.text.escaping import markdown
from scisumm.workspace import RUNNER
from scisumm.workspace.declarations import FILE_NAME, Allowed
from scisumm.workspace.handovers import BUNDLES, SCRATCH, Handovers, latest_run
from scisumm.workspace.parameters import FIRST_PAGE, SEED, Notebook
from scisumm.workspace.sliders import with_sliders
from scisumm.workspace.variables import Variables


def say(text: str) -> None:
    """Show Markdown whose numbers come from the run. It may be indented like the code around it."""
    if text:
        display(Markdown("\n".join(line.strip() for line in text.splitlines())))


def quote(label: str, text: str) -> None:
    """Show a passage of a paper as it is, and never as markup."""
    display(HTML(formats.quotation(label, text)))


def open_corpus(folder: str = "", quick: bool = False) -> Corpus:
    """As `corpus_or_sample`, but the runner's latest corpus comes before the cache's."""
    latest = read_record(latest_run()).get("corpus", "")
    remembered = latest if Path(latest).is_dir() else ""
    corpus = corpus_or_sample(folder or os.environ.get("SCISUMM_CORPUS") or remembered, quick)
    if notice := folders.notice(corpus):
        say(f"**{markdown(notice)}**")
    return corpus


class Study:
    """Opened by hand, a notebook takes what it is not given from the runner's latest run."""

    def __init__(
        self, notebook: str, corpus: str = "", out: str = "", quick: bool | None = None
    ) -> None:
        self._started, self._by_hand = time.monotonic(), RUNNER not in os.environ
        quick = read_record(latest_run()).get("quick", False) if quick is None else quick
        self.notebook = notebook
        self.corpus = open_corpus(corpus, Allowed(False).checked("quick", quick))
        chosen = real_path(out) if out else None
        self.out = Output(chosen or folders.RUNS / "by-hand")
        if self.out.root == CHECKOUT:
            raise InputError(
                "Only ./run_all.sh writes the committed results. Choose another `out`."
            )
        self._handovers = Handovers(self.out.root / SCRATCH)
        if self._by_hand:
            self._handovers = Handovers.by_hand(self.corpus, chosen)
        self._handovers.withdraw(notebook)

        self._file = Notebook(Path(os.environ.get(RUNNER, NOTEBOOKS), f"{notebook}.ipynb"))
        self._variables = self._open_variables()
        self._handed: dict[str, dict[str, Any]] = {}
        self._record: dict[str, Any] = {"values": self._variables.values(), "own_code": False}
        self._record |= {"files": [], "exhibits": {}, "scores": {}, "read": {}}
        self.changes: list[Change] = []
        self._announce(self._variables.changed_parameters())
        if self._file.declared:
            self.handed()  # so that it opens with the changes that it inherits
        stored.take_used()  # by an earlier notebook in this kernel
        style.apply()

    def _open_variables(self) -> Variables:
        declared = self._file.declared.parameters if self._file.declared else {}
        in_cell = self._file.parameters if self._file.path.is_file() else []
        allowed = {p.name: p.allowed for p in (SEED, *in_cell)} | {**declared}
        namespace = shell.user_ns if (shell := get_ipython()) else {}
        variables = Variables(self.notebook, allowed, namespace, self.corpus)
        if self._by_hand and (small := variables.shrink()):
            say(f"To be quick: {', '.join(f'`{k} = {v}`' for k, v in small.items())}.")
        namespace.update(variables.values())
        variables.forget_objects()
        return variables

    @property
    def notice(self) -> str:
        """What is said with every table and figure."""
        return f"{folders.notice(self.corpus)} {changes.in_force(self.changes)}".strip()

    @property
    def is_comparable(self) -> bool:
        """Are these the papers that the published figures come from?"""
        return is_pinned(self.corpus) and not self.corpus.quick

    def _announce(self, found: Iterable[Change]) -> None:
        known = {str(change) for change in self.changes}
        if new := changes.distinct(change for change in found if str(change) not in known):
            self.changes += new
            reset = changes.reset_by_hand(new) if self._by_hand else changes.RESET
            display(HTML(formats.warning(changes.in_force(new), f"{changes.CAVEAT} {reset}")))

    def _look_for_changes(self, handing_over: Mapping[str, Any] | None = None) -> None:
        if self._by_hand:
            self._variables.require(self._record["values"])
        handed = {name: one for own in self._handed.values() for name, one in own.items()}
        self._announce(self._variables.edits(handed, handing_over or {}))

    def handed(self, *notebooks: str) -> SimpleNamespace:
        """What these earlier notebooks handed over; by default, all that this one needs."""
        if self._file.declared:
            notebooks = notebooks or tuple(self._file.declared.needs)
        elif not notebooks:
            notebooks = tuple(name for name in self._handovers.current() if name < self.notebook)
        for name in notebooks:
            if not self._by_hand and name not in self._file.needs:
                raise InputError(f"Add '{name}' to the needs of {self.notebook} in {FILE_NAME}.")
            if name not in self._handed:
                self._handed[name], record = self._handovers.read(name)
                self._record["read"][name] = record["handover"]
                self._record["own_code"] |= record["own_code"]
                self._announce(changes.recorded([record]))
        return SimpleNamespace(
            **{k: v for name in notebooks for k, v in self._handed[name].items()}
        )

    def write(self, relative: str, data: str | bytes) -> Path:
        """Save a file in the output folder. The runner's is a scratch folder until the run ends."""
        path, save = self.out.root / relative, write_output if self._by_hand else write_atomically
        save(path, data.encode() if isinstance(data, str) else data)
        self._record["files"].append(relative)
        return path

    def _stand_ins(self, about: str) -> str:
        if not about:
            return ""
        named = stand_ins(self.handed())
        return " ".join(named.values()) if about == "both" else named[about]

    def table(
        self,
        name: str,
        frame: pd.DataFrame,
        caption: str,
        shown: pd.DataFrame | None = None,
        about: str = "",
        is_stored: bool = False,
    ) -> None:
        """Show a table, and save it as CSV and LaTeX. It must hold none of the corpus's text.

        The caption's first sentence is the table's title. `shown` is a layout for readers, which
        takes the table's place everywhere but in the CSV. If the table is `about` "Mannheim",
        "Poli2Sum" or "both", the caption names their stand-ins.
        """
        self._look_for_changes()
        notes = stored.NOTE * is_stored, self._stand_ins(about), self.notice
        caption = " ".join(" ".join([caption, *notes]).split())
        self.write(f"results/tables/{name}.csv", formats.as_csv(frame))
        frame = worded(formats.flat(frame if shown is None else shown))
        self.write(f"results/latex/{name}.tex", formats.as_latex(frame, name, caption))
        html = formats.as_html(frame, caption, "" if self._by_hand else "appendix.html")
        self._record["exhibits"][f"results/tables/{name}.csv"] = {
            "title": re.split(r"(?<=\?)|[.:](?: |$)", caption)[0],
            "caption": caption,
            "markdown": formats.as_markdown(frame),
            "html": html,
        }
        display(HTML(html), metadata={"table": name})

    def figure(
        self,
        name: str,
        caption: str,
        draw: Callable[..., object] | None = None,
        about: str = "",
        note: str = "",
        **sliders: Sequence[Any],
    ) -> None:
        """Show the current figure and save it, with the notices that must travel with it.

        If `draw` is given, it is called to make the figure, unless the figure is cached. Each
        further argument lists the values of one of its parameters, which gets a slider in Jupyter.
        """
        self._look_for_changes()
        note = " ".join(f"{note} {self._stand_ins(about)}".split())
        caption = " ".join(caption.split())
        image = figures.drawn(draw, note) if draw else figures.current(note)
        if self.notice:
            image = figures.with_notice(image, self.notice)
        self.write(path := f"figures/{name}.png", image)
        self._record["exhibits"][path] = {"caption": caption}
        width, height = (round(100 * inches) for inches in figures.inches(image))
        still = Image(image, width=width, height=height, alt=caption)
        if draw and sliders and self._by_hand:
            with_sliders(still, draw, sliders, note)
        else:
            display(still, metadata={"figure": path})

    def open_report(self, headline: str, *exhibits: str) -> None:
        """Put some Markdown and some exhibits, by file name, on the report's first page.

        In the default run, the cells tagged "first-page" follow the headline.
        """
        paths = {Path(path).name: path for path in self._record["exhibits"]}
        parts = ["\n".join(line.strip() for line in headline.splitlines())]
        if self.is_comparable and not self.changes:
            parts += [text for _, text, tags in self._file.cells if FIRST_PAGE in tags]
        shown = [paths[name] for name in exhibits if name in paths]
        self._record["opening"] = {"headline": "\n\n".join(parts).strip(), "exhibits": shown}

    def keep(self, basis: str, scores: Mapping[str, Scores]) -> None:
        """Keep scores paper by paper for sweeps and comparisons. `basis` is "cv" or "test"."""
        for name, found in scores.items():
            self._record["scores"][name] = {"basis": basis, **by_paper(found)}

    def submit(self, name: str, split: str, run: Run) -> None:
        """Write a run in the shared task's format, for `scisumm score`.

        Under the runner, its files appear only when the whole run ends.
        """
        found = submitted_files(self.corpus.split(split).topics, run).items()
        files = {f"work/submissions/{split}/{name}/{relative}": data for relative, data in found}
        if not self._by_hand:  # the runner would pass a thousand files through its scratch folder
            files = {f"{BUNDLES}/{split}/{name}.pickle": pickle.dumps(files)}
        for relative, data in files.items():
            self.write(relative, data)

    def finish(self, **objects: Any) -> None:
        """End the notebook, and hand these objects to the later ones.

        Hand over untrained stages and settings, not results: the cache keeps those fresh.
        """
        self._look_for_changes(objects)
        if earlier := self._handovers.outdated_by(self._record):
            raise InputError(f"{earlier} has changed since it was read. Run all cells again.")
        for name, data in stored.take_used().items():
            self.write(f"results/stored/{name}", data)
        self._record["changes"] = [asdict(change) for change in self.changes]
        self._record["elapsed"] = time.monotonic() - self._started
        self._handovers.write(self.notebook, objects, self._record)
        if self._by_hand:
            self._close_by_hand()

    def _close_by_hand(self) -> None:
        """Leave a run that `--compare` can read, and show what the changes moved."""
        records = self._handovers.current()
        values = {name: dict(one["values"]) for name, one in records.items()}
        seeds = {name: own.pop("seed", SEED.default) for name, own in values.items()}
        for name, data in manifest.run_files(
            self.corpus, seeds[self.notebook], values, records
        ).items():
            write_output(self.out.root / name, data)
        text, table = comparison.against_defaults({self.notebook: self._record}, self.corpus)
        if len(table):
            display(HTML(formats.as_html(table, text)))
        else:
            say(text)
