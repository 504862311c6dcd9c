import shutil
import subprocess
import sys
from dataclasses import replace
from io import BytesIO

import cv2
import numpy as np
import pytest
from PIL import Image

from farkle_pi import InvalidInputError, PictureError, Reader
from farkle_pi.events.camera_events import Reason
from farkle_pi.recording.labels import read_labels
from farkle_pi.sim.acts import Cube
from farkle_pi.sim.film import IVORY, Film
from farkle_pi.vision.pictures import files_in, open_picture
from tests.helpers import ROOT

FIRST = [1, 2, 3, 3, 5, 6]


def test_the_fixture_game_is_read_right_and_sure(reader, pictures):
    for label in read_labels(pictures):
        reading = reader.read(pictures / label.file)
        assert (reading.faces, reading.sure) == (label.faces, True)


@pytest.mark.parametrize("zoom", [0.5, 1, 5])
def test_place_size_and_red_pips_are_reported_at_any_scale(reader, zoom):
    frame = Film(0, looks=[replace(IVORY, red_faces=(4,))]).still(
        [Cube(4, 100, 100, 0.3), Cube(6, 40, 60)]
    )
    four, six = reader.read(cv2.resize(frame, None, fx=zoom, fy=zoom)).dice
    assert (four.x / zoom, four.y / zoom, four.size / zoom) == pytest.approx((320, 240, 35), abs=4)
    assert (four.face, four.red, six.face, six.red) == (4, True, 6, False)


@pytest.mark.parametrize(
    "frame", [Film(0).frame, np.zeros((1, 1, 3), np.uint8), np.zeros((3, 900), np.uint8)]
)
def test_an_empty_tray_is_a_sure_nothing(reader, frame):
    reading = reader.read(frame)
    assert (reading.faces, reading.sure) == ([], True)


@pytest.mark.parametrize(("gap", "sure"), [(300, True), (1200, False)])
def test_a_die_that_lies_far_from_the_rest_is_doubted(reader, gap, sure):
    two, one = (
        Film(0).still(dice)[170:310, 250:390]
        for dice in ([Cube(3, 85, 85), Cube(2, 115, 115)], [Cube(5, 100, 100)])
    )
    reading = reader.read(np.hstack([two, cv2.resize(one[:, :9], (gap, 140)), one]), die_size=35)
    assert [(die.face, die.sure) for die in reading.dice] == [(2, True), (3, True), (5, sure)]


@pytest.mark.parametrize("trouble", ["half hidden", "cut off"])
def test_a_die_that_shows_half_of_its_top_makes_the_reading_unsure(reader, trouble):
    frame = Film(0).still([Cube(3, 40, 60, 0.4), Cube(2, 60, 130, 1), Cube(5, 130, 100)])
    whole = reader.read(frame)
    assert (whole.faces, whole.sure) == ([2, 3, 5], True)
    five = whole.dice[-1]
    x, y, size = round(five.x), round(five.y), round(five.size)
    if trouble == "cut off":
        frame = frame[:, : x + size // 6]
    else:
        cv2.circle(frame, (x + size * 3 // 4, y), size * 2 // 3, (120, 150, 200), -1)
    assert not reader.read(frame).sure


@pytest.mark.parametrize("kind", ["PNG", "BMP", "WEBP", "HEIF"])
def test_other_formats(reader, pictures, tmp_path, kind):
    open_picture(pictures / "01.jpg")  # registers HEIC with Pillow
    Image.open(pictures / "01.jpg").save(tmp_path / "dice.JPG", kind)
    assert reader.read(tmp_path / "dice.JPG").faces == FIRST


def test_a_phone_picture_is_turned_upright(pictures, tmp_path):
    upright, exif = Image.open(pictures / "01.jpg"), Image.Exif()
    exif[0x0112] = 6
    upright.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "phone.png", exif=exif)
    assert np.array_equal(open_picture(tmp_path / "phone.png"), open_picture(pictures / "01.jpg"))


def test_sixteen_bit_grey(reader, pictures, tmp_path):
    grey = cv2.imread(str(pictures / "01.jpg"), cv2.IMREAD_GRAYSCALE)
    cv2.imwrite(str(tmp_path / "deep.png"), grey.astype(np.uint16) * 257)
    assert reader.read(tmp_path / "deep.png").faces == FIRST


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "BMP", "WEBP"])
def test_a_cut_short_picture_is_an_error(reader, pictures, tmp_path, kind):
    Image.open(pictures / "01.jpg").save(whole := BytesIO(), kind)
    (tmp_path / "cut").write_bytes(whole.getvalue()[: whole.tell() * 2 // 3])
    with pytest.raises(PictureError, match="cut short"):
        reader.read(tmp_path / "cut")


def test_a_picture_that_is_too_poor_says_what_would_help(reader, pictures):
    frame = open_picture(pictures / "01.jpg")
    die_size = reader.read(frame).dice[0].size
    noise = np.random.default_rng(0).integers(14, size=frame.shape, dtype=np.uint8)
    poor = {
        Reason.TOO_DARK: frame // 60 + noise,
        Reason.TOO_FAR: cv2.resize(frame, None, fx=11.5 / die_size, fy=11.5 / die_size),
        Reason.BLURRED: cv2.GaussianBlur(frame, (0, 0), die_size * 0.1),
    }
    assert reader.read(frame).reason is None
    for reason, picture in poor.items():
        reading = reader.read(picture)
        assert (reading.sure, reading.reason) == (False, reason)


def test_weights_of_another_design_are_passed_over(pictures, tmp_path, caplog):
    shutil.copy(ROOT / "models/weights/finder.onnx", tmp_path / "classifier.onnx")
    assert Reader(tmp_path).read(pictures / "01.jpg").faces == FIRST
    assert "for another version" in caplog.text


def test_other_weights_need_no_stack_network_but_a_damaged_one_is_named(tmp_path):
    for name in ("finder.onnx", "classifier.onnx"):
        shutil.copy(ROOT / "models/weights" / name, tmp_path)
    reading = Reader(tmp_path).read(Film(0).still([Cube(3, 60, 60), Cube(5, 120, 120)]))
    assert (reading.faces, reading.sure) == ([3, 5], True)
    (tmp_path / "stacks.onnx").write_text("junk")
    with pytest.raises(InvalidInputError, match=r"stacks\.onnx: not a network"):
        Reader(tmp_path)


def test_a_distant_tray_is_not_taken_for_a_die(reader):
    row = [Cube(1 + n % 6, 16 + 24 * n, 16 + 24 * n, n) for n in range(8)]
    frame = cv2.copyMakeBorder(Film(0).still(row), 400, 400, 500, 500, cv2.BORDER_REPLICATE)
    assert reader.read(frame).faces == [1, 1, 2, 2, 3, 4, 5, 6]


def test_bad_frames_and_bad_weights_say_so(reader, tmp_path):
    with pytest.raises(PictureError, match="float"):
        reader.read(np.zeros((50, 50, 3)))
    (tmp_path / "classifier.onnx").write_text("junk")
    with pytest.raises(InvalidInputError, match=r"classifier\.onnx: not a network"):
        Reader(tmp_path)


def test_a_folder_is_in_natural_order_without_its_litter(tmp_path):
    for name in ("10.jpg", "2.JPG", "._2.jpg", ".DS_Store", "Thumbs.db"):
        (tmp_path / name).touch()
    assert [path.name for path in files_in(tmp_path)] == ["2.JPG", "10.jpg"]


def test_the_runtime_keeps_no_telemetry(tmp_path, pictures):
    """Left to itself, ONNX Runtime stores a device's number and events in the home folder."""
    program = f"import farkle_pi; farkle_pi.Reader().read({str(pictures / '01.jpg')!r})"
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "ORT_DISABLE_TELEMETRY": "0"}
    subprocess.run([sys.executable, "-c", program], env=home, check=True, cwd=tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_runtime_is_imported_only_where_its_telemetry_is_turned_off():
    sources = (ROOT / "farkle_pi").rglob("*.py")
    users = [path.name for path in sources if "import onnxruntime" in path.read_text("utf-8")]
    assert users == ["runtime.py"]


def test_opencv_stands_in_where_the_runtime_has_no_wheel(pictures, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    reader = Reader()
    for label in read_labels(pictures)[:3]:
        reading = reader.read(pictures / label.file)
        assert (reading.faces, reading.sure) == (label.faces, True)
