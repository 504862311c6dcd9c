"""Plays a filmed game through Chromium's fake camera, and measures the delay, Wi-Fi and memory.

Run it with `python -m benchmarks.phone`. It fails if a target is missed. Given a file's name, it
saves a picture of the camera page there, as for docs/pictures/camera.png.
"""

import json
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from playwright.sync_api import Page, sync_playwright

from farkle_pi.sim.film import FRAME
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.pictures import to_jpeg
from tools.filmed import HOST_NAME, Shoot, fake_camera_flags

SLOWEST_SCORE = 0.5  # seconds after rest
MOST_MEGABITS = 4.0  # a second, at a quiet table
MOST_MEGABYTES = 220
SLOWEST_FAULT = 2.0  # seconds

TURN = [(1, 2, 3, 3, 4, 6), (2, 3, 4, 4, 5), (1, 2, 3, 6), (2, 3, 4)]  # It ends in a farkle.
THROWS = [*TURN, *TURN, (1, 1, 2, 3, 4, 6)]
QUIET_FOR = 6  # seconds
NOISE = 3  # levels. A drawn frame has none, and would make far smaller JPEGs than a camera's.
HEADER_BYTES = 700  # for each request, with TLS
LAMP = np.s_[:16, :16]  # This corner gets faintly brighter at each rest, for the page to time.

# It notes when each rest reaches the video, when the dice on the page change, and what is sent.
PROBE = """
window.probe = { rests: [], shown: [], sent: [] };
const realFetch = fetch;
window.fetch = (address, options) => {
  if (options && options.body instanceof Blob) probe.sent.push([Date.now(), options.body.size]);
  return realFetch(address, options);
};
addEventListener("DOMContentLoaded", () => {
  const video = document.querySelector("video");
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  let wasLit = false, dice = "";
  const onFrame = (now, frame) => {
    pixel.drawImage(video, 4, 4, 8, 8, 0, 0, 1, 1);
    const isLit = pixel.getImageData(0, 0, 1, 1).data[1] > 126;
    if (isLit && !wasLit) probe.rests.push(frame.captureTime || now);
    wasLit = isLit;
    video.requestVideoFrameCallback(onFrame);
  };
  video.requestVideoFrameCallback(onFrame);
  new MutationObserver(() => {
    const buttons = [...document.querySelectorAll("#dice button")];
    const now = buttons.map((die) => die.ariaLabel.replace(/\\D/g, "")).join("");
    if (now !== dice) probe.shown.push([performance.now(), now]);
    dice = now;
  }).observe(document.getElementById("view"), { subtree: true, attributes: true });
});
"""


def filmed_game() -> list[Array]:
    """Frames of 1280 x 720 with sensor noise. Equal frames are one object, to spare the memory."""
    shoot = Shoot((1280, 720)).wait(5)
    for faces in THROWS:
        shoot.throw(*faces).wait(2)
    shoot.wait(QUIET_FOR + 6)
    rng = np.random.default_rng(1)
    noises = [rng.normal(0, NOISE, (720, 1280, 1)).astype(np.int16) for _ in range(2)]
    made: dict[tuple[int, int, bool], Array] = {}
    frames = []
    for number, clean in enumerate(shoot.frames):
        is_lit = any(0 <= number - rest < 1 / FRAME for rest in shoot.rests)
        key = (id(clean), number % len(noises), is_lit)
        if key not in made:
            made[key] = np.clip(clean + noises[key[1]], 0, 255).astype(np.uint8)
            made[key][LAMP] = 132 if is_lit else 120
        frames.append(made[key])
    return frames


def delays(page: Page) -> list[float]:
    """For each throw, the seconds from its first frame at rest until the page showed its dice."""
    probe = page.evaluate("probe")
    found = []
    for faces, rest in zip(THROWS, probe["rests"], strict=True):
        wanted = "".join(map(str, faces))
        times = [at for at, dice in probe["shown"] if at > rest and dice == wanted]
        found.append((times[0] - rest) / 1000 if times else float("inf"))
    return found


def megabits_a_second(page: Page, start: float, end: float) -> float:
    """The rate at which frames were sent between two times of the wall clock."""
    sizes = [size for at, size in page.evaluate("probe.sent") if start <= at / 1000 < end]
    return float(8 * (sum(sizes) + HEADER_BYTES * len(sizes)) / (end - start) / 1e6)


def peak_megabytes(pid: int) -> float:
    """The most memory that a process has had."""
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert peak
    return int(peak[1]) * 1024 / 1e6


def said(play: "subprocess.Popen[bytes]", text: str) -> dict[str, str]:
    """Wait for the line of `play` that has this text."""
    assert play.stdout
    lines: Iterator[dict[str, str]] = map(json.loads, play.stdout)
    return next(line for line in lines if text in line.get("text", ""))


def measure(page: Page, play: "subprocess.Popen[bytes]", photo: bytes) -> bool:
    """Play the game, print the figures, and return whether all meet their targets."""
    link = said(play, "Scan this")["url"]
    page.add_init_script(PROBE)
    page.goto(link.replace("127.0.0.1", HOST_NAME))
    page.get_by_role("link", name="Continue").click()
    began = time.time()
    while page.evaluate("probe.rests.length") < len(THROWS):
        assert time.time() - began < 120, "the film's throws did not all reach the page"
        time.sleep(1)
    time.sleep(2)
    quiet_from = time.time()
    time.sleep(QUIET_FOR)
    quiet = megabits_a_second(page, quiet_from, time.time())
    busy = megabits_a_second(page, began + 5, quiet_from - 2)
    seconds = delays(page)
    memory = peak_megabytes(play.pid)
    if sys.argv[1:]:
        page.screenshot(path=sys.argv[1])

    lost_at = time.time()
    page.context.set_offline(True)
    said(play, "Check its Wi-Fi")
    fault = time.time() - lost_at
    page.context.set_offline(False)
    page.request.post(f"{link.partition('camera')[0]}api/photo", data=photo)

    print(
        f"Score after rest: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s,", end=""
    )
    print(f" in {len(seconds)} throws (target {SLOWEST_SCORE} s)")
    print(
        f"Wi-Fi: {quiet:.1f} Mbit/s at a quiet table (target {MOST_MEGABITS}), {busy:.1f} in play"
    )
    print(f"Memory: {memory:.0f} MB (target {MOST_MEGABYTES}),", end="")
    print(f" and {peak_megabytes(play.pid):.0f} MB after a 12 megapixel photo as well")
    print(f"Lost Wi-Fi is announced after {fault:.2f} s (target {SLOWEST_FAULT})")
    return (
        max(seconds) <= SLOWEST_SCORE
        and quiet <= MOST_MEGABITS
        and memory < MOST_MEGABYTES
        and fault <= SLOWEST_FAULT
    )


def main() -> None:
    """Start `play` and the browser, on loopback."""
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        (folder / "settings.toml").write_text("roll_off = false")
        frames = filmed_game()
        flags = fake_camera_flags(folder / "film.mjpeg", frames)
        photo = to_jpeg(cv2.resize(frames[-1][:, 160:1120], (4000, 3000)))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page(viewport={"width": 390, "height": 700}, ignore_https_errors=True)
        command = [sys.executable, "-m", "farkle_pi", "play", "--camera", "phone", "--json"]
        command += ["--host", "127.0.0.1", "--port", "0", "--data-dir", scratch]
        with subprocess.Popen([*command, "--players", "Ann,Bob"], stdout=subprocess.PIPE) as play:
            try:
                all_met = measure(page, play, photo)
            finally:
                play.terminate()
    sys.exit(0 if all_met else "A target was missed")


if __name__ == "__main__":
    main()
