"""What holding UNDO opens. NEXT and BANK walk each list both ways, so its ends are nearest."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from farkle_pi.events import actions
from farkle_pi.game.game import Game
from farkle_pi.game.scoring import entry_steps
from farkle_pi.menus.entry import PointsEntry
from farkle_pi.menus.first_start import FirstStart
from farkle_pi.menus.lists import Choice, Effect, Menu, menu_of
from farkle_pi.menus.players import each_player, players_menu
from farkle_pi.menus.ports import SavedGames, SavedSettings
from farkle_pi.menus.rules import RulesMenu
from farkle_pi.settings.settings import LOUDEST


def new_game_menu() -> Menu:
    """Ask before a game is put away."""
    return menu_of("Start a new game?", {"Yes": actions.NewGame(), "No": None})


@dataclass(frozen=True)
class MainMenu:
    """The main menu and its groups. A new entry goes in the middle, so the others stay as near."""

    game: Game
    settings_store: SavedSettings
    journal: SavedGames
    can_shut_down: bool = True

    def menu(self) -> Menu:
        """The list of groups."""
        names = self.settings_store.current.names
        new_players = FirstStart(self.settings_store).menu
        groups: dict[str, Callable[[], Menu]] = {
            "Game": self._game,
            "Players": partial(players_menu, self.game, names, new_players),
            "Box": self._box,
            "Extras": self._extras,
            "Rules": RulesMenu(self.game, self.settings_store).menu,
        }
        return menu_of("Menu", groups)

    def _game(self) -> Menu:
        def adjust(name: str) -> Effect:
            up = entry_steps(self.game.rules)
            down = (-step for step in up)
            return PointsEntry(f"{name} gets", partial(actions.Adjust, name), (*up, *down)).menu

        return menu_of(
            "Game",
            {
                "New game": new_game_menu,
                "Redo": actions.Redo(),
                "Pause": actions.Pause(),
                "Continue a game": self._saved,
                "Change a score": each_player(self.game, "Whose score?", adjust),
                "Give up the turn": actions.GiveUp(),
                "Save a bug report": actions.SaveMinute(),
            },
        )

    def _saved(self) -> Menu:
        games = [
            Choice(
                ", ".join(f"{name} {score}" for name, score in scores.items()),
                actions.Continue(game_id),
            )
            for game_id, scores in self.journal.unfinished().items()
        ]
        return Menu("Continue a game", tuple(games) or (Choice("There are none"),))

    def _box(self) -> Menu:
        def levels(title: str, key: Literal["volume", "voice"]) -> Effect:
            choices = {
                str(level or "Off"): actions.Prefer(key, level) for level in range(LOUDEST + 1)
            }
            return partial(menu_of, title, choices, getattr(self.settings_store.current, key))

        volumes = {
            "Beeps": levels("How loud are the beeps?", "volume"),
            "Voice": levels("How loud is the voice?", "voice"),
        }
        outlines = {"Mark the corners": actions.Outline(), "Whole view": actions.Outline(())}
        power: dict[str, Effect] = {}
        if self.can_shut_down:
            answers = {"Yes": actions.ShutDown(), "No": None}
            power["Shut down"] = partial(menu_of, "Shut down?", answers)
        return menu_of(
            "Box",
            {
                **power,
                "Volume": partial(menu_of, "Volume", volumes),
                "Aim camera": actions.Aim(),
                "Tray outline": partial(menu_of, "Where does the camera look for dice?", outlines),
            },
        )

    def _extras(self) -> Menu:
        settings = self.settings_store.current
        hints = "Turn hints off" if settings.hints else "Turn hints on"
        confirm = "Throw without ROLL" if settings.confirm else "Need ROLL to throw"
        phones = {
            "To play": actions.Invite(),
            "To watch only": actions.Invite(watch_only=True),
            "Forget all phones": actions.ForgetPhones(),
        }
        hotspot = {
            "Start, show its code": actions.Hotspot(on=True),
            "Back to home Wi-Fi": actions.Hotspot(on=False),
        }
        return menu_of(
            "Extras",
            {
                hints: actions.Prefer("hints", not settings.hints),
                "Pair a phone": partial(menu_of, "What is the phone for?", phones),
                "Hotspot": partial(menu_of, "The box's own Wi-Fi", hotspot),
                confirm: actions.Confirm(not settings.confirm),
            },
        )
