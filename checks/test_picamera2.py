import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("release", ["picamera2==0.3.31", "picamera2"])
def test_our_calls_suit_the_real_library(release):
    """.ci/run installs each release in a folder of its name under PICAMERA2_RELEASES."""
    env = {**os.environ, "PYTHONPATH": str(Path(os.environ["PICAMERA2_RELEASES"], release))}
    trial = Path(__file__).with_name("pi_camera_trial.py")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", trial]
    ran = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
    assert ran.returncode == 0, ran.stdout + ran.stderr
