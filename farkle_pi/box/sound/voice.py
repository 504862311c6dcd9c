"""The voice, through espeak-ng. It speaks in a process of its own, so it never delays play."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from farkle_pi.box.sound.pronouncing import as_ssml
from farkle_pi.settings.settings import Settings
from farkle_pi.support.errors import DeviceError
from farkle_pi.support.language import ENGLISH

AMPLITUDE = (0, 40, 100, 180)  # at each volume
USUAL_SPEED = Settings().voice_speed
SOUND_CARDS = Path("/proc/asound")


def _usb_speaker() -> str:
    """The ALSA name of the first USB sound card that can play, or "" if there is none."""
    try:
        streams = (SOUND_CARDS / "pcm").read_text(errors="replace")
        # A line reads "02-00: USB Audio : USB Audio : playback 1". A webcam's has only "capture".
        for number in re.findall(r"^(\d+)-00:.*: playback", streams, re.MULTILINE):
            card = SOUND_CARDS / f"card{int(number)}"
            if (card / "usbid").exists():
                return f"plughw:CARD={(card / 'id').read_text().strip()}"
    except FileNotFoundError:
        pass  # This system has no ALSA, or the card has just been unplugged.
    return ""


def _has_sound_server() -> bool:
    runtime = os.environ.get("XDG_RUNTIME_DIR")
    return bool(runtime and Path(runtime, "pulse/native").exists())


def sound_device(speaker: str) -> str:
    """The ALSA name to play on for the `speaker` setting, or "" for the system's default."""
    if speaker.startswith("hw:"):
        return f"plug{speaker}"  # The voice is mono, and only plughw converts it to stereo.
    if speaker or _has_sound_server():  # On a desktop, people choose their own default.
        return speaker
    return _usb_speaker()  # ALSA's default is card 0, which on a Pi is the jack or HDMI.


def command(volume: int, speaker: str = "", speed: int = USUAL_SPEED) -> list[str]:
    """The command line that speaks the SSML on its standard input, at `speed` words a minute.

    Raises:
        DeviceError: espeak-ng is not installed.
    """
    program = shutil.which("espeak-ng")
    if not program:
        raise DeviceError("The voice needs espeak-ng: sudo apt install espeak-ng")
    options = ["-m", "-b", "1", "-s", str(speed), "-a", str(AMPLITUDE[volume])]
    device = sound_device(speaker)
    if device:
        options += ["-d", device]
    return [program, *options, "--stdin"]


class Voice:
    """Speaks one text at a time."""

    def __init__(self) -> None:
        self._speaking: subprocess.Popen[bytes] | None = None

    def say(
        self,
        text: str,
        volume: int,
        speaker: str = "",
        speed: int = USUAL_SPEED,
        language: str = ENGLISH,
    ) -> None:
        """Start to speak the text, and cut off whatever was being said."""
        self.hush()
        self._speaking = subprocess.Popen(
            command(volume, speaker, speed), stdin=subprocess.PIPE, stderr=subprocess.PIPE
        )
        assert self._speaking.stdin
        # If espeak-ng has already ended, `finished` reports why.
        with suppress(BrokenPipeError), self._speaking.stdin as words:
            words.write(as_ssml(text, language).encode())

    def finished(self) -> bool:
        """Whether the last text has been spoken to its end.

        Raises:
            DeviceError: It could not be played.
        """
        speaking = self._speaking
        if speaking is None:
            return True
        if speaking.poll() is None:
            return False
        assert speaking.stderr
        errors = speaking.stderr.read().decode(errors="replace")
        last_line = errors.strip().rpartition("\n")[2]
        self.hush()
        if speaking.returncode or last_line.startswith("error"):  # It exits 0 with no sound card.
            raise DeviceError(
                f"The speaker does not play ({last_line}). Check the `speaker` setting"
            )
        return True

    def hush(self) -> None:
        """Stop speaking."""
        if self._speaking:
            with self._speaking:
                self._speaking.kill()
        self._speaking = None


@contextmanager
def voice() -> Iterator[Voice]:
    """Give a `Voice`, and silence it on the way out."""
    speaker = Voice()
    try:
        yield speaker
    finally:
        speaker.hush()
