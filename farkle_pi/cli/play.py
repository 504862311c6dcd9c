"""farkle-pi play"""

import logging
import secrets
import signal
from collections.abc import Callable, Mapping
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from socket import socket
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from farkle_pi import intents
from farkle_pi.announcement import Announcement
from farkle_pi.cli.options import (
    Camera,
    DataDir,
    Json,
    Players,
    camera_choice,
    load_rules,
    player_names,
)
from farkle_pi.cli.output import complain, print_announcement, print_result, report
from farkle_pi.errors import DamageError, StorageError
from farkle_pi.events import Button
from farkle_pi.faults import Device, FaultCode
from farkle_pi.game.rules import Rules
from farkle_pi.logs import log_held_back
from farkle_pi.store.folders import data_folder
from farkle_pi.store.settings_store import SETTINGS_FILE, SettingsStore
from farkle_pi.store.startup import game_to_play, saved_games
from farkle_pi.web.address import listen, page_address

if TYPE_CHECKING:
    from farkle_pi.app import Box
    from farkle_pi.devices.terminal import Terminal

DEMO_PLAYERS = ["Ann", "Bob"]
DEMO_TARGET = 2000  # so that a game that plays itself is soon over

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Evening:
    terminal: "Terminal | None"
    as_json: bool
    listening: socket
    host: str

    def _tell(self, announcement: Announcement) -> None:
        if self.terminal:
            self.terminal.say(str(announcement))
        elif announcement.fault_code and not self.as_json:
            complain(str(announcement))
        else:
            print_announcement(announcement, self.as_json)

    def _tell_address(self) -> None:
        line = f"The page is at {(address := page_address(self.listening))}"
        if self.terminal:
            self.terminal.pin(line)
        else:
            report({"event": "page", "text": line, "url": address}, line, self.as_json)

    def run(
        self,
        box: "Box",
        press: Callable[[Button, bool], None],
        keys: Mapping[str, Callable[[], None]],
    ) -> None:
        for stopping in (signal.SIGTERM, signal.SIGINT, getattr(signal, "SIGHUP", signal.SIGTERM)):
            signal.signal(stopping, lambda *_: box.stop.set())
        game, terminal, keys = box.table.game, self.terminal, {"q": box.stop.set, **keys}
        with ExitStack() as screen:
            if terminal:
                screen.enter_context(log_held_back())
                screen.enter_context(terminal.taken_over())
            self._tell(
                Announcement.note(
                    f"{'Resuming' if game.move_number else 'New game'}: {', '.join(game.scores)}",
                )
            )
            if terminal:
                box.attach(Device.KEYBOARD, nullcontext, lambda _: terminal.listen(press, keys))
            box.serve(self.listening, self.host)
            self._tell_address()
            box.run(self._tell)
        for path in box.recorder.written:
            report({"event": "recorded", "text": str(path)}, f"Recorded {path}", self.as_json)
        game = box.table.game
        print_result(
            game, {"scores": game.scores, "turn": game.turn, "winner": game.winner}, self.as_json
        )


def play(
    demo: Annotated[
        bool, typer.Option("--demo", help="Use a simulated tray, and save no game.")
    ] = False,
    camera: Camera = None,
    players: Players = None,
    rules: Annotated[
        str | None,
        typer.Option(metavar="PRESET|FILE", help="A preset, saved rules or a TOML file."),
    ] = None,
    record: Annotated[
        bool, typer.Option("--record", help="Write each game as a bundle for replay.")
    ] = False,
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Where the page listens. 0.0.0.0 lets phones pair."),
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="N", help="The page's port. [default: 8080 if it is free]"
        ),
    ] = None,
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Run the table, resuming the last game. Example: farkle-pi play --players Ann,Bob"""
    from farkle_pi.app import Box, Hardware
    from farkle_pi.devices.cameras import open_camera
    from farkle_pi.devices.terminal import Terminal, attached

    if demo and camera:
        raise typer.BadParameter("the demo has its own drawn tray", param_hint="--camera")
    choice = camera_choice(camera)
    names, folder = player_names(players), data_folder(data_dir)
    rule_set = load_rules(rules, data_dir) if rules else None
    on_screen = attached() and not as_json
    terminal = Terminal("SPACE keeps the lit dice and throws" * demo) if on_screen else None
    with ExitStack() as stack:
        home = (
            Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
            if demo
            else folder
        )
        journal = stack.enter_context(saved_games(home))
        evening = _Evening(terminal, as_json, stack.enter_context(listen(host, port)), host)
        if demo:
            from farkle_pi.demo import Demo

            by_itself = not terminal and port is None
            usual = Rules.load().changed(target=DEMO_TARGET) if by_itself else None
            game, _ = game_to_play(
                journal, names or DEMO_PLAYERS, rule_set or usual, roll_off=False
            )
            shown = terminal.show if terminal else lambda picture: None
            table = Demo(
                game, journal, home, shown, by_itself, secrets.randbits(32), record, folder
            )
            evening.run(table.box, table.rig.push, {" ": table.throw})
            return
        settings_store = SettingsStore(folder / SETTINGS_FILE)
        game, trouble = game_to_play(journal, names, rule_set, settings_store.current.roll_off)
        hardware = Hardware(
            partial(open_camera, settings_store.current.camera if choice is None else choice)
        )
        box = Box(hardware, game, journal, settings_store, folder, record)
        try:
            settings_store.remember(names or [])
        except StorageError:
            log.warning("The players' names could not be remembered", exc_info=True)
        if trouble:
            box.command(
                intents.Say(
                    str(trouble),
                    FaultCode.DAMAGED if isinstance(trouble, DamageError) else FaultCode.NOT_SAVED,
                )
            )
        if terminal:
            box.mirror(terminal.show)
        evening.run(box, box.press, {})
