"""The wording of hints, for the panel, the voice and the page."""

from farkle_pi.events.actions import Hint
from farkle_pi.game.dice import Face, Faces, is_red, pips, spell
from farkle_pi.support.words import _, joined


def short_hint(hint: Hint, highlighted: Faces) -> str:
    """The hint as the panel's last line, which the voice also reads out."""
    source = _("Best") if hint.exact else _("Estimate")
    button = "BANK" if hint.bank else "ROLL"
    if hint.keep == highlighted:
        return _(
            "{source}: {button}, risk {risk:.0%}", source=source, button=button, risk=hint.risk
        )
    return _("{source}: {button}, keep {dice}", source=source, button=button, dice=spell(hint.keep))


def advice_in(hint: Hint) -> str:
    """What the hint says to do, as a sentence."""
    dice = joined(", ", map(face_in_words, hint.keep)) or _("nothing")
    source = _("Best play") if hint.exact else _("An estimate")
    if hint.bank:
        return _("{source}: keep {dice} and bank.", source=source, dice=dice)
    return _("{source}: keep {dice} and throw again.", source=source, dice=dice)


def full_hint(hint: Hint) -> str:
    """The hint with its chances, for the page."""
    chances = _("Farkle risk {risk:.0%}, chance to win {win:.0%}.", risk=hint.risk, win=hint.win)
    return joined(" ", [advice_in(hint), chances])


def face_in_words(face: Face) -> str:
    """Such as "5" or "red 5"."""
    return _("red {face}", face=pips(face)) if is_red(face) else str(face)
