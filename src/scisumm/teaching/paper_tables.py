"""A paper's tables as the lessons show them, with our figures beside the published ones."""

from collections.abc import Sequence
from functools import cached_property
from textwrap import fill

import pandas as pd

from scisumm.reporting import formats
from scisumm.study.cells import Cells
from scisumm.study.own_systems import own_rows
from scisumm.study.reproduction import mirrors, verdict
from scisumm.study.reproduction.mannheim import MannheimReproduction
from scisumm.study.reproduction.poli2sum import Poli2SumReproduction
from scisumm.study.seeds import repetition
from scisumm.study.stand_ins import stand_ins
from scisumm.workspace.study import Study, say


class PaperTables:
    """`own_systems` names a user's systems, each of which gets rows of its own."""

    def __init__(
        self,
        study: Study,
        reproduction: MannheimReproduction | Poli2SumReproduction,
        own_systems: Sequence[str] = (),
    ) -> None:
        self._study, self._reproduction, self._own_systems = study, reproduction, own_systems
        self.paper = "Mannheim" if isinstance(reproduction, MannheimReproduction) else "Poli2Sum"
        self.stand_in = stand_ins(study.handed())[self.paper]
        self.repeated = repetition(self.paper, reproduction, study.out)

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """By name, with a row for each cell. Reading this trains and scores the paper's runs."""
        obtained: dict[str, Cells] = self._reproduction.tables()
        for rows in own_rows(self._own_systems, self._reproduction):
            obtained |= {name: obtained.get(name, {}) | cells for name, cells in rows.items()}
        found = {
            name: mirrors.mirrored(name, cells, self._study.corpus, self.repeated.spread(name))
            for name, cells in obtained.items()
        }
        if isinstance(ours := self._reproduction, Poli2SumReproduction):
            example = mirrors.example_paper(ours.corpus)
            found["poli2sum_table5"] = mirrors.table5(example, ours.summaries[example].sids)
        return found

    def as_read(self) -> dict[str, pd.DataFrame]:
        """The tables of scores by their titles, with misprints as we read them."""
        return {
            f"Table {mirrors.TABLES[name].number}": table.assign(published=mirrors.meant(table))
            for name, table in sorted(self.tables.items())
            if name in mirrors.TABLES and name != "poli2sum_table5"
        }

    def show(self, name: str, caveat: str = "") -> None:
        """Show one table in its paper's layout, save it, and say how many of its figures fit."""
        title = mirrors.title(name)
        if (table := self.tables.get(name)) is None:
            say(f"We pass over {title}, which is about a stage that was replaced.")
        elif name == "poli2sum_table5":
            example = mirrors.example_paper(self._study.corpus)
            caption = f"{title}: the sentences of {example} in each summary. {self.stand_in}"
            self._study.table(name, table, caption, mirrors.in_layout(name, table))
        else:
            caption = f"{title}: {mirrors.SETTINGS[name]} {mirrors.legend(table)} {caveat}"
            shown = mirrors.in_layout(name, table)
            self._study.table(name, table, f"{caption} {self.stand_in}", shown)
            say(f"{mirrors.tally(table)} {mirrors.seed_effect(table)}")

    def as_text(self, verdicts: pd.DataFrame, notes: Sequence[str]) -> str:
        """The paper's tables and their verdicts, for a terminal. `notes` are paragraphs below."""
        parts = [fill(mirrors.legend(pd.concat(self.tables.values())), 100), self.stand_in]
        for name in (name for name in mirrors.TABLES if name in self.tables):
            title = f"{mirrors.title(name)}: {mirrors.SETTINGS.get(name, 'its printed summary.')}"
            table = mirrors.in_layout(name, self.tables[name], narrow=True)
            parts.append(f"{title}\n{formats.as_text(table)}")
        parts.append(formats.as_text(verdict.for_readers(verdicts)))
        paragraphs = (line.replace("**", "") for note in notes for line in note.splitlines())
        return "\n\n".join([*parts, *(fill(line, 100) for line in paragraphs if line)]) + "\n"
