"""The dice in a frame at rest: which are new, how they came, and which have gone."""

from collections.abc import Callable, Sequence
from functools import cached_property

import cv2
import numpy as np
from msgspec.structs import replace

from farkle_pi.events.camera_events import About, Account, Blindness, Die, Place
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.reader import Reading
from farkle_pi.watching.dice_tracker import LYING
from farkle_pi.watching.last_still import Comparison, LastStill, as_event
from farkle_pi.watching.motion import Frame, after_shift, unmoved
from farkle_pi.watching.size_tracker import new_among
from farkle_pi.watching.spell import LONGEST_BLUR, Spell
from farkle_pi.watching.survey import CLEARANCE, MOSTLY, Survey
from farkle_pi.watching.view_shift import UNMOVED, largest_move

LIKE_A_DIE = 0.15  # The least chance that the reader must give a new thing among new dice,
CLEAR_FACE = 0.9  # and the least that it must then give one face.

# In die widths
CUT = 0.42  # A die that is this near the picture's edge may have pips beyond it.
NEARLY_OUT = 0.6


class Look(Survey):
    """A survey that also accounts for the dice.

    Args:
        look_back: Gives the motion that led to this look, if there was any.
    """

    def __init__(
        self,
        frame: Frame,
        reading: Reading,
        last: LastStill,
        comparison: Comparison,
        inside: Array,
        width: float,
        restless: Array | None,
        look_back: Callable[["Look"], Spell | None],
    ) -> None:
        super().__init__(frame, reading, last, comparison, inside, width, restless)
        self._look_back = look_back

    @cached_property
    def reading(self) -> Reading:
        """The reading, mended by what is known. A die that has not moved is what it was."""
        read = self._reading
        if self.is_another_view:
            return read
        sure = [die for die in read.dice if die.sure]
        unread = [
            old
            for old in self._known
            if not self._is_hidden(old) and not _lies_at(old, sure if old.sure else read.dice)
        ]
        shift, before = self.comparison.view_shift, self._last.frame.picture
        still_there = unmoved(unread, before, self.frame.picture, LYING, shift, allow_shake=False)
        carried = [die for die, is_there in zip(unread, still_there, strict=True) if is_there]

        def matters(die: Die) -> bool:
            """A pattern in the cloth, or a stain, was there before any dice were."""
            is_new = self._is_touched(die) or self._was_out_of_view(die)
            return not _lies_at(die, carried) and (is_new or _lies_at(die, self._known))

        doubts = tuple(
            doubt
            for doubt in read.doubts
            if doubt.about is About.WHOLE_PICTURE or matters(Die(1, doubt.x, doubt.y, doubt.size))
        )
        unsure = [self._judged(die) for die in read.dice if not die.sure and matters(die)]
        unsure += [die for die in self._faint_dice() if not _lies_at(die, carried)]
        dice = tuple(sorted([*sure, *carried, *unsure], key=lambda die: (die.face, die.x)))
        is_counted = read.sure or (bool(read.doubts) and not doubts)
        if is_counted and all(die.sure for die in dice):
            return Reading(dice, True, None, read.view)
        return Reading(dice, False, read.reason, read.view, doubts)

    @cached_property
    def arrivals(self) -> list[Die]:
        """The dice that did not lie there at the last still."""
        return new_among(self.reading.dice, self._known)

    @cached_property
    def gone(self) -> list[Die]:
        """The dice of the last still that are no longer seen."""
        return new_among(self._known, self.reading.dice)

    @property
    def hidden_dice(self) -> list[Die]:
        """The dice that have gone, and may only be under something."""
        return [die for die in self.gone if self._is_hidden(die, reach=0.5)]

    @cached_property
    def spell(self) -> Spell | None:
        """The motion since the last still, if there was any."""
        return self._look_back(self)

    @cached_property
    def rolled(self) -> list[Die]:
        """The new dice that were seen to roll in."""
        return [die for die in self.arrivals if self.spell and self.spell.rolled_in(die)]

    @property
    def held(self) -> list[Die]:
        """The new dice that touch a hand, unless dice were seen to roll."""
        if self.is_another_view or not (self.cover.any() and self.cover[self._backdrop.rim].any()):
            return []
        if self.rolled:
            return []
        return [die for die in self.arrivals if self._is_in_hand(die)]

    @cached_property
    def unread(self) -> list[Die]:
        """A die for each new thing in which the reader has found none."""
        places = [(die.x * self._scale, die.y * self._scale) for die in self.reading.dice]
        return [
            Die(1, shape.x / self._scale, shape.y / self._scale, self._width / self._scale)
            for shape in self._new_things
            if all(shape.distance_to(*place) > self._width / 2 for place in places)
        ]

    def account(self, unwitnessed: bool, held: list[Die]) -> Account | None:
        """What became of the dice. `unwitnessed` says that they could have come at any time."""
        arrivals = [die for die in self.arrivals if die not in held]
        spell, rolled = self.spell, self.rolled
        # Dice land together, so one that was seen to roll speaks for those that were not.
        revealed = [
            die
            for die in arrivals
            if die not in rolled and not _lies_at(die, [old for old in self._known if not old.sure])
            if self._was_out_of_view(die, -NEARLY_OUT if rolled else NEARLY_OUT)
            or (spell.never_moved(die) if spell and rolled else not self._is_new(die, unwitnessed))
        ]
        account = Account(rolled=_places(rolled), revealed=_places(revealed))
        if spell:
            others = [] if rolled else [die for die in arrivals if die not in revealed]
            by_hand = any(map(spell.was_placed, others))
            lost = spell.lost(self.arrivals, self.gone)
            unread = [
                die
                for die in self.unread
                if spell.rolled_in(die)
                or (
                    rolled
                    and self._is_steady
                    and not spell.was_placed(die)
                    and not spell.never_moved(die)
                )
            ]
            account = replace(
                account,
                placed=_places(others if by_hand else []),
                lost=_places(max(unread, lost, key=len)),
            )
        if spell and not self.is_another_view:
            # A fingertip can look like a rolling die, but no die comes to rest after it.
            last_landing = max(map(spell.came_at, rolled), default=0)
            in_the_way = [die for die in self.gone if spell.left_at(die) <= last_landing]
            stayed = [die for die in self.reading.dice if die not in self.arrivals]
            account = replace(
                account,
                lifted=_places([*filter(spell.was_lifted, self.gone)]),
                knocked=_places([*filter(spell.was_knocked, in_the_way)]),
                unmoved=_places(
                    [*filter(spell.never_moved, stayed)] if arrivals or self.gone else []
                ),
            )
        return None if account == Account() else account

    @cached_property
    def blindness(self) -> Blindness | None:
        """Why a throw would not be seen, if it would not."""
        spell = self.spell if self.gone and self.frame.small.is_dark else None
        were_taken = spell and any(map(spell.went_with_a_hand, self.gone))
        return self._blindness(dice_have_faded=bool(self.gone) and not were_taken)

    @property
    def has_turned_away(self) -> bool:
        """Whether the dice have gone because the camera has, with no other sign of it."""
        all_gone = self._last.dice and not self._reading.dice and not self.comparison.is_certain
        far = self._last.travelled > (1 - MOSTLY) / 2 * max(self._inside.shape)
        spell = self.spell if all_gone and far else None
        return bool(spell and 2 * sum(map(spell.went_with_a_hand, self._known)) < len(self._known))

    @cached_property
    def has_a_new_surface(self) -> bool:
        """Whether dice rolled onto a cover, or lie on one that has not stirred: it is a mat."""
        on_it = [die for die in self.arrivals if self._is_hidden(die, reach=CLEARANCE + 0.2)]
        if not on_it or not self.spell:
            return False
        if len(set(on_it) & set(self.rolled)) > 2 and self.share_hidden() > 1 - MOSTLY:
            return True
        moved = after_shift(
            self._last.frame.small, self.frame.small, self._inside, self._shift
        ).mask
        moved = cv2.subtract(moved, self._discs([*self._known, *self._reading.dice], 1.5))
        has_lain = self._last.share_covered(self.cover) > MOSTLY
        return has_lain and cv2.countNonZero(moved) < 0.01 * cv2.countNonZero(self.cover)

    @property
    def scenery(self) -> Array:
        """The small frame's colours, with the table in place of what hides it."""
        colours = self.frame.small.colours
        if not self.cover.any():
            return colours
        # An arm's edges and shadow are hard to place, so only the dice are brought up to date.
        relit = self._difference.lit(self._backdrop.colours)
        dice = self._discs(
            [die for die in (*self.arrivals, *self.gone) if not self._is_in_hand(die)]
        )
        return np.asarray(cv2.copyTo(colours, dice, relit))

    def _is_new(self, die: Die, unwitnessed: bool) -> bool:
        """Whether the die came while the table was watched, and was not only overlooked."""
        if unwitnessed or self.is_another_view or not self._is_touched(die):
            return False
        if self.has_found_focus:
            return False
        if (self.spell and self.spell.was_placed(die)) or _lies_at(die, self._known):
            return True
        # A lens finds its focus for all the dice at once.
        places = ((each.x * self._scale, each.y * self._scale) for each in self.arrivals)
        return not all(self._difference.has_only_sharpened(*at, self._width) for at in places)

    def _is_in_hand(self, die: Die) -> bool:
        """Whether the die touches what hides the table, or is one shape with it."""
        x, y = die.x * self._scale, die.y * self._scale
        arms = (each for each in self._difference.shapes if each.long > LONGEST_BLUR * self._width)
        within = any(arm.at_the_rim and arm.distance_to(x, y) < 0 for arm in arms)
        return within or self._is_hidden(die, reach=CLEARANCE + 0.2)

    def _was_out_of_view(self, die: Die, nearly: float = NEARLY_OUT) -> bool:
        """Whether only the camera's move has brought the die's place into the picture."""
        glide = self._last.in_pixels(self._last.glide)
        for shift, margin in ((self.comparison.view_shift, nearly), (glide, 3 * nearly)):
            if (
                shift is not UNMOVED
                and largest_move(shift, self.frame.picture.shape) > die.size / 2
            ):
                earlier = as_event(cv2.invertAffineTransform(shift)).carry(die)
                if self._to_the_edge(earlier) < min(margin, self._to_the_edge(die) - 0.3):
                    return True
        return False

    def _to_the_edge(self, die: Die) -> float:
        height, width = self.frame.picture.shape[:2]
        return min(die.x, die.y, width - die.x, height - die.y) / die.size

    def _judged(self, die: Die) -> Die:
        """An unsure die whose top is partly out of sight is a mere guess, whatever it shows."""
        hides = any(
            doubt.about in (About.HIDDEN_FACE, About.STACKED)
            and die.widths_from(Die(1, doubt.x, doubt.y, doubt.size)) < 0.5
            for doubt in self._reading.doubts
        )
        return replace(die, confidence=0, odds=()) if hides or self._to_the_edge(die) < CUT else die

    def _faint_dice(self) -> list[Die]:
        """The things that the reader passed over, but that have pips and came with other dice."""
        read = self._reading
        faint = [
            die
            for die in read.lookalikes
            if not die.unknown and LIKE_A_DIE < sum(die.odds) < max(die.odds) / CLEAR_FACE
            if not any(die.widths_from(other) < 1 for other in read.dice)
        ]
        if not faint or not any(die.sure for die in new_among(read.dice, self._known)):
            return []
        places = {die: (die.x * self._scale, die.y * self._scale) for die in faint}
        within = (
            next((die for die in faint if thing.distance_to(*places[die]) < 0), None)
            for thing in self._new_things
        )
        return [die for die in within if die and self._to_the_edge(die) > CUT]


def _lies_at(die: Die, others: Sequence[Die]) -> bool:
    return any(die.widths_from(other) < 0.5 for other in others)


def _places(dice: Sequence[Die]) -> tuple[Place, ...]:
    return tuple((round(die.x, 1), round(die.y, 1)) for die in dice)
