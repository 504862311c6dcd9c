"""The unit, the polkit rule and the shell scripts, each judged by a real program."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.helpers import ROOT

UNIT = (ROOT / "systemd/farkle-pi.service").read_text("utf-8")
RULE = (ROOT / "systemd/50-farkle-pi.rules").read_text("utf-8")
INSTALLER = ROOT / "hardware/install.sh"
LOGIN = "org.freedesktop.login1"


def run(program, package, *arguments):
    if not shutil.which(program):
        pytest.skip(f"needs {program}: apt install {package}")
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=False)


def verify(unit, folder):
    path = folder / "farkle-pi.service"
    path.write_text(re.sub(r"(?m)^ExecStart=\S+", f'ExecStart="{sys.executable}"', unit), "utf-8")
    return run("systemd-analyze", "systemd", "verify", "--recursive-errors=no", path)


def test_systemd_accepts_the_unit(tmp_path):
    verified = verify(UNIT, tmp_path)
    assert verified.returncode == 0, verified.stderr


def test_systemd_would_refuse_a_misspelt_key(tmp_path):
    verified = verify(UNIT.replace("WatchdogSec=", "WatchdogSecs="), tmp_path)
    assert verified.returncode != 0
    assert "WatchdogSecs" in verified.stderr


def test_the_units_command_line_is_one_that_we_take(farkle_pi):
    [line] = re.findall(r"(?m)^ExecStart=\S+/farkle-pi (.*)", UNIT)
    ran = farkle_pi(*line.split(), "--help")
    assert ran.status == 0, ran.err


def test_the_shell_scripts_pass_shellcheck():
    scripts = [INSTALLER, ROOT / ".ci/run", *ROOT.glob("checks/**/*.sh")]
    checked = run("shellcheck", "shellcheck", *scripts)
    assert checked.returncode == 0, checked.stdout


def test_the_service_may_power_off_and_nothing_else():
    answers = {
        ("farkle-pi", f"{LOGIN}.power-off"): "yes",
        ("farkle-pi", f"{LOGIN}.power-off-multiple-sessions"): "yes",
        ("farkle-pi", f"{LOGIN}.power-off-ignore-inhibit"): "no",
        ("farkle-pi", f"{LOGIN}.reboot"): "no",
        ("farkle-pi", "org.freedesktop.systemd1.manage-units"): "no",
        ("ann", f"{LOGIN}.power-off"): None,
        ("ann", f"{LOGIN}.reboot"): None,
    }
    script = f"""
        let rule;
        const Result = {{YES: "yes", NO: "no", NOT_HANDLED: null}};
        const polkit = {{Result, addRule: given => rule = given}};
        {RULE}
        const asked = {json.dumps(list(answers))};
        console.log(JSON.stringify(asked.map(([user, id]) => rule({{id}}, {{user}}))));
    """
    ran = run("node", "nodejs", "-e", script)
    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout) == list(answers.values())
