import shutil
import subprocess
import time
import wave

import numpy as np
import pytest

from farkle_pi.box.sound import voice
from farkle_pi.box.sound.pronouncing import as_spoken, as_ssml, can_say
from farkle_pi.support.errors import DeviceError

needs_espeak = pytest.mark.skipif(
    not shutil.which("espeak-ng"), reason="sudo apt install espeak-ng"
)


def sound_of(text, volume, folder):
    subprocess.run(
        [*voice.command(volume), "-w", folder / "said.wav"],
        input=as_ssml(text, "en").encode(),
        check=True,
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
        [*voice.command(1), "-qx"], input=as_ssml(name, "en").encode(), capture_output=True
    )
    assert spoken in ran.stdout.decode().replace("'a", "a").replace(",", "")


@needs_espeak
def test_a_speaker_that_is_not_there_is_a_fault():
    with voice.voice() as speaker, pytest.raises(DeviceError, match="speaker does not play"):
        speaker.say("Hello", 1, "hw:99")
        while not speaker.finished():
            time.sleep(0.02)


def test_newer_words_cut_off_older(monkeypatch):
    monkeypatch.setattr(voice, "command", lambda *options: ["sleep", "600"])
    with voice.voice() as speaker:
        speaker.say("old", 1)
        old = speaker._speaking
        speaker.say("new", 1)
        assert (old.poll() is None, speaker.finished()) == (False, False)


def test_with_no_espeak_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(DeviceError, match="apt install espeak-ng"):
        voice.Voice().say("Hello", 1)


@pytest.fixture
def sound_cards(tmp_path, monkeypatch):
    """A Pi 4 with a webcam's microphone and a USB speaker, as ALSA lists them."""
    cards = {
        0: ("Headphones", "bcm2835 Headphones : bcm2835 Headphones : playback 8"),
        1: ("C270", "USB Audio : USB Audio : capture 1"),
        10: ("UACDemoV10", "USB Audio : USB Audio : playback 1"),
    }
    lines = []
    for number, (name, stream) in cards.items():
        card = tmp_path / f"card{number}"
        card.mkdir()
        (card / "id").write_text(f"{name}\n")
        if stream.startswith("USB"):
            (card / "usbid").write_text("1908:2070\n")
        lines.append(f"{number:02}-00: {stream}\n")
    (tmp_path / "pcm").write_text("".join(lines))
    monkeypatch.setattr(voice, "SOUND_CARDS", tmp_path)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    return tmp_path


@needs_espeak
@pytest.mark.parametrize(
    ("speaker", "device"),
    [
        ("", "plughw:CARD=UACDemoV10"),
        ("hw:CARD=X,DEV=0", "plughw:CARD=X,DEV=0"),
        ("pulse", "pulse"),
    ],
)
def test_the_voice_goes_to_the_usb_speaker_by_a_name_that_converts(sound_cards, speaker, device):
    assert voice.command(1, speaker)[-3:-1] == ["-d", device]


def test_a_desktop_and_a_pi_with_no_usb_speaker_keep_their_default(sound_cards):
    (sound_cards / "pulse").mkdir()
    (sound_cards / "pulse/native").touch()
    assert voice.sound_device("") == ""
    (sound_cards / "pulse/native").unlink()
    (sound_cards / "card10/usbid").unlink()
    assert voice.sound_device("") == ""


def phonemes(text, language):
    options = ["espeak-ng", "-qx", "-v", language]
    return subprocess.run([*options, text], capture_output=True, text=True).stdout.split()


@needs_espeak
@pytest.mark.parametrize(
    ("name", "voice_of_name", "read_as"),
    [
        ("Бабушка", "ru", None),
        ("奶奶", "cmn-latn-pinyin", None),
        ("ليلى", "ar", None),
        ("Nguyễn", "de", "Nguyen"),
    ],
)
def test_a_name_is_spoken_by_a_voice_for_its_script_and_the_rest_in_the_tables(
    name, voice_of_name, read_as
):
    text = as_ssml(f"{name} hat 300", "de")
    ran = subprocess.run([*voice.command(1), "-qx"], input=text, capture_output=True, text=True)
    heard = ran.stdout.split()
    assert heard[0] == phonemes(read_as or name, voice_of_name)[0]
    assert heard[-1] == phonemes("300", "de")[-1]


def test_a_name_with_no_voice_is_known_to_have_none():
    assert [can_say(name) for name in ("Zoë", "奶奶", "さくら", "Ann ❤️")] == [True] * 4
    assert [can_say(name) for name in ("סבתא", "お母さん", "ᏣᎳᎩ")] == [False] * 3


def test_english_numbers_are_said_as_at_a_table():
    text = "Three 6s. 1500. Ann has 2350, Cy 11500. Press BANK"
    said = "Three sixes. Fifteen hundred. Ann has twenty-three fifty, Cy 11500. Press Bank"
    assert as_spoken(text, "en") == said
