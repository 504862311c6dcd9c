"""How quick the reader, the watcher and the box are: `make bench`."""

import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from itertools import cycle
from pathlib import Path
from queue import SimpleQueue
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

import cv2
import numpy as np

from farkle_pi.app import Box
from farkle_pi.box.hardware import Hardware
from farkle_pi.events.button import Button
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.sim.acts import Cube, Lay, dropped
from farkle_pi.sim.bus import PanelBus
from farkle_pi.sim.film import FRAME, Film
from farkle_pi.sim.paint import Array
from farkle_pi.sim.rig import Rig
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.store.startup import saved_games
from farkle_pi.vision.reader import Reader
from farkle_pi.watching.size_tracker import SizeTracker
from farkle_pi.watching.watcher import Watcher
from farkle_pi.web.address import listen
from models.training.tracing.plain import picture_of, plain_table
from models.training.tracing.setup import Camera

SIZE = (1536, 864)
FACES = (1, 2, 3, 3, 5, 6)
ROUNDS = 25
TRIES = 10


def _throw(rng: Random) -> tuple[Cube, ...]:
    dice: list[Cube] = []
    for face in FACES:
        dice.append(dropped(rng, face, dice))
    return tuple(dice)


def _with_noise(frame: Array, seed: int) -> Array:
    noise = np.random.default_rng(seed).standard_normal(frame.shape, np.float32) * 2
    return np.asarray(np.clip(frame + noise, 0, 255), np.uint8)


def _milliseconds(jobs: dict[str, Callable[[], object]]) -> dict[str, float]:
    """The jobs take turns, so that a machine whose speed drifts treats them alike."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            start = time.process_time()
            job()
            times[name].append(1000 * (time.process_time() - start))
    return {name: median(taken) for name, taken in times.items()}


def _slanted_throw() -> Array:
    """Six plain dice of the same size as the others, seen 55 degrees from overhead."""
    width, height = SIZE
    picture = picture_of(plain_table(Camera(width, die_pixels=63, tilt=55, distance=25), FACES))
    top = (width - height) // 2
    return _with_noise(picture[top : top + height], 0)


def reading() -> None:
    """Print the times of a read, beside that of a blob detector, and of watching a quiet tray."""
    reader = Reader()
    still = Film(0, SIZE).still(_throw(Random(0)))
    frame, slanted = _with_noise(still, 0), _slanted_throw()
    photograph = cv2.resize(frame[:, 192:-192], (4000, 3000))
    above, beside = SizeTracker(reader), SizeTracker(reader)
    for tracker, picture in ((above, frame), (beside, slanted)):
        assert tracker.read(picture).faces == tracker.read(picture).faces == list(FACES)
    assert reader.read(photograph).faces == list(FACES)
    blobs = cv2.SimpleBlobDetector.create()
    watcher = Watcher(reader)
    frames = cycle([_with_noise(still, seed) for seed in range(15)])
    clock = (n * FRAME for n in range(10**6))
    reads: dict[str, Callable[[], object]] = {
        "From above, size known, after other work": lambda: above.read(frame),
        "The same, straight after a read": lambda: above.read(frame),
        "At a slant, size and view known": lambda: beside.read(slanted),
        "From above, size and view unknown": lambda: reader.read(frame),
        "At a slant, size and view unknown": lambda: reader.read(slanted),
        "12 megapixels, size and view unknown": lambda: reader.read(photograph),
    }
    times = _milliseconds(
        {
            "watching": lambda: [watcher.feed(next(clock), next(frames)) for _ in range(15)],
            "baseline": lambda: blobs.detect(
                cv2.medianBlur(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), 7)
            ),
            **reads,
        }
    )
    baseline, watching = times["baseline"], times["watching"]
    print(f"| Blob baseline | {baseline:.0f} ms | |")
    for name in reads:
        print(f"| {name} | {times[name]:.1f} ms | 1/{baseline / times[name]:.1f} of the baseline |")
    print(
        f"| Watch a quiet tray | {watching / 15:.2f} ms a frame | {watching / 10:.1f}% of a core |"
    )


def playing(folder: Path, with_a_page: bool) -> None:
    """The whole box in real time, on an empty tray, a tumbling throw and its rest."""
    empty, *tumbles = np.load(folder / "frames.npy")
    rig = Rig(Film(0, (64, 48)), real_time=True)
    shown, to_pixels, from_release = SimpleQueue[float](), list[float](), list[float]()

    def hold(frame: Array, seconds: float) -> Iterator[Array]:
        for _ in range(round(seconds / FRAME)):
            time.sleep(FRAME - time.monotonic() % FRAME)
            yield frame.copy()

    def timed(times: list[float], act: Callable[[], object], frame: Array) -> Iterator[Array]:
        while not shown.empty():
            shown.get()
        start = time.monotonic()
        act()
        yield from hold(frame, 0.8)
        times.append(1000 * (shown.get(timeout=5) - start))

    def frames() -> Iterator[Array]:
        for number in range(TRIES):
            # Two throws take turns, because dice that come back to the same places are no throw.
            rolling, at_rest = tumbles[2:] if number % 2 else tumbles[:2]
            yield from hold(empty, 1.4)
            yield from hold(rolling, FRAME)
            yield from timed(to_pixels, lambda: None, at_rest)
            yield from timed(from_release, lambda: rig.push(Button.UNDO), at_rest)
        box.stop.set()
        yield from cycle([empty])

    source = frames()
    hardware = Hardware(
        lambda _: nullcontext(source.__next__),
        rig.pins,
        PanelBus(lambda _: shown.put(time.monotonic())),
    )
    with saved_games(folder) as journal, listen("127.0.0.1", 0) as listening:
        box = Box(
            hardware, Game.start(["Ann", "Bob"], Rules.load()), journal, SettingsStore(), folder
        )
        memory = list[int]()
        Thread(target=_watch_memory, args=(box, memory), daemon=True).start()
        box.serve(listening, "127.0.0.1")
        page = socket.socket()
        if with_a_page:
            page.connect(listening.getsockname())
            page.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        box.run(lambda announcement: None)
    if with_a_page:
        print(f"| The same, with a page open | {max(memory) / 1000:.0f} MB | |")
        return
    for name, times in (
        ("Dice at rest to pixels", to_pixels),
        ("Button's release to pixels", from_release),
    ):
        print(f"| {name} on the bus | {median(times):.0f} ms | {max(times):.0f} ms at worst |")
    print(f"| Resident memory in play | {max(memory) / 1000:.0f} MB | at its peak |")


def _watch_memory(box: Box, kilobytes: list[int]) -> None:
    while not box.stop.wait(0.1):
        status = Path("/proc/self/status").read_text()
        kilobytes.append(int(status.partition("VmRSS:")[2].split()[0]))


def main() -> None:
    print("| Measure | Result | |\n|---|--:|---|")
    reading()
    sys.stdout.flush()
    frames = [Film(0, SIZE).frame]
    for seed in (1, 2):
        frames += list(Film(0, SIZE).frames(Lay(_throw(Random(seed)), 0, thrown=True)))[-2:]
    with TemporaryDirectory() as folder:
        np.save(Path(folder, "frames.npy"), frames)
        # A process of its own, so that the drawing's memory is not counted as the box's.
        for page in ([], ["with a page"]):
            subprocess.run([sys.executable, "-m", "benchmarks.speed", folder, *page], check=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        playing(Path(sys.argv[1]), bool(sys.argv[2:]))
    else:
        main()
