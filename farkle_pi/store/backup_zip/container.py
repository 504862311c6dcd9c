"""The zip itself. It is written and read a piece at a time, so its size costs no memory."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import SEEK_END, BufferedReader, BytesIO, RawIOBase
from typing import IO, TypeAlias, TypeVar, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec

from farkle_pi.store.saved_format import FORMAT
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.words import _

LABEL = "farkle-pi-backup.json"
LARGEST_ZIP = 2_000_000_000  # bytes, packed or unpacked
LARGEST_INDEX = 5_000_000  # bytes, which lists about 60,000 files
LARGEST_RECORD = 1_000_000  # bytes of settings, of rules or of names
PIECE = 256 * 1024  # bytes
# What zipfile raises for a file that is not a sound zip, or that has a password.
_UNSOUND = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError, OverflowError)

File: TypeAlias = tuple[str, Iterable[bytes]]  # its name in the zip, and its content in pieces
Kind = TypeVar("Kind")


class _Label(msgspec.Struct):
    format: int


class _Pipe:
    """Takes what ZipFile writes. It cannot seek, so ZipFile never goes back."""

    def __init__(self) -> None:
        self.buffer = BytesIO()

    def write(self, content: bytes, /) -> int:
        return self.buffer.write(content)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def take(self) -> bytes:
        taken, self.buffer = self.buffer, BytesIO()
        return taken.getvalue()


def record(name: str, value: object) -> File:
    """A small JSON file."""
    return name, [msgspec.json.encode(value)]


def zipped(*parts: Iterable[File]) -> Iterator[bytes]:
    """A backup of these files, in pieces. It needs no room on the card, which may be full."""
    pipe = _Pipe()
    with ZipFile(pipe, "w") as archive:
        for part in ([record(LABEL, _Label(FORMAT))], *parts):
            for name, pieces in part:
                entry = ZipInfo(name)
                entry.compress_type = ZIP_DEFLATED if ".json" in name else ZIP_STORED
                with archive.open(entry, "w") as file:
                    for piece in pieces:
                        file.write(piece)
                        if pipe.buffer.tell() > PIECE:
                            yield pipe.take()
    yield pipe.take()


class _IndexGuard:
    """A file that refuses a very long read, since ZipFile reads its whole index in one call."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1, /) -> bytes:
        if size > LARGEST_INDEX:
            raise InvalidInputError(_("That zip has too many files to be a backup"))
        return self._file.read(size)


class BackupZip:
    """A backup that somebody has sent. Its names and its content are not to be trusted."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self.sizes = {entry.filename: entry.file_size for entry in archive.infolist()}

    def open(self, name: str) -> IO[bytes]:
        """One of its files. A missing one is empty."""
        if name not in self.sizes:
            return BytesIO()
        # ZipFile's own readline is slow, and reads past its limit.
        return BufferedReader(cast(RawIOBase, self._archive.open(name)), PIECE)

    def record(self, name: str, kind: type[Kind]) -> Kind:
        """A small JSON file. A missing one is taken to be `{}`.

        Raises:
            InvalidInputError: It is too long, or is not of that kind.
        """
        with self.open(name) as file:
            content = file.read(LARGEST_RECORD)  # A longer one is cut short, and so refused.
        try:
            return msgspec.json.decode(content or b"{}", type=kind)
        except (ValueError, RecursionError) as error:
            raise damaged(name) from error


def damaged(name: str) -> InvalidInputError:
    """The refusal for a backup in which one file makes no sense."""
    return InvalidInputError(
        _("That backup is damaged, in {file}. Nothing is restored", file=ascii(name[:60]))
    )


def check_size(size: int, room: int) -> None:
    """Raise InvalidInputError unless a backup of so many bytes is allowed, and fits in `room`."""
    if size > LARGEST_ZIP:
        most = LARGEST_ZIP // 10**6
        raise InvalidInputError(_("A backup may have {most:,} MB at most", most=most))
    if size > room:
        raise InvalidInputError(
            _(
                "That backup needs {needed:,} MB, and the card has {room:,} MB to spare",
                needed=size // 10**6 + 1,
                room=max(room, 0) // 10**6,
            )
        )


@contextmanager
def open_zip(file: IO[bytes], room: int) -> Iterator[BackupZip]:
    """Open a backup, having checked every byte of it.

    Args:
        room: The bytes that the card can spare.

    Raises:
        InvalidInputError: It is no backup, or is damaged, too large or from a newer version.
    """
    not_a_backup = InvalidInputError(_("That file is not a whole backup from Farkle Pi"))
    try:
        archive = ZipFile(_IndexGuard(file))
        backup = BackupZip(archive)
        entries = archive.infolist()
        # Only these two methods unpack a piece at a time.
        methods = {entry.compress_type for entry in entries}
        if LABEL not in backup.sizes or not methods <= {ZIP_STORED, ZIP_DEFLATED}:
            raise not_a_backup
        # Files that overlap would have the same bytes read again and again.
        packed = sum(entry.compress_size for entry in entries)
        if len(entries) > len(backup.sizes) or packed > file.seek(0, SEEK_END):
            raise not_a_backup
        check_size(sum(backup.sizes.values()), room)
        if backup.record(LABEL, _Label).format > FORMAT:
            raise InvalidInputError(_("That backup is from a newer Farkle Pi. Upgrade this one"))
        if name := archive.testzip():
            raise damaged(name)
    except InvalidInputError:
        raise
    except _UNSOUND as error:
        raise not_a_backup from error
    with archive:
        yield backup
