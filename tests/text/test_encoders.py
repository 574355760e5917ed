"""Downloads of pretrained models, from a hub on the loopback interface."""

import os
import re
import subprocess
import sys
from http.server import BaseHTTPRequestHandler
from importlib.util import find_spec

import pytest

from citing import FINDING, PAPER
from scisumm.text import encoders

E5_REVISION = "ffb93f3bd4047442299a41ebb6fa998a38507c52"
# The hub's client reads its address on import, hence a new process. It need not wait to retry.
COMMAND = "import time; time.sleep = id; from scisumm.cli import main; raise SystemExit(main())"


def test_every_named_model_is_pinned_to_a_commit():
    for name in (encoders.MINILM, encoders.E5, encoders.CROSS_ENCODER):
        assert re.fullmatch("[0-9a-f]{40}", encoders.REVISIONS[name])


@pytest.mark.skipif(not find_spec("transformers"), reason="needs the neural extra")
def test_a_dropped_download_of_the_pinned_revision_ends_in_one_message(serve, tmp_path):
    asked = set()

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.add(self.path)
            self.send_response(200)
            self.send_header("ETag", '"made-up"')
            self.send_header("X-Repo-Commit", E5_REVISION)
            self.send_header("Content-Length", "1000")  # and then no body comes
            self.end_headers()

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    (tmp_path / "paper.xml").write_text(PAPER)
    (tmp_path / "citances.txt").write_text(f"{FINDING} (Lee, 2010).")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment |= {"HF_ENDPOINT": serve(Hub), "HF_HOME": str(tmp_path), "no_proxy": "127.0.0.1"}
    arguments = ["summarize", "paper.xml", "citances.txt", "--model", "neural"]
    done = subprocess.run(
        [sys.executable, "-c", COMMAND, *arguments],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (1, "")
    (message,) = done.stderr.splitlines()
    assert message.startswith("scisumm: intfloat/e5-small-v2: the model could not be fetched")
    assert {path for path in asked if "e5" in path} == {
        f"/intfloat/e5-small-v2/resolve/{E5_REVISION}/config.json"
    }
