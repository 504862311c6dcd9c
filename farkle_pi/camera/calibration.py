"""What the Pi camera has learnt about this box, kept in a file from one start to the next."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec

CALIBRATION_FILE = "camera.json"
LIKELY_LENS = 3.0  # A lens position is 1 / metres. Units differ, so this is only a first guess.
MOST_STOPS_DOWN = 3.0

log = logging.getLogger(__name__)


class Calibration(msgspec.Struct, frozen=True):
    """The lens position that was last found, and the exposure that suits the dice."""

    lens_position: Annotated[float, msgspec.Meta(ge=0, le=100)] = LIKELY_LENS
    # How far under the metered exposure the dice stop being burnt out to white.
    stops_down: Annotated[float, msgspec.Meta(ge=0, le=MOST_STOPS_DOWN)] = 0.0


@dataclass(frozen=True)
class CalibrationFile:
    """The calibration in a data folder. The camera can learn it again, so no failure is raised."""

    folder: Path
    read_only: bool = False

    def load(self) -> Calibration:
        """The saved calibration, or the defaults."""
        path = self.folder / CALIBRATION_FILE
        try:
            return msgspec.json.decode(path.read_bytes(), type=Calibration)
        except FileNotFoundError:
            pass  # The camera has not learnt anything yet.
        except (OSError, ValueError, msgspec.DecodeError):
            log.warning("%s cannot be read, so the camera starts afresh", path, exc_info=True)
        return Calibration()

    def save(self, calibration: Calibration) -> None:
        """Replace the saved calibration, unless the file is `read_only`."""
        if self.read_only:
            return
        path = self.folder / CALIBRATION_FILE
        draft = path.with_suffix(".part")
        try:
            draft.write_bytes(msgspec.json.encode(calibration))
            draft.replace(path)
        except OSError:
            log.warning("%s cannot be written", path, exc_info=True)
