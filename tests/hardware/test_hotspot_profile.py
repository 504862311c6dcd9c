"""The installer's hotspot functions. The real nmcli runs only with --offline, and saves nothing."""

import os
import shlex
import shutil
import subprocess
from configparser import ConfigParser

import pytest
import segno
from segno.helpers import make_wifi_data

from farkle_pi.box import hotspot
from tests.helpers import ROOT

NMCLI = shutil.which("nmcli")
needs_nmcli = pytest.mark.skipif(not NMCLI, reason="needs nmcli, from Debian's network-manager")

# The profile is kept in a file, in place of NetworkManager's daemon.
STAND_INS = """
nmcli() {
    case $2 in
    show) [[ -s profile ]] ;;
    add) "$NMCLI" --offline "$@" >profile ;;
    modify) "$NMCLI" --offline connection modify "${@:4}" <profile >changed && mv changed profile ;;
    delete) rm profile ;;
    esac
}
raspi-config() {
    case $2 in
    get_wifi_country) cat country ;;
    do_wifi_country) echo "$3" >country ;;
    esac
}
"""


@pytest.fixture
def installer(tmp_path, monkeypatch):
    monkeypatch.setattr(hotspot, "HOTSPOT_FILE", tmp_path / "hotspot")
    source = ROOT / "hardware/install/hotspot.sh"

    def run(line, stdin=subprocess.DEVNULL):
        script = f"""set -euo pipefail
            source {shlex.quote(str(source))}
            HOTSPOT_FILE=hotspot NMCLI={shlex.quote(NMCLI or "")}
            {STAND_INS}
            {line}"""
        command = ["bash", "-c", script]
        return subprocess.check_output(command, cwd=tmp_path, text=True, stdin=stdin)

    return run


def profile_in(folder):
    profile = ConfigParser()
    profile.read_string((folder / "profile").read_text())
    return profile


@needs_nmcli
def test_the_real_nmcli_accepts_the_profile_and_the_box_knows_how_to_join_it(installer, tmp_path):
    installer(f"add_hotspot {os.getgid()}")
    profile, made = profile_in(tmp_path), hotspot.installed_hotspot()
    connection = profile["connection"]
    assert (connection["id"], connection["autoconnect"]) == (hotspot.PROFILE, "false")
    assert dict(profile["wifi"]) == {"band": "bg", "mode": "ap", "ssid": made.network}
    assert dict(profile["ipv4"]) == {"address1": "10.42.0.1/24", "method": "shared"}
    assert dict(profile["wifi-security"]) == {
        "key-mgmt": "wpa-psk",
        "pairwise": "ccmp;",
        "pmf": "1",  # disabled
        "proto": "rsn;",
        "psk": made.password,
    }
    assert hotspot.HOTSPOT_FILE.stat().st_mode & 0o777 == 0o640
    code = segno.make_qr(make_wifi_data(made.network, made.password, "WPA"))
    assert code.version <= 3  # the largest that the small panel draws at two pixels a module


@needs_nmcli
def test_each_box_has_its_own_password_which_outlasts_an_upgrade_and_can_be_changed(
    installer, tmp_path
):
    add = f"add_hotspot {os.getgid()}"
    installer(add)
    first = hotspot.installed_hotspot()
    installer(add)
    assert profile_in(tmp_path)["wifi-security"]["psk"] == first.password
    hotspot.HOTSPOT_FILE.write_bytes(b"Our dice\r\nsix of a kind")
    installer(add)
    assert profile_in(tmp_path)["wifi"]["ssid"] == "Our dice"
    assert profile_in(tmp_path)["wifi-security"]["psk"] == "six of a kind"
    assert hotspot.installed_hotspot() == hotspot.Hotspot("Our dice", "six of a kind")
    installer("remove_hotspot")
    assert not (tmp_path / "profile").exists()
    installer(add)
    assert hotspot.installed_hotspot().password not in (first.password, "six of a kind")


def test_the_wifi_country_is_asked_for_only_if_there_is_none(installer, tmp_path):
    assert "--country CODE" in installer("set_wifi_country ''")
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"gb\nus\n")
    for _ in range(2):
        assert installer("set_wifi_country ''", terminal) == ""
        assert (tmp_path / "country").read_text() == "GB\n"
    os.close(keyboard)
    os.close(terminal)
    installer("set_wifi_country de")
    assert (tmp_path / "country").read_text() == "DE\n"


def test_the_installer_and_the_box_name_the_same_file():
    source = (ROOT / "hardware/install/hotspot.sh").read_text("utf-8")
    assert f"HOTSPOT_FILE={hotspot.HOTSPOT_FILE} " in source
