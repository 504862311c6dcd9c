import shutil
import subprocess
import time
import wave

import numpy as np
import pytest

from farkle_pi.devices import voice
from farkle_pi.errors import DeviceError

needs_espeak = pytest.mark.skipif(
    not shutil.which("espeak-ng"), reason="sudo apt install espeak-ng"
)


def sound_of(text, volume, folder):
    subprocess.run(
        [*voice.command(volume), "-w", folder / "said.wav"], input=voice.as_input(text), check=True
    )
    with wave.open(str(folder / "said.wav")) as said:
        return np.frombuffer(said.readframes(said.getnframes()), np.int16).astype(
            float
        ), said.getframerate()


@needs_espeak
def test_real_speech_is_sound_that_follows_the_volume(tmp_path):
    text = "1, 2, 3, 3, 5, 6. Keep 1 and 5 for 150, throw any four."
    (quiet, rate), (loud, _) = (sound_of(text, volume, tmp_path) for volume in (1, 3))
    power, hertz = np.abs(np.fft.rfft(loud)) ** 2, np.fft.rfftfreq(len(loud), 1 / rate)
    assert 3 < len(loud) / rate < 9
    assert loud.std() > 2 * quiet.std() > 1000
    assert power[(hertz > 80) & (hertz < 4000)].sum() > 0.9 * power.sum()


@needs_espeak
@pytest.mark.parametrize(
    ("name", "spoken"), [("[[h@l'oU]]", "at"), ("--version", "v'3:"), ("<b>Zoë", "b")]
)
def test_names_stay_text(name, spoken):
    ran = subprocess.run(
        [*voice.command(1), "-qx"], input=voice.as_input(name), capture_output=True
    )
    assert spoken in ran.stdout.decode().replace("'a", "a").replace(",", "")


@needs_espeak
def test_a_speaker_that_is_not_there_is_a_fault():
    with voice.voice() as speaker, pytest.raises(DeviceError, match="speaker does not play"):
        speaker.say("Hello", 1, "hw:99")
        while not speaker.finished():
            time.sleep(0.02)


def test_newer_words_cut_off_older(monkeypatch):
    monkeypatch.setattr(voice, "command", lambda volume, speaker: ["sleep", "600"])
    with voice.voice() as speaker:
        speaker.say("old", 1)
        old = speaker._speaking
        speaker.say("new", 1)
        assert (old.poll() is None, speaker.finished()) == (False, False)


def test_with_no_espeak_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(DeviceError, match="apt install espeak-ng"):
        voice.Voice().say("Hello", 1)
