"""The family's saved rule sets, and the one that waits for the next game."""

from farkle_pi.events import actions
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules, requested
from farkle_pi.support.words import _
from farkle_pi.table.ports import SettingsStore


def rules_of_next_game(store: SettingsStore, last: Game) -> Rules:
    """The rules that wait for the next game, or else those of the last one."""
    return store.next_rules() or last.rules


def forget_next_rules(store: SettingsStore) -> None:
    """A new game has begun, so no rules wait for one."""
    if store.current.next_rules:
        store.change(next_rules="")


def save(store: SettingsStore, game: Game, order: actions.SaveRules) -> tuple[str, Rules | None]:
    """Save a rule set. Gives what to say, and the rules if `game` is to take them now."""
    name = order.name
    rules = requested(game.rules, dict(order.values)) if order.values else game.rules
    store.save_rules(name, rules)
    if not order.next_game:
        return _("These rules are saved as {name}", name=name), None
    store.change(next_rules=name)
    saved = store.next_rules()
    has_bots = any(seat.bot for seat in game.position.seats)
    if not saved or game.is_under_way or (has_bots and not saved.allows_bots):
        return _("Saved as {name}. They apply from the next game", name=name), None
    forget_next_rules(store)
    return _("Saved as {name}. This game uses them", name=name), saved
