import pytest

from scisumm.inputs.services.identifiers import parse_identifier
from scisumm.inputs.services.records import Record


@pytest.mark.parametrize(
    ("text", "known"),
    [
        ("https://doi.org/10.1234/A%28b%29", {"doi": "10.1234/A(b)"}),
        ("DOI: 10.1234/a.", {"doi": "10.1234/a"}),
        ("https://www.example.org/articles/10.1234/a.b/full?x=1", {"doi": "10.1234/a.b"}),
        ("https://journals.example.org/article?id=10.1234/a.b&type=x", {"doi": "10.1234/a.b"}),
        ("10.18653/v1/n18-3011", {"doi": "10.18653/v1/n18-3011", "acl": "N18-3011"}),
        ("https://pubmed.ncbi.nlm.nih.gov/26017011/", {"pmid": "26017011"}),
        ("https://europepmc.org/article/MED/26017011", {"pmid": "26017011"}),
        ("https://europepmc.org/article/PMC/4445982", {"pmcid": "PMC4445982"}),
        ("pmc4445982", {"pmcid": "PMC4445982"}),
        ("arXiv:1805.02262v2", {"arxiv": "1805.02262"}),
        ("https://arxiv.org/pdf/cs/0103026v1.pdf", {"arxiv": "cs/0103026"}),
        ("https://aclanthology.org/2020.acl-main.447/", {"acl": "2020.acl-main.447"}),
        ("C02-1025", {"acl": "C02-1025"}),
        ("10.1101/539416v1", {"doi": "10.1101/539416"}),
        ("arXiv:1706.03762v5 [cs.CL]", {"arxiv": "1706.03762"}),
        ("arXiv:1706.03762v5  [cs.CL]  6 Dec 2017", {"arxiv": "1706.03762"}),
        ("arXiv preprint arXiv:1706.03762", {"arxiv": "1706.03762"}),
        ("https://arxiv.org/html/2401.00001v2#S3", {"arxiv": "2401.00001"}),
        ("aclanthology.org/P19-1001v2.pdf", {"acl": "P19-1001"}),
        ("https://aclanthology.org/2020.acl-main.447v1.pdf", {"acl": "2020.acl-main.447"}),
        ("https://aclanthology.org/P19-1001.bib", {"acl": "P19-1001"}),
        ("https://api.semanticscholar.org/CorpusID:13756489", {"s2": "CorpusID:13756489"}),
        ("CorpusID: 13756489", {"s2": "CorpusID:13756489"}),
        ("https://api.semanticscholar.org/arXiv:1706.03762", {"arxiv": "1706.03762"}),
        (f"https://www.semanticscholar.org/reader/{'a1' * 20}", {"s2": "a1" * 20}),
        (f"https://www.semanticscholar.org/paper/A/{'a1' * 20}/figure/0", {"s2": "a1" * 20}),
        ("https://arxiv.org/abs/math.GT/0309136", {"arxiv": "math/0309136"}),
        ("https://huggingface.co/papers/1706.03762", {"arxiv": "1706.03762"}),
        ("https://pubmed.ncbi.nlm.nih.gov/26017011/?from=10.1234/a", {"pmid": "26017011"}),
        ("doi: https://doi.org/10.1234/a", {"doi": "10.1234/a"}),
        ("https://www.biorxiv.org/cgi/content/short/539416v1", {"doi": "10.1101/539416"}),
        ("ppr7", {"ppr": "PPR7"}),
        ("https://example.org/about", None),
        ("C02-1025.pdf", None),
        ("papers/10.1234/a", None),
    ],
)
def test_identifiers(text, known):
    assert parse_identifier(text) == (known and Record(**known))


# Each line has the start of an address, its DOI, and the rest of the address.
ADDRESSES = """
www.biorxiv.org/content/ 10.1101/539416 v1
www.biorxiv.org/content/ 10.1101/539416 v3.full
www.biorxiv.org/content/ 10.1101/2020.03.22.002386 v3.full.pdf+html
www.biorxiv.org/content/ 10.1101/539416 .abstract
www.biorxiv.org/content/ 10.64898/2025.12.01.691234 v1.supplementary-material
www.medrxiv.org/content/ 10.1101/2020.04.14.20062463 v2.full-text?rss=1
direct.mit.edu/tacl/article/doi/ 10.1162/tacl_a_00349 /96482/A-Primer-in-BERTology
direct.mit.edu/tacl/article-pdf/doi/ 10.1162/tacl_a_00349 /1923281/tacl_a_00349.pdf
academic.oup.com/database/article/doi/ 10.1093/database/baw068 /2630414
academic.oup.com/nar/advance-article-abstract/doi/ 10.1093/nar/gkaa994 /5992285?login=false
academic.oup.com/nar/article-lookup/doi/ 10.1093/nar/25.17.3389 #
rupress.org/jcb/article/doi/ 10.1083/jcb.202001064 /151234/A-title
iopscience.iop.org/article/ 10.1088/1748-9326/ab4ebb /meta
iopscience.iop.org/article/ 10.1088/0004-637X/697/2/1071 /pdf
iopscience.iop.org/article/ 10.1086/300499 /fulltext/980111.text.html
iopscience.iop.org/article/ 10.3847/1538-4357/abbfac /ampdf
iopscience.iop.org/article/ 10.3847/1538-4357/abbfac #
www.biorxiv.org/content/ 10.1101/2020.03.22.002386 .external-links
www.cochranelibrary.com/cdsr/doi/ 10.1002/14651858.CD000001.pub2 /information
link.springer.com/article/ 10.1186/s12864-015-1640-z /peer-review
example.org/doi/ 10.17605/osf.io/abxyz #
example.org/doi/ 10.1093/g3journal/jkab123 /tables/1
www.emerald.com/insight/content/doi/ 10.1108/JD-01-2020-0001 /full/html
link.springer.com/article/ 10.1186/s12864-015-1640-z /figures/2
link.springer.com/content/pdf/ 10.1007/978-3-030-01234-2_1 .pdf
onlinelibrary.wiley.com/doi/ 10.1002/asi.23329 /abstract;jsessionid=A1
dl.acm.org/doi/ 10.1145/3292500.3330701 #sec-1
www.researchsquare.com/doi/ 10.21203/rs.3.rs-123456/v1 #
doi.org/ 10.1234/a.full #
"""


@pytest.mark.parametrize("line", ADDRESSES.strip().splitlines())
@pytest.mark.parametrize("scheme", ["", "https://"])
def test_the_doi_in_a_publisher_s_address(scheme, line):
    start, doi, rest = line.split()
    assert parse_identifier(f"{scheme}{start}{doi}{rest}") == Record(doi=doi)


def test_biorxiv_s_older_addresses():
    url = "https://www.biorxiv.org/content/biorxiv/early/2019/02/04/539416.full.pdf"
    assert parse_identifier(url) == Record(doi="10.1101/539416")
