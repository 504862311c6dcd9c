"""Finds the data folder, and writes files so that a power cut never leaves half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from farkle_pi.support.errors import StorageError

SERVICE_FOLDER = Path("/var/lib/farkle-pi")


def data_folder(given: Path | None) -> Path:
    """The folder that holds the games and settings: the one given, or else the usual one."""
    from_systemd = os.environ.get("STATE_DIRECTORY", "").split(os.pathsep)[0]
    of_the_service = SERVICE_FOLDER if SERVICE_FOLDER.is_dir() else None
    of_the_user = user_data_path("farkle-pi", appauthor=False)
    # It is made absolute, because importing lgpio may change the working directory.
    return Path(given or from_systemd or of_the_service or of_the_user).absolute()


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Give a path to write to, which then replaces `path` whole or not at all.

    Raises:
        StorageError: The file could not be written.
    """
    draft = path.parent / f".{path.name}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError as error:
        raise StorageError(f"{path.parent} is a file, not a folder") from error
    except OSError as error:
        raise StorageError(f"{path}: {error.strerror}") from error
