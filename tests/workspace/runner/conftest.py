import pytest

from scisumm.reporting import folders
from tiny_study import write_study


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.setenv("SCISUMM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(folders, "RUNS", tmp_path / "runs")
    return write_study(tmp_path / "{notebooks}")  # papermill reads braces as parameters
