"""What holding UNDO opens. NEXT and BANK walk each list both ways, so its ends are nearest."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Literal

from farkle_pi.events import actions
from farkle_pi.game.game import Game
from farkle_pi.game.scoring import entry_steps
from farkle_pi.menus.entry import PointsEntry
from farkle_pi.menus.first_start import FirstStart
from farkle_pi.menus.lists import Choice, Effect, Menu, Task, menu_of
from farkle_pi.menus.players import each_player, players_menu
from farkle_pi.menus.ports import SavedGames, SavedSettings
from farkle_pi.menus.rules import RulesMenu
from farkle_pi.menus.sheet import sheet_menu
from farkle_pi.settings.settings import LOUDEST
from farkle_pi.support.language import own_names
from farkle_pi.support.words import _, joined
from farkle_pi.view.score_line import score_line

VOICE_SPEEDS = (200, 240, 280, 340, 160)  # words a minute


def _language_menu() -> Menu:
    effects = {name: actions.Prefer("language", code) for code, name in own_names().items()}
    return menu_of(_("Which language?"), effects)


@dataclass(frozen=True)
class MainMenu:
    """The main menu and its groups. A new entry goes in the middle, so the others stay as near."""

    game: Game
    settings_store: SavedSettings
    journal: SavedGames
    can_shut_down: bool = True
    past_games: Callable[[], Sequence[tuple[date, Mapping[str, int]]]] = tuple

    def menu(self) -> Menu:
        """The list of groups."""
        names = self.settings_store.current.names
        new_players = FirstStart(self.settings_store).menu
        groups: dict[str, Callable[[], Menu]] = {
            _("Game"): self._game,
            _("Players"): partial(players_menu, self.game, names, new_players),
            _("Box"): self._box,
            _("Extras"): self._extras,
            _("Rules"): RulesMenu(self.game, self.settings_store).menu,
        }
        return menu_of(_("Menu"), groups)

    def new_game(self) -> Menu:
        """Ask before a game is put away, and offer a match."""
        effects: dict[str, Effect] = {_("Yes"): actions.NewGame(), _("No"): None}
        best_of = self.settings_store.current.best_of
        for games in (other for other in (3, 5, 0) if other != best_of):
            label = _("Yes, best of {games}", games=games) if games else _("Yes, single games")
            effects[label] = Task((actions.Prefer("best_of", games), actions.NewGame()))
        return menu_of(_("Start a new game?"), effects)

    def _game(self) -> Menu:
        def adjust(name: str) -> Effect:
            up = entry_steps(self.game.rules)
            down = (-step for step in up)
            return PointsEntry(
                lambda total: _("{name} gets {points}", name=name, points=total),
                partial(actions.Adjust, name),
                (*up, *down),
            ).menu

        last_round = {_("Yes"): actions.LastRound(), _("No"): None}
        return menu_of(
            _("Game"),
            {
                _("New game"): self.new_game,
                _("Redo"): actions.Redo(),
                _("Pause"): actions.Pause(),
                _("Score sheet"): partial(sheet_menu, self.game),
                _("Continue a game"): self._saved,
                _("Last round now"): partial(menu_of, _("Make this the last round?"), last_round),
                _("Change a score"): each_player(self.game, _("Whose score?"), adjust),
                _("Give up the turn"): actions.GiveUp(),
                _("Save a bug report"): actions.SaveMinute(),
            },
        )

    def _saved(self) -> Menu:
        games = [
            Choice(
                score_line(scores),
                actions.Continue(game_id),
            )
            for game_id, scores in self.journal.unfinished().items()
        ]
        return Menu(_("Continue a game"), tuple(games) or (Choice(_("There are none")),))

    def _past(self) -> Menu:
        games = tuple(
            Choice(joined(": ", [evening, score_line(scores)]))
            for evening, scores in self.past_games()
        )
        return Menu(_("Past games"), games or (Choice(_("There are none")),), report=True)

    def _box(self) -> Menu:
        def levels(title: str, key: Literal["volume", "voice"]) -> Effect:
            choices = {
                str(level) if level else _("Off"): actions.Prefer(key, level)
                for level in range(LOUDEST + 1)
            }
            return partial(menu_of, title, choices, getattr(self.settings_store.current, key))

        forms = {
            _("Calls the score"): actions.Prefer("voice_form", "caller"),
            _("Everything, for the blind"): actions.Prefer("voice_form", "full"),
        }
        speeds = {str(speed): actions.Prefer("voice_speed", speed) for speed in VOICE_SPEEDS}
        volumes = {
            _("Beeps"): levels(_("How loud are the beeps?"), "volume"),
            _("Voice"): levels(_("How loud is the voice?"), "voice"),
            _("What the voice says"): partial(menu_of, _("What does the voice say?"), forms),
            _("Voice speed"): partial(menu_of, _("How many words a minute?"), speeds),
        }
        outlines = {_("Mark the corners"): actions.Outline(), _("Whole view"): actions.Outline(())}
        power: dict[str, Effect] = {}
        if self.can_shut_down:
            answers = {_("Yes"): actions.ShutDown(), _("No"): None}
            power[_("Shut down")] = partial(menu_of, _("Shut down?"), answers)
        return menu_of(
            _("Box"),
            {
                **power,
                _("Volume"): partial(menu_of, _("Volume"), volumes),
                _("Aim camera"): actions.Aim(),
                _("Tray outline"): partial(
                    menu_of, _("Where does the camera look for dice?"), outlines
                ),
            },
        )

    def _extras(self) -> Menu:
        settings = self.settings_store.current
        hints = _("Turn hints off") if settings.hints else _("Turn hints on")
        confirm = _("Throw without ROLL") if settings.confirm else _("Need ROLL to throw")
        phones = {
            _("To play"): actions.Invite(),
            _("To watch only"): actions.Invite(watch_only=True),
            _("Forget all phones"): actions.ForgetPhones(),
        }
        hotspot = {
            _("Start, show its code"): actions.Hotspot(on=True),
            _("Back to home Wi-Fi"): actions.Hotspot(on=False),
        }
        return menu_of(
            _("Extras"),
            {
                hints: actions.Prefer("hints", not settings.hints),
                _("Pair a phone"): partial(menu_of, _("What is the phone for?"), phones),
                _("Past games"): self._past,
                _("Language"): _language_menu,
                _("Hotspot"): partial(menu_of, _("The box's own Wi-Fi"), hotspot),
                confirm: actions.Confirm(not settings.confirm),
            },
        )
