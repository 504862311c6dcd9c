"""Shows the QR code that makes a phone the camera: in the terminal, and on the laptop's page."""

import os
import sys
import webbrowser
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING

from farkle_pi.box import systemd
from farkle_pi.cli.output import report
from farkle_pi.web.address import other_links

if TYPE_CHECKING:
    from farkle_pi.app import Box
    from farkle_pi.box.terminal import Terminal

LOOK_EVERY = 0.5  # seconds
INSTRUCTION = "Scan this with the phone that will be the camera. It must be on the same Wi-Fi."
OTHER_LINKS = "If the phone cannot open it, try: {links}"


def show_phone_code(box: "Box", terminal: "Terminal | None", as_json: bool, page: str) -> None:
    """Show the code until a phone sends pictures, and open `page`, which shows it too."""
    link = box.page.phone_link()
    if not link or _output_is_logged():
        return
    if not terminal:
        from farkle_pi.box.qr_text import qr_lines

        record = {"event": "pairing", "text": INSTRUCTION, "url": link}
        report(record, "\n".join([*qr_lines(link, coloured=False), *_words(link, page)]), as_json)
    keep_valid = partial(_keep_code_valid, box, terminal, page)
    Thread(target=keep_valid, name="phone code", daemon=True).start()
    if _has_a_desktop() and not as_json:
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=(page,), name="browser", daemon=True).start()


def _keep_code_valid(box: "Box", terminal: "Terminal | None", page: str) -> None:
    """Asking for the link keeps its PIN from running out. A used PIN gives way to a new one."""
    shown = None
    while not box.stop.is_set():
        link = None if box.page.has_had_a_phone else box.page.phone_link()
        if terminal and link != shown:
            terminal.cover(_lines_for(link, page) if link else [])
            shown = link
        if not link:
            return
        box.stop.wait(LOOK_EVERY)


def _words(link: str, page: str) -> list[str]:
    others = " ".join(other_links(link, page))
    return [INSTRUCTION, link, *([OTHER_LINKS.format(links=others)] if others else [])]


def _lines_for(link: str, page: str) -> list[str]:
    from farkle_pi.box.qr_text import qr_lines

    last = "Press q to quit, or any other key to see the game."
    if "//127." in link:
        last = "No phone can reach this address. Is this computer on the Wi-Fi? Press q to quit."
    return [*qr_lines(link, coloured=True), *_words(link, page), last]


def _output_is_logged() -> bool:
    """Whether standard output goes to systemd's journal, where a PIN must never be."""
    if systemd.is_the_service():
        return True
    if "JOURNAL_STREAM" not in os.environ:
        return False
    # A desktop's terminals inherit the variable, so it is compared with the real output.
    output = os.fstat(sys.stdout.fileno())
    return os.environ["JOURNAL_STREAM"] == f"{output.st_dev}:{output.st_ino}"


def _has_a_desktop() -> bool:
    """Without one, Python would start a text browser in the terminal that the game is using."""
    if sys.platform != "linux":
        return True
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
