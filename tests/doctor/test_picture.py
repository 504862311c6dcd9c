import cv2
import numpy as np
import pytest

from farkle_pi.doctor.picture import check_picture
from farkle_pi.vision.annotate import GREEN
from farkle_pi.vision.pictures import open_picture
from tests.doctor.flaws import blurred, exposed, scaled


@pytest.fixture
def judge(reader, tmp_path):
    def run(frame, outline=(), photo="doctor.jpg"):
        return {r.check: r for r in check_picture(frame, reader, outline, tmp_path / photo)}

    return run


def with_patch(frame, centre=(360, 300)):
    return cv2.circle(frame.copy(), centre, 55, (255, 255, 255), -1)


def test_a_good_picture_passes_and_only_its_dice_are_saved_marked(judge, tray, tmp_path):
    tray = tray.copy()
    tray[:40, :40] = 255, 0, 255
    results = judge(tray)
    assert {result.verdict for result in results.values()} == {"ok"}
    assert results["dice"].found == "It reads 1 2 3 4 5 6"
    saved = open_picture(tmp_path / "doctor.jpg")
    assert saved[:40, :40, 1].min() > 20 and saved[:40, :40].std(axis=(0, 1)).max() < 3
    assert (abs(saved - np.array(GREEN)).max(axis=2) < 30).mean() > 0.003


@pytest.mark.parametrize(
    ("check", "spoil", "advice"),
    [
        ("focus", lambda tray: blurred(tray, 2.5), "lens"),
        ("exposure", lambda tray: exposed(tray, 0.15), "lamp"),
        ("exposure", lambda tray: exposed(tray, 0), "covers the lens"),
        ("exposure", lambda tray: exposed(tray, 1.8), "lighter felt"),
        ("glare", with_patch, "to one side"),
        ("pixels per die", lambda tray: scaled(tray, 0.45), "Lower the camera"),
    ],
)
def test_each_flaw_is_named(judge, tray, check, spoil, advice):
    result = judge(spoil(tray))[check]
    assert result.verdict in ("warning", "failed")
    assert advice in result.advice


def test_white_outside_the_outline_or_at_the_edge_is_no_glare(judge, tray):
    outline = ((100, 130), (620, 130), (620, 470), (100, 470))
    assert judge(with_patch(tray, (360, 65)))["glare"].verdict == "failed"
    assert judge(with_patch(tray, (360, 65)), outline)["glare"].verdict == "ok"
    assert judge(with_patch(tray, (360, 40)))["glare"].verdict == "ok"


def test_an_empty_tray_asks_for_dice_and_fails_nothing(judge):
    results = judge(np.full((240, 320, 3), (60, 110, 30), np.uint8))
    verdicts = [results[check].verdict for check in ("dice", "exposure", "focus")]
    assert verdicts == ["warning", "ok", "does not apply"]


def test_a_photo_that_cannot_be_saved_is_a_warning(judge, tray, tmp_path):
    (tmp_path / "file").touch()
    assert judge(tray, photo="file/doctor.jpg")["photo"].verdict == "warning"
