"""The unit, the polkit rule and the shell scripts, each judged by a real program."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.helpers import ROOT

UNIT = (ROOT / "systemd/farkle-pi.service").read_text("utf-8")
TV_UNIT = (ROOT / "systemd/farkle-pi-tv.service").read_text("utf-8")
RULE = (ROOT / "systemd/50-farkle-pi.rules").read_text("utf-8")
INSTALLER = ROOT / "hardware/install.sh"
LOGIN = "org.freedesktop.login1"
NETWORK = "org.freedesktop.NetworkManager"


def run(program, package, *arguments):
    if not shutil.which(program):
        pytest.skip(f"needs {program}: apt install {package}")
    return subprocess.run([program, *arguments], capture_output=True, text=True, cwd=ROOT)


def verify(unit, folder):
    path = folder / "farkle-pi.service"
    path.write_text(re.sub(r"(?m)^(ExecStart\w*)=\S+", rf'\1="{sys.executable}"', unit), "utf-8")
    return run("systemd-analyze", "systemd", "verify", "--recursive-errors=no", path)


@pytest.mark.parametrize("unit", [UNIT, TV_UNIT], ids=["game", "tv"])
def test_systemd_accepts_the_unit(tmp_path, unit):
    verified = verify(unit, tmp_path)
    assert verified.returncode == 0, verified.stderr


def test_systemd_would_refuse_a_misspelt_key(tmp_path):
    verified = verify(UNIT.replace("WatchdogSec=", "WatchdogSecs="), tmp_path)
    assert verified.returncode != 0
    assert "WatchdogSecs" in verified.stderr


def test_the_units_command_line_is_one_that_we_take(farkle_pi):
    [line] = re.findall(r"(?m)^ExecStart=\S+/farkle-pi (.*)", UNIT)
    ran = farkle_pi(*line.split(), "--help")
    assert ran.status == 0, ran.err


def test_libcamera_may_make_the_namespaces_that_isolate_an_unsigned_module(tmp_path):
    path = tmp_path / "farkle-pi.service"
    path.write_text(UNIT, "utf-8")
    judged = run("systemd-analyze", "systemd", "security", "--offline=yes", "--json=short", path)
    is_forbidden = {line["name"]: line["set"] for line in json.loads(judged.stdout)}
    assert is_forbidden["RestrictNamespaces=~user"] is False
    assert is_forbidden["RestrictNamespaces=~net"] is False
    [calls] = re.findall(r"(?m)^SystemCallFilter=(.*)", UNIT)
    assert "@process" in run("systemd-analyze", "systemd", "syscall-filter", calls).stdout
    assert "unshare" in run("systemd-analyze", "systemd", "syscall-filter", "@process").stdout


@pytest.mark.parametrize(
    "options",
    [
        "--tvv",
        "--country",
        "--country Britain",
        "--delete-games",
        "--uninstall --tv",
        "--board",
        "--uninstall --camera pi",
    ],
)
def test_the_installer_refuses_wrong_options_before_it_does_anything(tmp_path, options):
    # A copy with no clone round it can go no further than its options, whatever they are.
    (tmp_path / "hardware").mkdir()
    alone = shutil.copy(INSTALLER, tmp_path / "hardware")
    ran = run("bash", "bash", alone, *options.split())
    assert (ran.returncode, ran.stderr.startswith("Usage:")) == (2, True)


def test_the_installer_brings_every_program_that_the_doctor_advises():
    packages = re.search(r"(?m)^PACKAGES=\(([^)]*)", INSTALLER.read_text("utf-8"))[1].split()
    advice = "".join(path.read_text("utf-8") for path in ROOT.glob("farkle_pi/doctor/*.py"))
    for program, package in {"i2cdetect": "i2c-tools", "aplay": "alsa-utils"}.items():
        assert program in advice
        assert package in packages


def test_the_shell_scripts_pass_shellcheck():
    scripts = [ROOT / ".ci/run"]
    for folder in ("hardware", "checks", "tools"):
        scripts += ROOT.glob(f"{folder}/**/*.sh")
    checked = run("shellcheck", "shellcheck", "--external-sources", *scripts)
    assert checked.returncode == 0, checked.stdout


def test_the_service_may_power_off_and_change_its_wifi_and_do_nothing_else():
    answers = {
        ("farkle-pi", f"{LOGIN}.power-off"): "yes",
        ("farkle-pi", f"{LOGIN}.power-off-multiple-sessions"): "yes",
        ("farkle-pi", f"{LOGIN}.power-off-ignore-inhibit"): "no",
        ("farkle-pi", f"{LOGIN}.reboot"): "no",
        ("farkle-pi", "org.freedesktop.systemd1.manage-units"): "no",
        ("farkle-pi", f"{NETWORK}.network-control"): "yes",
        ("farkle-pi", f"{NETWORK}.wifi.share.protected"): "yes",
        ("farkle-pi", f"{NETWORK}.wifi.share.open"): "no",
        ("farkle-pi", f"{NETWORK}.settings.modify.system"): "yes",
        ("farkle-pi", f"{NETWORK}.settings.modify.hostname"): "no",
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
