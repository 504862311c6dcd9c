"""`make play`, in a clone whose Python is a stand-in that can fail as real ones do."""

import shutil
import subprocess

import pytest

from tests.helpers import ROOT

PYTHON = """#!/bin/sh
here=$(dirname "$0")
case "$*" in
*version_info*) [ ! -e "$FAULTS/old" ] ;;
*ensurepip*) [ ! -e "$FAULTS/no-venv" ] ;;
*"import pip") [ -e "$here/pip" ] ;;
*"-m venv"*) rm -rf .venv && mkdir -p .venv/bin && cp "$0" .venv/bin/python && : >.venv/bin/pip ;;
*"pip install"*)
    echo "$*" >>"$FAULTS/installs"
    echo "Collecting numpy (from farkle-pi)"
    [ ! -e "$FAULTS/pip" ] || { cat "$FAULTS/pip" && exit 1; }
    printf '#!/bin/sh\\necho "ran $*"' >"$here/farkle-pi" && chmod +x "$here/farkle-pi" ;;
esac
"""
TOOLS = "basename cat chmod cp dirname find grep make mkdir rm tail tee"


@pytest.fixture
def make(tmp_path):
    (tmp_path / "clone/tools").mkdir(parents=True)
    for name in ("Makefile", "pyproject.toml", "tools/install.sh"):
        shutil.copy(ROOT / name, tmp_path / "clone" / name)
    for tool in TOOLS.split():
        (tmp_path / tool).symlink_to(shutil.which(tool) or pytest.skip(f"needs {tool}"))
    (tmp_path / "python3").write_text(PYTHON)
    (tmp_path / "python3").chmod(0o755)

    def run(target, clone="clone"):
        environment = {"PATH": str(tmp_path), "FAULTS": str(tmp_path)}
        return subprocess.run(
            ["make", target], cwd=tmp_path / clone, env=environment, capture_output=True, text=True
        )

    return run


def test_it_installs_once_with_progress_and_without_the_tests_tools(make, tmp_path):
    first = make("play").stdout.splitlines()
    assert ("  Collecting numpy" in first, first[-1]) == (True, "ran play")
    assert make("run").stdout.endswith("ran play --demo\n")
    [install] = (tmp_path / "installs").read_text().splitlines()
    assert "--prefer-binary" in install
    assert "dev" not in install
    (tmp_path / "clone").rename(tmp_path / "moved")
    assert "Making .venv" in make("play", "moved").stdout


@pytest.mark.parametrize(
    ("fault", "pip_says", "advice"),
    [
        ("old", "", "Install Python 3.11"),
        ("no-venv", "", "apt install python3-venv"),
        ("pip", "Retrying after NewConnectionError\nNo matching distribution", "internet"),
        ("pip", "[Errno 28] No space left on device", "free 1 GB"),
        ("pip", "[Errno 13] Permission denied", "without sudo"),
        ("pip", "SSL: CERTIFICATE_VERIFY_FAILED", "date"),
        ("pip", "No matching distribution found for onnxruntime", "Python 3.13"),
        ("pip", "Segmentation fault", "install.log"),
    ],
)
def test_a_failure_ends_in_what_to_do_and_the_next_try_works(
    make, tmp_path, fault, pip_says, advice
):
    (tmp_path / fault).write_text(pip_says)
    *_, last, from_make = make("play").stderr.splitlines()
    assert (advice in last, from_make.startswith("make")) == (True, True)
    (tmp_path / fault).unlink()
    assert make("play").stdout.endswith("ran play\n")


def test_a_venv_that_was_left_without_pip_is_made_again(make, tmp_path):
    (tmp_path / "clone/.venv/bin").mkdir(parents=True)
    shutil.copy(tmp_path / "python3", tmp_path / "clone/.venv/bin/python")
    assert "Making .venv" in make("play").stdout
