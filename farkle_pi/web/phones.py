"""The phones that are paired, and the PIN that pairs another."""

import hashlib
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

import msgspec
from msgspec.structs import replace

from farkle_pi.store.folders import writing
from farkle_pi.support.errors import FarkleError, StorageError
from farkle_pi.support.words import _

PHONES_FILE = "phones.json"
PIN_LASTS = 300.0  # seconds
MOST_WRONG_PINS = 5  # from all phones together, within LOCK_OUT
LOCK_OUT = 60.0  # seconds
MOST_PHONES = 50

log = logging.getLogger(__name__)


class WrongPinError(FarkleError):
    """The PIN is wrong, used or too old."""


class TooManyPinsError(FarkleError):
    """So many wrong PINs were given that all are refused for a minute."""


class Phone(msgspec.Struct, frozen=True):
    """What a paired device may do."""

    watch_only: bool = False
    seat: str | None = None  # The name of the remote seat that it plays for.
    displaced: bool = False  # Another player has taken that name since.


@dataclass(frozen=True)
class _Invitation:
    pin: str
    watch_only: bool
    ends: float

    def accepts(self, pin: str, now: float) -> bool:
        digits = "".join(pin.split()).encode(errors="replace")
        return now < self.ends and secrets.compare_digest(digits, self.pin.encode())


def _new_pin() -> str:
    return f"{secrets.randbelow(10**6):06}"


def _hash_of(token: str) -> str:
    """Only hashes are saved, so that a copy of the file lets nobody in."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Phones:
    """The paired devices. Each is known by a secret token, which it holds in a cookie."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path = folder / PHONES_FILE
        self._clock = clock
        self._lock = Lock()
        self._phones = self._load()
        self._invitation: _Invitation | None = None
        self._camera_invitation: _Invitation | None = None
        self._wrong_pins_at = deque[float](maxlen=MOST_WRONG_PINS)

    def invite(self, watch_only: bool) -> str:
        """Make a PIN that pairs one phone. It replaces any earlier PIN."""
        pin = _new_pin()
        self._invitation = _Invitation(pin, watch_only, self._clock() + PIN_LASTS)
        return pin

    def invite_a_camera(self) -> str:
        """The PIN for the phone that will be the camera. It stays valid while it is asked for."""
        with self._lock:
            now, last = self._clock(), self._camera_invitation
            pin = last.pin if last and now < last.ends else _new_pin()
            self._camera_invitation = _Invitation(pin, False, now + PIN_LASTS)
        return pin

    def pair(self, pin: str) -> str:
        """Pair the phone that gave this PIN, and return its token.

        Raises:
            WrongPinError: The PIN is wrong, used or too old.
            TooManyPinsError: Somebody has been guessing.
        """
        now = self._clock()
        if sum(now - at < LOCK_OUT for at in self._wrong_pins_at) == MOST_WRONG_PINS:
            raise TooManyPinsError(_("Too many wrong PINs. Wait a minute"))
        invitation = self._use_invitation(pin, now)
        if not invitation:
            self._wrong_pins_at.append(now)
            raise WrongPinError(_("That PIN is wrong, used or too old. Ask for a new code"))
        return self.remember(None, Phone(invitation.watch_only))

    def _use_invitation(self, pin: str, now: float) -> _Invitation | None:
        with self._lock:
            usual, for_a_camera = self._invitation, self._camera_invitation
            if usual and usual.accepts(pin, now):
                self._invitation = None
                return usual
            if for_a_camera and for_a_camera.accepts(pin, now):
                self._camera_invitation = None
                return for_a_camera
        return None

    def find(self, token: str | None) -> Phone | None:
        """The paired phone that holds this token, if any."""
        return self._phones.get(_hash_of(token)) if token else None

    def remember(self, token: str | None, phone: Phone) -> str:
        """Save what a phone may do, and return its token. An unknown phone gets a new one."""
        if not token or not self.find(token):
            token = secrets.token_urlsafe(32)
        with self._lock:
            phones = [*self._phones.items(), (_hash_of(token), phone)]
            self._phones = dict(phones[-MOST_PHONES:])
            self._try_to_save()
        return token

    def follow_renames(self, renames: Mapping[str, str]) -> None:
        """Keep each phone at its seat. `renames` has the players' old and new names."""
        with self._lock:
            moved = {}
            for key, phone in self._phones.items():
                if phone.seat and phone.seat in renames and not phone.displaced:
                    moved[key] = replace(phone, seat=renames[phone.seat])
                elif phone.seat in renames.values():
                    moved[key] = replace(phone, displaced=True)
            if moved:
                self._phones = {**self._phones, **moved}
                self._try_to_save()

    def forget_all(self) -> None:
        """Unpair every phone.

        Raises:
            StorageError: That could not be saved, so they will be back after a restart.
        """
        with self._lock:
            self._invitation = self._camera_invitation = None
            try:
                self._save({})  # First, so that a phone that is seen to be forgotten stays so.
            finally:
                self._phones = {}

    def _load(self) -> dict[str, Phone]:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=dict[str, Phone])
        except FileNotFoundError:
            return {}
        except (OSError, ValueError):
            log.warning("%s cannot be read, so phones must pair again", self._path, exc_info=True)
            return {}

    def _save(self, phones: dict[str, Phone]) -> None:
        with writing(self._path) as draft:
            draft.write_bytes(msgspec.json.encode(phones))

    def _try_to_save(self) -> None:
        try:
            self._save(self._phones)
        except StorageError:
            log.warning("This change to the phones lasts only until a restart", exc_info=True)
