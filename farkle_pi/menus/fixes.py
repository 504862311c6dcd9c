"""What holding NEXT offers: other readings first, then entry by hand."""

from functools import partial

from farkle_pi.events import actions
from farkle_pi.game.dice import Faces, face_with, in_order, is_red, pips, spell
from farkle_pi.game.game import Game
from farkle_pi.game.scoring import entry_steps
from farkle_pi.menus.entry import DiceEntry, PointsEntry
from farkle_pi.menus.lists import Choice, Menu
from farkle_pi.referee.apply_action import handed_over, last_throw
from farkle_pi.referee.referee import Referee
from farkle_pi.referee.story import Landing, Story, shown_by
from farkle_pi.support.words import _
from farkle_pi.view.screens import ShownDie

MOST_READINGS = 4
ODDS_IF_UNKNOWN = (0.1,) * 6  # of each face of an unsure die


def _sizes(game: Game) -> set[int]:
    return {1} if game.position.roll_off else game.throw_sizes


def throw_menu(story: Story) -> Menu:
    """The list for entering the next throw by hand."""
    game = story.game
    usual = game.dice_after(story.evidence.highlighted(game)) if game.dice else max(_sizes(game))
    return DiceEntry(actions.Dice, _sizes(game), usual, game.rules.red_faces).menu()


def turn_menu(game: Game) -> Menu:
    """The list for entering a whole turn's points, in steps that the rules can score."""
    card = (Choice(_("Farkle card"), actions.Points(0)),) if game.rules.turns_are_entered else ()
    nothing = _("Done: 0") if card else _("Farkle: no points")
    steps = entry_steps(game.rules)
    return PointsEntry(
        lambda total: _("{name} banks {points}", name=game.turn, points=total),
        actions.Points,
        steps,
        nothing,
        card,
    ).menu()


def fix_menu(referee: Referee, by_hand: bool) -> Menu:
    """The fixes for the last throw. With `by_hand` there is no camera, so entry comes first."""
    settled = referee.story.without_misfit()
    landing = last_throw(referee.story_to_fix)
    fixes = []
    mended = handed_over(settled)
    if mended:
        fixes.append(Choice(_("It was {name}'s throw", name=mended[0]), actions.HandOver()))
    if landing:
        fixes += _fixes_of(landing, settled.game.rules.red_faces)
    entries = []
    if settled.game.turn:
        entries = [
            Choice(_("Enter a throw"), partial(throw_menu, settled)),
            Choice(_("Enter the points"), partial(turn_menu, settled.game)),
        ]
    title = (
        _("Not {dice}?", dice=spell(landing.faces)) if landing else _("Tell the box what happened")
    )
    if by_hand and entries:
        return Menu(title, (*entries, *fixes))
    return Menu(title, (*fixes, Choice(_("Read the tray now"), actions.ReadTray()), *entries))


def _fixes_of(landing: Landing, red: bool) -> list[Choice]:
    fixes = [
        Choice(spell(faces), actions.Fix(faces), dice=tuple(map(ShownDie.of, faces)))
        for faces in _other_readings(landing)[:MOST_READINGS]
    ]
    if red:
        fixes.append(Choice(_("Fix a red face"), partial(_red_menu, landing.faces)))
    count = len(landing.dice)
    sizes = _sizes(landing.before) if count == 1 else landing.before.throw_sizes
    entry = DiceEntry(actions.Fix, sizes, count, red, as_read=landing.faces)
    return [*fixes, Choice(_("Fix die by die"), entry.menu)]


def _red_menu(faces: Faces) -> Menu:
    choices = []
    for face in dict.fromkeys(faces):
        fixed = list(faces)
        fixed[faces.index(face)] = face_with(pips(face), not is_red(face))
        label = (
            _("{face} is not red", face=pips(face))
            if is_red(face)
            else _("{face} is red", face=pips(face))
        )
        choices.append(Choice(label, actions.Fix(in_order(fixed))))
    return Menu(_("Which die is wrong?"), tuple(choices), dice=tuple(map(ShownDie.of, faces)))


def _other_readings(landing: Landing) -> list[Faces]:
    """The readings that differ in one die, the likeliest first."""
    options: list[tuple[float, Faces]] = []
    for place, die in enumerate(landing.dice):
        others = shown_by(landing.dice[:place] + landing.dice[place + 1 :], landing.before)
        if not die.sure:  # It may be no die at all.
            options.append((1 - sum(die.odds) if die.odds else 0, others))
        if die.odds or not die.sure:
            options += [
                (odds, landing.before.faces_of([*others, face_with(face, die.red)]))
                for face, odds in enumerate(die.odds or ODDS_IF_UNKNOWN, 1)
                if face != die.face
            ]
    ranked = dict.fromkeys(faces for _, faces in sorted(options, key=lambda option: -option[0]))
    sizes = landing.before.throw_sizes | _sizes(landing.before)
    return [faces for faces in ranked if len(faces) in sizes]
