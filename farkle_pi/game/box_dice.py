"""The box's own fair dice."""

from random import Random

from farkle_pi.game import moves
from farkle_pi.game.dice import Faces, face_with, in_order, is_red, pips
from farkle_pi.game.game import Game


def _set_aside(game: Game, keep: Faces) -> Faces:
    """The dice that have been kept since the last full set was thrown, with `keep`."""
    for past in game.history():
        move = past.last.move if past.last else None
        if isinstance(move, moves.Throw) and len(move.dice) == game.rules.dice:
            break
        if isinstance(move, moves.Throw | moves.Bank):
            keep += move.keep
    return keep


def fair_throw(rng: Random, game: Game, count: int, keep: Faces = ()) -> Faces:
    """A random throw of `count` dice, made after `keep` is set aside.

    Each die is red on a face of its own, so a red face that was kept cannot come again.
    """
    thrown = rng.choices(range(1, 7), k=count)
    if not game.rules.red_faces:
        return in_order(thrown)
    aside = _set_aside(game, keep) if count < game.rules.dice else ()
    reds_kept = {pips(face) for face in aside if is_red(face)}
    reds_left = [face for face in range(1, 7) if face not in reds_kept]
    red_face_of_die = dict(enumerate(rng.sample(reds_left, len(reds_left))))
    return in_order(
        face_with(face, face == red_face_of_die.get(die)) for die, face in enumerate(thrown)
    )
