"""A long sitting with phones attached: `python -m benchmarks.evening [HOURS]` (Linux).

The clock is simulated. The fixture game's pictures go round through the real watcher and reader.
"""

import json
import sys
import threading
from collections.abc import Iterator
from contextlib import nullcontext
from http.client import HTTPConnection
from itertools import count, cycle
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from benchmarks.pages import open_page
from farkle_pi.app import Box
from farkle_pi.box.hardware import Hardware
from farkle_pi.events import actions
from farkle_pi.events.button import Button
from farkle_pi.sim.bus import PanelBus
from farkle_pi.sim.film import Film
from farkle_pi.sim.paint import Array
from farkle_pi.sim.rig import Rig
from farkle_pi.store.archive import Archive
from farkle_pi.vision.pictures import files_in, open_picture
from tools.served import served

PICTURES = Path(__file__).parents[1] / "fixtures/images/game"
BANKED_AFTER = (4, 8, 11)  # these throws
PHONES, WAKES_EVERY = 4, 40  # updates
HOUR = 3600


def _phone(port: int, stop: threading.Event) -> None:
    """It follows the game and fetches its pictures, and every so often sleeps and comes back."""

    def get(route: str) -> None:
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("GET", route)
        connection.getresponse().read()
        connection.close()

    while not stop.is_set():
        with open_page(port) as page, page.makefile("rb") as stream:
            updates = (line[6:] for line in stream if line.startswith(b'data: {"step"'))
            for update, _ in zip(updates, range(WAKES_EVERY), strict=False):
                picture = json.loads(update)["board"]["picture"]
                if picture and not stop.is_set():
                    get(f"/api/pictures/{picture}")
        if not stop.is_set():
            get("/api/history")


def resident_megabytes() -> float:
    """The memory that this process is using."""
    _, _, rest = Path("/proc/self/status").read_text().partition("VmRSS:")
    kilobytes = int(rest.split()[0])
    return kilobytes / 1000


def _frames(rig: Rig, box: Box) -> Iterator[Array]:
    empty, throws = rig.film.frame, [open_picture(path) for path in files_in(PICTURES)]
    for number, picture in cycle(enumerate(throws, 1)):
        for frame, seconds in ((empty, 2), (picture, 5)):
            rig.film.frame = frame
            yield from rig.wait(seconds)
        if number in BANKED_AFTER:
            rig.push(Button.BANK)
        if number == len(throws) and box.table.game.winner:
            box.command(actions.NewGame())


def main(hours: int = 12) -> None:
    """Play for so many simulated hours, and print what the process holds after each."""
    rig = Rig(Film(3, (640, 560)))
    boxes = SimpleQueue[Box]()
    hourly = SimpleQueue[int]()

    def timed() -> Iterator[Array]:
        frames = _frames(rig, boxes.get())
        for hour in count(1):
            while rig.clock() < hour * HOUR:
                yield next(frames)
            hourly.put(hour)

    frames = timed()
    stop = threading.Event()
    hardware = Hardware(
        lambda _: nullcontext(frames.__next__), rig.pins, PanelBus(lambda _: None), rig.clock
    )
    print("| Hour | Games | Memory | Threads | Open files |\n|--:|--:|--:|--:|--:|")
    with TemporaryDirectory() as folder, served(Path(folder), hardware=hardware) as (box, address):
        for _ in range(PHONES):
            threading.Thread(
                target=_phone, args=(urlsplit(address).port, stop), daemon=True
            ).start()
        box.command(actions.Prefer("hints", True))
        boxes.put(box)
        for _ in range(hours):
            hour = hourly.get()
            games = len(Archive(Path(folder)).games(10**6))
            files = len(list(Path("/proc/self/fd").iterdir()))
            threads = threading.active_count()
            print(
                f"| {hour} | {games} | {resident_megabytes():.0f} MB | {threads} | {files} |",
                flush=True,
            )
        stop.set()
        assert not box.table.faults.reasons, box.table.faults.reasons


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
