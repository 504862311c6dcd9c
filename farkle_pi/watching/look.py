"""One look at a table that is at rest: its dice, what hides it, and whether it is the same one."""

from collections.abc import Callable, Sequence
from functools import cached_property
from statistics import median

import cv2
import numpy as np
from msgspec.structs import replace

from farkle_pi.events.camera_events import About, Account, Blindness, Die, Place
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.reader import Reading
from farkle_pi.watching.dice_tracker import LYING, STEADY
from farkle_pi.watching.last_still import Comparison, LastStill, as_event
from farkle_pi.watching.motion import PLAIN, Frame, after_shift, unmoved
from farkle_pi.watching.size_tracker import new_among
from farkle_pi.watching.spell import LONGEST_BLUR, Spell
from farkle_pi.watching.things import Backdrop, Difference, Shape, around
from farkle_pi.watching.view_shift import UNMOVED, largest_move, scaled

MOSTLY = 0.6  # The share of the view that may be hidden, or new, on the same table.
NEARLY_ALL = 0.8
LITTLE = 0.15  # A blur draws a tray's walls wider, by no more than this share of the view.
DIMMER = 8  # In steps of `motion.LOG`
BRIGHTER = 15  # More light than this has less noise, which is no loss of pattern.
LIKE_A_DIE = 0.15  # The least chance that the reader must give a new thing among new dice,
CLEAR_FACE = 0.9  # and the least that it must then give one face.
SMALLEST_COVER = 3.0  # in the areas of dice

# In die widths
FINGER = 0.5
CLEARANCE = 0.8  # From the middle of a die to beyond its sides.
CUT = 0.42  # A die that is this near the picture's edge may have pips beyond it.
NEARLY_OUT = 0.6


class Look:
    """A reading of a frame, set against the last still.

    Args:
        inside: Masks the part of the small frame that is watched.
        width: A die's width in the frame's pixels, if no dice show it.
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
        look_back: Callable[["Look"], Spell | None] = lambda look: None,
    ) -> None:
        self.frame = frame
        self.comparison = comparison
        self._reading = reading
        self._last = last
        self._look_back = look_back
        self._known = comparison.known_dice
        self._scale = frame.scale
        self._width = self._scale * median(
            [die.size for die in reading.dice or self._known] or [width]
        )
        self._inside = inside
        self._shift = scaled(comparison.view_shift, self._scale)
        self._backdrop = Backdrop(last.scenery_in(self._shift, frame.small.colours), inside)
        self._difference = Difference(frame.small.colours, self._backdrop)

    # The table

    @cached_property
    def cover(self) -> Array:
        """A mask of the small frame, which marks what hides the table."""
        dice = self._discs(self._reading.dice)
        thickness = max(2, round(FINGER * self._width))
        return self._difference.covers(dice, thickness, SMALLEST_COVER * self._width**2)

    def share_hidden(self, apart_from: Array | None = None) -> float:
        """How much of the table is under something."""
        cover = self.cover if apart_from is None else cv2.subtract(self.cover, apart_from)
        return round(cv2.countNonZero(cover) / cv2.countNonZero(self._inside), 2)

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

    def _discs(self, dice: Sequence[Die], reach: float = CLEARANCE) -> Array:
        discs = np.zeros_like(self._inside)
        for die in dice:
            centre = (round(die.x * self._scale), round(die.y * self._scale))
            cv2.circle(discs, centre, round(reach * die.size * self._scale), (255,), -1)
        return discs

    @cached_property
    def is_another_view(self) -> bool:
        """Whether this cannot be taken for the table of the last still."""
        if self.comparison.is_certain:
            return False
        if self._difference.light_is_strange or self.share_hidden() > NEARLY_ALL:
            return True
        if not self._last.table_scene.is_recognisable:
            was_blank = not self._last.dice and self._last.frame.small.pattern.max() < PLAIN
            if was_blank and self._reading.dice and self.share_hidden() > 2 * LITTLE:
                return True  # It was a wall or the ceiling.
            is_all_new = bool(self._difference.edges.mean() > 255 * (1 - MOSTLY) / 2)
            return is_all_new and not self.cover.any()
        # What gave a plain table its corners may only have been taken away, or covered.
        changed = cv2.dilate(cv2.max(self._difference.edges, self.cover), np.ones((5, 5), np.uint8))
        is_local = changed.mean() < 255 * (1 - MOSTLY)
        return not (is_local and self._last.share_of_corners_in(changed) > MOSTLY)

    @cached_property
    def blindness(self) -> Blindness | None:
        """Why a throw would not be seen. A die that is read for sure shows that it would."""
        now, before = self.frame.small, self._last.frame.small
        is_strange = self._difference.light_is_strange
        is_read = any(die.sure for die in self._reading.dice)
        # A black table is dark too, once its dice have been gathered.
        is_dimmer = self._difference.light.max() < -DIMMER or self._dice_have_faded
        if now.is_dark and not before.is_dark and (is_strange or (is_dimmer and not is_read)):
            return Blindness.DARK
        is_brighter = self._difference.light.min() > BRIGHTER
        if now.is_burnt_out and not before.is_burnt_out and (is_brighter or not is_read):
            return Blindness.GLARE
        if is_read:
            return None
        bare = self._bare
        is_covered = is_strange or self.share_hidden() > MOSTLY
        if is_covered and (np.median(now.pattern) < PLAIN or not bare.any()):
            return Blindness.COVERED
        is_in_the_open = self.share_hidden() < 2 * LITTLE
        if (
            is_in_the_open
            and before.is_sharper_than(now, bare)
            and self._difference.light.max() < BRIGHTER
        ):
            return Blindness.BLURRED
        if not self._reading.dice and self._difference.smudges(self._width, bare) > 1:
            return Blindness.BLURRED
        if self.is_another_view:
            return None if self._reading.dice else Blindness.AWAY
        still_in_view = cv2.warpAffine(self._inside, self._shift, self._inside.shape[::-1])
        is_elsewhere = still_in_view.mean() < MOSTLY * self._inside.mean()
        return Blindness.AWAY if is_elsewhere and self.comparison.is_certain else None

    @property
    def _dice_have_faded(self) -> bool:
        """Whether the last still's dice are no longer seen, though nothing has taken them."""
        spell = self.spell if self.gone else None
        return bool(self.gone) and not (spell and any(map(spell.went_with_a_hand, self.gone)))

    @cached_property
    def _bare(self) -> Array:
        """A mask of the table itself, with nothing on it in either picture."""
        dice = self._discs([*self._known, *self._reading.dice], 1.5)
        return cv2.subtract(self._inside, cv2.max(dice, self.cover))

    @cached_property
    def has_found_focus(self) -> bool:
        """Whether the last still was blurred, dark or burnt out. More noise is no sign."""
        if self._last.frame.small.is_burnt_out and self._difference.light.max() < -BRIGHTER:
            return not self.frame.small.is_burnt_out
        if self._last.frame.small.is_dark and self._difference.light.max() > BRIGHTER:
            return True
        is_sharper = self.frame.small.is_sharper_than(self._last.frame.small, self._bare)
        is_as_lit = bool(self._difference.light.min() > -BRIGHTER)
        return is_sharper and is_as_lit and self.share_hidden() < LITTLE

    @cached_property
    def has_a_new_surface(self) -> bool:
        """Whether dice rolled onto a cover, or lie on one that has not stirred: it is a mat."""
        on_it = [die for die in self.arrivals if self._is_hidden(die, reach=CLEARANCE + 0.2)]
        if not on_it:
            return False
        if len(set(on_it) & set(self.rolled)) > 2 and self.share_hidden() > 1 - MOSTLY:
            return True
        moved = after_shift(
            self._last.frame.small, self.frame.small, self._inside, self._shift
        ).mask
        moved = cv2.subtract(moved, self._discs([*self._known, *self._reading.dice], 1.5))
        has_lain = self._last.share_covered(self.cover) > MOSTLY
        return has_lain and cv2.countNonZero(moved) < 0.01 * cv2.countNonZero(self.cover)

    # The dice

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

    @property
    def has_turned_away(self) -> bool:
        """Whether the dice have gone because the camera has, with no other sign of it."""
        all_gone = self._last.dice and not self._reading.dice and not self.comparison.is_certain
        far = self._last.travelled > (1 - MOSTLY) / 2 * max(self._inside.shape)
        spell = self.spell if all_gone and far else None
        return bool(spell and 2 * sum(map(spell.went_with_a_hand, self._known)) < len(self._known))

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

    def _is_touched(self, die: Die) -> bool:
        return self._difference.is_touched(
            die.x * self._scale, die.y * self._scale, self._width / 2
        )

    def _is_hidden(self, die: Die, reach: float = 0.1) -> bool:
        near = around(die.x * self._scale, die.y * self._scale, reach * self._width)
        return bool(self.cover[near].any())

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

    @property
    def _is_steady(self) -> bool:
        has_moved = largest_move(self._shift, self._inside.shape) > STEADY
        return not has_moved and self._last.travelled < 10 * STEADY

    @cached_property
    def _new_things(self) -> list[Shape]:
        """What has come that is about as large as a die."""
        return [
            shape
            for shape in self._difference.shapes
            if (0.2 if shape.at_the_rim else 0.7) * self._width < shape.short - 1
            and 0.5 * self._width < shape.long < 2 * self._width + 2
            and self._difference.has_come(shape)
            # The grain of a cloth changes as the camera drifts, but its colour does not.
            and not self._difference.has_only_sharpened(shape.x, shape.y, self._width / 3)
        ]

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

    @cached_property
    def unread(self) -> list[Die]:
        """A die for each new thing in which the reader has found none."""
        places = [(die.x * self._scale, die.y * self._scale) for die in self.reading.dice]
        return [
            Die(1, shape.x / self._scale, shape.y / self._scale, self._width / self._scale)
            for shape in self._new_things
            if all(shape.distance_to(*place) > self._width / 2 for place in places)
        ]


def _lies_at(die: Die, others: Sequence[Die]) -> bool:
    return any(die.widths_from(other) < 0.5 for other in others)


def _places(dice: Sequence[Die]) -> tuple[Place, ...]:
    return tuple((round(die.x, 1), round(die.y, 1)) for die in dice)
