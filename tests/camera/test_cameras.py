"""checks/test_picamera2.py holds the Pi camera's calls to the real library."""

import sys

import cv2
import pytest

from farkle_pi.camera.cameras import open_camera
from farkle_pi.sim.film import Film
from farkle_pi.support.errors import DeviceError


def test_no_picamera2_points_to_the_webcam(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(DeviceError, match=r"picamera2.*--camera 0"), open_camera("pi"):
        pass


def test_a_missing_webcam_is_named():
    with pytest.raises(DeviceError, match="Webcam 99 is missing"), open_camera(99):
        pass


def test_a_webcam_gives_frames_until_it_stops(tmp_path, monkeypatch):
    path, frame = str(tmp_path / "webcam.avi"), Film(0).frame
    video = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), 15, (640, 480))
    video.write(frame)
    video.release()
    real = cv2.VideoCapture
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: real(path))
    with open_camera(0) as capture:
        assert cv2.absdiff(capture(), frame).mean() < 5
        with pytest.raises(DeviceError, match="Webcam 0 sends no frames"):
            capture()


def test_a_picamera2_built_for_another_numpy_is_named(tmp_path, monkeypatch):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(DeviceError, match="does not match the installed numpy"), open_camera("pi"):
        pass
