import os
import threading
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest
from hypothesis import settings

from scisumm.cli import main
from scisumm.corpus.splits import SAMPLE, SAMPLE_NOTICE, Corpus
from scisumm.inputs.readers.pandoc import program

SHARED = Path(__file__).parents[2] / "shared"
REAL_CORPUS = Path(os.environ.get("SCISUMM_CORPUS") or SHARED / "scisumm-corpus").absolute()

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _isolated(tmp_path_factory):
    """No test touches the user's cache, token or corpus setting, or reaches for a service."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCISUMM_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("SCISUMM_CORPUS_URL", str(tmp_path_factory.mktemp("no-repository")))
        patch.setenv("SCISUMM_CITATION_INTEGRITY_URL", os.environ["SCISUMM_CORPUS_URL"])
        for service in ("S2", "EUROPEPMC", "ARXIV", "ACL"):
            patch.setenv(f"SCISUMM_{service}_URL", "none://unset")  # fails without a connection
        patch.delenv("S2_API_KEY", raising=False)
        patch.setenv("SCISUMM_JOBS", "1")
        patch.delenv("SCISUMM_CITATION_INTEGRITY", raising=False)
        patch.delenv("SCISUMM_CORPUS", raising=False)
        patch.delenv("TAGME_TOKEN", raising=False)
        yield


@pytest.fixture(scope="session")
def sample():
    return Corpus(SAMPLE)


@pytest.fixture(scope="session")
def corpus():
    if not (REAL_CORPUS / "data").is_dir():
        pytest.skip("needs the real corpus: set SCISUMM_CORPUS")
    return Corpus(REAL_CORPUS)


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "oracle").is_dir():
        pytest.skip("needs the official scripts' outputs and real papers in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def pandoc():
    if not program.find():
        pytest.skip("needs pandoc: install the extra `formats`, or put one on PATH")


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("SCISUMM_CORPUS", "sample")
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return status, out, err.replace(f"{SAMPLE_NOTICE}\n", "")

    return run


@pytest.fixture
def serve():
    """Start a request handler on the loopback interface, and get its address."""
    servers = []

    def start(handler):
        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        # Shutting down waits for the next poll, which by default takes half a second.
        threading.Thread(target=servers[-1].serve_forever, args=[0.01], daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
