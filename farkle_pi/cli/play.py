"""farkle-pi play"""

import secrets
import signal
from collections.abc import Callable, Mapping
from contextlib import ExitStack, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from farkle_pi.cli.options import DataDir, Json, Players, player_names
from farkle_pi.cli.output import complain, emit, print_news, print_result
from farkle_pi.events import Button
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.store.folders import data_folder
from farkle_pi.store.preferences import SETTINGS_FILE, Preferences
from farkle_pi.table.news import News

if TYPE_CHECKING:
    from farkle_pi.app import Box
    from farkle_pi.devices.terminal import Terminal

DEMO_PLAYERS = ["Ann", "Bob"]
DEMO_TARGET = 2000  # so that a game that plays itself is soon over


def _camera_choice(text: str) -> str | int:
    if text.lower() != "pi" and not (text.isdecimal() and len(text) < 4):
        raise typer.BadParameter(f"{text!r} is not pi or a webcam's number", param_hint="--camera")
    return int(text) if text.isdecimal() else "pi"


def _run(
    box: "Box", terminal: "Terminal | None", as_json: bool, mirror: bool,
    press: Callable[[Button, bool], None], keys: Mapping[str, Callable[[], None]],
) -> None:  # fmt: skip
    def tell(news: News) -> None:
        if terminal:
            terminal.say(str(news))
        elif news.kind == "fault" and not as_json:
            complain(str(news))
        else:
            print_news(news, as_json)

    for stopping in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stopping, lambda *_: box.stop.set())
    game = box.table.game
    with terminal.taken_over() if terminal else nullcontext():
        tell(News("note", f"{'Resuming' if game.step else 'New game'}: {', '.join(game.scores)}"))
        if terminal:
            box.attach(
                "keyboard",
                nullcontext,
                lambda _: terminal.listen(press, {"q": box.stop.set, **keys}),
            )
        box.run(tell, terminal.show if terminal and mirror else None)
    for path in box.recorder.written:
        emit({"event": "recorded", "text": str(path)}) if as_json else print(f"Recorded {path}")
    game = box.table.game
    print_result(game, {"scores": game.scores, "turn": game.turn, "winner": game.winner}, as_json)


def play(
    demo: Annotated[
        bool, typer.Option("--demo", help="Use a simulated tray, and save no game.")
    ] = False,
    camera: Annotated[
        str | None, typer.Option(metavar="pi|N", help="The Pi's camera, or a webcam's number.")
    ] = None,
    players: Players = None,
    rules: Annotated[
        str | None, typer.Option(metavar="PRESET|FILE", help="A preset or a TOML file.")
    ] = None,
    record: Annotated[
        bool, typer.Option("--record", help="Write each game as a bundle for replay.")
    ] = False,
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Run the table, resuming the last game. Example: farkle-pi play --players Ann,Bob"""
    from farkle_pi.app import Box, Kit, game_to_play, saved_games
    from farkle_pi.devices.cameras import open_camera
    from farkle_pi.devices.terminal import Terminal, attached

    if demo and camera:
        raise typer.BadParameter("the demo has its own drawn tray", param_hint="--camera")
    choice = None if camera is None else _camera_choice(camera)
    names, folder = player_names(players), data_folder(data_dir)
    rule_set = Rules.load(rules) if rules else None
    on_screen = attached() and not as_json
    if demo:
        from farkle_pi.demo import Demo

        terminal = Terminal("SPACE keeps the lit dice and throws") if on_screen else None
        usual = Rules.load() if terminal else Rules.load().changed(target=DEMO_TARGET)
        game = Game.start(names or DEMO_PLAYERS, rule_set or usual)
        shown = terminal.show if terminal else lambda picture: None
        table = Demo(game, shown, not terminal, secrets.randbits(32), folder, record)
        _run(table.box, terminal, as_json, False, table.rig.push, {" ": table.throw})
        return
    with ExitStack() as stack:
        preferences = Preferences(folder / SETTINGS_FILE)
        journal = stack.enter_context(saved_games(folder))
        game = game_to_play(journal, names, rule_set, preferences.now.roll_off)
        preferences.remember(names or [])
        kit = Kit(partial(open_camera, preferences.now.camera if choice is None else choice))
        box = Box(kit, game, journal, preferences, folder, record)
        _run(box, Terminal() if on_screen else None, as_json, True, box.press, {})
