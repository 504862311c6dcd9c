"""What holding NEXT offers: other readings first, then entry by hand."""

from collections.abc import Iterator
from functools import partial

from farkle_pi import intents
from farkle_pi.game.dice import Faces, face_with, in_order, is_red, pips, spell
from farkle_pi.game.game import Game
from farkle_pi.menus.entry import dice_menu, points_menu
from farkle_pi.menus.lists import Choice, Menu
from farkle_pi.referee.apply_command import handed_over, last_throw
from farkle_pi.referee.story import Landing, Story, shown_by

MOST_READINGS = 4


def _sizes(game: Game) -> set[int]:
    return {1} if game.position.roll_off else game.throw_sizes


def throw_menu(story: Story) -> Menu:
    game = story.game
    usual = game.dice_after(story.evidence.highlighted(game)) if game.dice else max(_sizes(game))
    return dice_menu(intents.Typed, _sizes(game), usual, game.rules.red_faces)


def turn_menu(game: Game) -> Menu:
    card = (Choice("Farkle card", intents.EnterPoints(0)),) if game.rules.turns_are_entered else ()
    return points_menu(f"{game.turn} banks", intents.EnterPoints, others=card)


def _red_menu(faces: Faces) -> Menu:
    def other_colour(place: int) -> Choice:
        face = faces[place]
        fixed = (*faces[:place], face_with(pips(face), not is_red(face)), *faces[place + 1 :])
        return Choice(f"{pips(face)} is {'not ' * is_red(face)}red", intents.Fix(in_order(fixed)))

    return Menu(
        f"Read {spell(faces)}", tuple(map(other_colour, map(faces.index, dict.fromkeys(faces))))
    )


def _other_readings(landing: Landing) -> Iterator[Faces]:
    """Those that differ in one die, the likeliest first."""
    options: list[tuple[float, Faces]] = []
    for role, die in enumerate(landing.dice):
        others = shown_by(landing.dice[:role] + landing.dice[role + 1 :], landing.before)
        if not die.sure:
            options.append(((1 - sum(die.odds)) if die.odds else 0, others))
        if die.odds or not die.sure:
            odds = die.odds or (0.1,) * 6
            options += [
                (odds[f - 1], landing.before.faces_of([*others, face_with(f, die.red)]))
                for f in range(1, 7)
                if f != die.face
            ]
    ranked = dict.fromkeys(faces for _, faces in sorted(options, key=lambda option: -option[0]))
    return (
        faces
        for faces in ranked
        if len(faces) in landing.before.throw_sizes | _sizes(landing.before)
    )


def fix_menu(story: Story, by_hand: bool) -> Menu:
    """With `by_hand`, the camera is dead, so entering the next throw comes first."""
    game, landing, fixes, entries = story.without_misfit().game, last_throw(story), [], []
    if mended := handed_over(story.without_misfit()):
        fixes.append(Choice(f"It was {mended[0]}'s throw", intents.HandOver()))
    if landing:
        readings = list(_other_readings(landing))[:MOST_READINGS]
        fixes += [Choice(spell(faces), intents.Fix(faces)) for faces in readings]
        sizes = _sizes(landing.before) if len(landing.dice) == 1 else landing.before.throw_sizes
        red, count = game.rules.red_faces, len(landing.dice)
        fixes += [Choice("Fix a red face", partial(_red_menu, landing.faces))] * red
        die_by_die = partial(dice_menu, intents.Fix, sizes, count, red, landing.faces)
        fixes.append(Choice("Fix die by die", die_by_die))
    if game.turn:
        entries = [
            Choice("Enter a throw", partial(throw_menu, story.without_misfit())),
            Choice("Enter the points", partial(turn_menu, game)),
        ]
    read = Choice("Read the tray now", intents.ReadTray())
    title = f"Read {spell(landing.faces)}" if landing else "No throw to fix"
    return Menu(title, (*entries, *fixes) if by_hand and entries else (*fixes, read, *entries))
