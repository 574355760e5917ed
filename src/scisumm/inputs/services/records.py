"""What the services know of a paper."""

from dataclasses import dataclass, fields

from scisumm.inputs.documents.works import Work, folded

# The fields that identify a paper, each with its name in messages.
_IDS = {
    "arxiv": "arXiv id",
    "acl": "ACL id",
    "doi": "DOI",
    "pmid": "PMID",
    "pmcid": "PMCID",
    "ppr": "preprint id",
    "s2": "Semantic Scholar id",
}


@dataclass(frozen=True)
class Record:
    """A paper's ids and details. An empty field is unknown."""

    doi: str = ""
    pmid: str = ""
    pmcid: str = ""  # with its "PMC"
    ppr: str = ""  # Europe PMC's id of a preprint, with its "PPR"
    arxiv: str = ""
    acl: str = ""
    s2: str = ""
    europe_pmc: str = ""  # its id and database there, as in "123_med"
    title: str = ""
    first_author: str = ""
    year: int | None = None
    volume: str = ""
    page: str = ""  # the first, or the article's number
    cited_by: int = 0
    open_pdf: str = ""  # an address
    open_jats: str = ""  # the id under which Europe PMC gives its full text
    contexts: tuple[str, ...] = ()  # the passages in which it cites the paper that was asked for

    def __or__(self, other: "Record") -> "Record":
        """This record, with its gaps filled from the other."""
        names = [field.name for field in fields(self)]
        merged = {name: getattr(self, name) or getattr(other, name) for name in names}
        merged["cited_by"] = max(self.cited_by, other.cited_by)
        return Record(**merged)

    @property
    def keys(self) -> set[tuple[str, str]]:
        """Its ids, and its title if that is long. Records that share one are of the same paper."""
        keys = {(name, value.lower()) for name in _IDS if (value := getattr(self, name))}
        return keys | ({("title", title)} if len(title := folded(self.title)) > 30 else set())

    @property
    def ids(self) -> dict[str, str]:
        """Its ids under their names in messages, as in `{"PMID": "123"}`."""
        return {label: value for name, label in _IDS.items() if (value := getattr(self, name))}

    @property
    def work(self) -> Work:
        shared = (field.name for field in fields(Work) if hasattr(self, field.name))
        return Work(**{name: getattr(self, name) for name in shared})

    @property
    def link(self) -> str:
        links = (
            self.work.link,
            self.acl and f"https://aclanthology.org/{self.acl}",
            self.ppr and f"https://europepmc.org/article/PPR/{self.ppr}",
            self.s2 and f"https://www.semanticscholar.org/paper/{self.s2}",
        )
        return next(filter(None, links), "")
