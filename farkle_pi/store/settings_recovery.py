"""Lets the box start when the card has damaged its settings file."""

import logging
import tomllib
from functools import partial
from pathlib import Path

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from farkle_pi.settings.settings import Settings
from farkle_pi.store import damaged_files
from farkle_pi.store.database import our_errors
from farkle_pi.store.folders import PRIVATE, writing
from farkle_pi.store.settings_store import SETTINGS_FILE, SettingsStore, read_settings
from farkle_pi.support.errors import DamageError, InvalidInputError, StorageError
from farkle_pi.support.text import lines_of, read_toml, toml_text
from farkle_pi.support.words import _, joined

LAST_GOOD_FILE = "settings.last-good.toml"

log = logging.getLogger(__name__)


def open_settings(folder: Path) -> tuple[SettingsStore, DamageError | None]:
    """The settings for `play`, and what to tell the players if they are not the file's.

    A file that is zeroed or cut off is set aside. One that is not TOML for another reason is left
    for its owner to correct. Either way, the last good settings or the defaults are used. One that
    lacks only its last lines is obeyed, since its owner may have deleted them.

    Raises:
        InvalidInputError: The file is whole, and has a key or a value that is not allowed.
    """
    path = folder / SETTINGS_FILE
    keep_copy = partial(_keep_copy, folder)
    is_damaged = _is_damaged(folder)
    if not is_damaged:
        try:
            settings = read_settings(path)
        except InvalidInputError as error:
            if not isinstance(error.__cause__, tomllib.TOMLDecodeError):
                raise
            log.warning("The settings have a typing mistake", exc_info=True)
            what_is_wrong = _(
                "{file} has a mistake: {mistake}", file=SETTINGS_FILE, mistake=str(error.__cause__)
            )
        else:
            lost_lines = _save_lost_lines(folder, settings)
            keep_copy()
            return SettingsStore(path, settings, keep_copy), lost_lines
    last_good = _last_good(folder)
    if is_damaged:
        what_is_wrong = _set_aside(folder, put_back_last_good=last_good is not None)
    in_use = _("Using the last good settings") if last_good else _("Using the defaults")
    store = SettingsStore(path, last_good or Settings(), keep_copy)
    return store, DamageError(joined(". ", [what_is_wrong, in_use]))


def _is_damaged(folder: Path) -> bool:
    """Whether the settings file is not text, or stops in the middle of something."""
    path = folder / SETTINGS_FILE
    try:
        text = toml_text(path)
        content = path.read_bytes()
    except (OSError, InvalidInputError) as error:
        is_missing_or_closed = isinstance(error.__cause__, FileNotFoundError | PermissionError)
        return not is_missing_or_closed
    # Somebody who deletes the last lines by hand leaves whole lines.
    ends_a_line = content.rstrip(b"\0").endswith((b"\n", b"\r"))
    is_cut_from_last_good = _is_beginning_of(content, folder / LAST_GOOD_FILE)
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return is_cut_from_last_good or (not ends_a_line and _fails_in_last_line(text))
    return is_cut_from_last_good and not ends_a_line


def _fails_in_last_line(text: str) -> bool:
    try:
        tomlkit.parse(text)  # Unlike tomllib, it gives the line as a number.
    except (TOMLKitError, RecursionError) as error:
        return isinstance(error, ParseError) and error.line >= len(lines_of(text))
    return False


def _save_lost_lines(folder: Path, settings: Settings) -> DamageError | None:
    """If the file has lost settings from its end, name them, and keep the longer copy."""
    lost = _lost_keys(folder, settings)
    if not lost:
        return None
    # Only the keys are told, since a value may be a password.
    told = _(
        "{file} has lost its last lines. Back at their defaults: {keys}",
        file=SETTINGS_FILE,
        keys=", ".join(lost),
    )
    try:
        place = damaged_files.new_place(folder)
        _copy(folder / LAST_GOOD_FILE, place / SETTINGS_FILE)
    except StorageError:
        log.warning("The earlier settings could not be set aside", exc_info=True)
        return DamageError(told)
    kept = _("The longer file is kept in {folder}", folder=place.relative_to(folder).as_posix())
    return DamageError(joined(". ", [told, kept]))


def _lost_keys(folder: Path, settings: Settings) -> list[str]:
    """The keys that the last good file had after all those of today's, and that mattered."""
    path, last_good = folder / SETTINGS_FILE, _last_good(folder)
    if not last_good or not path.exists():
        return []
    keys, earlier = (
        [key.lower() for key in read_toml(file)] for file in (path, folder / LAST_GOOD_FILE)
    )
    if earlier[: len(keys)] != keys:
        return []
    # The last key that is left may be a table, and have lost some of its own lines.
    is_cut = _is_beginning_of(path.read_bytes(), folder / LAST_GOOD_FILE)
    suspects = earlier if is_cut else earlier[len(keys) :]
    return [key for key in suspects if getattr(settings, key) != getattr(last_good, key)]


def _is_beginning_of(content: bytes, path: Path) -> bool:
    """Whether the file starts with `content`, and goes on with more than blank space."""
    try:
        whole = path.read_bytes()
    except OSError:
        log.debug("There is no copy of the settings to compare with", exc_info=True)
        return False
    return whole.startswith(content) and bool(whole[len(content) :].strip())


def _last_good(folder: Path) -> Settings | None:
    path = folder / LAST_GOOD_FILE
    try:
        return read_settings(path) if path.exists() else None
    except InvalidInputError:
        log.warning("The copy of the settings is damaged too", exc_info=True)
        return None


def _set_aside(folder: Path, put_back_last_good: bool) -> str:
    """Returns the words for what was done."""
    try:
        place = damaged_files.new_place(folder)
        damaged_files.set_aside(folder / SETTINGS_FILE, place)
        if put_back_last_good:
            _copy(folder / LAST_GOOD_FILE, folder / SETTINGS_FILE)
    except StorageError:
        log.warning("The damaged settings could not be set aside", exc_info=True)
        return _("{file} is damaged", file=SETTINGS_FILE)
    log.warning("The settings file was damaged, and is set aside in %s", place)
    return _("{file} is set aside", file=SETTINGS_FILE)


def _keep_copy(folder: Path) -> None:
    """Make the settings file the last good one, if it is good."""
    path, copy = folder / SETTINGS_FILE, folder / LAST_GOOD_FILE
    try:
        read_settings(path)
        if not path.exists():
            copy.unlink(missing_ok=True)
        elif not copy.exists() or _as_kept(copy) != _as_kept(path):
            _copy(path, copy)
    except (OSError, InvalidInputError, StorageError):
        log.warning("No copy of the settings could be kept", exc_info=True)


def _as_kept(path: Path) -> tuple[bytes, int]:
    return path.read_bytes(), path.stat().st_mode & PRIVATE


def _copy(source: Path, target: Path) -> None:
    """The copy is as private as the source, since it may hold a password."""
    with our_errors(source):
        content, mode = _as_kept(source)
    with writing(target, mode) as draft:
        draft.write_bytes(content)
