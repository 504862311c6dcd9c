"""What the table needs from outside: saved games, the recorder, settings and the live box.

Any method that saves may raise StorageError.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NoReturn, Protocol

from farkle_pi.events.events import Event
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.menus.ports import SavedGames, SavedSettings
from farkle_pi.referee.referee import Referee
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _
from farkle_pi.view.screens import Pairing, WifiCode


class Journal(SavedGames, Protocol):
    """Saves games step by step."""

    @property
    def has_unsaved_steps(self) -> bool:
        """Whether something could not be saved, and has not been since."""

    @property
    def game_id(self) -> int | None:
        """The number of the game in play, once it has been saved."""

    def has_done(self, order_id: str) -> bool:
        """Whether this order made a recent step, even before a restart."""

    def begin(self, game: Game, order_id: str | None = None) -> None:
        """Save a new game, which later commits then add to."""

    def commit(self, game: Game, order_id: str | None = None) -> None:
        """Save the moves from the game last committed to this one, as one step."""

    def resume(self, game_id: int, order_id: str | None = None) -> Game:
        """Load a saved game, which later commits then add to."""


class Recorder(Protocol):
    """Keeps what the referee was told, so that it can be replayed."""

    def note(self, before: Referee, event: Event, after: Referee) -> None:
        """Record an event, with the referee's state before and after it."""

    def finish(self) -> None:
        """End the recording of this game, since another is about to be played."""

    def save_minute(self) -> str:
        """Write the last minute as a bundle, and return its name."""


class SettingsStore(SavedSettings, Protocol):
    """Changes and saves the settings."""

    def remember(self, names: Sequence[str]) -> None:
        """Have the menu offer these players' names."""

    def change(self, **values: object) -> None:
        """Set and save some keys."""

    def save_rules(self, name: str, rules: Rules) -> None:
        """Save a rule set under a name."""

    def rename_rules(self, name: str, new_name: str) -> None:
        """Give a saved rule set another name."""

    def delete_rules(self, name: str) -> None:
        """Delete a saved rule set."""


class Host:
    """What only a live box can do. A replay uses this base class, which can do none of it."""

    def solving(self) -> float | None:
        """How far the solver has come, from 0 to 1, or None if it is not running."""
        return None

    def read_tray(self) -> None:
        """Ask the camera for a still, even if nothing has moved."""

    def has_camera(self) -> bool:
        """False if the owner has chosen to play without one."""
        return True

    def system_language(self) -> str | None:
        """The code of the computer's own language, if it is one that we have."""
        return None

    def dice_secret(self) -> str:
        """Text that nobody can guess, from which the box's own dice follow."""
        return ""

    def note_play(self, before: Referee, after: Referee) -> None:
        """Learn from a change within one game, such as a fix or its undoing."""

    def has_open_dialog(self) -> bool:
        """Whether somebody is fixing a throw or a score on a page, so that bots must wait."""
        return False

    def is_throwing(self) -> bool:
        """Whether the demo's hand has been asked for a throw that has yet to be read."""
        return False

    def throw_in_the_demo(self) -> None:
        """Have the demo's hand throw."""
        _refuse_in_a_replay()

    def winners_tonight(self, first: int = 0) -> Sequence[Sequence[str]]:
        """Who won each of this evening's games from number `first`, the oldest first."""
        return ()

    def past_games(self) -> Sequence[tuple[date, Mapping[str, int]]]:
        """The evening and the final scores of the latest finished games, the latest first."""
        return ()

    def follow_players(self, names: Mapping[str, str]) -> None:
        """Keep each remote phone with its player. `names` gives their names in a new game."""

    def choose_camera(self, name: str) -> None:
        """Use the camera of this name from now on, and save the choice."""
        _refuse_in_a_replay()

    def solve(self, rules: Rules) -> None:
        """Start to solve these rules, so that hints become exact."""
        _refuse_in_a_replay()

    def invite(self, watch_only: bool) -> Pairing:
        """Make a PIN that pairs one phone, and return the screen that shows it."""
        _refuse_in_a_replay()

    def forget_phones(self) -> None:
        """Unpair every phone."""
        _refuse_in_a_replay()

    def can_shut_down(self) -> bool:
        """Whether the menu offers Shut down. A laptop's does not."""
        return True

    def switch_hotspot(self, on: bool) -> None:
        """Begin to start or stop the box's own Wi-Fi. `HotspotSwitched` follows."""
        _refuse_in_a_replay()

    def join_wifi(self, yes: bool) -> None:
        """Begin to join the Wi-Fi that a phone has named, or forget it. `WifiJoined` follows."""
        _refuse_in_a_replay()

    def wifi_code(self) -> WifiCode:
        """The screen that shows how to join the box's own Wi-Fi."""
        _refuse_in_a_replay()

    def shut_down(self) -> None:
        """Switch the Pi off, or end the program on a laptop."""
        _refuse_in_a_replay()


def _refuse_in_a_replay() -> NoReturn:
    raise IllegalMoveError(_("A replay cannot do that"))
