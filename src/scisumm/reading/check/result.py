"""`Check`, the result of `check`, in each of its forms."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scisumm.files.outputs import check_output, write_output, write_table
from scisumm.reading.check.checklist import COLUMNS, Checklist
from scisumm.reading.check.page import render_page
from scisumm.reading.check.terminal import render_text
from scisumm.reading.templating import in_frame
from scisumm.text.counting import counted
from scisumm.text.escaping import printable
from scisumm.text.tables import csv_text


@dataclass(frozen=True, repr=False)
class Check(Checklist):
    """It sorts citations for a person to read, and judges none."""

    inputs: tuple[Path, ...] = ()  # the files that it was made from

    def to_list(self) -> list[dict[str, Any]]:
        """What `scisumm check --json` prints."""
        return [one.to_dict() for one in self.citations]

    def to_csv(self) -> str:
        return csv_text([COLUMNS, *(one.cells().values() for one in self.citations)])

    def save_csv(self, path: str | Path) -> None:
        check_output(path, self.inputs, "the table")
        write_table(path, self.to_csv())

    def to_text(self, width: int = 88, brief: bool = False) -> str:
        """With `brief`, only the counts and the lists of what could not be paired."""
        return render_text(self, width, brief)

    def to_html(self) -> str:
        """Return a page that needs no other file or network, and can be read without JavaScript."""
        return render_page(self)

    def save_html(self, path: str | Path) -> None:
        check_output(path, self.inputs, "the page")
        write_output(path, self.to_html().encode())

    def _repr_html_(self) -> str:
        return in_frame(self.to_html(), "the citations beside their sources")

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Check of {printable(self.title)}: {counted(len(self.citations), 'citation')}>"
