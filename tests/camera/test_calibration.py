import pytest

from farkle_pi.camera.calibration import Calibration, CalibrationFile


def test_it_is_kept_between_starts_and_the_doctor_leaves_it_alone(tmp_path):
    assert CalibrationFile(tmp_path).load() == Calibration()
    CalibrationFile(tmp_path).save(Calibration(3.4, 1.5))
    CalibrationFile(tmp_path, read_only=True).save(Calibration())
    assert CalibrationFile(tmp_path).load() == Calibration(3.4, 1.5)


@pytest.mark.parametrize("text", [b"", b"\xff{", b'{"stops_down": 40}'])
def test_a_damaged_file_is_logged_and_the_camera_starts_afresh(tmp_path, caplog, text):
    (tmp_path / "camera.json").write_bytes(text)
    assert CalibrationFile(tmp_path).load() == Calibration()
    assert "camera.json cannot be read" in caplog.text


def test_a_folder_that_cannot_be_written_to_does_not_stop_the_camera(tmp_path, caplog):
    CalibrationFile(tmp_path / "gone").save(Calibration())
    assert "cannot be written" in caplog.text
