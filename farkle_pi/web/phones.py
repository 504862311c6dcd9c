"""The phones that are paired, and the PIN that pairs another."""

import hashlib
import secrets
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

import msgspec

from farkle_pi.errors import FarkleError, StorageError
from farkle_pi.store.folders import writing

PHONES_FILE = "phones.json"
PIN_LASTS = 300.0  # seconds
MOST_WRONG_PINS, LOCK_OUT = 5, 60.0  # from all phones together, and within so many seconds
MOST_PHONES = 50


class WrongPinError(FarkleError):
    pass


class TooManyPinsError(FarkleError):
    pass


class Phone(msgspec.Struct, frozen=True):
    watch_only: bool = False
    seat: str | None = None  # the name of its remote seat


@dataclass(frozen=True)
class _Invitation:
    pin: str
    watch_only: bool
    ends: float


def _digest(token: str) -> str:
    """So that the file, which the builder may send to somebody, lets nobody in."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Phones:
    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path, self._clock, self._lock = folder / PHONES_FILE, clock, Lock()
        self._phones: dict[str, Phone] = {}
        self._invitation: _Invitation | None = None
        self._wrong_at = deque[float](maxlen=MOST_WRONG_PINS)
        with suppress(OSError, ValueError):  # they can all pair again
            self._phones = msgspec.json.decode(self._path.read_bytes(), type=dict[str, Phone])

    def invite(self, watch_only: bool) -> str:
        """A PIN that pairs one phone."""
        pin = f"{secrets.randbelow(10**6):06}"
        self._invitation = _Invitation(pin, watch_only, self._clock() + PIN_LASTS)
        return pin

    def pair(self, pin: str) -> str:
        """Gives the new phone's token."""
        now, invitation = self._clock(), self._invitation
        if len(self._wrong_at) == MOST_WRONG_PINS and now - self._wrong_at[0] < LOCK_OUT:
            raise TooManyPinsError("Too many wrong PINs. Wait a minute")
        given = "".join(pin.split()).encode(errors="replace")
        if not (
            invitation
            and now < invitation.ends
            and secrets.compare_digest(given, invitation.pin.encode())
        ):
            self._wrong_at.append(now)
            raise WrongPinError(
                "That PIN is wrong, used or too old. On the box: Extras, Pair a phone"
            )
        self._invitation = None
        return self.remember(None, Phone(invitation.watch_only))

    def find(self, token: str | None) -> Phone | None:
        return self._phones.get(_digest(token)) if token else None

    def remember(self, token: str | None, phone: Phone) -> str:
        token = token if token and self.find(token) else secrets.token_urlsafe(32)
        with self._lock, suppress(StorageError):  # on a full card, it lasts until the box stops
            self._keep(dict([*self._phones.items(), (_digest(token), phone)][-MOST_PHONES:]))
        return token

    def forget_all(self) -> None:
        self._invitation = None
        with self._lock:
            self._keep({})

    def _keep(self, phones: dict[str, Phone]) -> None:
        self._phones = phones
        with writing(self._path) as draft:
            draft.write_bytes(msgspec.json.encode(phones))
