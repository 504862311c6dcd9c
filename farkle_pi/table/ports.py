"""What the table needs from outside. Any of it may raise StorageError."""

from collections.abc import Mapping, Sequence
from typing import NoReturn, Protocol

from farkle_pi.errors import IllegalMoveError
from farkle_pi.events import Event
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.referee.referee import Referee
from farkle_pi.settings import Settings
from farkle_pi.view.screens import Pairing


class Journal(Protocol):
    @property
    def has_unsaved_steps(self) -> bool:
        """Whether something could not be saved, and has not been since."""

    def begin(self, game: Game) -> None: ...

    def commit(self, game: Game) -> None:
        """Save the way from the game last committed to this one, as one step."""

    def unfinished(self) -> Mapping[int, Mapping[str, int]]:
        """The scores of the other games that can be continued, by id, the latest first."""

    def resume(self, game_id: int) -> Game: ...

    def backup_on_offer(self) -> bool:
        """Whether the games were found damaged, and nobody has said yet what to do."""

    def answer_offer(self, restore: bool) -> Game | None:
        """With `restore`, add the backup's games, and resume the one last played."""


class Recorder(Protocol):
    def note(self, referee: Referee, event: Event) -> None:
        """Take down an event, and the referee as it was before it."""

    def finish(self) -> None:
        """The game is being put away."""

    def save_minute(self) -> str:
        """Returns the bundle's name."""

    def keep_fix(self, picture: str, read: tuple[int, ...], truth: tuple[int, ...]) -> None: ...


class SettingsStore(Protocol):
    @property
    def now(self) -> Settings: ...

    def remember(self, names: Sequence[str]) -> None: ...

    def change(self, **values: object) -> None: ...

    def rule_sets(self) -> Mapping[str, Rules]:
        """The family's saved rules, and then the presets."""

    def save_rules(self, name: str, rules: Rules) -> None: ...


class Host:
    """What only a live box can do. A replay has this one, which can do none of it."""

    def solving(self) -> float | None:
        """How far a solver has come, from 0 to 1."""
        return None

    def read_tray(self) -> None:
        """Ask the camera for a still, come what may."""

    def solve(self, rules: Rules) -> None:
        _not_live()

    def invite(self, watch_only: bool) -> Pairing:
        _not_live()

    def forget_phones(self) -> None:
        _not_live()

    def shut_down(self) -> None:
        _not_live()


def _not_live() -> NoReturn:
    raise IllegalMoveError("A replay cannot do that")
