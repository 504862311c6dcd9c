"""The box's own fair dice."""

from random import Random

from farkle_pi.game import moves
from farkle_pi.game.dice import Faces, face_with, in_order, is_red, pips
from farkle_pi.game.game import Game


def _set_aside(game: Game, keep: Faces) -> Faces:
    """What has been kept since the last full set was thrown."""
    for past in game.history():
        move = past.last.move if past.last else None
        if isinstance(move, moves.Throw | moves.Bank):
            keep += move.keep
        if isinstance(move, moves.Throw) and len(move.dice) == game.rules.dice:
            return keep[: len(keep) - len(move.keep)]
    return keep


def fair_throw(rng: Random, game: Game, count: int, keep: Faces = ()) -> Faces:
    """Each die is red on a face of its own, so a red face that was kept cannot come again."""
    if not game.rules.red_faces:
        return in_order(rng.choices(range(1, 7), k=count))
    aside = _set_aside(game, keep) if count < game.rules.dice else ()
    reds = [face for face in range(1, 7) if face not in map(pips, filter(is_red, aside))]
    thrown = zip(
        rng.choices(range(1, 7), k=count),
        [*rng.sample(reds, len(reds)), *[0] * count],
        strict=False,
    )
    return in_order(face_with(face, face == red) for face, red in thrown)
