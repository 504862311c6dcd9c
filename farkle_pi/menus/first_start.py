"""What a new box asks: how many are playing, and then whether they want names or other rules.

None of it has to be answered. A throw, or an order from the page, closes it like any other menu.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from farkle_pi.events import actions
from farkle_pi.game.game import Game
from farkle_pi.game.seating import MOST_PLAYERS, UNNAMED
from farkle_pi.menus.find_rules import find_rules
from farkle_pi.menus.lists import Choice, Effect, Menu, Task, menu_of
from farkle_pi.menus.players import naming_menu
from farkle_pi.menus.ports import SavedSettings
from farkle_pi.support.words import _, listed, plural
from farkle_pi.view.player_colours import COLOURS

MOST_IN_THE_FIRST_LIST = 8  # With more, some would be over four presses away.


def has_no_players_yet(game: Game) -> bool:
    """Whether the game is as a new box makes it: nobody is named, and nothing is played."""
    return list(game.scores) == UNNAMED and not game.move_number


@dataclass(frozen=True)
class FirstStart:
    """The menus that set up the players."""

    settings_store: SavedSettings

    def menu(self) -> Menu:
        """The first question. Its answer starts a game, with colours for names."""
        fewer = self._counts(range(1, MOST_IN_THE_FIRST_LIST + 1))
        more = self._counts(range(MOST_IN_THE_FIRST_LIST + 1, MOST_PLAYERS + 1))
        title = _("How many are playing?")
        effects = {**fewer, _("More players"): partial(menu_of, title, more)}
        # A blind owner cannot find a list's entry, so holding ROLL anywhere turns the voice on.
        full_voice = (actions.Prefer("voice_form", "full"), actions.Prefer("voice", 2))
        speak = Task(full_voice, lambda game: [self.menu()])
        choices = (Choice(label, effect, when_held=speak) for label, effect in effects.items())
        return Menu(title, tuple(choices), index=1)

    def _counts(self, counts: Iterable[int]) -> dict[str, Effect]:
        choices: dict[str, Effect] = {}
        for count in counts:
            label = plural("{count} player", "{count} players", count)
            start = actions.StartWith(tuple(COLOURS)[:count])
            choices[label] = Task((start,), lambda game: [self.menu(), self._ready(game)])
        return choices

    def _ready(self, game: Game) -> Menu:
        return menu_of(
            listed(game.scores),
            {
                _("Start playing"): None,
                _("Names by phone"): Task((actions.Invite(),), lambda game: [self._ready(game)]),
                _("Enter names here"): partial(self._name, game, 0),
                _("Find our rules"): find_rules(self.settings_store),
            },
        )

    def _name(self, game: Game, seat: int) -> Menu:
        """Each player's list leads to the next player's, and the last one's back to the start."""
        if seat == len(game.scores):
            return self._ready(game)
        old = list(game.scores)[seat]

        def send(name: str) -> Effect:
            return Task((actions.Rename(old, name),), lambda game: [self._name(game, seat + 1)])

        keep = Choice(_("Keep {name}", name=old), partial(self._name, game, seat + 1))
        return naming_menu(
            _("Who is {name}?", name=old), game, self.settings_store.current.names, send, [keep]
        )
