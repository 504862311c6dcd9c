"""What hands and buttons have shown of the keep that a player means."""

from dataclasses import dataclass, replace

from farkle_pi.game.dice import Faces, without
from farkle_pi.game.game import Game
from farkle_pi.game.scoring import Keep
from farkle_pi.referee import costs


@dataclass(frozen=True)
class KeepEvidence:
    left: tuple[Faces, ...] = ()  # what remained of the throw, each time that some of it went
    lying: Faces = ()  # what remained when the next throw landed
    highlight: Faces = ()
    pick: Faces = ()  # chosen with NEXT
    promised: int = 0  # how many dice ROLL said would be thrown

    def seeing(self, game: Game, left: Faces) -> "KeepEvidence":
        """With only `left` of the throw in the tray. The highlight follows the hands."""
        taken = without(game.dice, left)
        if not left or not taken or left in self.left:
            return self
        legal = [keep.dice for keep in game.legal_keeps]
        if self.binding(game):
            return self
        rest_went_first = left in legal and not self.highlight
        highlight = taken if taken in legal else left if rest_went_first else self.highlight
        return replace(self, left=(*self.left, left), highlight=highlight)

    def highlighted(self, game: Game) -> Keep:
        return _find(game, self.highlight)

    def to_bank(self, game: Game) -> Keep:
        return _find(game, self.pick)

    def binding(self, game: Game) -> Keep | None:
        """A bot's keep, which the person who throws for it cannot change."""
        bots_turn = game.dice and game.mover and game.mover.bot
        return self.to_bank(game) if self.pick and bots_turn else None

    def throw_sizes(self, game: Game) -> set[int]:
        return {game.dice_after(keep)} if (keep := self.binding(game)) else game.throw_sizes

    def likeliest(self, game: Game, count: int) -> tuple[Keep, float]:
        """The keep before a throw of `count` dice, and how badly the signs fit it."""
        if bots_keep := self.binding(game):
            return bots_keep, 0
        keeps = game.legal_keeps
        fitting = [keep for keep in keeps if game.dice_after(keep) == count]
        keep = min(fitting, key=lambda keep: self._misfit(game.dice, keep.dice))
        cost = self._misfit(game.dice, keep.dice) + costs.NOT_THE_HIGHEST * (fitting[0] != keeps[0])
        cost += costs.HOT_DICE_DECLINED * (keeps[0].dice == game.dice != keep.dice)
        # A larger keep was left lying alone, and then some of it was thrown after all.
        if self.lying and any(k.dice in self.left and without(k.dice, keep.dice) for k in keeps):
            cost += costs.CHANGED_MIND
        return keep, cost + costs.NOT_AS_PROMISED * (self.promised not in (0, count))

    def _misfit(self, throw: Faces, keep: Faces) -> float:
        unkept = sum(max(0, self.lying.count(face) - keep.count(face)) for face in set(self.lying))
        if keep == throw:  # hot dice are all picked up
            return costs.UNKEPT_DIE_LEFT_LYING * bool(self.lying)
        if keep == self.lying:
            return 0
        cost = costs.UNKEPT_DIE_LEFT_LYING * unkept + costs.KEPT_IN_TWO_PLACES * bool(self.lying)
        cost += costs.NOT_AS_PICKED * (self.pick not in ((), keep))
        return cost + min((_as_taken(throw, left, keep) for left in self.left), default=0)


def _as_taken(throw: Faces, left: Faces, keep: Faces) -> float:
    taken = without(throw, left) or ()
    if taken == keep:
        return 0
    if left == keep:
        return costs.TAKEN_OUT_LAST
    return costs.PARTLY_TAKEN_OUT if without(keep, taken) else costs.OTHERS_TAKEN_OUT


def _find(game: Game, dice: Faces) -> Keep:
    keeps = game.legal_keeps
    return next((keep for keep in keeps if keep.dice == dice), keeps[0])
