"""What `play` leaves for the doctor, which cannot open the devices while `play` has them."""

import os
import time
from collections.abc import Mapping
from pathlib import Path

import msgspec

from farkle_pi.store.folders import SERVICE_FOLDER, writing
from farkle_pi.support.errors import StorageError
from farkle_pi.support.faults import Device
from farkle_pi.support.words import english

SERVICE_RUNTIME = Path("/run/farkle-pi")
LOCK_FILE = "play.lock"
STATUS_FILE = "status.json"
FRAME_FILE = "frame.jpg"
FRAME_REQUEST_FILE = "frame-wanted"
FRESH_FOR = 15.0  # seconds; `play` leaves one about every 3
LOCKS = Path("/proc/locks")


class Status(msgspec.Struct, frozen=True):
    """The faults of a running `play`, and when it last reported them."""

    faults: dict[str, str]
    pid: int
    at: float  # on the monotonic clock, which all processes share. A Pi's wall clock jumps
    page: str = ""  # The page's address from this machine, for `farkle-pi pair`.
    has_camera: bool = True

    @property
    def fresh(self) -> bool:
        """Whether the `play` that left it is still running, and has not hung."""
        return 0 <= time.monotonic() - self.at < FRESH_FOR and _alive(self.pid)


def runtime_folder(data_folder: Path) -> Path:
    """Where the status is kept. For the service that is in memory, to spare the card."""
    from_systemd = os.environ.get("RUNTIME_DIRECTORY", "").split(os.pathsep)[0]
    if from_systemd:
        return Path(from_systemd)
    is_service = os.path.realpath(data_folder) == os.path.realpath(SERVICE_FOLDER)
    return SERVICE_RUNTIME if is_service else data_folder / "run"


def leave_status(
    folder: Path,
    faults: Mapping[Device, str],
    jpeg: bytes | None,
    page: str = "",
    has_camera: bool = True,
) -> None:
    """Write the faults and the camera's latest frame, for `doctor` to read.

    Raises:
        StorageError: They could not be written.
    """
    # The frame goes first, so that a fresh status never vouches for an old frame.
    if jpeg is None:
        try:
            (folder / FRAME_FILE).unlink(missing_ok=True)
        except OSError as error:
            raise StorageError(f"{folder / FRAME_FILE}: {error.strerror}") from error
    else:
        with writing(folder / FRAME_FILE) as draft:
            draft.write_bytes(jpeg)
    reasons = {str(device): english(reason) for device, reason in faults.items()}
    status = Status(reasons, os.getpid(), time.monotonic(), page, has_camera)
    with writing(folder / STATUS_FILE) as draft:
        draft.write_bytes(msgspec.json.encode(status))


def ask_for_frame(folder: Path) -> None:
    """Have `play` leave a frame with its next status. It saves none unless it is asked.

    Raises:
        StorageError: The request could not be written.
    """
    with writing(folder / FRAME_REQUEST_FILE) as draft:
        draft.touch()


def take_frame_request(folder: Path) -> bool:
    """Whether a frame has been asked for since this was last called.

    Raises:
        StorageError: The request could not be removed.
    """
    try:
        (folder / FRAME_REQUEST_FILE).unlink()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise StorageError(f"{folder / FRAME_REQUEST_FILE}: {error.strerror}") from error
    return True


def read_status(folder: Path) -> Status | None:
    """The last status that `play` left, however old, or None if there is none."""
    try:
        return msgspec.json.decode(_read(folder / STATUS_FILE) or b"", type=Status)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def read_frame(folder: Path) -> bytes | None:
    """The last frame that `play` left, as a JPEG."""
    return _read(folder / FRAME_FILE)


def is_locked(data_folder: Path) -> bool:
    """Whether a `play` holds the data folder.

    Linux's list of locks is read, because trying the lock could turn away a starting `play`.
    """
    try:
        inode = (data_folder / LOCK_FILE).stat().st_ino
        locks = LOCKS.read_text()
    except OSError:
        return False
    # Device numbers are left out, since overlays and btrfs give others here than to stat.
    return any("FLOCK" in line and f":{inode} " in line for line in locks.splitlines())


def _read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise StorageError(f"{path}: {error.strerror}") from error


def _alive(pid: int) -> bool:
    if os.name != "posix":  # where signal 0 is not harmless
        return True
    try:
        os.kill(pid, 0)
    except PermissionError:  # it is the service's user's
        return True
    except (OSError, OverflowError):
        return False
    return True
