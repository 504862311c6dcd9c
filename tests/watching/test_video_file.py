"""Videos as editors and screen recorders save them."""

import shutil
import struct
import subprocess
import sys

import av
import cv2
import pytest

from farkle_pi.sim.acts import Cube, Lay
from farkle_pi.sim.film import Film
from farkle_pi.support.errors import PictureError
from farkle_pi.watching.video_file import video_frames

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
    "camera.avi": lambda video: ["-i", video, "-c:v", "mjpeg", "-q:v", 3],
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


@pytest.mark.parametrize("name", ["a.avi", "a.mkv", "a.mov"])
def test_a_cut_between_two_frames_is_told(name, whole, tmp_path):
    ffmpeg("-i", whole, "-c:v", "mjpeg", "-movflags", "faststart", path := tmp_path / name)
    with av.open(str(path)) as file:
        starts = [packet.pos for packet in file.demux()]
    path.write_bytes(path.read_bytes()[: starts[60]])
    with pytest.raises(PictureError, match=r"cut short after 3\.9 s"):
        list(video_frames(path))


@pytest.mark.parametrize("name", ["live.avi", "live.mkv"])
def test_a_live_recording_states_no_length_and_is_not_called_cut_short(name, whole, tmp_path):
    sound = ["-f", "lavfi", "-i", "sine=d=1:r=8000", "-c:a", "pcm_s16le"]
    ffmpeg("-i", whole, *sound, "-c:v", "mjpeg", "-seekable", 0, "-live", 1, tmp_path / name)
    assert len(list(video_frames(tmp_path / name))) == len(list(video_frames(whole)))


def test_frames_keep_their_shape_when_the_phone_is_turned_in_mid_film(whole, tmp_path):
    for name, turn in (("wide.h264", "null"), ("tall.h264", "transpose")):
        ffmpeg("-i", whole, "-frames:v", 2, "-vf", turn, *H264, tmp_path / name)
    both = f"concat:{tmp_path / 'wide.h264'}|{tmp_path / 'tall.h264'}"
    ffmpeg("-i", both, "-c", "copy", tmp_path / "both.avi")
    shapes = [frame.shape[:2] for _, frame in video_frames(tmp_path / "both.avi")]
    assert shapes == [(300, 400)] * 2 + [(400, 300)] * 2


def test_a_file_of_sound_alone_is_refused(tmp_path):
    ffmpeg("-f", "lavfi", "-i", "sine=d=1", tmp_path / "song.mp4")
    with pytest.raises(PictureError, match="not a video"):
        list(video_frames(tmp_path / "song.mp4"))


def test_the_video_library_takes_no_memory_until_a_video_is_opened():
    program = "import sys, farkle_pi.app, farkle_pi.watching.video; sys.exit('av' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_video_shot_sideways_is_upright(pictures, tmp_path):
    upright, path = cv2.imread(str(pictures / "01.jpg")), tmp_path / "phone.mp4"
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 15, upright.shape[:2])
    for _ in range(3):
        video.write(cv2.rotate(upright, cv2.ROTATE_90_COUNTERCLOCKWISE))
    video.release()
    data = bytearray(path.read_bytes())
    matrix = data.index(b"tkhd") + 44
    data[matrix : matrix + 20] = struct.pack(">5i", 0, 1 << 16, 0, -1 << 16, 0)  # a quarter turn
    path.write_bytes(data)
    (_, frame), *_ = video_frames(path)
    assert cv2.absdiff(frame, upright).mean() < 6
