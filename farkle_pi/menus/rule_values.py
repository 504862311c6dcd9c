"""The menus that choose a value for one key of the rules. They reach all that a file can."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeAlias

from farkle_pi.game.combinations import FULL_SET
from farkle_pi.game.patterns import WIN
from farkle_pi.game.rule_editing import RuleKey, labelled_errors, rule_key
from farkle_pi.game.rules import MOST_POINTS, SENDINGS, Rules
from farkle_pi.game.rules_card import label_of
from farkle_pi.menus.entry import number_menu
from farkle_pi.menus.lists import Choice, Effect, Menu, menu_of
from farkle_pi.menus.spelling import Spelling
from farkle_pi.support.words import _

MOST_TIMES_THE_TRIPLE = 99
LONGEST_LIST_OF_NUMBERS = 12  # A key with a wider range is entered digit by digit.
LETTERS = "abcdef"  # In a combination, each stands for any one face.

Send: TypeAlias = Callable[[object], Effect]  # It says what to do with the value.


def changed(rules: Rules, name: str, value: object) -> Rules:
    """The rules with one key changed.

    Raises:
        RulesError: It cannot be. The reason has the menu's words, and not a file's.
    """
    with labelled_errors():
        return rules.changed(**{name: value})


def value_menu(rules: Rules, name: str, send: Send) -> Menu:
    """The list for a key: its usual values, with the present one highlighted, then any other."""
    key, now = rule_key(name), getattr(rules, name)
    match key.kind:
        case "text":
            return Spelling(send).menu()
        case "list":
            return _list_menu(key, now, send)
        case "table":
            return _table_menu(key, now, send)
    values = list(key.offered)
    others: dict[str, Effect] = {}
    if key.most is not None and key.most <= LONGEST_LIST_OF_NUMBERS:
        values += [number for number in range(key.least or 0, key.most + 1) if number not in values]
    elif key.most is not None:
        others[_("Another number")] = partial(number_menu, key.label, send, key.most)
    if key.kind == "of a kind":
        others[_("Times the triple")] = partial(
            number_menu, _("Times"), lambda times: send(f"{times}T"), MOST_TIMES_THE_TRIPLE
        )
        others[_("The triple and more")] = partial(
            number_menu, _("The triple and"), lambda more: send(f"T+{more}"), MOST_POINTS - 1
        )
    if now not in values:
        values.insert(0, now)
    usual = {label_of(value): send(value) for value in values}
    return menu_of(key.meaning, {**usual, **others}, values.index(now))


def _list_menu(key: RuleKey, items: Sequence[object], send: Send) -> Menu:
    def with_more(item: object) -> Effect:
        return partial(_list_menu, key, (*items, item), send)

    add: Effect = partial(
        number_menu, _("Card {number}", number=len(items) + 1), with_more, MOST_POINTS
    )
    if key.name == "determinator":
        add = partial(
            menu_of, _("Which face?"), {label_of(face): with_more(face) for face in SENDINGS}
        )
    choices = [Choice(_("Add one at the end"), add)]
    if items:
        shorter = partial(_list_menu, key, items[:-1], send)
        choices.append(Choice(_("Remove the last"), shorter, label_of(items[-1])))
        choices.append(Choice(_("Remove them all"), partial(_list_menu, key, (), send)))
    title = _("{key}: {value}", key=key.label, value=label_of(tuple(items)))
    return Menu(title, (*choices, Choice(_("Done"), send(tuple(items)))))


def _table_menu(key: RuleKey, table: Mapping[str, object], send: Send) -> Menu:
    def worth_menu(pattern: str) -> Menu:
        def set_to(worth: object) -> Effect:
            return send({**table, pattern: worth})

        choices = {
            _("Some points"): partial(number_menu, _shown(pattern), set_to, MOST_POINTS),
            _("It wins the game"): set_to(WIN),
        }
        if pattern in table:
            choices[_("Remove it")] = send({dice: table[dice] for dice in table if dice != pattern})
        return menu_of(_("What is {dice} worth?", dice=_shown(pattern)), choices)

    entries = (
        Choice(_shown(pattern), partial(worth_menu, pattern), label_of(worth))
        for pattern, worth in table.items()
    )
    add = Choice(_("Add a combination"), partial(_pattern_menu, worth_menu, ()))
    return Menu(key.label, (add, *entries))


def _pattern_menu(worth_menu: Callable[[str], Menu], marks: tuple[str, ...]) -> Menu:
    """A combination's dice, one at a time. Each list starts at the die before."""
    if len(marks) == FULL_SET:
        return worth_menu(" ".join(sorted(marks)))
    letters_used = len(set(marks) & set(LETTERS))
    offered = [*"123456", *LETTERS[: letters_used + 1]]
    choices = [
        Choice(_shown(" ".join((*marks, mark))), partial(_pattern_menu, worth_menu, (*marks, mark)))
        for mark in offered
    ]
    if marks:
        choices.append(Choice(_("No more dice"), partial(worth_menu, " ".join(sorted(marks)))))
    title = _("Die {number}. A letter stands for any one face", number=len(marks) + 1)
    return Menu(title, tuple(choices), offered.index(marks[-1]) if marks else 0)


def _shown(pattern: str) -> str:
    return pattern.upper()
