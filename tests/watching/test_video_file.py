"""Videos as editors and screen recorders save them."""

import shutil
import subprocess

import cv2
import pytest

from farkle_pi.sim.acts import Cube, Lay
from farkle_pi.sim.film import Film

THROWS = [(Cube(1, 40, 50), Cube(5, 150, 60)), (Cube(3, 100, 90), Cube(6, 70, 150))]
FACES = [[1, 5], [3, 6]]
H264 = ["-c:v", "libx264", "-preset", "ultrafast", "-g", "1000", "-sc_threshold", "0"]


def ffmpeg(*arguments):
    if not shutil.which("ffmpeg"):
        pytest.skip("This needs ffmpeg: sudo apt install ffmpeg")
    subprocess.run(["ffmpeg", "-v", "error", "-nostdin", *map(str, arguments)], check=True)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """Three seconds of an empty tray, and two throws that each rest for a second."""
    folder, film = tmp_path_factory.mktemp("video"), Film(0, (400, 300))
    video = cv2.VideoWriter(str(folder / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 15, (400, 300))
    frames = [film.frame] * 45
    for dice in THROWS:
        frames += list(film.frames(Lay(dice, 0, thrown=True)))
        frames += [film.frame] * 15
    for frame in frames:
        video.write(frame)
    video.release()
    ffmpeg("-i", folder / "a.avi", *H264, "-pix_fmt", "yuv420p", folder / "whole.mp4")
    return folder / "whole.mp4"


SAVED_AS = {
    "trimmed.mp4": lambda video: ["-ss", 2.5, "-i", video, "-c", "copy", "-movflags", "faststart"],
    "long sound.mkv": lambda video: ["-i", video, "-f", "lavfi", "-i", "sine=d=9", "-c:v", "copy"],
    "screen.mkv": lambda video: ["-i", video, "-vf", "mpdecimate", "-vsync", "vfr", *H264],
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_each_gives_its_throws_when_whole_and_an_error_when_cut_short(
    name, whole, tmp_path, farkle_pi
):
    path = tmp_path / name
    ffmpeg(*SAVED_AS[name](whole), path)
    ran = farkle_pi("read", path, "--json")
    assert (ran.status, [line.get("faces") for line in ran.lines]) == (0, FACES)
    data = path.read_bytes()
    half = len(data) // 2
    for damaged in (data[:half], data[:half] + bytes(half)):
        path.write_bytes(damaged)
        ran = farkle_pi("read", path)
        assert (ran.status, "cut short" in ran.err) == (1, True)
