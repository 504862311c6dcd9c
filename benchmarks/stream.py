"""What a quiet table costs `play` with an MJPEG stream: `python -m benchmarks.stream`."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.phone import NOISE, said
from tools.filmed import Shoot, streaming

SETTLES_IN, MEASURED_FOR = 7, 10  # seconds


def processor_seconds(pid: int) -> float:
    """The processor time that a process has had."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def share_of_a_core(camera: str) -> float:
    """The share of one core that `play` takes with this camera, once it has settled."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "farkle_pi", "play", "--camera", camera, "--json"]
        command += ["--host", "127.0.0.1", "--port", "0", "--data-dir", folder]
        with subprocess.Popen([*command, "--players", "Ann,Bob"], stdout=subprocess.PIPE) as play:
            try:
                said(play, "The page is at")
                time.sleep(SETTLES_IN)
                before = processor_seconds(play.pid)
                time.sleep(MEASURED_FOR)
                return (processor_seconds(play.pid) - before) / MEASURED_FOR
            finally:
                play.terminate()


def main() -> None:
    table = Shoot((1280, 720)).place(1, 2, 3, 3, 5, 6).wait(0.1).frames[-1]
    noise = np.random.default_rng(1).normal(0, NOISE, (720, 1280, 1))
    with streaming(np.clip(table + noise, 0, 255).astype(np.uint8)) as stream:
        share = share_of_a_core(f"http://{stream.address}")
    print(f"A quiet table, as MJPEG of 1280 x 720: {share:.1%} of a core")
    print(f"With no camera: {share_of_a_core('none'):.1%}")


if __name__ == "__main__":
    main()
