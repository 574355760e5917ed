"""The ACL Anthology's PDFs."""

from urllib.parse import quote

from scisumm.inputs.services.web import Client, address


class AclAnthology(Client):
    def __init__(self) -> None:
        home = address("SCISUMM_ACL_URL", "https://aclanthology.org")
        super().__init__("ACL Anthology", home, 1.0)

    def pdf_of(self, acl_id: str) -> bytes:
        return self.pdf(f"{self.home}/{quote(acl_id)}.pdf")
