"""What hands and buttons have shown of the keep that a player means."""

from dataclasses import dataclass, replace

from farkle_pi.game.dice import Faces, in_order, without
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Way
from farkle_pi.game.scoring import Keep
from farkle_pi.referee import costs, style
from farkle_pi.referee.style import ANY_FAMILY, Ways


@dataclass(frozen=True)
class KeepEvidence:
    """The signs seen between one throw and the next."""

    left: tuple[Faces, ...] = ()  # What remained of the throw, each time that some of it went.
    lying: Faces = ()  # What remained when the next throw landed.
    highlight: Faces = ()
    pick: Faces = ()  # The keep that was chosen with NEXT.
    promised: int = 0  # How many dice ROLL said would be thrown.
    pushed: Faces = ()  # What a hand was seen to push aside.
    pushed_unseen: bool = False  # A keep was pushed aside with no still before the next throw.
    emptied: bool = False  # A still showed none of the throw left.
    kept_dice_went: bool = False  # Dice of an earlier keep left the tray with no still.
    ways: Ways | None = None  # How this turn is being played, if the camera sees it.
    gap: bool = False  # The camera was blind for long enough to have missed a throw.

    def seeing(self, game: Game, left: Faces) -> "KeepEvidence":
        """The evidence once only `left` of the throw is in the tray. The highlight follows it."""
        taken = without(game.dice, left)
        if not taken or left in self.left or self.binding(game):
            return self
        if not left:
            return replace(self, emptied=True)
        legal = [keep.dice for keep in game.legal_keeps]
        highlight = self.highlight
        if taken in legal:
            highlight = taken
        elif left in legal and not highlight:
            highlight = left
        return replace(self, left=(*self.left, left), highlight=highlight)

    def untouched(self, lying: Faces) -> "KeepEvidence":
        """The evidence without the signs that any of `lying` had left the tray."""
        left = tuple(faces for faces in self.left if without(faces, lying) is not None)
        highlight = self.highlight if self.promised or left == self.left else self.pick
        return replace(self, left=left, highlight=highlight, emptied=self.emptied and not lying)

    def pushing(self, faces: Faces) -> tuple["KeepEvidence", float]:
        """The evidence once a keep is seen pushed aside, and how unlike this player that is."""
        ways, cost = (self.ways or ANY_FAMILY).after(style.KEEP_WAS_PUSHED)
        return replace(self, pushed=in_order((*self.pushed, *faces)), ways=ways), cost

    def highlighted(self, game: Game) -> Keep:
        """The keep that the screen shows, and that ROLL would confirm."""
        return _find(game, self.highlight)

    def to_bank(self, game: Game) -> Keep:
        """The keep that BANK would take: the one picked, or else the highest."""
        return _find(game, self.pick)

    def binding(self, game: Game) -> Keep | None:
        """A bot's keep, which the person who throws for it cannot change."""
        bots_turn = game.dice and game.mover and game.mover.bot
        return self.to_bank(game) if self.pick and bots_turn else None

    def throw_sizes(self, game: Game) -> set[int]:
        """How many dice the next throw may have."""
        bots_keep = self.binding(game)
        return {game.dice_after(bots_keep)} if bots_keep else game.throw_sizes

    def likeliest(self, game: Game, count: int) -> tuple[Keep, float]:
        """The keep before a throw of `count` dice, and how badly the signs fit it."""
        bots_keep = self.binding(game)
        if bots_keep:
            return bots_keep, 0
        keeps = game.legal_keeps
        fitting = [keep for keep in keeps if game.dice_after(keep) == count]
        keep = min(fitting, key=lambda keep: self._misfit(game.dice, keep.dice))
        cost = self._misfit(game.dice, keep.dice)
        if fitting[0] != keeps[0]:
            cost += costs.NOT_THE_HIGHEST
        if keep.points < fitting[0].points and keep.dice != self.pick:
            cost += costs.POORER_KEEP
        if keeps[0].dice == game.dice != keep.dice:
            cost += costs.HOT_DICE_DECLINED
        if self.pushed and without(self.pushed, keep.dice) is None:
            cost += costs.NOT_AS_PUSHED
        if _is_rash(game, keeps[0], count):
            cost += costs.RASH_THROW
        if self.kept_dice_went and count < game.rules.dice:
            cost += costs.KEPT_DIE_TAKEN
        # A larger keep was left lying alone, and then some of it was thrown after all.
        if self.lying and any(k.dice in self.left and without(k.dice, keep.dice) for k in keeps):
            cost += costs.CHANGED_MIND
        if self.promised not in (0, count):
            cost += costs.NOT_AS_PROMISED
        return keep, cost

    def leaves_room_for_more(self, game: Game, count: int) -> bool:
        """Whether a throw of `count` dice may have had more, since only its size tells the keep."""
        sizes = self.throw_sizes(game)
        if self.promised == count or not game.dice:
            return False
        if not any(count < size < game.rules.dice or size == count + 1 for size in sizes):
            return False
        shown = [self.lying, self.pushed, self.pick]
        shown += [without(game.dice, left) or () for left in self.left[-1:]]
        keeps = (keep for keep in game.legal_keeps if game.dice_after(keep) == count)
        return not any(keep.dice and keep.dice in shown for keep in keeps)

    def way_of(self, game: Game, keep: Keep) -> tuple[Ways | None, float, Way | None]:
        """What the handling of this keep shows of the player's way.

        Returns:
            The chances of each way for the rest of the turn, how unlike the player the
            handling was, and the way itself if the stills left no doubt of it.
        """
        if not self.ways:
            return None, 0, None
        sign = self._sign(game.dice, keep.dice)
        ways, cost = self.ways.after(sign)
        pick_up_was_seen = self.lying in self.left if self.lying else self.emptied
        is_clear = pick_up_was_seen and not self._misfit(game.dice, keep.dice)
        way = sign.beyond_doubt() if is_clear else None
        return ways.mixed(ANY_FAMILY, style.CHANGE_IN_MID_TURN), cost, way

    def cost_of_banking(self, game: Game) -> float:
        """How badly the dice that were taken from the throw fit a bank of it."""
        if not self._keep_went_first(game):
            return self.cost_of_picking_up(game)
        return (self.ways or ANY_FAMILY).after(style.KEEP_WENT_FIRST)[1]

    def cost_of_picking_up(self, game: Game) -> float:
        """The cost that the player picked up some dice as if to throw them, and then stopped."""
        picked_up = self.left and not self._keep_went_first(game)
        return costs.BANK_AFTER_PICKING_UP if picked_up else 0

    def _keep_went_first(self, game: Game) -> bool:
        legal = [keep.dice for keep in game.legal_keeps]
        return any(without(game.dice, left) in legal for left in self.left)

    def _sign(self, throw: Faces, keep: Faces) -> Ways:
        if keep in ((), throw):  # Every die is picked up, whatever the way.
            return style.NO_SIGN
        if self.lying and self.pushed_unseen:
            return style.KEEP_WAS_PUSHED_UNSEEN
        if self.lying:
            return style.KEEP_WAS_PUSHED if self.pushed else style.KEEP_STAYED
        if without(throw, keep) in self.left:
            return style.KEEP_WENT_FIRST
        if self.left:
            return style.SOME_WENT_FIRST
        return style.ALL_WENT_AT_ONCE if self.emptied else style.ALL_WENT_UNSEEN

    def _misfit(self, throw: Faces, keep: Faces) -> float:
        if keep == throw:  # Hot dice are all picked up.
            return costs.UNKEPT_DIE_LEFT_LYING if self.lying else 0
        if keep == self.lying:
            return 0
        unkept = sum(max(0, self.lying.count(face) - keep.count(face)) for face in set(self.lying))
        cost = costs.UNKEPT_DIE_LEFT_LYING * unkept
        if self.lying:
            cost += costs.KEPT_IN_TWO_PLACES
        if self.pick not in ((), keep):
            cost += costs.NOT_AS_PICKED
        return cost + min((_as_taken(throw, left, keep) for left in self.left), default=0)


def _is_rash(game: Game, highest: Keep, count: int) -> bool:
    """Whether a throw risks a good bank on one or two dice, when nothing forces that."""
    if count > 2 or game.turn_points + highest.points < costs.GOOD_BANK or game.points_to_lead:
        return False
    return game.why_not_bank(highest) is None


def _as_taken(throw: Faces, left: Faces, keep: Faces) -> float:
    """The cost that just `left` remained of the throw, on the way to this keep."""
    taken = without(throw, left) or ()
    if taken == keep:
        return 0
    if left == keep:
        return costs.TAKEN_OUT_LAST
    return costs.PARTLY_TAKEN_OUT if without(keep, taken) else costs.OTHERS_TAKEN_OUT


def _find(game: Game, dice: Faces) -> Keep:
    keeps = game.legal_keeps
    return next((keep for keep in keeps if keep.dice == dice), keeps[0])
