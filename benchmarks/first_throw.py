"""From `git clone` to the first scored throw, with nothing installed and nothing in a cache."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import httpx2 as httpx
import numpy as np

ROOT = Path(__file__).parents[1]
PLAY = "--json --host 127.0.0.1 --port 0 --players Ann,Bob --data-dir data"
UV = Path(sys.executable).with_name("uv")
WAYS = {
    "`make play`": f"make --silent play ARGS='{PLAY}'",
    "`uv tool install .`": f"{UV} tool install --quiet . && bin/farkle-pi play {PLAY}",
}
EMPTY_FOR = 1.5  # seconds


def _frames() -> list[bytes]:
    throws = [cv2.imread(str(path)) for path in sorted(ROOT.glob("fixtures/images/game/*.jpg"))]
    empty = np.median(np.array(throws), axis=0).astype(np.uint8)
    return [cv2.imencode(".jpg", np.asarray(each))[1].tobytes() for each in (empty, throws[0])]


def _film_until_scored(page: str) -> None:
    """Send frames as the camera page does: the empty tray, and then a throw."""
    empty, thrown = _frames()
    with httpx.Client(base_url=f"{page}api", trust_env=False, timeout=60) as phone:
        phone.get("state")
        throws_at = time.monotonic() + EMPTY_FOR
        while not any("threw" in line for line in phone.get("state").json()["news"]):
            frame = empty if time.monotonic() < throws_at else thrown
            phone.post("camera/frame?sender=phone", content=frame).raise_for_status()
            time.sleep(1 / 15)


def seconds_for(command: str) -> float:
    """The time that one way of installing takes, up to the score."""
    with TemporaryDirectory() as clone:
        no_caches = {"PIP_NO_CACHE_DIR": "1", "UV_NO_CACHE": "1"}
        places = {"UV_TOOL_DIR": f"{clone}/tools-of-uv", "UV_TOOL_BIN_DIR": f"{clone}/bin"}
        start = time.monotonic()
        subprocess.run(["git", "clone", "--quiet", "--no-local", ROOT, clone], check=True)
        (Path(clone) / "data").mkdir()
        (Path(clone) / "data/settings.toml").write_text("roll_off = false")
        with subprocess.Popen(
            command,
            shell=True,
            cwd=clone,
            env=os.environ | no_caches | places,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            start_new_session=True,
        ) as play:
            assert play.stdout
            try:
                line = next(line for line in play.stdout if b'"page"' in line)
                _film_until_scored(json.loads(line)["url"])
                return time.monotonic() - start
            finally:
                os.killpg(play.pid, signal.SIGTERM)
                play.stdout.read()


if __name__ == "__main__":
    for way, command in WAYS.items():
        print(f"| {way} | {seconds_for(command):.0f} s |", flush=True)
