"""Finds the data folder, and writes files so that a power cut never leaves half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from farkle_pi.support.errors import StorageError

SERVICE_FOLDER = Path("/var/lib/farkle-pi")
# On the box, the builder's own login shares the service's files through its group.
PRIVATE = 0o660
_PRIVATE_FOLDER = 0o770


def data_folder(given: Path | None) -> Path:
    """The folder that holds the games and settings: the one given, or else the usual one."""
    from_systemd = os.environ.get("STATE_DIRECTORY", "").split(os.pathsep)[0]
    of_the_service = SERVICE_FOLDER if SERVICE_FOLDER.is_dir() else None
    of_the_user = user_data_path("farkle-pi", appauthor=False)
    # It is made absolute, because importing lgpio may change the working directory.
    return Path(given or from_systemd or of_the_service or of_the_user).absolute()


def make_folder(folder: Path) -> None:
    """Make a folder, closed to other users, unless it exists."""
    folder.mkdir(_PRIVATE_FOLDER, parents=True, exist_ok=True)


@contextmanager
def writing(path: Path, mode: int | None = None) -> Iterator[Path]:
    """Give a path to write to, which then replaces `path` whole or not at all.

    Other users can never read it. The group can, unless the umask or the replaced file forbids it.

    Args:
        mode: Its permissions, for a file that is to be more private than that.

    Raises:
        StorageError: The file could not be written.
    """
    draft = path.parent / f".{path.name}.part"
    try:
        make_folder(path.parent)
        if mode is None and path.exists():
            mode = path.stat().st_mode
        try:
            draft.unlink(missing_ok=True)  # A power cut may have left one.
            draft.touch(PRIVATE if mode is None else 0o600)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if mode is not None:
                with suppress(PermissionError):  # A memory stick's FAT has no permissions.
                    draft.chmod(mode & PRIVATE)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError as error:
        raise StorageError(f"{path.parent} is a file, not a folder") from error
    except OSError as error:
        raise StorageError(f"{path}: {error.strerror}") from error
