import subprocess
import sys

from tests.helpers import ROOT

TRIAL = """
import pathlib, random, sys
from tests.store.kills import kill
print(kill(pathlib.Path(sys.argv[1]), 20, random.Random(0)))
"""


def test_kills_lose_no_announced_step(tmp_path):
    # It forks, which is safe only in a process with no other threads.
    command = [sys.executable, "-c", TRIAL, tmp_path]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert int(ran.stdout) > 20
