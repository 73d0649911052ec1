"""Setting up, on machines whose Pythons are stand-ins made of shell."""

import os
import shutil
import subprocess

import pytest

from benchmarks.browser import ROOT

OLD = 'case "$1" in --version) echo Python 3.9.6;; *) exit 1;; esac'
MAKE = 'mkdir -p .venv/bin; printf "#!/bin/sh\\n" > .venv/bin/python; chmod +x .venv/bin/python'
NEW = f'case "$*" in *"-m venv"*) rm -rf .venv; {MAKE};; esac'
WITHOUT_VENV = f'case "$*" in *--without-pip*) {MAKE};; *"-m venv"*) exit 1;; esac'
WITHOUT_PIP_TOO = 'case "$1" in -m) exit 1;; esac'


@pytest.fixture
def set_up(tmp_path):
    (tools := tmp_path / "bin").mkdir()
    for tool in ("sh", "touch", "mkdir", "chmod", "rm"):
        (tools / tool).symlink_to(shutil.which(tool))

    def run(**pythons):
        for name, body in pythons.items():
            (path := tools / name.replace("_", ".")).write_text(f"#!/bin/sh\n{body}\n")
            path.chmod(0o755)
        command = ["sh", ROOT / "scripts" / "make_venv.sh"]
        done = subprocess.run(
            command, cwd=tmp_path, env={"PATH": str(tools)}, capture_output=True, text=True
        )
        assert (done.returncode == 0) == (tmp_path / ".venv" / "made").exists()
        return done.stderr

    return run


def test_an_old_python_is_named_and_a_newer_one_is_found(set_up, tmp_path):
    assert "needs Python 3.11 or later, and found Python 3.9.6" in set_up(python3=OLD)
    (tmp_path / ".venv" / "bin").mkdir(parents=True)
    (tmp_path / ".venv" / "bin" / "python").symlink_to(tmp_path / "bin" / "python3")
    assert set_up(python3_12=NEW) == ""


def test_a_working_environment_is_left_alone(set_up, tmp_path):
    set_up(python3=NEW)
    os.utime(made := tmp_path / ".venv" / "made", (0, 0))
    assert set_up() == "" and made.stat().st_mtime == 0


def test_debian_without_venv(set_up):
    assert "apt install python3-venv" in set_up(python3=WITHOUT_PIP_TOO)
    assert set_up(python3=WITHOUT_VENV) == ""
