"""`farkle-pi play`: runs the table, with real dice or on a simulated tray."""

import logging
import secrets
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from farkle_pi.box.awake import kept_awake
from farkle_pi.box.machine import pi_model
from farkle_pi.camera.sources import PHONE, PI, Source, source_from
from farkle_pi.cli.console import Console
from farkle_pi.cli.options import (
    Camera,
    DataDir,
    Json,
    Players,
    camera_choice,
    load_rules,
    player_names,
)
from farkle_pi.cli.output import complain
from farkle_pi.events import actions
from farkle_pi.game.rule_editing import with_labels
from farkle_pi.game.rules import Rules
from farkle_pi.settings.settings import SMART_HOME_KEYS
from farkle_pi.store.folders import data_folder
from farkle_pi.store.journal import Journal
from farkle_pi.store.settings_recovery import open_settings
from farkle_pi.store.settings_store import SETTINGS_FILE, SettingsStore, read_settings
from farkle_pi.store.startup import game_to_play, saved_games
from farkle_pi.support.errors import DamageError, InvalidInputError, StorageError
from farkle_pi.support.faults import FaultCode
from farkle_pi.support.text import read_toml
from farkle_pi.web.address import EVERY_NETWORK, THIS_MACHINE, listen

DEMO_PLAYERS = ["Ann", "Bob"]
HOST_HELP = (
    "Where the page listens. 0.0.0.0 lets phones pair. "
    "[default: 0.0.0.0 if the camera is a phone, and otherwise 127.0.0.1]"
)
DEMO_HELP = "SPACE keeps the lit dice and throws"
DEMO_TARGET = 2000  # so that a game that plays itself is soon over

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Wanted:
    """The game that the command line asks for. None leaves a thing as it was last time."""

    names: list[str] | None
    rules: Rules | None
    record: bool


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
    host: Annotated[str | None, typer.Option(metavar="ADDRESS", help=HOST_HELP)] = None,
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
    from farkle_pi.box.terminal import Terminal, attached

    if demo and camera:
        raise typer.BadParameter("the demo has its own drawn tray", param_hint="--camera")
    source = camera_choice(camera)
    folder = data_folder(data_dir)
    wanted = _Wanted(player_names(players), load_rules(rules, data_dir) if rules else None, record)
    terminal = None
    if attached() and not as_json:
        terminal = Terminal(DEMO_HELP if demo else "")
    with ExitStack() as stack:
        home = folder
        if demo:
            home = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        journal = stack.enter_context(saved_games(home))
        stack.enter_context(kept_awake())

        def open_console(camera_in_use: Source | None) -> Console:
            where = host or (EVERY_NETWORK if camera_in_use == PHONE else THIS_MACHINE)
            return Console(terminal, as_json, stack.enter_context(listen(where, port)), where)

        if demo:
            by_itself = not terminal and port is None
            _share_smart_home_settings(folder, home)
            _play_the_demo(
                open_console(None), journal, wanted, by_itself, scratch=home, recordings=folder
            )
        else:
            _play_with_real_dice(open_console, journal, wanted, source, folder)


def _share_smart_home_settings(folder: Path, scratch: Path) -> None:
    """Give the demo the real broker and light, so that they can be tried without dice."""
    try:
        settings = read_settings(folder / SETTINGS_FILE)
    except InvalidInputError as error:
        complain(f"The demo goes on without your settings. {error}")
        return
    shared = {key: getattr(settings, key) for key in SMART_HOME_KEYS}
    SettingsStore(scratch / SETTINGS_FILE).change(**shared)


def _play_the_demo(
    console: Console,
    journal: Journal,
    wanted: _Wanted,
    by_itself: bool,
    scratch: Path,
    recordings: Path,
) -> None:
    from farkle_pi.sim.demo import Demo

    rules = wanted.rules
    if by_itself and not rules:
        rules = Rules.load().changed(target=DEMO_TARGET)
    game, _ = game_to_play(journal, wanted.names or DEMO_PLAYERS, rules, roll_off=False)
    shown = console.terminal.show if console.terminal else lambda picture: None
    seed = secrets.randbits(32)
    demo = Demo(game, journal, scratch, shown, by_itself, seed, wanted.record, recordings)
    console.run(demo.box, demo.rig.push, {" ": lambda: demo.box.command(actions.DemoThrow())})


def _usual_camera(in_the_settings: Source, folder: Path) -> Source:
    """The saved choice. With none, a Pi uses its own camera, and any other machine a phone."""
    if in_the_settings == PI and not pi_model() and not _is_saved("camera", folder):
        return PHONE
    return source_from(in_the_settings, folder)


def _is_saved(key: str, folder: Path) -> bool:
    try:
        return (folder / SETTINGS_FILE).exists() and key in read_toml(folder / SETTINGS_FILE)
    except (InvalidInputError, OSError):
        log.debug("The settings file cannot be read, so it saves no %s", key, exc_info=True)
        return False


def _play_with_real_dice(
    open_console: Callable[[Source], Console],
    journal: Journal,
    wanted: _Wanted,
    source: Source | None,
    folder: Path,
) -> None:
    from farkle_pi.app import Box
    from farkle_pi.box.hardware import Hardware

    settings_store, settings_trouble = open_settings(folder)
    settings = settings_store.current
    if source is None:
        source = _usual_camera(settings.camera, folder)
    console = open_console(source)
    game, games_trouble = game_to_play(
        journal, wanted.names, wanted.rules, settings.roll_off, settings_store
    )
    hardware = Hardware.of_this_machine(source, settings, folder)
    box = Box(hardware, game, journal, settings_store, folder, wanted.record)
    try:
        settings_store.remember(wanted.names or [])
    except StorageError:
        log.warning("The players' names could not be remembered", exc_info=True)
    for trouble in filter(None, (settings_trouble, games_trouble)):
        code = FaultCode.DAMAGED if isinstance(trouble, DamageError) else FaultCode.NOT_SAVED
        box.command(actions.Say(str(trouble), code))
    for notice in game.rules.notices:
        box.command(actions.Say(with_labels(notice)))
    if console.terminal:
        box.parts.mirror(console.terminal.show)
    console.run(box, box.press, {})
