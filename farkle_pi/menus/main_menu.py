"""What holding UNDO opens. NEXT and BANK walk each list both ways, so its ends are nearest."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from farkle_pi import intents
from farkle_pi.game.game import Game
from farkle_pi.menus.entry import STEPS, points_menu
from farkle_pi.menus.lists import Action, Choice, Menu, menu_of
from farkle_pi.menus.players import each_player, players_menu
from farkle_pi.menus.ports import SavedGames, SavedSettings
from farkle_pi.menus.rules import rules_menu
from farkle_pi.settings import LOUDEST


def new_game_menu() -> Menu:
    return menu_of("Start a new game?", {"Yes": intents.NewGame(), "No": None})


def backup_menu() -> Menu:
    answers = {
        "Restore the backup": intents.AnswerBackup(True),
        "Go without": intents.AnswerBackup(False),
    }
    return menu_of("Saved games damaged", answers)


@dataclass(frozen=True)
class MainMenu:
    game: Game
    settings_store: SavedSettings
    journal: SavedGames
    can_shut_down: bool = True

    def menu(self) -> Menu:
        groups: dict[str, Callable[[], Menu]] = {
            "Game": self._game,
            "Players": partial(players_menu, self.game, self.settings_store.current.names),
            "Box": self._box,
            "Extras": self._extras,
            "Rules": partial(rules_menu, self.game.rules, self.settings_store),
        }
        return menu_of("Menu", groups)

    def _game(self) -> Menu:
        def adjust(name: str) -> Action:
            steps = (*STEPS, *(-step for step in STEPS))
            return partial(points_menu, f"{name} gets", partial(intents.Adjust, name), steps)

        return menu_of(
            "Game",
            {
                "New game": new_game_menu,
                "Redo": intents.Redo(),
                "Pause": intents.Pause(),
                "Continue a game": self._saved,
                "Adjust a score": each_player(self.game, "Whose score?", adjust),
                "Give up the turn": intents.GiveUp(),
                "Save the last minute": intents.SaveMinute(),
            },
        )

    def _saved(self) -> Menu:
        games = [
            Choice(
                ", ".join(f"{name} {score}" for name, score in scores.items()),
                intents.Continue(game_id),
            )
            for game_id, scores in self.journal.unfinished().items()
        ]
        games += [Choice("From the backup", backup_menu)] * self.journal.backup_on_offer()
        return Menu("Continue a game", tuple(games) or (Choice("There are none"),))

    def _box(self) -> Menu:
        def levels(title: str, key: Literal["volume", "voice"]) -> Action:
            choices = {
                str(level or "Off"): intents.Prefer(key, level) for level in range(LOUDEST + 1)
            }
            return partial(menu_of, title, choices, getattr(self.settings_store.current, key))

        volumes = {"Effects": levels("Effects", "volume"), "Voice": levels("Voice", "voice")}
        outlines = {"Mark the corners": intents.Outline(), "Whole view": intents.Outline(())}
        power: dict[str, Action] = {}
        if self.can_shut_down:
            answers = {"Yes": intents.ShutDown(), "No": None}
            power["Shut down"] = partial(menu_of, "Shut down?", answers)
        return menu_of(
            "Box",
            {
                **power,
                "Volume": partial(menu_of, "Volume", volumes),
                "Aim camera": intents.Aim(),
                "Tray outline": partial(menu_of, "Tray outline", outlines),
            },
        )

    def _extras(self) -> Menu:
        hints, confirm = self.settings_store.current.hints, self.settings_store.current.confirm
        phones = {
            "To play": intents.Invite(),
            "To watch only": intents.Invite(watch_only=True),
            "Forget all phones": intents.ForgetPhones(),
        }
        return menu_of(
            "Extras",
            {
                f"Turn hints {'off' if hints else 'on'}": intents.Prefer("hints", not hints),
                "Pair a phone": partial(menu_of, "Pair a phone", phones),
                f"Turn confirm {'off' if confirm else 'on'}": intents.Confirm(not confirm),
            },
        )
