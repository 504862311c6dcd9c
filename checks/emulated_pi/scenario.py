"""What a builder and then a family do with the emulated box, and what must hold at each step."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path
from shlex import quote

from checks.emulated_pi.box import GAME, Box, scores_in
from checks.emulated_pi.guest import CheckError
from checks.emulated_pi.phone import Phone, start_house_wifi

CLONE = GAME.parents[2]
HOUSE, PASSWORD, WRONG_PASSWORD = "Gran's: Wi-Fi", r" tea \and cake", "tea and biscuits"


def holds(claim: str, found: object, expected: object = True) -> None:
    """Print the claim, if what was found is what was expected."""
    if found != expected:
        raise CheckError(f"{claim}: found {found!r}, not {expected!r}")
    print(f"ok: {claim}", flush=True)


def install(box: Box) -> None:
    """The real installer, from a copy of these files."""
    listed = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    files = subprocess.check_output(listed, cwd=CLONE)
    pack = ["tar", "-cf", box.guest.shared / "clone.tar", "--ignore-failed-read", "--null", "-T-"]
    subprocess.run(pack, input=files, cwd=CLONE, check=True)
    said = box.guest.run(
        """mkdir -p /home/ann/farkle-pi; cd /home/ann/farkle-pi
        tar -xmf /mnt/host/clone.tar; chown -R ann: /home/ann
        runuser -u ann -- sudo hardware/install.sh --board ssd1306 --camera pi \
            --language en --country GB"""
    )
    print(said)
    holds("the installer ends with the service running", "is installed and running" in said)
    box.guest.run("modprobe i2c-dev")  # The reboot that it asks for would do this.


def _panel_shows(box: Box, *scores: int) -> None:
    box.until(f"the scores {scores}", lambda: scores_in(box.panel()) == list(scores))
    print(f"ok: the panel's bus carries the scores {scores}", flush=True)


def _throw(box: Box, *numbers: int) -> None:
    for number in numbers:
        before = box.log().count("threw")
        box.show_the_camera(None)
        box.guest.run("sleep 1.5")
        box.show_the_camera(number)
        box.until(f"throw {number}", lambda before=before: box.log().count("threw") > before)


def _bank(box: Box, *scores: int) -> None:
    box.guest.run("sleep 1")
    box.press("BANK")
    _panel_shows(box, *scores)


def play_the_first_half(box: Box) -> None:
    """From the first screen to the middle of a turn, with no page."""
    box.until("the panel", lambda: box.panel().getbbox())
    for _ in ("2 players", "Start playing"):
        box.press("ROLL")
    _throw(box, 1, 2, 3, 4)
    _bank(box, 900, 0)
    _throw(box, 5, 6, 7)


def cut_the_power(box: Box) -> None:
    """With dice in the tray, and a turn half played."""
    _no_faults(box, but="NO PANEL")
    box.guest.run("echo unsynced >/root/control")
    box.guest.cut_power()
    box.guest.power_on()
    holds("the cut loses what was not synced", box.guest.run("cat /root/control 2>&- || true"), "")
    box.until("the game", lambda: "Resuming" in box.log())
    box.guest.run("sleep 15")  # The camera starts, and finds the dice of before the cut.
    holds("the dice in the tray are not counted again", "threw" in box.log(), False)


def play_the_second_half(box: Box) -> None:
    """The turn goes on from the throw before the cut."""
    _throw(box, 8)
    _bank(box, 1250, 0)
    _throw(box, 9, 10, 11)
    _bank(box, 1250, 1700)


def stick_a_button(box: Box) -> None:
    """Neither a press nor a bouncing contact is taken for one."""
    box.bounce("NEXT")
    _no_faults(box)
    box.press("NEXT", seconds=12)
    holds("a button that is down for 12 s is reported", "STUCK" in box.log())
    box.guest.run("sleep 2")


def _no_faults(box: Box, but: str = "") -> None:
    faults = set(re.findall(r"(?m)^farkle-pi: ([A-Z ]+):", box.log())) - {but}
    restarts = box.guest.run("systemctl show --value --property NRestarts farkle-pi")
    holds("there has been no fault and no restart", (faults, restarts), (set(), "0"))


def _scan_and_dismiss(box: Box, start: str) -> str:
    box.until(f"a code with {start}", lambda: box.code_on_the_panel().startswith(start), every=1)
    code = box.code_on_the_panel()
    box.press("ROLL")
    return code


def _connections(box: Box) -> list[str]:
    return box.guest.run("nmcli --escape no -g NAME connection show --active").splitlines()


def _start_the_hotspot(box: Box) -> tuple[str, str]:
    box.from_the_menu("Extras", "Hotspot", "Start, show its code")
    fields = dict(re.findall(r"([SP]):(.*?);", _scan_and_dismiss(box, "WIFI:")))
    return fields["S"], fields["P"]


def use_the_hotspot(box: Box) -> None:
    """A phone joins and pairs by the panel's codes, and takes the box to a house's Wi-Fi."""
    start_house_wifi(box.guest, HOUSE, PASSWORD)
    box.until(HOUSE, lambda: HOUSE in box.guest.run("nmcli device wifi list --rescan yes"))
    phone, hotspot = Phone(box.guest), _start_the_hotspot(box)
    phone.join(*hotspot)
    box.from_the_menu("Extras", "Pair a phone", "To play")
    phone.scan(_scan_and_dismiss(box, "http://10.42.0.1:8080/#"))
    holds(
        "a phone on the hotspot is offered the house's Wi-Fi", phone.ask("wifi")["nearby"], [HOUSE]
    )
    results = phone.ask("doctor", {})["results"]
    verdicts = {result["check"]: result["verdict"] for result in results}
    holds("it gets the doctor's result", [verdicts["camera"], verdicts["panel"]], ["ok", "ok"])

    phone.ask("wifi", {"network": HOUSE, "password": WRONG_PASSWORD})
    box.press("ROLL")
    box.until("the refusal", lambda: box.state()["screen"].get("alarm"), every=2)
    phone.join(*hotspot)
    holds("a wrong password brings the hotspot back", phone.ask("wifi")["state"], "failed")

    phone.ask("wifi", {"network": HOUSE, "password": PASSWORD})
    box.press("ROLL")
    link = _scan_and_dismiss(box, "http://192.168.7.")
    phone.join(HOUSE, PASSWORD)
    phone.scan(link)
    holds(
        "the right one joins it, where the phone pairs again", phone.ask("wifi")["state"], "joined"
    )
    having_either = box.guest.run(
        f"""journalctl >/run/farkle-pi/journal; cd /
        grep -rl -e 'and cake' -e {quote(WRONG_PASSWORD)} etc var/lib/farkle-pi run/farkle-pi"""
    )
    kept_in = [str(Path(path).parent) for path in having_either.splitlines()]
    holds(
        "only NetworkManager keeps a password", kept_in, ["etc/NetworkManager/system-connections"]
    )

    _start_the_hotspot(box)
    box.from_the_menu("Extras", "Hotspot", "Back to home Wi-Fi")
    box.until("the house's Wi-Fi", lambda: f"farkle-wifi {HOUSE}" in _connections(box), every=1)
    holds(
        "when the hotspot stops, it goes back there", "farkle-hotspot" in _connections(box), False
    )


def shut_down(box: Box) -> None:
    """From the menu, as the service's own user."""
    peak = box.guest.run("grep VmHWM /proc/$(systemctl show --value -p MainPID farkle-pi)/status")
    print(f"The service's peak memory: {int(peak.split()[1]) // 1024} MiB")
    box.from_the_menu("Box", "Shut down")
    holds("the menu offers Yes", box.state()["screen"]["index"], 0)
    with suppress(CheckError):  # It may be off before it can answer.
        box.press("ROLL")
    holds("the menu powers the box off", box.guest.powers_off())


STEPS = (
    install,
    play_the_first_half,
    cut_the_power,
    play_the_second_half,
    stick_a_button,
    use_the_hotspot,
    shut_down,
)
