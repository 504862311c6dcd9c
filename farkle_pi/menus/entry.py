"""Entering dice, points and names on four buttons."""

from collections.abc import Callable, Collection
from functools import partial
from string import ascii_lowercase

from farkle_pi.events import Intent
from farkle_pi.game.dice import PLAIN, RED, Faces, in_order, spell
from farkle_pi.menus.lists import Action, Choice, Menu

STEPS = (50, 100, 500, 1000)


def dice_menu(
    send: Callable[[Faces], Intent],
    sizes: Collection[int],
    usual: int,
    red: bool,
    rest: Faces = (),
    done: Faces = (),
) -> Menu:
    """Die by die. `rest` are dice already read, which only need a ROLL each if they are right."""

    def then(done: Faces, rest: Faces) -> Action:
        if len(done) == max(sizes):
            return send(in_order(done))
        return partial(dice_menu, send, sizes, usual, red, rest, done)

    every = in_order(PLAIN + RED * red)
    first = every.index(rest[0] if rest else done[-1] if done else 1)
    faces = every[first:] + every[:first]
    choices = [Choice(spell((*done, face)), then((*done, face), rest[1:])) for face in faces]
    if rest:
        choices.append(Choice("No such die", then(done, rest[1:])))
    if len(done + rest) in sizes and done:
        finished = Choice("Done", send(in_order(done + rest)))
        choices.insert(0 if len(done) == usual else len(choices), finished)
    return Menu(f"Die {len(done) + 1}" + f" of {usual}" * (len(done) < usual), tuple(choices))


def points_menu(
    title: str,
    send: Callable[[int], Intent],
    steps: tuple[int, ...] = STEPS,
    total: int = 0,
    index: int = 0,
    others: tuple[Choice, ...] = (),
) -> Menu:
    adding = (
        Choice(f"{step:+}", partial(points_menu, title, send, steps, total + step, place, others))
        for place, step in enumerate(steps)
    )
    return Menu(
        f"{title} {total}", (*adding, *others, Choice(f"Done: {total}", send(total))), index
    )


def spelling_menu(send: Callable[[str], Intent], name: str = "") -> Menu:
    longer = [(name + letter).capitalize() for letter in ascii_lowercase]
    choices = [Choice(f"{word}_", partial(spelling_menu, send, word)) for word in longer]
    return Menu(
        "Spell the name", (*choices, *([Choice(f"Done: {name}", send(name))] if name else []))
    )
