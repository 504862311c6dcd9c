"""The full form: all that a blind player needs to play, each thing once."""

from collections.abc import Iterable, Iterator, Sequence

from farkle_pi.box.sound.caller import of_bank
from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.game import moves
from farkle_pi.game.dice import face_with
from farkle_pi.game.game import Game
from farkle_pi.support.words import _, joined
from farkle_pi.view.hints import face_in_words
from farkle_pi.view.screens import ShownDie, Turn


def of_move(game: Game, announcements: Sequence[Announcement]) -> Iterator[str]:
    """The sentences for the move that led to `game`. A throw that scores is left to `of_throw`."""
    played = game.last
    assert played
    for announcement in announcements:
        if isinstance(played.move, moves.Throw) and announcement.kind is AnnouncementKind.THROW:
            if not game.dice:
                yield of_dice(map(ShownDie.of, played.move.dice))
        elif announcement.kind is AnnouncementKind.BANKED:
            yield of_bank(game.undo(), game)
        elif announcement.kind is AnnouncementKind.LAST_ROUND:
            yield _("Last round")
        elif announcement.kind is not AnnouncementKind.HOT_DICE:
            yield announcement.text


def of_throw(turn: Turn) -> str:
    """The dice, the keep, how many to throw and what BANK gives."""
    if any(die.unsure for die in turn.dice):
        return of_dice(turn.dice)
    return joined(", ", [of_dice(turn.dice), *of_keep(turn)])


def of_keep(turn: Turn) -> list[str]:
    """The same without the dice."""
    if turn.bank is None:
        return []
    kept = [die for die in turn.dice if die.kept]
    others = [die for die in turn.dice if not die.kept]
    if not kept:
        return [_("throw it again") if turn.to_throw == 1 else _("keep nothing")]
    keep = _("keep {dice}", dice=of_dice(kept))
    if not others:
        keep = _("keep all")
    elif len(others) + 2 <= len(kept):
        keep = _("keep all but {dice}", dice=of_dice(others))
    worth = _("bank {points}", points=turn.bank)
    if turn.must_throw:
        worth = _("{points} so far", points=turn.bank)
    return [joined(", ", [keep, _("throw {dice}", dice=turn.to_throw), worth])]


def of_dice(dice: Iterable[ShownDie]) -> str:
    """Such as "1 red 2 perhaps 5"."""

    def one(die: ShownDie) -> str:
        face = face_in_words(face_with(die.face, die.red))
        return _("perhaps {face}", face=face) if die.unsure else face

    return joined(" ", map(one, dice))
