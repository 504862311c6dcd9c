"""What holding UNDO opens. NEXT and BANK walk each list both ways, so all is within six presses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import count

from msgspec.structs import asdict

from farkle_pi.events import Intent
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules, presets
from farkle_pi.settings import LOUDEST, Settings
from farkle_pi.table import intents
from farkle_pi.table.entry import STEPS, points_page, spelling_page
from farkle_pi.table.lists import Action, Choice, Page

RULES_OFFERED = {
    "Target": ("target", (1000, 2500, 4000, 5000, 10000, 15000, 20000, 25000)),
    "Opening": ("opening", (0, 300, 350, 400, 500, 750, 1000)),
    "Three 1s": ("three_ones", (300, 1000)),
    "Farkle penalty": ("third_farkle", (0, 500, 1000)),
}
TURNS_RECALLED = 6


def new_game_page() -> Page:
    return Page("Start a new game?", (Choice("Yes", intents.NewGame()), Choice("No")))


def status_page(game: Game, worth: int) -> Page:
    """What holding ROLL shows."""
    lines = [f"{name} {score}" for name, score in game.scores.items()]
    recalled = 0
    for past in game.history():
        if past.last and past.last.outcome.ending and (recalled := recalled + 1) <= TURNS_RECALLED:
            points = sum(points for _, points in past.last.outcome.changes)
            ending = past.last.outcome.ending
            lines.append(f"{past.undo().turn}: {f'{points:+}' if ending == 'banked' else ending}")
    if game.turn is None:
        return Page(f"{game.winner} has won", tuple(map(Choice, lines)))
    return Page(f"{game.turn}'s turn", tuple(map(Choice, [f"This turn {worth}", *lines])))


@dataclass(frozen=True)
class Menu:
    game: Game
    settings: Settings
    unfinished: Mapping[int, Mapping[str, int]]

    def page(self) -> Page:
        groups = {
            "Game": self._game,
            "Players": self._players,
            "Box": self._box,
            "Rules": self._rules,
        }
        return _page("Menu", groups)

    def _game(self) -> Page:
        def adjust(name: str) -> Action:
            steps = (*STEPS, *(-step for step in STEPS))
            return partial(points_page, f"{name} gets", partial(intents.Adjust, name), steps)

        return _page(
            "Game",
            {
                "New game": new_game_page,
                "Redo": intents.Redo(),
                "Pause": intents.Pause(),
                "Continue a game": self._saved,
                "Adjust a score": self._each_player("Whose score?", adjust),
                "Give up the turn": intents.GiveUp(),
                "Save the last minute": intents.SaveMinute(),
            },
        )

    def _saved(self) -> Page:
        games = tuple(
            Choice(
                ", ".join(f"{name} {score}" for name, score in scores.items()),
                intents.Continue(game_id),
            )
            for game_id, scores in self.unfinished.items()
        )
        return Page("Continue a game", games or (Choice("There are none"),))

    def _players(self) -> Page:
        def seats(name: str) -> Action:
            places = range(1, len(self.game.scores) + 1)
            return partial(
                _page, f"Move {name} to", {f"Seat {n}": intents.Reseat(name, n) for n in places}
            )

        def names(name: str) -> Action:
            return partial(self._names, f"Call {name}", partial(intents.Rename, name), [])

        taken = {name.casefold() for name in self.game.scores}
        unnamed = next(f"P{n}" for n in count(len(taken) + 1) if f"p{n}" not in taken)
        return _page(
            "Players",
            {
                "Add a player": partial(self._names, "Add", intents.Join, [unnamed]),
                "Name a player": self._each_player("Name whom?", names),
                "Reorder": self._each_player("Move whom?", seats),
                "Remove a player": self._each_player("Remove whom?", intents.Leave),
                f"Skip {self.game.turn or 'a player'}": intents.GiveUp(),
            },
        )

    def _each_player(self, title: str, action: Callable[[str], Action]) -> Action:
        return partial(_page, title, {name: action(name) for name in self.game.scores})

    def _names(self, title: str, send: Callable[[str], Intent], first: list[str]) -> Page:
        known = [*first, *(name for name in self.settings.names if name not in self.game.scores)]
        choices = [Choice(name, send(name)) for name in known]
        return Page(title, (*choices, Choice("Spell a name", partial(spelling_page, send))))

    def _rules(self) -> Page:
        rules = self.game.rules

        def values(title: str, key: str, offered: tuple[int, ...]) -> Page:
            now = getattr(rules, key)
            every = sorted({now, *offered})
            choices = (Choice(str(value), intents.ChangeRules(((key, value),))) for value in every)
            return Page(f"{title} is {now}", tuple(choices), every.index(now))

        def preset() -> Page:
            whole = {name: tuple(asdict(Rules.load(name)).items()) for name in presets()}
            return _page(
                f"Now {rules.name}", {name: intents.ChangeRules(v) for name, v in whole.items()}
            )

        keys = {title: partial(values, title, *offer) for title, offer in RULES_OFFERED.items()}
        return _page("Rules", {"Preset": preset, **keys})

    def _box(self) -> Page:
        confirm = self.settings.confirm
        volumes = tuple(Choice(str(n or "Off"), intents.SetVolume(n)) for n in range(LOUDEST + 1))
        outlines = {
            "Mark the corners": intents.Outline(),
            "Whole view": intents.Outline(whole_view=True),
        }
        return _page(
            "Box",
            {
                "Volume": partial(Page, "Volume", volumes, self.settings.volume),
                f"Turn confirm {'off' if confirm else 'on'}": intents.Confirm(not confirm),
                "Tray outline": partial(_page, "Tray outline", outlines),
            },
        )


def _page(title: str, actions: Mapping[str, Action]) -> Page:
    return Page(title, tuple(Choice(label, action) for label, action in actions.items()))
