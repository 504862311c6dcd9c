"""What holding UNDO opens. NEXT and BANK walk each list both ways, so its ends are nearest."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from farkle_pi import intents
from farkle_pi.game.game import Game
from farkle_pi.menus.entry import STEPS, points_page
from farkle_pi.menus.lists import Action, Choice, Page, page_of
from farkle_pi.menus.players import each_player, players_page
from farkle_pi.menus.rules import rules_page
from farkle_pi.settings import LOUDEST
from farkle_pi.table.ports import Journal, Preferences


def new_game_page() -> Page:
    return page_of("Start a new game?", {"Yes": intents.NewGame(), "No": None})


def backup_page() -> Page:
    answers = {
        "Restore the backup": intents.AnswerBackup(True),
        "Go without": intents.AnswerBackup(False),
    }
    return page_of("Saved games damaged", answers)


@dataclass(frozen=True)
class Menu:
    game: Game
    preferences: Preferences
    journal: Journal

    def page(self) -> Page:
        groups: dict[str, Callable[[], Page]] = {
            "Game": self._game,
            "Players": partial(players_page, self.game, self.preferences.now.names),
            "Box": self._box,
            "Extras": self._extras,
            "Rules": partial(rules_page, self.game.rules, self.preferences),
        }
        return page_of("Menu", groups)

    def _game(self) -> Page:
        def adjust(name: str) -> Action:
            steps = (*STEPS, *(-step for step in STEPS))
            return partial(points_page, f"{name} gets", partial(intents.Adjust, name), steps)

        return page_of(
            "Game",
            {
                "New game": new_game_page,
                "Redo": intents.Redo(),
                "Pause": intents.Pause(),
                "Continue a game": self._saved,
                "Adjust a score": each_player(self.game, "Whose score?", adjust),
                "Give up the turn": intents.GiveUp(),
                "Save the last minute": intents.SaveMinute(),
            },
        )

    def _saved(self) -> Page:
        games = [
            Choice(
                ", ".join(f"{name} {score}" for name, score in scores.items()),
                intents.Continue(game_id),
            )
            for game_id, scores in self.journal.unfinished().items()
        ]
        games += [Choice("From the backup", backup_page)] * self.journal.backup_on_offer()
        return Page("Continue a game", tuple(games) or (Choice("There are none"),))

    def _box(self) -> Page:
        def levels(title: str, key: Literal["volume", "voice"]) -> Action:
            choices = {
                str(level or "Off"): intents.Prefer(key, level) for level in range(LOUDEST + 1)
            }
            return partial(page_of, title, choices, getattr(self.preferences.now, key))

        volumes = {"Effects": levels("Effects", "volume"), "Voice": levels("Voice", "voice")}
        outlines = {"Mark the corners": intents.Outline(), "Whole view": intents.Outline(())}
        return page_of(
            "Box",
            {
                "Shut down": partial(
                    page_of, "Shut down?", {"Yes": intents.ShutDown(), "No": None}
                ),
                "Volume": partial(page_of, "Volume", volumes),
                "Aim camera": intents.Aim(),
                "Tray outline": partial(page_of, "Tray outline", outlines),
            },
        )

    def _extras(self) -> Page:
        hints, confirm = self.preferences.now.hints, self.preferences.now.confirm
        phones = {
            "To play": intents.Invite(),
            "To watch only": intents.Invite(watch_only=True),
            "Forget all phones": intents.ForgetPhones(),
        }
        return page_of(
            "Extras",
            {
                f"Turn hints {'off' if hints else 'on'}": intents.Prefer("hints", not hints),
                "Pair a phone": partial(page_of, "Pair a phone", phones),
                f"Turn confirm {'off' if confirm else 'on'}": intents.Confirm(not confirm),
            },
        )
