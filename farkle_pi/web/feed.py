"""The latest state of the table, for the pages. A slow page misses states, and holds up nobody."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice

import msgspec
from msgspec.structs import replace

from farkle_pi.box.sound.narrator import Said
from farkle_pi.box.sound.tunes import tune_of
from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Seat
from farkle_pi.game.rules_card import conditions
from farkle_pi.history.turns import best_turn, recent_turns
from farkle_pi.support.language import Language, language
from farkle_pi.support.words import _
from farkle_pi.table.table import TableSnapshot
from farkle_pi.view.move_announcements import announcements_of
from farkle_pi.view.player_colours import COLOURS, colours_of
from farkle_pi.view.screens import Banner, Pairing, Screen, WifiCode
from farkle_pi.view.view import View
from farkle_pi.web.phones import Phone
from farkle_pi.web.turn import page_turn

ANNOUNCEMENTS_KEPT = 8
TURNS_KEPT = 12
_NOT_WORTH_A_LINE = (AnnouncementKind.PICKED, AnnouncementKind.PROMISED)
# These screens are for somebody at the table. With a PIN, a phone that may only watch could play.
_IN_PLACE_OF_SECRETS: dict[type, Banner] = {
    Pairing: Banner(_("PAIRING"), _("The code is on the box")),
    WifiCode: Banner(_("HOTSPOT"), _("The code is on the box")),
}


def _without_secrets(screen: Screen) -> Screen:
    return _IN_PLACE_OF_SECRETS.get(type(screen), screen)


class Heard(msgspec.Struct, frozen=True):
    """What was last said. Each number grows when its text is said, even if that is the same."""

    number: int = 0
    words: str = ""  # by the voice
    full_number: int = 0
    full: str = ""  # for a screen reader
    throw: str = ""


@dataclass(frozen=True)
class PageState:
    """One state of the table, as the pages are sent it."""

    view: View
    snapshot: TableSnapshot
    lines: tuple[Announcement, ...]  # For the list of what happened lately.
    events: tuple[tuple[int, Announcement], ...]  # Numbered, for animations and sounds.
    said: Heard
    sheet_version: str

    @cached_property
    def json(self) -> str:
        """The state as JSON. It is made once, on the server's thread."""
        view, game = self.view, self.snapshot.referee.game
        screen = _without_secrets(view.steady)
        passing = _without_secrets(view.screen)
        state = {
            "step": view.step,
            "language": view.language,
            "game": self.snapshot.game_id,
            "sheet_version": self.sheet_version,
            "tally": view.tally,
            "board": view.board,
            "turn": page_turn(self.snapshot, view),
            "colours": _colour_numbers(game),
            "recent": recent_turns(game, TURNS_KEPT),
            "best_turn": best_turn(game) if game.winners else None,
            "screen": screen,
            "banner": passing if isinstance(passing, Banner) and passing != screen else None,
            "conditions": list(conditions(view.board.rules)),
            "news": [str(announcement) for announcement in self.lines],
            "events": [_event(*numbered) for numbered in self.events],
            "said": self.said,
        }
        return msgspec.json.encode(state, enc_hook=language(view.language).say).decode()


def _colour_numbers(game: Game) -> dict[int, int]:
    """Each seat's colour on the panel, as its index. The page has its own shade of each."""
    palette = list(COLOURS.values())
    colours = colours_of(list(game.scores))
    return {seat.id: palette.index(colours[seat.name]) for seat in game.position.seats}


def _event(number: int, announcement: Announcement) -> dict[str, object]:
    return {
        "number": number,
        "kind": announcement.kind,
        "headline": announcement.headline,
        "text": announcement.text,
        "tune": tune_of(announcement),
    }


def _renames(before: Game, after: Game) -> dict[str, str]:
    """The old and new names, for each seat of one game whose player has been renamed."""
    old_names = {seat.id: seat.name for seat in before.position.seats}
    pairs = ((old_names.get(seat.id, seat.name), seat.name) for seat in after.position.seats)
    return {old: new for old, new in pairs if old != new}


class Feed:
    """Holds the latest state, and calls `changed` when there is a new one.

    Args:
        game: The game at the start. Its last moves are what happened lately.
        on_renames: Called with the old and new names, whenever a player is renamed.
    """

    def __init__(self, game: Game, on_renames: Callable[[Mapping[str, str]], None]) -> None:
        self.latest: PageState | None = None
        self.changed: Callable[[], object] = lambda: None
        self.game = game
        self._on_renames = on_renames
        self._lines = deque[Announcement](maxlen=ANNOUNCEMENTS_KEPT)
        self._events = deque[tuple[int, Announcement]](maxlen=ANNOUNCEMENTS_KEPT)
        self._event_numbers = count(1)
        self._said = Heard()
        self._sheet_version = ""
        for past in reversed(list(islice(game.history(), ANNOUNCEMENTS_KEPT))):
            if past.last:
                self._lines.extend(announcements_of(past))

    @property
    def step(self) -> int:
        """The table's step in the latest state."""
        return self.latest.view.step if self.latest else 0

    def language(self) -> Language:
        """The table's language in the latest state."""
        return language(self.latest.view.language) if self.latest else language()

    def seat_of(self, phone: Phone) -> Seat | None:
        """The seat that a phone plays for, while it is a person's and the box throws for it."""
        for seat in self.game.position.seats:
            if seat.name == phone.seat and seat.box_throws and not (seat.bot or phone.displaced):
                return seat
        return None

    def post(
        self, view: View, snapshot: TableSnapshot, announcements: Sequence[Announcement], said: Said
    ) -> None:
        """Take the new state. The game's thread calls this, so it does as little as it can."""
        game = snapshot.referee.game
        if game is not self.game:
            self._sheet_version = str(view.step)
            if self.latest and self.latest.snapshot.switches == snapshot.switches:
                self._on_renames(_renames(self.game, game))
        self.game = game
        for announcement in announcements:
            self._events.append((next(self._event_numbers), announcement))
            if announcement.kind not in _NOT_WORTH_A_LINE:
                self._lines.append(announcement)
        heard = replace(self._said, throw=said.throw)
        if said.words:
            stand_in = _IN_PLACE_OF_SECRETS.get(type(view.steady))
            words = stand_in.text if stand_in else said.words
            heard = replace(heard, number=heard.number + 1, words=words)
        if said.full:
            heard = replace(heard, full_number=heard.full_number + 1, full=said.full)
        self._said = heard
        self.latest = PageState(
            view, snapshot, tuple(self._lines), tuple(self._events), self._said, self._sheet_version
        )
        self.changed()
