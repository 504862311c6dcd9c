"""`farkle-pi play` as a process on a laptop, with each kind of camera."""

import json
import os
import queue
import subprocess
import zipfile
from contextlib import contextmanager
from io import BytesIO
from threading import Thread

import cv2
import httpx2 as httpx
import numpy as np
import pytest

from farkle_pi.cli.console import Console
from farkle_pi.store.status import ask_for_frame, read_frame
from tests.helpers import PROGRAM
from tests.test_faults import until
from tools.filmed import Shoot, streaming, write_video

PINK = (255, 0, 255)


class Running:
    def __init__(self, process):
        self.lines, self._coming = [], queue.SimpleQueue()
        self.reader = Thread(target=lambda: [*map(self._coming.put, process.stdout)], daemon=True)
        self.reader.start()
        address = self.says("The page is at")["url"]
        self.api = httpx.Client(base_url=f"{address}api", trust_env=False, timeout=60)

    def says(self, text):
        while True:
            self.lines.append(json.loads(self._coming.get(timeout=60)))
            if text in self.lines[-1].get("text", ""):
                return self.lines[-1]

    def order(self, do, **values):
        step = self.api.get("state").json()["step"]
        self.api.post("order", json={"do": do, "step": step, **values}).raise_for_status()
        return self.api.get("state").json()


@contextmanager
def playing(folder, camera, *flags, settings="", **environment):
    """It always listens on loopback. Its log goes to log.txt, beside the data folder."""
    folder.mkdir(exist_ok=True)
    (folder / "settings.toml").write_text(f"roll_off = false\n{settings}")
    command = [PROGRAM, "play", "--json", "--host", "127.0.0.1", "--port", "0", *flags]
    if camera:
        command += ["--camera", camera]
    laptop = {name: value for name, value in os.environ.items() if "GPIOZERO" not in name}
    with (
        (folder.parent / "log.txt").open("w") as log,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, env=laptop | environment
        ) as process,
    ):
        running = None
        try:
            yield (running := Running(process))
        finally:
            process.terminate()
            if running:
                running.reader.join(60)  # It must end before the pipe is closed.
    assert process.returncode == 0


def test_a_stalled_stream_is_named_and_reopened_and_its_password_is_never_shown(data_dir):
    film = Shoot().wait(0.1).place(1, 2, 3, 3, 5, 6).wait(0.1).place(1, 1, 2, 3, 4, 4).wait(0.1)
    empty, missed, thrown = film.frames[0], film.frames[2], film.frames[-1]
    with streaming(empty) as stream:
        settings = f'camera = "http://ann:s3cret@{stream.address}/video?pwd=s3cret"'
        with playing(data_dir, None, "--verbose", settings=settings) as play:
            log = data_dir.parent / "log.txt"
            until(lambda: "Still(" in log.read_text())
            stream.frame = None
            assert play.says("has stalled")["event"] == "fault"
            stream.frame = missed
            play.says("The camera is back")
            until(lambda: log.read_text().count("Still(") >= 2)
            stream.frame = thrown
            assert play.says("threw")["text"].endswith("1 1 2 3 4 4")
            shown = [play.api.get(route).text for route in ("state", "setup", "camera")]
    assert stream.connections >= 2
    written = [path.read_text() for path in (log, data_dir / "run/status.json")]
    assert not [text for text in (*shown, *written, str(play.lines)) if "s3cret" in text]


def pictures_in(content):
    """Every JPEG in a file, also one that is inside a zip or a database."""
    if zipfile.is_zipfile(BytesIO(content)):
        with zipfile.ZipFile(BytesIO(content)) as archive:
            return [p for name in archive.namelist() for p in pictures_in(archive.read(name))]
    parts = content.split(b"\xff\xd8\xff")[1:]
    decoded = (cv2.imdecode(np.frombuffer(b"\xff\xd8\xff" + p, np.uint8), 1) for p in parts)
    return [picture for picture in decoded if picture is not None]


def pink_pixels(picture):
    return int((np.abs(picture.astype(int) - PINK).max(axis=2) < 90).sum())


def test_a_video_is_played_and_nothing_outside_the_outline_is_saved(data_dir, tmp_path, pictures):
    outline = [[110, 10], [530, 10], [600, 470], [40, 470]]  # Its bounds take in some pink.
    inside = cv2.fillPoly(np.zeros((480, 640), np.uint8), [np.array(outline)], 255)
    outside = cv2.dilate(inside, np.ones((9, 9), np.uint8))[..., None] == 0
    film = Shoot().wait(0.5).throw(1, 2, 3, 3, 5, 6).wait(0.3)
    frames = [np.where(outside, np.uint8(PINK), frame) for frame in film.frames]
    video = write_video(tmp_path / "game.avi", frames)
    photo = cv2.copyMakeBorder(film.frames[-1], *[200] * 4, cv2.BORDER_CONSTANT, value=0)
    photo[:60] = PINK
    assert min(pink_pixels(frames[0]), pink_pixels(photo)) > 10_000
    with playing(data_dir, video, "--record", settings=f"outline = {outline}") as play:
        assert play.says("threw")["text"].endswith("1 2 3 3 5 6")
        play.order("fix", faces=[1, 2, 3, 4, 5, 5])
        play.order("give up")
        play.api.post("photo", content=cv2.imencode(".jpg", photo)[1].tobytes()).raise_for_status()
        play.order("fix", faces=[1, 2, 3, 4, 5, 5])
        assert read_frame(data_dir / "run") is None
        ask_for_frame(data_dir / "run")
        until(lambda: read_frame(data_dir / "run"))
        (for_the_doctor,) = pictures_in(read_frame(data_dir / "run"))
    files = [path for path in data_dir.rglob("*") if path.is_file()]
    saved = [picture for path in files for picture in pictures_in(path.read_bytes())]
    assert len(saved) >= 4  # the throw and the photo, as fixes and in the recording
    assert [pink_pixels(picture) for picture in (*saved, for_the_doctor)] == [0] * (len(saved) + 1)
    assert read_frame(data_dir / "run") is None


def test_a_laptop_with_no_camera_has_no_faults_and_no_shut_down(data_dir, farkle_pi):
    with playing(data_dir, "none", "--players", "Ann,Bob") as play:
        assert play.order("tap", button="ROLL")["screen"]["screen"] == "listing"  # the dice
        play.order("tap", button="UNDO")
        menu = play.order("tap", button="UNDO", held=True)["screen"]
        box_menu = play.order("choose", index=menu["items"].index("Box"))["screen"]
        assert "Shut down" not in box_menu["items"]
        (code,) = farkle_pi("pair", "--json").lines
        assert play.api.post("pair", json={"pin": code["pin"]}).status_code == 200
        play.says("A phone is paired")
        assert "▀" in farkle_pi("pair").out
    assert [line for line in play.lines if line.get("event") == "fault"] == []
    assert (data_dir.parent / "log.txt").read_text() == ""
    stopped = farkle_pi("pair")
    assert stopped.status == 1
    assert "No farkle-pi play is running" in stopped.err


@pytest.mark.parametrize(
    ("model", "saved", "camera"),
    [
        (None, "volume = 1", "phone"),
        (None, "Camera = 'none'", "none"),
        (None, "camera = 'pi'", "pi"),
        ("Raspberry Pi 5", "volume = 1", "pi"),
        ("Raspberry Pi 5", "camera = 'phone'", "phone"),
    ],
)
def test_with_no_flag_the_camera_is_the_saved_one_or_else_suits_the_machine(
    data_dir, farkle_pi, monkeypatch, model, saved, camera
):
    data_dir.mkdir()
    (data_dir / "settings.toml").write_text(saved)
    started = []
    monkeypatch.setattr("farkle_pi.cli.play.pi_model", lambda: model)
    monkeypatch.setattr(Console, "run", lambda _, box, *rest: started.append(box.hardware.switch))
    assert farkle_pi("play", "--host", "127.0.0.1", "--port", "0").status == 0
    assert [switch.source for switch in started] == [camera]
