"""Find the citing files that hold the same paper, such as its PDF and its XML."""

from collections import defaultdict

from scisumm.inputs.citations.finding import Finding, identities
from scisumm.inputs.merging import without_repeats, wording

# Many different PDFs can get one title by mistake, such as their journal's name. Past this many,
# a copy is found only by a citance of the very same wording, which keeps the search linear.
_COMPARED = 10


def with_copies_marked(findings: list[Finding]) -> list[Finding]:
    """Of several files of one paper, keep the one with most citances, and mark the others."""
    by_identity: dict[str, list[Finding]] = defaultdict(list)
    by_wording: dict[tuple[str, str], Finding] = {}
    copies = {}
    citing = (finding for finding in findings if finding.citances)
    for finding in sorted(citing, key=lambda one: -len(one.citances)):
        keys, first = sorted(identities(finding.work)), wording(finding.citances[0].text)
        candidates = [by_wording[key, first] for key in keys if (key, first) in by_wording]
        candidates += [other for key in keys for other in by_identity[key][:_COMPARED]]
        if original := next((one for one in candidates if _repeats(finding, one)), None):
            copies[finding.name] = Finding(finding.name, "copy", detail=original.name)
            continue
        for key in keys:
            by_identity[key].append(finding)
            for citance in finding.citances:
                by_wording.setdefault((key, wording(citance.text)), finding)
    return [copies.get(finding.name, finding) for finding in findings]


def _repeats(finding: Finding, other: Finding) -> bool:
    """True if the first citance of `finding` is also one of the other's."""
    return len(without_repeats(other.citances, finding.citances[:1])) == len(other.citances)
