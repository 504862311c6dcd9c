"""The secret behind the box's own dice. It is saved, so that a restart gives nobody other dice."""

import logging
import secrets
from pathlib import Path

from farkle_pi.store.folders import writing
from farkle_pi.support.errors import StorageError

SECRET_FILE = "dice-secret.txt"

log = logging.getLogger(__name__)


def dice_secret(folder: Path) -> str:
    """The folder's secret, which is made on first use."""
    path, secret = folder / SECRET_FILE, secrets.token_hex(16)
    try:
        saved = path.read_bytes().decode(errors="replace") if path.exists() else ""
        if len(saved) == len(secret):
            return saved
        with writing(path) as draft:
            draft.write_text(secret, encoding="utf-8")
    except (OSError, StorageError):
        log.warning("The box's dice will differ after a restart", exc_info=True)
    return secret
