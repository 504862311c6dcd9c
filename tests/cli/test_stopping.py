"""`play` always stops when it is told to, and says what it could not save."""

import json
import resource
import signal
import subprocess
import time
from contextlib import contextmanager

import httpx2 as httpx

from tests.helpers import PROGRAM


@contextmanager
def playing():
    flags = ["--json", "--camera", "none", "--port", "0", "--players", "Ann,Bob"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([PROGRAM, "play", *flags], **pipes) as process:
        try:
            page = next(line["url"] for line in map(json.loads, process.stdout) if "url" in line)
            with httpx.Client(base_url=f"{page}api", trust_env=False, timeout=60) as api:
                api.get("state")
                yield process, api
        finally:
            process.kill()


def test_a_signal_that_comes_after_the_loops_wait_has_run_out():
    with playing() as (process, _):
        process.send_signal(signal.SIGSTOP)
        time.sleep(0.3)
        process.terminate()
        process.send_signal(signal.SIGCONT)
        assert process.wait(60) == 0


def test_many_signals_at_once():
    with playing() as (process, _):
        for _ in range(300):
            process.send_signal(signal.SIGTERM)
            process.send_signal(signal.SIGINT)
        assert "scores" in process.communicate(timeout=60)[0]


def test_stopped_with_a_full_disk_it_says_what_is_unsaved_and_fails():
    with playing() as (process, api):
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, 0))
        reply = api.post("order", json={"do": "adjust", "name": "Ann", "points": 350})
        assert reply.json()["saved"] is False
        assert api.post("order", json={"do": "save rules", "name": "Ours"}).status_code == 500
        process.terminate()
        out, err = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "Ann 350" in err.splitlines()[-1]
    assert not any(line.startswith('{"scores"') for line in out.splitlines())
