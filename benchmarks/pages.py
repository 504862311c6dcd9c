"""How quickly a press reaches the panel and the pages: `python -m benchmarks.pages`."""

import selectors
import socket
import time
from contextlib import nullcontext
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from farkle_pi.app import Box
from farkle_pi.box.hardware import Hardware
from farkle_pi.events import actions
from farkle_pi.events.button import Button
from farkle_pi.events.events import Command
from farkle_pi.sim.bus import PanelBus
from farkle_pi.sim.film import Film
from farkle_pi.sim.rig import Rig
from tools.served import served

PAGES, PRESSES, ROUNDS = 20, 50, 4
APART = 0.15  # seconds
TO_CLOG = 2500  # updates, which fill the buffers of a page that never reads


def open_page(port: int, buffer: int = 0) -> socket.socket:
    """A socket that follows the game as a page does. `buffer` makes its receive buffer small."""
    page = socket.socket()
    if buffer:
        page.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
    page.connect(("127.0.0.1", port))
    page.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
    return page


def _pages(port: int, box: Connection) -> None:
    """In a process of their own. When asked, they say when each last had an update."""
    latest = {open_page(port): 0.0 for _ in range(PAGES)}
    with selectors.DefaultSelector() as waiting:
        waiting.register(box, selectors.EVENT_READ, box)
        for page in latest:
            waiting.register(page, selectors.EVENT_READ, page)
        while True:
            for key, _ in waiting.select():
                if key.data is box:
                    box.recv()
                    box.send(list(latest.values()))
                elif b'"step"' in key.data.recv(1 << 20):
                    latest[key.data] = time.monotonic()


def _press(rig: Rig, shown: SimpleQueue[float]) -> tuple[float, float]:
    """When NEXT was released, and the milliseconds to its pixels."""
    while not shown.empty():
        shown.get()
    start = time.monotonic()
    rig.push(Button.NEXT)
    time.sleep(APART)
    return start, 1000 * (shown.get(timeout=5) - start)


def _clogged_page(box: Box, port: int) -> socket.socket:
    page = open_page(port, buffer=1024)
    for _ in range(TO_CLOG):
        box.press(Button.NEXT)
        time.sleep(0.002)
    return page


def main() -> None:
    """Print the table of timings."""
    rig = Rig(Film(0), real_time=True)
    shown = SimpleQueue[float]()
    bus = PanelBus(lambda _: shown.put(time.monotonic()))
    hardware = Hardware(lambda _: nullcontext(lambda: next(rig.wait(0))), rig.pins, bus)
    alone, in_company, to_pages = list[float](), list[float](), list[float]()
    with TemporaryDirectory() as folder, served(Path(folder), hardware=hardware) as (box, address):
        port = urlsplit(address).port or 0
        box.events.put(Command(hardware.clock(), actions.Dice((1, 1, 1, 2, 5, 5))))
        time.sleep(3)
        # The two cases take turns, so that a machine whose speed drifts treats them alike.
        for _ in range(ROUNDS):
            alone += [_press(rig, shown)[1] for _ in range(PRESSES)]
            ours, theirs = get_context("spawn").Pipe()
            pages = get_context("spawn").Process(target=_pages, args=(port, theirs))
            pages.start()
            with _clogged_page(box, port):
                time.sleep(APART)
                for _ in range(PRESSES):
                    start, to_pixels = _press(rig, shown)
                    ours.send(True)
                    arrivals = ours.recv()
                    assert min(arrivals) > start, "a page missed an update"
                    in_company.append(to_pixels)
                    to_pages.append(1000 * (max(arrivals) - start))
            pages.kill()
            pages.join()
    print("| From a button's release to | Median | At worst |\n|---|--:|--:|")
    for name, times in (
        ("the panel, with no page open", alone),
        (f"the panel, with {PAGES} pages and one that never reads", in_company),
        (f"the last of those {PAGES} pages", to_pages),
    ):
        print(f"| {name} | {median(times):.1f} ms | {max(times):.1f} ms |")


if __name__ == "__main__":
    main()
