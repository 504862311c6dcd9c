"""The bench test, with a builder who answers by what the simulated devices really do."""

from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest

from farkle_pi.box.panels import lcd
from farkle_pi.doctor import controls
from farkle_pi.doctor.aim import aim
from farkle_pi.doctor.builder import Builder
from farkle_pi.doctor.panel import bordered
from farkle_pi.doctor.report import bench_report
from farkle_pi.settings.boards import settings_from
from farkle_pi.settings.settings import Settings
from farkle_pi.sim.bus import ColourPanelBus
from farkle_pi.store.status import leave_status
from farkle_pi.support.errors import DeviceError

WIRING = {"ROLL": 5, "BANK": 6, "NEXT": 13, "UNDO": 26}
ASKED_ABOUT = ("panel", "buzzer", "speaker", "throw")


@pytest.fixture(autouse=True)
def espeak(tmp_path, monkeypatch):
    """A stand-in for espeak-ng that writes down what it is given."""
    program = tmp_path / "espeak-ng"
    program.write_text(f'#!/bin/sh\nread -r words\necho "$words" >>"{tmp_path}/said"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setitem(controls.TUNES, "hot dice", ((1047, 0.001),))
    monkeypatch.setattr(controls, "PUSH_WAIT", 0.01)
    return program


@pytest.fixture
def prompts():
    return []


@pytest.fixture
def bench(pi, pins, prompts):
    def with_answers(*answers, wiring=WIRING):
        left = list(answers)

        def read(prompt):
            prompts.append(prompt)
            if not left:
                raise EOFError
            return left.pop(0)

        def push(request):
            prompts.append(request)
            pin = wiring.get(request.split()[1])
            if pin:
                pins.pin(pin).drive_low()
                pins.pin(pin).drive_high()

        return replace(pi, ask=push, builder=Builder(read))

    return with_answers


def test_one_run_walks_through_every_part(examine, bench, prompts, shown, tmp_path):
    results = examine(bench("y", "Yes ", "r", "what?", "y", "", "y"))
    assert [" ".join(prompt.split()[:3]) for prompt in prompts] == [
        "Does the panel",
        *(f"Push {button} now" for button in WIRING),
        "Did the buzzer",
        *["Did the speaker"] * 3,
        "Throw six dice,",
        "Did you throw",
    ]
    assert results["throw"].found == "Did you throw 1 2 3 4 5 6? Yes"
    checks = [*ASKED_ABOUT, *(f"{button} button" for button in WIRING)]
    assert {results[check].verdict for check in checks} == {"ok"}
    assert bordered("Farkle Pi", Settings()).tobytes() in [picture.tobytes() for picture in shown]
    assert (tmp_path / "said").read_text().count("Hot dice") == 2


def test_each_no_says_what_to_check_and_is_in_the_report(examine, bench):
    results = examine(bench("n", "n", "n", "", "n", wiring=WIRING | {"NEXT": None}))
    remedies = {"panel": "sh1106", "NEXT button": "GPIO 13", "buzzer": "GPIO 12"}
    remedies |= {"speaker": "plughw:CARD=", "throw": "photo"}
    report = bench_report(list(results.values()), Settings())
    for check, remedy in remedies.items():
        assert remedy in results[check].advice
        assert f"FAILED {check}: {results[check].found}" in report
    assert "Raspberry Pi 4" in report
    assert "panel ssd1309 on i2c" in report


@pytest.mark.parametrize("answers", ["ssss", ""])
def test_a_step_that_is_skipped_or_not_answered_never_passes(examine, bench, answers):
    results = examine(bench(*answers))
    assert {results[check].verdict for check in ASKED_ABOUT} == {"does not apply"}


def test_a_throw_that_is_not_seen_fails(examine, bench):
    felt = np.full((240, 320, 3), (60, 110, 30), np.uint8)
    machine = replace(bench(*"yyy", ""), camera=lambda _: nullcontext(lambda: felt))
    assert examine(machine)["throw"][1:3] == ("failed", "No dice were seen")


@pytest.mark.parametrize(("voice", "verdict"), [(0, "warning"), (2, "failed")])
def test_a_missing_speaker_fails_only_if_the_voice_is_on(
    examine, bench, espeak, data_dir, voice, verdict
):
    espeak.write_text("#!/bin/sh\necho 'error: No such device' >&2\n")
    (data_dir / "settings.toml").write_text(f"voice = {voice}")
    result = examine(bench())["speaker"]
    assert (result.verdict, "No such device" in result.found) == (verdict, True)


def test_it_says_how_to_stop_a_running_service(examine, bench, data_dir, prompts):
    leave_status(data_dir / "run", {}, None)
    with pytest.raises(DeviceError, match="systemctl stop farkle-pi"):
        examine(bench())
    assert prompts == []


def test_a_hat_is_tried_in_colour_and_by_the_markings_on_its_buttons(
    bench, prompts, data_dir, monkeypatch
):
    monkeypatch.setattr(lcd, "RESET_SECONDS", 0)
    settings = settings_from({"board": "waveshare-1.3"})
    bus = ColourPanelBus(settings.panel_size, settings.dc_pin)
    machine = replace(bench("y", wiring={"ROLL": 21, "BANK": 20, "UNDO": 16}), bus=bus, gpio=bus)
    results = {result.check: result for result in controls.check_controls(machine, settings)}
    assert ("red in red" in prompts[0], prompts[1]) == (True, "Push ROLL now (KEY1)")
    assert bus.picture.tobytes() == bordered("Push UNDO", settings).tobytes()
    assert [check for check in results if results[check].verdict == "failed"] == ["NEXT button"]
    assert "all 40 pins" in results["NEXT button"].advice

    def interrupt(picture):
        raise KeyboardInterrupt

    data_dir.mkdir()
    (data_dir / "settings.toml").write_text('board = "waveshare-1.3"')
    with pytest.raises(KeyboardInterrupt):
        aim(machine, data_dir, None, interrupt)
    assert len(bus.picture.getcolors(10**6)) > 500  # the camera's own picture


def test_no_panel_is_no_fault_whether_or_not_the_service_runs(examine, bench, pi, data_dir, shown):
    (data_dir / "settings.toml").write_text('panel = "none"')
    assert examine(bench("y"))["panel"].verdict == "does not apply"
    leave_status(data_dir / "run", {}, None)
    assert (examine(pi)["panel"].verdict, shown) == ("does not apply", [])
