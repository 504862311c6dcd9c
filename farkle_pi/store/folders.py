"""Where the box keeps things."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from farkle_pi.errors import StorageError

SERVICE_FOLDER = Path("/var/lib/farkle-pi")


def data_folder(given: Path | None) -> Path:
    """Absolute, because importing lgpio may change the working directory."""
    state = os.environ.get("STATE_DIRECTORY", "").split(os.pathsep)[0]
    service = SERVICE_FOLDER if SERVICE_FOLDER.is_dir() else None
    return Path(
        given or state or service or user_data_path("farkle-pi", appauthor=False)
    ).absolute()


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which then takes the place of `path` whole or not at all."""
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
