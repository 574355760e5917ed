"""Search a user's files and folders of citing papers for citances."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from scisumm.errors import InputError
from scisumm.files import opening
from scisumm.inputs.citations.finding import Finding, find_in, unreadable
from scisumm.inputs.copies import with_copies_marked
from scisumm.inputs.documents.works import Work
from scisumm.inputs.folders import NO_PAPERS, distinct_papers, each_file
from scisumm.inputs.gathered import Gathered
from scisumm.inputs.progress import shown
from scisumm.text.counting import counted


def search(sources: Sequence[Path], cited: Work) -> Gathered:
    if not (paths := distinct_papers(sources)):
        raise InputError(f"{sources[0]}: {NO_PAPERS}")
    read = shown(each_file(partial(_find, cited=cited), paths), "Citing papers", len(paths))
    findings = with_copies_marked(list(read))
    outcomes = [finding.outcome for finding in findings]
    unread = sum(outcome in ("unreadable", "no list", "unmatched") for outcome in outcomes)
    partly = sum(bool(finding.warnings) for finding in findings)
    return Gathered(
        [citance for finding in findings for citance in finding.citances],
        citing=outcomes.count("cites"),
        known=sum(
            one.outcome not in ("itself", "copy") and os.path.exists(one.name)  # noqa: PTH110
            for one in findings
        ),
        notes=[f"{counted(unread, 'file')} could not be read."] * bool(unread)
        + [f"{counted(partly, 'file')} may have been read only in part."] * bool(partly),
        findings=findings,
    )


def _find(path: Path, cited: Work) -> Finding:
    try:
        return find_in(opening.read_bytes(path), str(path), cited)
    except InputError as error:
        return unreadable(str(path), error)
