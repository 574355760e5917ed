"""`s2:ID`: Semantic Scholar's contexts alone, all that it gives."""

from scisumm.corpus.model import Citance
from scisumm.errors import InputError
from scisumm.inputs.gathered import Gathered
from scisumm.inputs.readers.s2_replies import entry_citances, page_entries
from scisumm.inputs.services.semantic_scholar import DEFAULT_URL, LAST, NAME, PAGE, SemanticScholar
from scisumm.inputs.services.web import CACHE_DAYS, RETRY, ServiceError
from scisumm.text.counting import counted

__all__ = ["CACHE_DAYS", "DEFAULT_URL", "LAST", "PAGE", "RETRY", "fetch_citances", "fetch_contexts"]

RESUME = "What was fetched is kept: run again to go on from there."
API_LIMIT = f"{NAME} gives only the first {LAST:,} citing papers."


def fetch_contexts(source: str) -> Gathered:
    """`source` is `s2:` and any id that the API takes, such as `ACL:N18-3011` or `DOI:...`."""
    if not (paper_id := source.partition(":")[2].strip()):
        raise InputError(f"{source}: the paper's id is missing, as in s2:ACL:N18-3011.")
    entries, failures = [], []
    try:
        for page in SemanticScholar().citations(paper_id):
            entries += page_entries(page, source)
    except ServiceError as error:
        if not entries:
            raise InputError(f"{source}: {error}") from error
        failures.append(f"Only {counted(len(entries), 'citing paper')} came: {error} {RESUME}")
    citances = entry_citances(entries, source)
    citing = sum(bool(entry.get("contexts")) for entry in entries)
    notes = [API_LIMIT] * (len(entries) >= LAST)
    return Gathered(citances, citing, len(entries), notes, [NAME], failures)


def fetch_citances(source: str) -> list[Citance]:
    """All of them or an error, since a list cannot say that it is incomplete."""
    if (found := fetch_contexts(source)).failures:
        raise InputError(f"{source}: {found.failures[0]}")
    return found.citances
