"""The wording of hints, for the panel, the voice and the page."""

from farkle_pi.events.actions import Hint
from farkle_pi.game.dice import Faces, is_red, pips, spell


def short_hint(hint: Hint, highlighted: Faces) -> str:
    """The hint as the panel's last line, which the voice also reads out."""
    source = "Best" if hint.exact else "Estimate"
    button = "BANK" if hint.bank else "ROLL"
    if hint.keep == highlighted:
        return f"{source}: {button}, risk {hint.risk:.0%}"
    return f"{source}: {button}, keep {spell(hint.keep)}"


def full_hint(hint: Hint) -> str:
    """The hint as whole sentences, for the page."""
    source = "Best play" if hint.exact else "An estimate"
    action = "bank" if hint.bank else "throw again"
    dice = ", ".join(f"red {pips(face)}" if is_red(face) else str(face) for face in hint.keep)
    chances = f"Farkle risk {hint.risk:.0%}, chance to win {hint.win:.0%}."
    return f"{source}: keep {dice or 'nothing'} and {action}. {chances}"
