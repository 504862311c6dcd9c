"""The menus for players and bots."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from farkle_pi.events import actions
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Strength
from farkle_pi.game.scoring import entry_steps
from farkle_pi.menus.entry import PointsEntry
from farkle_pi.menus.lists import Choice, Effect, Menu, menu_of
from farkle_pi.menus.spelling import Spelling
from farkle_pi.support.words import _
from farkle_pi.view.player_colours import COLOURS

_STRENGTHS: dict[str, Strength] = {
    _("Careful"): "cautious",
    _("Goes for points"): "most points",
    _("Plays its best"): "best play",
}


def each_player(game: Game, title: str, effect: Callable[[str], Effect]) -> Effect:
    """Open a list of the players, in which each has the effect that their name gives."""
    return partial(menu_of, title, {name: effect(name) for name in game.scores})


def naming_menu(
    title: str,
    game: Game,
    remembered: Sequence[str],
    send: Callable[[str], Effect],
    others: Sequence[Choice] = (),
) -> Menu:
    """The remembered names that nobody in the game has, then the other choices, then spelling."""
    free = [name for name in remembered if not _is_taken(game, name)]
    names = (Choice(name, send(name)) for name in free)
    return Menu(title, (*names, *others, Choice(_("Spell a name"), Spelling(send, free).menu)))


def players_menu(game: Game, remembered: Sequence[str], new_players: Effect) -> Menu:
    """The list that adds, names, moves and removes players. `new_players` replaces them all."""

    def seats(name: str) -> Effect:
        places = range(1, len(game.scores) + 1)
        choices = {_("Seat {place}", place=place): actions.Reseat(name, place) for place in places}
        return partial(menu_of, _("Move {name} to", name=name), choices)

    def rename(name: str) -> Effect:
        send = partial(actions.Rename, name)
        return partial(naming_menu, _("A new name for {name}", name=name), game, remembered, send)

    unnamed = _name_for_a_newcomer(game)
    newcomers = [Choice(unnamed, _joining(game, unnamed))]
    if game.rules.allows_bots:
        newcomers.append(Choice(_("A bot"), partial(_bot_menu, _numbered(game, "Bot ", 1))))
    add = partial(
        naming_menu, _("Who is joining?"), game, remembered, partial(_joining, game), newcomers
    )
    return menu_of(
        _("Players"),
        {
            _("Add a player"): add,
            _("Name a player"): each_player(game, _("Who gets a new name?"), rename),
            _("Away or back"): partial(away_menu, game),
            _("Change the order"): each_player(game, _("Who changes seat?"), seats),
            _("All new players"): new_players,
            _("Remove a player"): each_player(game, _("Who is leaving?"), actions.Leave),
            _("Skip {name}", name=game.turn) if game.turn else _("Skip a player"): actions.GiveUp(),
        },
    )


def away_menu(game: Game) -> Menu:
    """Bring back those who are away, or have somebody passed over."""
    seats = game.position.seats
    back = {_("{name} is back", name=s.name): actions.Back(s.name) for s in seats if s.away}
    away = {_("{name} is away", name=s.name): actions.Away(s.name) for s in seats if not s.away}
    return menu_of(_("Who comes or goes?"), {**back, **away})


def _joining(game: Game, name: str) -> Effect:
    """Somebody who is new to a game with points in it is asked where they start."""
    if not any(game.scores.values()) or game.score_left_by(name) is not None:
        return actions.Join(name)
    head_start = PointsEntry(
        lambda total: _("{name} starts with {points}", name=name, points=total),
        lambda total: actions.Join(name, start=total),
        entry_steps(game.rules),
    )
    starts: dict[str, Effect] = {_("With nothing"): actions.Join(name)}
    if game.level_start:
        level = _("Level with the last: {points}", points=game.level_start)
        starts[level] = actions.Join(name, start=game.level_start)
    starts[_("With a head start")] = head_start.menu
    return partial(menu_of, _("How does {name} start?", name=name), starts)


def _is_taken(game: Game, name: str) -> bool:
    return any(name.casefold() == player.casefold() for player in game.scores)


def _numbered(game: Game, stem: str, first: int) -> str:
    names = (f"{stem}{number}" for number in count(first))
    return next(name for name in names if not _is_taken(game, name))


def _name_for_a_newcomer(game: Game) -> str:
    """A colour if the players have colours for names, and otherwise a number."""
    spare = [colour for colour in COLOURS if not _is_taken(game, colour)]
    if spare and all(name in COLOURS for name in game.scores):
        return spare[0]
    return _numbered(game, "P", len(game.scores) + 1)


def _bot_menu(name: str) -> Menu:
    def whose_dice(strength: Strength) -> Effect:
        choices = {
            _("Its own dice"): actions.Join(name, strength, box_throws=True),
            _("We throw for it"): actions.Join(name, strength),
        }
        return partial(menu_of, _("Whose dice does it use?"), choices)

    choices = {label: whose_dice(strength) for label, strength in _STRENGTHS.items()}
    return menu_of(_("How does the bot play?"), choices)
