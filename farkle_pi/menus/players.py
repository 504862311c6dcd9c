"""The menu's pages for players and bots."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import get_args

from farkle_pi import intents
from farkle_pi.events import Intent
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Strength
from farkle_pi.menus.entry import spelling_menu
from farkle_pi.menus.lists import Action, Choice, Menu, menu_of


def each_player(game: Game, title: str, action: Callable[[str], Action]) -> Action:
    return partial(menu_of, title, {name: action(name) for name in game.scores})


def _unused(game: Game, stem: str, first: int) -> str:
    taken = {name.casefold() for name in game.scores}
    return next(f"{stem}{n}" for n in count(first) if f"{stem}{n}".casefold() not in taken)


def _bot_menu(name: str) -> Menu:
    def dice(strength: Strength) -> Action:
        whose = {
            "Its own dice": intents.Join(name, strength, box_throws=True),
            "We throw for it": intents.Join(name, strength),
        }
        return partial(menu_of, "Whose dice?", whose)

    return menu_of(
        "How strong?", {strength.capitalize(): dice(strength) for strength in get_args(Strength)}
    )


def players_menu(game: Game, remembered: Sequence[str]) -> Menu:
    known = [name for name in remembered if name not in game.scores]

    def naming(title: str, send: Callable[[str], Intent], *first: Choice) -> Menu:
        names = (Choice(name, send(name)) for name in known)
        return Menu(title, (*first, *names, Choice("Spell a name", partial(spelling_menu, send))))

    def seats(name: str) -> Action:
        places = range(1, len(game.scores) + 1)
        return partial(
            menu_of, f"Move {name} to", {f"Seat {n}": intents.Reseat(name, n) for n in places}
        )

    def rename(name: str) -> Action:
        return partial(naming, f"Call {name}", partial(intents.Rename, name))

    unnamed = _unused(game, "P", len(game.scores) + 1)
    newcomers = [Choice(unnamed, intents.Join(unnamed))]
    if game.rules.allows_bots:
        newcomers.append(Choice("A bot", partial(_bot_menu, _unused(game, "Bot ", 1))))
    return menu_of(
        "Players",
        {
            "Add a player": partial(naming, "Add", intents.Join, *newcomers),
            "Name a player": each_player(game, "Name whom?", rename),
            "Reorder": each_player(game, "Move whom?", seats),
            "Remove a player": each_player(game, "Remove whom?", intents.Leave),
            f"Skip {game.turn or 'a player'}": intents.GiveUp(),
        },
    )
