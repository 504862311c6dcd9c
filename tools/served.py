"""A whole box with its page, on a thread, and with games that last."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from farkle_pi.app import Box
from farkle_pi.box.hardware import Hardware
from farkle_pi.game.rules import Rules
from farkle_pi.sim.demo import Demo
from farkle_pi.store.settings_store import SETTINGS_FILE, SettingsStore
from farkle_pi.store.startup import game_to_play, saved_games
from farkle_pi.web.address import listen, page_address


@contextmanager
def served(
    folder: Path,
    players: list[str] | None = None,
    rules: Rules | None = None,
    port: int = 0,
    seed: int = 1,
    hardware: Hardware | None = None,
) -> Iterator[tuple[Box, str]]:
    """Gives the box and the page's address. With no `hardware`, it has the demo's tray."""
    ready = SimpleQueue[tuple[Box, str]]()

    def run() -> None:
        with saved_games(folder) as journal, listen("127.0.0.1", port) as listening:
            game, _ = game_to_play(journal, players, rules, roll_off=False)
            if hardware:
                box = Box(hardware, game, journal, SettingsStore(folder / SETTINGS_FILE), folder)
            else:
                box = Demo(game, journal, folder, lambda picture: None, False, seed).box
            box.serve(listening, "127.0.0.1")
            ready.put((box, page_address(listening)))
            box.run(lambda announcement: None)

    thread = Thread(target=run, daemon=True)
    thread.start()
    box, address = ready.get(timeout=60)
    try:
        yield box, address
    finally:
        box.stop.set()
        thread.join()
