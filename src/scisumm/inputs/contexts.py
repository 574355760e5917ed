"""The citances of `s2:ID`: all of Semantic Scholar's contexts, and nothing from other services."""

from scisumm.errors import InputError
from scisumm.inputs.gathered import Gathered
from scisumm.inputs.readers.s2_replies import entry_citances, page_entries
from scisumm.inputs.services import semantic_scholar
from scisumm.inputs.services.hosts import RESUME, ServiceError
from scisumm.inputs.services.identifiers import parse_identifier
from scisumm.text.counting import counted


def fetch_contexts(name: str) -> Gathered:
    """`name` is `s2:` and then any identifier, or any other id that the API takes."""
    if not (paper_id := name.partition(":")[2].strip()):
        raise InputError(f"{name}: the paper's id is missing, as in s2:ACL:N18-3011.")
    if (record := parse_identifier(paper_id)) and not semantic_scholar.is_api_id(paper_id):
        paper_id = next(iter(semantic_scholar.api_ids(record)), paper_id)
    entries, failures = [], []
    try:
        for page in semantic_scholar.SemanticScholar().citations(paper_id):
            entries += page_entries(page, name)
    except ServiceError as error:
        if not (entries or error.temporary):
            raise InputError(f"{name}: {error}") from error
        cut = f" Its list was cut off after {counted(len(entries), 'citing paper')}. {RESUME}"
        failures.append(f"{error}{cut if entries else ''}")
    citances = entry_citances(entries, name)
    citing = sum(bool(entry.get("contexts")) for entry in entries)
    notes = [semantic_scholar.LIST_LIMIT] * (len(entries) >= semantic_scholar.MAX_LISTED)
    services = [semantic_scholar.NAME] * bool(entries)
    return Gathered(citances, citing, len(entries), notes, services, failures)
