"""run_all.sh's choice of interpreter, with stand-ins for the programs that it calls."""

import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from scisumm.reporting.folders import CHECKOUT

PYTHON_3_14 = 'exec {} -c "import sys; sys.version_info = (3, 14, 0); $2"'


@pytest.fixture
def set_up(tmp_path):
    for name in ("run_all.sh", "requirements.lock", "pyproject.toml"):
        shutil.copy(CHECKOUT / name, tmp_path)
    (programs := tmp_path / "bin").mkdir()
    for name in ("bash", "cat", "cksum", "dirname"):
        (programs / name).symlink_to(shutil.which(name))

    def run(**scripts):
        for name, script in ({"uname": "echo Linux"} | scripts).items():
            (programs / name).write_text(f"#!{shutil.which('bash')}\n{script}\n")
            (programs / name).chmod(0o755)
        command = [programs / "bash", tmp_path / "run_all.sh"]
        done = subprocess.run(command, env={"PATH": str(programs)}, capture_output=True, text=True)
        assert (done.returncode, (tmp_path / ".venv").exists()) == (1, False)
        return done.stderr

    return run


def test_python_3_14_is_refused_at_once(set_up):
    assert "3.11, 3.12 or 3.13 is needed" in set_up(python3=PYTHON_3_14.format(sys.executable))


def test_uv_is_asked_for_an_interpreter_if_none_fits(set_up):
    said = set_up(python3=PYTHON_3_14.format(sys.executable), uv='echo "uv $*" >&2; exit 1')
    assert "--python 3.13" in said


def test_an_intel_mac_is_sent_to_conda(set_up):
    assert "conda env create" in set_up(uname="[[ $1 == -s ]] && echo Darwin || echo x86_64")


def test_the_lock_and_the_conda_file_agree_with_pyproject():
    from packaging.requirements import Requirement

    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    wanted = project["dependencies"] + [
        r for rs in project["optional-dependencies"].values() for r in rs
    ]
    wanted.remove("scisumm[lessons,neural]")
    wanted.remove("pypandoc-binary>=1.17")  # the study needs no pandoc, and conda has its own
    lock = (CHECKOUT / "requirements.lock").read_text()
    assert not re.search("(?m)^(selenium|mypy|pytest|ruff)==", lock)
    lock += (CHECKOUT / "requirements-dev.lock").read_text()
    pinned = dict(re.findall(r"(?m)^([\w-]+)==(\S+)", lock))
    assert all(pinned[r.name] in r.specifier for r in map(Requirement, wanted))
    assert not re.search("nvidia|cuda|triton", lock)
    conda = re.findall(
        r"(?m)^  - (?!python>)(\S+>=\S+)", (CHECKOUT / "environment.yml").read_text()
    )
    assert {re.sub("-base|-cpu|^py(?=torch)", "", line) for line in conda} <= set(wanted)
