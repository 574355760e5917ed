"""Where requests for PDFs go. The resolver is fake, and every connection ends at our own server."""

import contextlib
import os
import shutil
import socket
import ssl
import subprocess
import time
from http.server import BaseHTTPRequestHandler
from ipaddress import ip_address
from types import SimpleNamespace

import pytest

from scisumm.errors import InputError
from scisumm.inputs.services.arxiv import Arxiv
from scisumm.inputs.services.open_pdfs import OpenPdfs
from scisumm.inputs.services.public import is_public
from scisumm.inputs.services.records import Record

PDF = b"%PDF-1.4"
PUBLIC, PUBLIC_6 = "93.184.216.34", "2606:2800:220:1::1"  # never dialled: see `connect`


@pytest.fixture(autouse=True)
def net(serve, monkeypatch, tmp_path):
    """`names` has a host's successive DNS answers, and `dialled` the addresses that were asked."""
    state = SimpleNamespace(
        dialled=[], requests=[], replies={}, refused=set(), passwords=[], tls=None
    )
    state.names = {
        "open.example": [[PUBLIC]],
        "export.arxiv.org": [[PUBLIC]],
        "wiki.example": [["10.1.2.3"]],
        "six.example": [["fd00::1"]],
        "localhost": [["127.0.0.1"]],
    }

    class Handler(BaseHTTPRequestHandler):
        def __init__(self, sock, *arguments):
            with (
                contextlib.suppress(ssl.SSLError),  # the client may refuse the certificate
                state.tls.wrap_socket(sock, server_side=True) if state.tls else sock as stream,
            ):
                super().__init__(stream, *arguments)

        def do_GET(self):
            state.requests.append(f"{self.headers['Host']} {self.path}")
            state.passwords.append(self.headers["Authorization"])
            status, location = state.replies.get(self.path, (200, ""))
            self.send_response(status)
            if location:
                self.send_header("Location", location)
            self.end_headers()
            self.wfile.write(PDF)

        def log_message(self, *_):
            pass

    state.server = serve(Handler)
    ours, real_connect = ("127.0.0.1", int(state.server.rpartition(":")[2])), socket.socket.connect

    def resolve(host, port, *_):
        if answers := state.names.get(host.rstrip(".")):
            found = answers.pop(0) if len(answers) > 1 else answers[0]
        else:
            try:
                found = [str(ip_address(host if ":" in host else socket.inet_aton(host)))]
            except (OSError, ValueError):
                raise socket.gaierror(socket.EAI_NONAME, "unknown name") from None
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (one, port)) for one in found]

    def connect(sock, address):
        state.dialled.append(address[0])
        if address[0] in state.refused:
            raise ConnectionRefusedError
        real_connect(sock, ours)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(socket.socket, "connect", connect)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    monkeypatch.setattr(Arxiv, "refusing", set())
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "unused.example")  # or the system's settings would be read
    monkeypatch.setenv("SCISUMM_CACHE", str(tmp_path))
    return state


def fetch(link, links_from="https://api.semanticscholar.org"):
    (text,) = OpenPdfs(links_from).of(Record(open_pdf=link))
    return text.fetch()


PRIVATE = [
    *("127.0.0.1", "127.1", "0x7f.0.0.1", "2130706433", "0177.0.0.1", "0.0.0.0", "%31%32%37.1"),
    *("localhost", "localhost.", "LOCALHOST", "wiki.example", "six.example"),
    *("[::1]", "[::ffff:127.0.0.1]", "open.example@127.0.0.1", "127.0.0.1\\@open.example"),
    "api.semanticscholar.org:1@127.0.0.1",
]


@pytest.mark.parametrize("host", PRIVATE)
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_private_address_is_not_dialled_however_it_is_spelt(net, scheme, host):
    with pytest.raises(InputError, match="private address"):
        fetch(f"{scheme}://{host}/a.pdf")
    assert net.dialled == []


@pytest.mark.parametrize("host", ["127.1", "wiki.example", "[::ffff:7f00:1]"])
def test_every_redirect_is_checked(net, host):
    net.replies = {"/a": (302, "/b"), "/b": (307, f"http://{host}/c")}
    with pytest.raises(InputError, match="private address"):
        fetch("http://open.example/a")
    assert (net.requests, {*net.dialled}) == (["open.example /a", "open.example /b"], {PUBLIC})


def test_the_address_that_was_checked_is_the_one_dialled(net):
    net.names["open.example"] = [[PUBLIC], ["127.0.0.1"]]
    assert (fetch("http://open.example/a"), net.dialled) == (PDF, [PUBLIC])


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_the_certificate_is_checked_against_the_name(net, monkeypatch, tmp_path):
    options = "-nodes -subj /CN=test -addext subjectAltName=DNS:open.example -keyout key -out cert"
    command = f"openssl req -x509 -newkey rsa:2048 {options}".split()
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    net.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    net.tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "cert"))
    assert (fetch("https://open.example/a"), net.dialled) == (PDF, [PUBLIC])
    net.names["other.example"] = [[PUBLIC]]
    with pytest.raises(InputError, match="SSLError"):
        fetch("https://other.example/a")


def test_a_retry_is_checked_again(net):
    net.names["open.example"], net.replies = [[PUBLIC], ["127.0.0.1"]], {"/a": (503, "")}
    with pytest.raises(InputError, match="private address"):
        fetch("http://open.example/a")
    assert net.dialled == [PUBLIC]


def test_of_several_answers_the_public_ones_are_tried_in_turn(net):
    net.names["open.example"], net.refused = [["10.1.2.3", PUBLIC_6, PUBLIC]], {PUBLIC_6}
    assert (fetch("http://open.example/a"), net.dialled) == (PDF, [PUBLIC_6, PUBLIC])


def test_a_mirror_may_link_to_its_own_host_alone(net):
    assert fetch("http://wiki.example/a", links_from="http://wiki.example/s2") == PDF
    with pytest.raises(InputError, match="private address"):
        fetch("http://localhost/a", links_from="http://wiki.example/s2")


@pytest.mark.parametrize("host", ["open.example", "known-to-the-proxy.example"])
def test_a_proxy_may_itself_be_private(net, monkeypatch, host):
    monkeypatch.setenv("http_proxy", net.server)
    assert (fetch(f"http://{host}/a"), net.requests) == (PDF, [f"{host} http://{host}/a"])


@pytest.mark.parametrize("host", [*PRIVATE, "127.0.0.1.", "printer", "files.internal"])
def test_a_proxy_is_not_asked_for_a_private_address(net, monkeypatch, host):
    monkeypatch.setenv("http_proxy", net.server)
    with pytest.raises(InputError, match="private address"):
        fetch(f"http://{host}/a")
    assert net.dialled == []


def test_a_linked_host_gets_no_password_from_netrc(net, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login made password up")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    net.replies = {"/a": (302, "http://open.example/b")}
    fetch("http://wiki.example/a", links_from="http://wiki.example/s2")
    assert net.passwords == ["Basic bWFkZTp1cA==", None]  # the user's own mirror may need it


def test_which_addresses_are_public():
    public = [PUBLIC, PUBLIC_6, f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}"]
    private = "192.168.0.1 100.64.0.1 169.254.1.1 224.0.0.1 :: fe80::1 fec0::1 ff0e::1 ::10.0.0.1"
    wrapped = "::ffff:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1::1 2001::1"
    assert [*filter(is_public, [*public, *private.split(), *wrapped.split()])] == public


def test_arxiv_s_pdfs_come_from_its_host_for_programs(monkeypatch):
    monkeypatch.delenv("SCISUMM_ARXIV_URL")
    monkeypatch.setattr(Arxiv, "fetch", lambda self, url: PDF + url.encode())
    link = "https://arxiv.org/pdf/1706.03762v5.pdf"
    assert fetch(link) == PDF + b"https://export.arxiv.org/pdf/1706.03762"


def test_a_403_from_arxiv_also_stops_links_that_are_redirected_there(net, monkeypatch):
    monkeypatch.setenv("SCISUMM_ARXIV_URL", "http://export.arxiv.org")
    net.replies = {"/a": (302, "https://arxiv.org/b"), "/b": (403, "")}
    for _ in range(2):
        with pytest.raises(InputError, match="arXiv denied access"):
            fetch("http://open.example/a")
    assert net.requests.count("export.arxiv.org /b") == 1
