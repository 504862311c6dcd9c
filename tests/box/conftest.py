import pytest

from farkle_pi.box import hotspot

NMCLI = """#!/bin/sh
cd "${0%/*}" || exit
shift 2
case "$*" in
"radio wifi") read -r radio <radio && echo "$radio" ;;
*--active) read -r active <active && echo "$active" && echo lo ;;
*"wifi list"*) read -r active <active && [ "$active" != Home ] || printf 'WPA2:Gran: 5G\\n:\\n' ;;
"connection up"* | "connection down"*)
    echo "$*" >>log
    while [ -e slow ]; do /bin/sleep 0.01; done
    if [ -e refusing ]; then
        echo "Error: Connection activation failed: Not authorized to control networking." >&2
        echo "Hint: use 'journalctl -xe' to get more details." >&2
        exit 4
    fi
    if [ "$2" = up ]; then echo "$3" >active; else echo Home >active; fi
    if [ "$5" = passwd-file ]; then
        read -r secret && read -r right <right && [ "$(printf "${secret#*:}")" = "$right" ]
    fi ;;
*) echo "$*" >>log ;;
esac
"""


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """The folder of a stand-in nmcli. It is the whole PATH, so that no real one can be reached."""
    folder = tmp_path / "pi"
    folder.mkdir()
    files = {"nmcli": NMCLI, "radio": "enabled\n", "active": "Home\n", "log": ""}
    for name, text in (files | {"hotspot": "Farkle\nk7mq2xw9hp\n"}).items():
        (folder / name).write_text(text)
    (folder / "nmcli").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(hotspot, "HOTSPOT_FILE", folder / "hotspot")
    return folder
