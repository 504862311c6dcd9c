"""Run by test_picamera2.py in a process of its own, with a release of picamera2 on the path.

The real Picamera2 opens the camera, checks the controls, queues the jobs and runs the autofocus
cycle. Only libcamera's side, and the buffers that pass between the two, are stood in for.
"""

import errno
import os
import sys
from threading import Event, Thread
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from farkle_pi.box.hardware import Hardware
from farkle_pi.camera import pi_camera as ours
from farkle_pi.camera.calibration import LIKELY_LENS, Calibration, CalibrationFile
from farkle_pi.camera.cameras import open_camera
from farkle_pi.settings.settings import Settings
from farkle_pi.support import supervisor
from farkle_pi.support.errors import DeviceError

COMPILED = "libcamera kms pykms videodev2 v4l2 prctl simplejpeg av OpenEXR libarchive"
NOT_INSTALLED = "piexif pidng pidng.camdefs pidng.core jsonschema tqdm"
for module in f"{COMPILED} {NOT_INSTALLED}".split():
    sys.modules[module] = mock.MagicMock(__all__=[])
libcamera = sys.modules["libcamera"]
libcamera.Rectangle, libcamera.Size = type("Rectangle", (), {}), type("Size", (), {})
IDLE, SCANNING, FOCUSED, FAILED = range(4)
libcamera.controls.AfStateEnum = SimpleNamespace(
    Idle=IDLE, Scanning=SCANNING, Focused=FOCUSED, Failed=FAILED
)

from picamera2 import Picamera2, dma_heap  # noqa: E402
from picamera2.controls import Controls  # noqa: E402

# An allocator that found no heap complains in its __del__.
pytestmark = pytest.mark.filterwarnings("ignore:.*DmaAllocator.__del__")

MODULE_2, MODULE_3 = (3280, 2464), (4608, 2592)
FOCUS_CONTROLS = ["AfMode", "AfTrigger", "LensPosition", "AfSpeed", "AfMetering", "AfWindows"]
# libcamera's longest contrast scan takes 7.2 s at 15 frames a second, or 4.3 s when it is fast.
LONGEST_SCAN = {0: 108, 1: 65}  # frames, by AfSpeed
CONTROLS = """ExposureTime AnalogueGain AwbEnable ColourGains ExposureValue AeFlickerMode
AeFlickerPeriod FrameDurationLimits NoiseReductionMode""".split()  # noqa: SIM905


def named(name, **more):
    thing = mock.MagicMock(**more)
    thing.name = name
    return thing


class Sensor:
    """A camera over a plain tray, which obeys the controls that the real library has passed."""

    def __init__(self):
        self.light, self.dice, self.sends, self.focus = 1.0, False, True, FOCUSED
        self.set, self.cycles, self.frames, self._sweep = {}, 0, 0, []
        self.device = mock.MagicMock(id="/base/i2c/imx708")
        self.device.properties = {
            named("ColorFilterArrangement"): 0,
            named("ScalerCropMaximum"): (0, 0, *MODULE_3),
        }
        self.lens_positions, self.dice_reflect = [], 2
        self.be(MODULE_3, CONTROLS + FOCUS_CONTROLS)

    def be(self, size, controls):
        self.device.controls = {named(name): mock.Mock(min=1.0, max=16.0) for name in controls}
        formats = self.device.generate_configuration.return_value.at.return_value.formats
        formats.pixel_formats = ["SRGGB10_CSI2P"]
        formats.sizes.return_value = [SimpleNamespace(width=size[0], height=size[1])]

    def clock(self):
        return self.frames / 15

    def request(self, camera):
        asked, camera.controls = camera.controls.make_dict(), Controls(camera)
        self.set |= asked
        self.lens_positions.append(self.set.get("LensPosition"))
        if "AfTrigger" in asked:
            self.cycles += 1
            self._sweep = [SCANNING] * LONGEST_SCAN[self.set.get("AfSpeed", 0)]
            self.set["LensPosition"] = 3.4 if self.focus == FOCUSED else 0.0
        self.frames += 1
        metadata = {
            "ExposureTime": self.set.get("ExposureTime") or 25_000,
            "AnalogueGain": self.set.get("AnalogueGain") or 2 / self.light,
            "ColourGains": (1.8, 1.6),
            "AfState": self._sweep.pop() if self._sweep else self.focus,
            "LensPosition": self.set.get("LensPosition"),
        }
        level = self.light * metadata["ExposureTime"] * metadata["AnalogueGain"] / 500
        frame = np.full((108, 192, 3), min(255, level), np.uint8)
        if self.dice:
            frame[14:22, 20:50] = min(255, level * self.dice_reflect)
        return SimpleNamespace(
            make_array=lambda name: frame, get_metadata=lambda: metadata, release=lambda: None
        )


@pytest.fixture
def sensor(monkeypatch):
    sensor, threads = Sensor(), []
    manager = SimpleNamespace(cameras=[sensor.device])
    monkeypatch.setattr(Picamera2, "_cm", mock.Mock(cms=manager))
    monkeypatch.setattr(dma_heap, "heapNames", [os.devnull])

    def configure(camera, configuration):
        sensor.configuration, sensor.set = configuration, {}
        camera.camera_config = configuration
        camera.set_controls(configuration["controls"])

    def stream(camera):
        """In place of the event loop: a frame for each job that wants one."""
        while camera.is_open:
            with camera.lock:
                if camera._job_list:
                    camera.completed_requests = [sensor.request(camera)] if sensor.sends else []
                    if camera._job_list[0].execute():
                        camera._job_list.pop(0).signal()
            Event().wait(0.0002)

    def start(camera):
        camera.started = True
        # So that stop() queues behind the other jobs, as it does on a Pi.
        camera._preview, camera._event_loop_running = mock.Mock(), True
        camera._preview_stopped.set()
        threads.append(Thread(target=stream, args=[camera], daemon=True))
        threads[-1].start()

    for name, effect in {"configure": configure, "start": start}.items():
        held_to_signature = mock.create_autospec(getattr(Picamera2, name), side_effect=effect)
        monkeypatch.setattr(Picamera2, name, held_to_signature)
    sensor.manager = manager
    yield sensor
    for thread in threads:
        thread.join(10)
        assert not thread.is_alive(), "the camera was left open"


def opened(sensor, calibration=None):
    return ours.pi_camera(15, clock=sensor.clock, calibration=calibration)


def watch(capture, seconds):
    return [capture() for _ in range(round(15 * seconds))][-1]


@pytest.mark.parametrize(
    ("module", "mode", "size"),
    [(MODULE_3, (2304, 1296), (1536, 864)), (MODULE_2, (1640, 1232), (1536, 1154))],
)
def test_the_whole_view_is_taken(sensor, module, mode, size):
    sensor.be(module, CONTROLS)
    with opened(sensor):
        main = sensor.configuration["main"]
        assert sensor.configuration["sensor"] == {"output_size": mode, "bit_depth": 10}
        assert (main["size"], main["format"]) == (size, "RGB888")


def test_everything_is_locked_and_found_again_in_a_new_light(sensor):
    with opened(sensor) as capture:
        before = watch(capture, 5)
        locked = {"ExposureTime": 20_000, "AnalogueGain": 2.5, "ColourGains": (1.8, 1.6)}
        locked |= {"AfMode": 0, "LensPosition": 3.4, "AeFlickerPeriod": 10_000}
        assert sensor.set.items() >= locked.items()
        sensor.light = 0.5
        assert watch(capture, 1).mean() == before.mean() / 2
        assert watch(capture, 5).mean() == before.mean()
        assert sensor.set.items() >= (locked | {"AnalogueGain": 5}).items()
    assert sensor.cycles == 2


def test_a_camera_is_given_only_the_controls_that_it_has(sensor):
    sensor.be(MODULE_2, ["ExposureTime", "AnalogueGain", *CONTROLS[-2:]])
    with opened(sensor) as capture:
        capture()
    assert (sensor.set["ExposureTime"], sensor.cycles) == (20_000, 0)


@pytest.mark.parametrize("outcome", [FAILED, SCANNING])
def test_a_focus_that_fails_or_never_ends_is_tried_again_on_dice(sensor, monkeypatch, outcome):
    sensor.focus, usual = outcome, ours.FOCUS_WAIT
    monkeypatch.setattr(ours, "FOCUS_WAIT", 0.2 if outcome == SCANNING else usual)
    with opened(sensor) as capture:
        watch(capture, 3)
        assert (sensor.cycles, sensor.set["LensPosition"]) == (1, LIKELY_LENS)
        monkeypatch.setattr(ours, "FOCUS_WAIT", usual)
        sensor.focus, sensor.dice = FOCUSED, True
        watch(capture, 3)
    assert (sensor.cycles, sensor.set["AfMode"], sensor.set["LensPosition"]) == (2, 0, 3.4)


def test_the_longest_scan_is_waited_for_and_its_windows_hold_the_dice(sensor):
    sensor.focus = FAILED
    with opened(sensor) as capture:
        sensor.focus, sensor.dice = FOCUSED, True
        watch(capture, 3)
    assert LONGEST_SCAN[sensor.set["AfSpeed"]] / 15 < ours.FOCUS_WAIT / 1.5
    [(left, top, width, height)] = sensor.set["AfWindows"]
    scale = MODULE_3[0] / 192
    assert sensor.set["AfMetering"] == 1
    assert 8 * scale < left <= 20 * scale and 50 * scale <= left + width < 62 * scale
    assert 2 * scale < top <= 14 * scale and 22 * scale <= top + height < 34 * scale


def test_the_lens_and_a_lowered_exposure_are_there_at_the_next_start(sensor, tmp_path):
    file, sensor.dice_reflect = CalibrationFile(tmp_path), 4
    with opened(sensor, file) as capture:
        sensor.dice = True
        assert capture().max() == 255
        assert watch(capture, 4).max() == 200
    assert file.load() == Calibration(3.4, 1)
    sensor.dice, sensor.focus, sensor.lens_positions = False, FAILED, []
    with opened(sensor, file) as capture:
        sensor.dice = True
        assert capture().max() == 200
    assert sensor.lens_positions[0] == sensor.lens_positions[-1] == 3.4


def test_play_starts_from_the_calibration_in_its_data_folder(sensor, tmp_path):
    CalibrationFile(tmp_path).save(Calibration(lens_position=2.7))
    with Hardware.of_this_machine("pi", Settings(), tmp_path).camera(True):
        assert sensor.lens_positions[0] == 2.7
    assert CalibrationFile(tmp_path).load().lens_position == 3.4


def test_nothing_is_locked_for_aiming(sensor):
    with open_camera("pi", locked=False) as capture:
        watch(capture, 3)
    assert sensor.set["AfMode"] == 2
    assert "ExposureTime" not in sensor.set


def test_no_camera(sensor):
    sensor.manager.cameras.clear()
    with pytest.raises(DeviceError, match="No Pi camera was found"), opened(sensor):
        pass


def test_a_busy_camera_is_named_and_tries_leave_no_pipes_open(sensor, monkeypatch):
    sensor.device.acquire.side_effect = RuntimeError("Failed to acquire: Device or resource busy")
    pipes, real = [], os.pipe2
    monkeypatch.setattr(os, "pipe2", lambda flags: pipes.append(real(flags)) or pipes[-1])
    with pytest.raises(DeviceError, match="another program has it"), opened(sensor):
        pass
    with pytest.raises(OSError, match="Bad file descriptor"):
        os.fstat(pipes[0][1])


@pytest.mark.parametrize(
    ("failure", "cause"),
    [(errno.ENOENT, "dmaHeap"), (errno.EACCES, "no permission for /dev/null.*video group")],
)
def test_a_missing_or_closed_heap_is_named_and_the_camera_is_not_taken(sensor, failure, cause):
    refused = OSError(failure, os.strerror(failure), os.devnull)
    with (
        mock.patch.object(dma_heap.os, "open", side_effect=refused),
        pytest.raises(DeviceError, match=cause),
        opened(sensor),
    ):
        pass
    sensor.device.acquire.assert_not_called()


def test_too_little_memory_is_named(sensor):
    Picamera2.configure.side_effect = OSError(errno.ENOMEM, "Cannot allocate memory")
    with pytest.raises(DeviceError, match="no memory"), opened(sensor):
        pass
    sensor.device.release.assert_called_once()


@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_hung_or_unplugged_camera_is_closed_and_picked_up_again(
    sensor, monkeypatch, from_the_start
):
    monkeypatch.setattr(supervisor, "FIRST_PAUSE", 0.001)
    monkeypatch.setattr(ours, "CAPTURE_WAIT", 0.5)
    reports, stop, sensor.sends = [], Event(), not from_the_start

    def use(capture):
        capture()
        sensor.sends = bool(reports)

    def report(device, reason):
        reports.append(reason)
        sensor.sends = True
        if reason is None:
            stop.set()

    supervisor.supervise("camera", lambda: opened(sensor), use, report, stop).join(30)
    assert reports == [ours.NO_FRAMES, None]
    assert sensor.device.release.call_count == sensor.device.acquire.call_count >= 2
