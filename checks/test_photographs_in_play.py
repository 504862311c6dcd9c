"""Reads each real photograph as play would: twice, the second time with the size remembered."""

import pytest

from farkle_pi.recording.labels import read_labels
from farkle_pi.vision.grading import Tally
from farkle_pi.vision.pictures import open_shrunk
from farkle_pi.watching.size_tracker import SizeTracker


@pytest.mark.parametrize("photographs", ["check", "wild", "owned"])
def test_no_reading_is_sure_and_wrong(reader, shared, photographs):
    tally, silent = Tally(), []
    for folder in sorted((shared / "photos" / photographs).iterdir()):
        for label in read_labels(folder):
            tracker, (frame, _) = SizeTracker(reader), open_shrunk(folder / label.file)
            tracker.read(frame)
            reading = tracker.read(frame)
            if not tally.add(reading, label.faces) and reading.sure:
                silent.append(f"{folder.name}/{label.file}")
    print(f"{photographs}: {tally}")
    assert tally.throws
    assert silent == []
