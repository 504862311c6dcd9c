"""What the table needs from outside. Any of it may raise StorageError."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from farkle_pi.events import Event
from farkle_pi.game.dice import Faces
from farkle_pi.game.game import Game
from farkle_pi.settings import Settings
from farkle_pi.table.referee import Referee


class Journal(Protocol):
    def begin(self, game: Game) -> None: ...

    def commit(self, game: Game) -> None:
        """Save the way from the game last committed to this one, as one step."""

    def unfinished(self) -> Mapping[int, Mapping[str, int]]:
        """The scores of the other games that can be continued, by id, the latest first."""

    def resume(self, game_id: int) -> Game: ...


class Recorder(Protocol):
    def note(self, referee: Referee, event: Event) -> None:
        """Take down an event, and the referee as it was before it."""

    def finish(self) -> None:
        """The game is being put away."""

    def save_minute(self) -> str:
        """Returns the bundle's name."""

    def keep_fix(self, picture: str, read: Faces, truth: Faces) -> None: ...


class Preferences(Protocol):
    @property
    def now(self) -> Settings: ...

    def remember(self, names: Sequence[str]) -> None: ...

    def change(self, **values: object) -> None: ...
