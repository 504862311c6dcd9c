"""Text as people type it, the limits, and endings that must be quiet."""

import os
import signal
import subprocess
import zipfile
from functools import partial
from pathlib import Path

import pytest

from farkle_pi import Rules
from farkle_pi.recording.labels import Label, read_labels
from farkle_pi.store.settings_store import SettingsStore
from tests.helpers import PROGRAM, ROOT
from tests.test_faults import until

ENCODINGS = [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]


@pytest.mark.parametrize(("encoding", "newline"), ENCODINGS)
def test_each_kind_of_text_reads_like_a_clean_one(encoding, newline, tmp_path, farkle_pi):
    def saved(name, text):
        (tmp_path / name).write_text(text, encoding, newline=newline)
        return tmp_path / name

    rules = saved(
        "Ours.TOML", '\nExtends\t=\t"Zilch"\n\nTARGET = 12,500  # café\ntoxic_twos = True\n'
    )
    assert Rules.load(rules) == Rules.load("zilch").changed(
        name="Ours", target=12500, toxic_twos=True
    )
    script = "PLAYERS\tZoë\tBob\n\nRules Ours.TOML\nDice 1,1, 1\t2 3 4\nPress bank\n"
    script += "EXPECT Score ZOË 1,000\n"
    assert farkle_pi("replay", saved("game.txt", script), "--json").lines[-1]["turn"] == "Bob"
    SettingsStore(
        saved("settings.toml", '# mine\nPanel = "SH1106"\nnames = ["Zoë"]\nHints = TRUE\n')
    ).change(volume=1)
    settings = SettingsStore(tmp_path / "settings.toml").current
    assert (settings.panel, settings.names, settings.hints, settings.volume) == (
        "sh1106",
        ("Zoë",),
        True,
        1,
    )
    saved("labels.jsonl", '\n{"File": "dés.jpg",\t"FACES": ["1", 2]}\n\n')
    assert read_labels(tmp_path) == [Label("dés.jpg", [1, 2])]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("players " + ",".join(f"P{n}" for n in range(13)), "1 to 12 players, not 13"),
        ("players " + "x" * 41, "1 to 40 characters, not 41"),
        ("set target = 1,000,001", "1 to 1,000,000"),
        ("set target = 10.5", "target cannot be '10.5'"),
        ("tray" + " 1@1,1" * 61, "60 dice at most"),
        ("set target = 5000; opening 0", "takes key = value"),
        ("motion\n" * 100_001, "100,000 lines at most"),
        ("#" * 5_001, "over 5,000 characters"),
        ("# many words\n" * 400_000, "5,000 kB at most"),
        (" \n", "the script is empty"),
    ],
    ids=range(10),
)
def test_a_script_past_a_limit_is_refused_with_the_limit(text, message, tmp_path, farkle_pi):
    (tmp_path / "game.txt").write_text(text)
    ran = farkle_pi("replay", tmp_path / "game.txt")
    assert (ran.status, message in ran.err) == (1, True), ran.err


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"play.txt": "see /etc/hostname"}, "cannot name a file"),
        ({"play.txt": "rules ../house.toml"}, "cannot name a file"),
        ({"play.txt": "\n" * 5_000_001}, "play.txt is over 5 MB"),
        ({"x" * 60_000 + str(n): "" for n in range(90)}, "index is too long"),
    ],
    ids=range(4),
)
def test_a_bundle_stays_inside_itself_and_its_limits(parts, message, tmp_path, farkle_pi):
    with zipfile.ZipFile(
        ROOT / "fixtures/formats/9ebff01/data/recordings/minute-20261225-1.zip"
    ) as sample:
        parts = {"journal.jsonl": sample.read("journal.jsonl"), "../out.txt": "x", **parts}
    (tmp_path / "in").mkdir()
    with zipfile.ZipFile(tmp_path / "in/bundle.zip", "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, data in parts.items():
            bundle.writestr(name, data)
    assert message in farkle_pi("replay", tmp_path / "in/bundle.zip").err
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "bundle.zip"]


@pytest.mark.parametrize("command", ["rules", "keeps 1 5 --json", "play --demo", "--help"])
def test_a_closed_pipe_ends_quietly(command):
    reading, writing = os.pipe()
    os.close(reading)
    ran = subprocess.run(
        [PROGRAM, *command.split()],
        stdout=writing,
        stderr=subprocess.PIPE,
        stdin=subprocess.DEVNULL,
    )
    os.close(writing)
    assert ran.stderr == b""


@pytest.mark.parametrize("command", ["keeps - --json", "play --demo --port 0"])
def test_ctrl_c_ends_quietly(command):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A background job would ignore it.
    heeds_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([PROGRAM, *command.split()], preexec_fn=heeds_ctrl_c, **pipes) as process:
        process.stdin.write(b"1 5\n")
        process.stdin.flush()
        assert process.stdout.readline()
        # Python holds back a signal that comes just before a read, until that read is over.
        stat = Path(f"/proc/{process.pid}/stat")
        until(lambda: not stat.exists() or ") S " in stat.read_text())
        process.send_signal(signal.SIGINT)
        assert process.wait(60) in (0, 130)
        assert process.stderr.read() == b""


def test_version_help_and_completion(farkle_pi):
    assert farkle_pi("--version").out.startswith("farkle-pi 2.")
    listed = farkle_pi("--help").out.partition("Commands:")[2].strip().splitlines()
    for command in (line.split()[0] for line in listed):
        assert f"Example: farkle-pi {command}" in " ".join(
            farkle_pi(command, "--help").out.replace("-\n  ", "-").split()
        )
    typed = {
        "_FARKLE_PI_COMPLETE": "complete_bash",
        "COMP_WORDS": "farkle-pi rep",
        "COMP_CWORD": "1",
    }
    assert subprocess.check_output([PROGRAM], env={**os.environ, **typed}).split() == [b"replay"]
