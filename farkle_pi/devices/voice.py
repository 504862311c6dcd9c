"""The voice, through espeak-ng. It speaks in a process of its own, so it never delays play."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from farkle_pi.errors import DeviceError

AMPLITUDE = (0, 40, 100, 180)  # at each volume
WORDS_A_MINUTE = 185


def command(volume: int, speaker: str = "") -> list[str]:
    if not (program := shutil.which("espeak-ng")):
        raise DeviceError("The voice needs espeak-ng: sudo apt install espeak-ng")
    options = ["-v", "en", "-b", "1", "-s", str(WORDS_A_MINUTE), "-a", str(AMPLITUDE[volume])]
    return [program, *options, *(["-d", speaker] if speaker else []), "--stdin"]


def as_input(text: str) -> bytes:
    """espeak-ng would read [[this]] in a name as phonemes."""
    return text.replace("[", " ").encode()


class Voice:
    def __init__(self) -> None:
        self._speaking: subprocess.Popen[bytes] | None = None

    def say(self, text: str, volume: int, speaker: str = "") -> None:
        """Newer words cut off older."""
        self.hush()
        self._speaking = subprocess.Popen(
            command(volume, speaker), stdin=subprocess.PIPE, stderr=subprocess.PIPE
        )
        assert self._speaking.stdin
        with suppress(BrokenPipeError), self._speaking.stdin as words:
            words.write(as_input(text))

    def finished(self) -> bool:
        """Raises if the last words could not be played."""
        speaking = self._speaking
        if not speaking or speaking.poll() is None:
            return not speaking
        assert speaking.stderr
        complaint = speaking.stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
        self.hush()
        if speaking.returncode or complaint.startswith("error"):  # it exits 0 with no sound card
            raise DeviceError(
                f"The speaker does not play ({complaint}). Check the `speaker` setting"
            )
        return True

    def hush(self) -> None:
        speaking, self._speaking = self._speaking, None
        if speaking:
            with speaking:
                speaking.kill()


@contextmanager
def voice() -> Iterator[Voice]:
    speaker = Voice()
    try:
        yield speaker
    finally:
        speaker.hush()
