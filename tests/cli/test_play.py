"""The program as a process: with pipes, with signals, and in a terminal."""

import json
import os
import select
import signal
import subprocess
from contextlib import contextmanager

from farkle_pi.store.journal import Journal
from tests.helpers import PROGRAM


@contextmanager
def in_a_terminal(*arguments):
    ours, theirs = os.openpty()
    env = {**os.environ, "TERM": "xterm", "GPIOZERO_PIN_FACTORY": "none-such"}
    with subprocess.Popen(
        [PROGRAM, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=env
    ) as process:

        def type_and_await(keys, text):
            os.write(ours, keys.encode())
            seen = b""
            while text.encode() not in seen:
                assert select.select([ours], [], [], 60)[0], seen[-2000:].decode(errors="replace")
                seen += os.read(ours, 65536)
            return seen.decode(errors="replace")

        try:
            yield process, type_and_await
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_on_a_laptop_keys_are_the_buttons_and_a_kill_loses_nothing(data_dir):
    arguments = ("play", "--camera", "99", "--players", "Ann,Bob")
    with in_a_terminal(*arguments) as (process, type_and_await):
        assert "┌" in type_and_await("", "Webcam 99 is missing")
        type_and_await("b", "Ann starts")
        type_and_await("Nnrnnrbbbr", "Ann banks 500")  # hold NEXT, enter the points, +500, done
        process.send_signal(signal.SIGKILL)
    assert Journal(data_dir / "games.sqlite").latest().scores == {"Ann": 500, "Bob": 0}
    with in_a_terminal(*arguments) as (process, type_and_await):
        type_and_await("", "Webcam 99 is missing")
        assert "Ann    500" in type_and_await("q", "Bob      0")
        assert process.wait(30) == 0


def test_the_demo_throws_when_asked():
    with in_a_terminal("play", "--demo") as (process, type_and_await):
        type_and_await("", "SPACE")
        type_and_await(" ", "Ann threw")
        type_and_await("u", "Took back the throw")
        type_and_await("q", "Scores")
        assert process.wait(30) == 0


def test_missing_devices_are_named_and_sigterm_stops_cleanly(data_dir):
    data_dir.mkdir()
    (data_dir / "settings.toml").write_text("camera = 99\ni2c_port = 250")
    env = {**os.environ, "GPIOZERO_PIN_FACTORY": "none-such"}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([PROGRAM, "play"], text=True, env=env, **pipes) as process:
        said = (line for line in process.stderr if line.startswith("farkle-pi: "))
        faults = {next(said).split(": ")[1] for _ in range(4)}
        process.terminate()
        assert (process.wait(30), process.stderr.read()) == (0, "")
    assert faults == {"NO CAMERA", "NO PANEL", "NO BUTTONS", "NO BUZZER"}


def test_with_no_terminal_the_demo_plays_a_game_that_its_recording_replays(
    data_dir, tmp_path, farkle_pi
):
    (tmp_path / "short.toml").write_text("target = 500\nopening = 0\nlast_round = 'once'")
    arguments = ["play", "--demo", "--record", "--json", "--rules", tmp_path / "short.toml"]
    ran = subprocess.run(
        [PROGRAM, *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
        timeout=300,
    )
    result = json.loads(ran.stdout.splitlines()[-1])
    assert result["scores"][result["winner"]] >= 500
    assert [path.name for path in data_dir.iterdir()] == ["recordings"]
    (bundle,) = (data_dir / "recordings").iterdir()
    assert farkle_pi("replay", bundle, "--json").lines[-1]["scores"] == result["scores"]
