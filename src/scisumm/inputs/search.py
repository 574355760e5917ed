"""Find a paper's citances, without matching them to its sentences."""

from collections.abc import Sequence
from pathlib import Path

from scisumm.errors import InputError
from scisumm.files.limits import MAX_CITING
from scisumm.files.paths import user_path
from scisumm.inputs import citing_files
from scisumm.inputs.documents.cleaning import one_line
from scisumm.inputs.documents.works import Work, folded
from scisumm.inputs.gathered import Gathered
from scisumm.inputs.sources import Cited, Sources, referenced


def find_citances(
    paper: str | Path | None = None,
    citing: str | Path | Sequence[str | Path] = (),
    title: str = "",
    max_citing: int = MAX_CITING,
    reference: str = "",
) -> Gathered:
    """The sentences that cite a paper, which is given as a file, an identifier or a `title`.

    A `reference` is the paper's entry in any reference list, and names it alone or beside those.
    `citing` are files or folders of citing papers. Without any, the services are asked. The result
    has `citances`, a sentence on their `coverage`, and `findings` for each file.
    """
    paths = [user_path(one) for one in ([citing] if isinstance(citing, str | Path) else citing)]
    if (paper is None) == (not folded(title)) and not (paper is None and reference):
        raise InputError("Give either the paper or its title, or a reference to it.")
    work = Work(one_line(title)) | referenced(reference)
    if paper is not None:
        cited = Cited(paper, alone=not paths, reference=reference)
        cited.identify()
        if not paths:
            found = Sources([]).gather(cited, max_citing)
            if found.failures and not found.citances:  # which is not the same as having none
                raise InputError(f"{paper}: {' '.join(found.failures)}")
            return found
        if not (work := cited.work).is_identified:
            raise InputError(
                f"{paper}: no title found. Give it with --title, in the paper's place."
            )
    if not paths:
        raise InputError(
            "A title or a reference needs files or folders of citing papers to search."
        )
    found = citing_files.search(paths, work)
    if all(finding.outcome == "unreadable" for finding in found.findings):
        first, others = found.findings[0], len(found.findings) - 1
        raise InputError(
            f"{first.name}: {first.detail}" + " Nor could any other file be read." * bool(others)
        )
    if not found.citances:
        kind = "reference" if work.reference else "title"
        found.notes.append(f'No citances found for the {kind} "{work.reference or work.title}".')
    return found
