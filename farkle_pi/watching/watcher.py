"""Turns frames into events: motion, perhaps a glimpse, and then a still, or word that it is blind.

Every camera's frames come through here, whether they are live or from a file.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

import cv2
from msgspec.structs import replace

from farkle_pi.events.camera_events import (
    Account,
    Blind,
    Blindness,
    CameraEvent,
    Die,
    Glimpse,
    Motion,
    Still,
)
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.reader import Reader, Reading
from farkle_pi.watching.bands import Bands
from farkle_pi.watching.dice_tracker import LYING, DiceTracker
from farkle_pi.watching.last_still import LastStill, as_event
from farkle_pi.watching.look import Look
from farkle_pi.watching.motion import (
    Frame,
    Movement,
    as_seen,
    has_crept,
    less_the_camera,
    small_frame,
)
from farkle_pi.watching.outline_mask import Outline, OutlineMask
from farkle_pi.watching.repeats import FROZEN_AFTER, Repeats
from farkle_pi.watching.rest import DICE_LIE_FOR, LYING_QUITE_STILL, Rest
from farkle_pi.watching.restless import Restless
from farkle_pi.watching.size_tracker import SizeTracker
from farkle_pi.watching.spell import Spell
from farkle_pi.watching.things import Backdrop
from farkle_pi.watching.view_shift import UNMOVED, largest_move, scaled, then

# Seconds from when the tray came to rest
QUICK_LOOK = 0.06  # This is one frame. Only a sure reading of dice that lie quite still counts.
FIRST_LOOK = 0.125
UNSURE_IS_SAID = 0.25
WARY_LOOK = 0.4  # With a hand in view, or another table, dice must lie for longer.
FOCUS_TAKES = 0.9  # So long, if some of them cannot be read yet.
FIDGET_LASTS = 1.2  # And so much longer, while the hand still moves.
LAST_LOOK = 2.0

LATER_LOOKS_EVERY = 0.2
IDLE_FRAMES_EVERY = 0.1  # Nothing crosses a tray quicker than this.
CHECKS_EVERY = 0.7  # A quiet table is compared with the last look, in case it has crept.
LONGEST_GAP = 2.0  # between frames. A whole throw fits in a longer one.
LONGEST_SPIN = 4.0
ANCHOR_LASTS = 0.25
BLOCKED_AFTER = 5.0  # of motion
BRIEF_BLINDNESS = 1.5  # Dice that come in less time were thrown just now.
COVER_IS_SCENERY = 10.0
LARGEST_SCENERY = 0.3  # The share of the view that a thing may hide, and become part of the table.
FASTEST_VIEW = 60.0  # Small pixels a second. A camera that moves faster blurs the pips.
JOLT = 4.0  # Small pixels from one frame to the next. Nothing can be counted then.
USUAL_DICE_ACROSS = 26


@dataclass(frozen=True)
class _Stir:
    """A period of motion that has no still yet."""

    since: float
    tracker: DiceTracker
    followed: Array  # How far the camera had moved from the last still when it began.


class Watcher:
    """Watches one camera's frames.

    Args:
        keep: Stores a still's picture, and returns its name.
    """

    def __init__(self, reader: Reader, keep: Callable[[Array, Reading], str] | None = None) -> None:
        self._size_tracker = SizeTracker(reader)
        self._keep = keep
        self._last_frame_at = 0.0
        self._still_is_asked_for = False
        self._start(OutlineMask((), (1, 1)))

    def _start(self, mask: OutlineMask) -> None:
        self.mask = mask
        self._blind: Blind | None = None
        self._bands = Bands()
        self._repeats = Repeats()
        self._restless = Restless(mask.watched.shape)
        self._anchor: Frame | None = None  # Motion is measured from this frame.
        self._stir: _Stir | None = None
        self._rest: Rest | None = None
        self._last: LastStill | None = None
        self._hidden = 0.0
        self._looked: Frame | None = None
        self._check_at = 0.0
        self._covered_since = inf
        self._has_seen_dice = False

    def look_again(self) -> None:
        """Report a still from the next frame, whatever moves. Any thread may call this."""
        self._still_is_asked_for = True

    def resume(self) -> None:
        """Go on after frames were missed: wait for rest, and then report a still in any case."""
        self._anchor = self._rest = self._stir = None
        self._blind = Blind(-inf, Blindness.NO_PICTURES)

    def feed(self, at: float, frame: Array, outline: Outline = ()) -> list[CameraEvent]:
        """Take the next frame, with its time in seconds, and return the events that it brings."""
        if (outline, frame.shape) != (self.mask.outline, self.mask.shape):
            self._start(OutlineMask(outline, frame.shape))
        idle = self._anchor and not (self._stir or self._rest or self._still_is_asked_for)
        if idle and 0 <= at - self._last_frame_at < IDLE_FRAMES_EVERY:
            return []
        is_stale = self._repeats.is_stale(at, frame, is_quiet=not self._stir)
        if is_stale and not self._still_is_asked_for:
            return self._if_frozen(at)
        gap, self._last_frame_at = at - self._last_frame_at, at
        cropped = self._bands.removed(self.mask.crop(frame))
        now = Frame(at, cropped, small_frame(cropped, self.mask.area), self.mask.blanked)
        if self._still_is_asked_for:
            return self._still_at_once(now)
        if self._anchor and self._is_frozen and gap >= FROZEN_AFTER:
            if not has_crept(self._anchor, now, self.mask.area):
                self._repeats.excuse()
            self._anchor = None
        missed = self._anchor and gap > LONGEST_GAP and has_crept(self._anchor, now, self.mask.area)
        if missed:
            self.resume()
        if missed or not self._anchor:
            self._anchor, self._rest = now, Rest(now)
            return [Blind(at, Blindness.NO_PICTURES)] if missed else []
        before, followed = self._anchor, self._last.followed if self._last else UNMOVED
        moved, is_play = self._measure_motion(before, now)
        events: list[CameraEvent] = []
        if is_play and not self._stir:
            self._stir = _Stir(at, self._new_tracker(before, followed), followed)
            events.append(Motion(at))
        if self._stir and (is_play or moved.pixels):
            shift = self._since(self._stir, self._last.followed if self._last else UNMOVED)
            self._stir.tracker.add(now, shift, moved.is_a_glide)
        if is_play:
            self._rest = Rest(now)
            return events + self._if_blocked(at)
        if self._rest:
            self._rest.add(now)
            is_due = at - self._rest.since >= QUICK_LOOK and at >= self._rest.next_look
            return self._look(now, self._rest) if is_due else []
        if at >= self._check_at and self._looked:
            self._check_at = at + CHECKS_EVERY
            if self._cover_is_old(at) or has_crept(self._looked, now, self.mask.area):
                self._rest = Rest(now, since=at - QUICK_LOOK)
        return []

    # Motion

    def _measure_motion(self, anchor: Frame, now: Frame) -> tuple[Movement, bool]:
        """What has moved, and whether that may be play. The anchor moves on when that is due."""
        area, last, age = self.mask.area, self._last, now.at - anchor.at
        moved = seen = as_seen(anchor.small, now.small, area)
        camera_stayed = last.has_stayed(now.small) if last and seen.pixels else None
        if seen.pixels and not camera_stayed:
            moved = less_the_camera(seen, anchor.small, now.small, area, self._restless.mask)
        if last and seen.pixels and camera_stayed is None:
            last.guess(moved)
        # With no pattern on the table, a picture on a screen can glide as a camera's view does.
        stirred = seen if camera_stayed is None else moved
        self._restless.add(now.at, stirred.mask if stirred.pixels else None)
        # So slow drift never adds up to motion, and nor does a die's last small turn.
        if seen.pixels or age > (DICE_LIE_FOR if self._rest else ANCHOR_LASTS):
            self._anchor = now
            if last and not seen.pixels and not self._stir:
                last.follow(now.small)
        step, restless = largest_move(moved.view_shift, now.small.detail.shape), self._restless.mask
        blurs = step > FASTEST_VIEW * age and seen.pixels_outside(restless)
        glides = moved.is_a_glide if camera_stayed is None else step > JOLT
        return moved._replace(is_a_glide=glides), bool(blurs or moved.pixels_outside(restless))

    def _if_blocked(self, at: float) -> list[CameraEvent]:
        if self._blind or not self._stir or at - self._stir.since < BLOCKED_AFTER:
            return []
        self._blind = Blind(at, Blindness.BLOCKED)
        return [self._blind]

    @property
    def _is_frozen(self) -> bool:
        return bool(self._blind and self._blind.cause is Blindness.FROZEN)

    def _if_frozen(self, at: float) -> list[CameraEvent]:
        if self._is_frozen or not self._repeats.is_frozen(at):
            return []
        self._go_blind(self._repeats.since, Blindness.FROZEN)
        return [Blind(at, Blindness.FROZEN)]

    def _new_tracker(self, before: Frame, followed: Array) -> DiceTracker:
        colours = before.small.colours
        known: tuple[Die, ...] = ()
        if self._last and not self._blind:
            colours = self._last.scenery_in(followed, colours)
            known = tuple(map(as_event(self._last.in_pixels(followed)).carry, self._last.dice))
        backdrop = Backdrop(colours, self.mask.watched)
        width, spot = self._die_width(before), self._size_tracker.spot
        return DiceTracker(before, backdrop, known, width, self._glance, spot)

    def _glance(self, picture: Array) -> tuple[Die, ...]:
        return self._size_tracker.glance(self.mask.blanked(picture)).dice

    def _die_width(self, frame: Frame) -> float:
        return self._size_tracker.size or max(frame.cropped.shape) / USUAL_DICE_ACROSS

    @staticmethod
    def _since(stir: _Stir, small_shift: Array) -> Array:
        return then(cv2.invertAffineTransform(stir.followed), small_shift)

    # Rest

    def _still_at_once(self, now: Frame) -> list[CameraEvent]:
        self._still_is_asked_for = False
        self._anchor, self._rest, self._stir = now, None, None
        reading = self._size_tracker.read(now.picture)
        still = self._first_still(now, reading)
        return [replace(still, new_view=False, account=None)]

    def _look(self, now: Frame, rest: Rest) -> list[CameraEvent]:
        quiet = now.at - rest.since
        if quiet < FIRST_LOOK:
            return self._quick_look(now, rest)
        reading = rest.read(self._size_tracker)
        lying = rest.lying(reading, LYING, self.mask.area, self._restless.mask)
        if not rest.reported and lying != reading.dice:
            if now.at - rest.began < LONGEST_SPIN:
                rest.start_again()
                return []
            reading = Reading(lying, False, reading.reason, reading.view)
        if not self._last:
            self._rest = None
            return [self._first_still(now, reading)]
        look = self._look_at(now, reading, self._last)
        self._looked = now
        if not self._stir and not rest.reported and self._is_as_reported(look):
            self._rest = None
            return []
        sure = rest.vouches_for(look.reading)
        rest.next_look = now.at + LATER_LOOKS_EVERY
        may_fidget = self._restless.may_be_a_hand and not look.rolled
        may_focus = bool(look.unread) and not look.reading.sure
        wait = FIDGET_LASTS if may_fidget else FOCUS_TAKES if may_focus else WARY_LOOK
        is_early = quiet < wait or rest.agreeing < 2
        if (may_focus or self._calls_for_care(look)) and quiet < LAST_LOOK and is_early:
            rest.next_look = min(rest.since + wait, now.at + WARY_LOOK / 2)
            return []
        if blindness := self._blindness_in(look):
            return self._go_blind(now.at, blindness)
        if sure or quiet > LAST_LOOK:
            self._rest = None
        elif quiet < UNSURE_IS_SAID:
            rest.next_look = 0
            return []
        if rest.reported and not sure:
            return []
        rest.reported = True
        return self._report(look, sure)

    def _quick_look(self, now: Frame, rest: Rest) -> list[CameraEvent]:
        rest.next_look = rest.since + FIRST_LOOK
        if not self._last or self._blind or self._restless.mask is not None:
            return []
        reading = self._size_tracker.read(now.picture)
        if (
            not reading.sure
            or rest.lying(reading, LYING_QUITE_STILL, self.mask.area, None) != reading.dice
        ):
            return []
        look = self._look_at(now, reading, self._last)
        if self._calls_for_care(look) or self._blindness_in(look):
            return []
        self._rest = None
        return self._report(look, sure=True)

    def _calls_for_care(self, look: Look) -> bool:
        if self._restless.mask is not None or look.blindness:
            return True
        return bool(look.is_another_view or look.cover.any()) and not look.rolled

    def _blindness_in(self, look: Look) -> Blindness | None:
        if look.blindness:
            # Until it has shown a die, the camera may still be on its way to the table.
            is_being_aimed = look.is_another_view and not self._has_seen_dice
            is_excused = is_being_aimed and look.blindness is not Blindness.DARK
            return None if is_excused else look.blindness
        if look.reading.dice:
            return None
        if self._blind and self._blind.cause is Blindness.AWAY and not look.comparison.is_certain:
            return Blindness.AWAY
        return Blindness.AWAY if look.has_turned_away else None

    def _spell_before(self, look: Look) -> Spell | None:
        if not self._stir:
            return None
        shift = self._since(self._stir, scaled(look.comparison.view_shift, look.frame.scale))
        known = () if look.is_another_view else look.comparison.known_dice
        tracker, restless = self._stir.tracker, self._restless.mask
        return tracker.look_back(look.frame, shift, look.reading.dice, known, restless)

    def _is_as_reported(self, look: Look) -> bool:
        """Whether a look that no motion called for has nothing to tell."""
        if self._blind:
            return self._blindness_in(look) is self._blind.cause
        if look.blindness or look.is_another_view or look.arrivals or look.gone != look.hidden_dice:
            return False
        has_moved = largest_move(look.comparison.view_shift, look.frame.cropped.shape)
        return (
            has_moved < self._die_width(look.frame)
            and abs(look.hidden - self._hidden) < 0.05
            and not self._cover_is_old(look.frame.at)
        )

    def _look_at(self, now: Frame, reading: Reading, last: LastStill) -> Look:
        rest_began_at = self._rest.since if self._rest else now.at
        seconds_moved = rest_began_at - self._stir.since if self._stir and not self._blind else inf
        comparison = last.compare(now.small, reading.dice, seconds_moved)
        inside, width = self.mask.watched, self._die_width(now)
        restless = self._restless.lately(now.at)
        return Look(now, reading, last, comparison, inside, width, restless, self._spell_before)

    def _cover_is_old(self, at: float) -> bool:
        """Whether something small has hidden the table for so long that it is part of it."""
        return at > self._covered_since + COVER_IS_SCENERY and self._hidden < LARGEST_SCENERY

    # Reports

    def _go_blind(self, at: float, cause: Blindness) -> list[CameraEvent]:
        was, stirred = self._blind, self._stir
        is_new = not was or was.cause is Blindness.BLOCKED
        self._blind = Blind(was.at if was and not is_new else at, cause)
        self._rest = self._stir = None
        self._covered_since = inf
        return [Blind(at, cause)] if stirred or not was or was.cause is not cause else []

    def _first_still(self, now: Frame, reading: Reading) -> Still:
        """A still with none before it. Its dice may have lain there for any time."""
        places = tuple((die.x, die.y) for die in reading.dice)
        account = Account(revealed=places) if places else None
        still = Still(now.at, reading.dice, reading.sure, new_view=True, account=account)
        return self._remember(still, now, reading, now.small.colours, self.mask.watched)

    def _report(self, look: Look, sure: bool) -> list[CameraEvent]:
        now, known = look.frame, look.comparison.known_dice
        is_new = look.is_another_view or look.has_found_focus or look.has_a_new_surface
        self._hidden = 0 if is_new else look.hidden
        hides = bool(look.cover.any()) and not (is_new or self._cover_is_old(now.at))
        self._covered_since = min(self._covered_since, now.at) if hides else inf
        held = look.held if hides else []
        dice = [die for die in look.reading.dice if die not in held]
        none_came = len(held) == len(look.arrivals)
        if hides and none_came:
            dice += look.hidden_dice  # With nothing thrown, they are taken to lie there still.
        blind = self._blind
        was_blind = blind and blind.cause is not Blindness.BLOCKED
        unwitnessed = bool(blind and was_blind and now.at - blind.at > BRIEF_BLINDNESS)
        still = Still(
            now.at,
            tuple(dice),
            sure or (bool(held) and all(die.sure for die in dice)),
            repeat=bool(look.spell) and none_came and len(dice) == len(known),
            view_shift=look.comparison.for_still,
            new_view=look.is_another_view,
            account=look.account(unwitnessed, held),
            hidden=self._hidden,
        )
        scenery, usable = now.small.colours, self.mask.watched
        if hides:
            scenery, usable = look.scenery, cv2.subtract(usable, look.cover)
        still = self._remember(still, now, look.reading, scenery, usable)
        missed_a_throw = look.spell and look.spell.missed_a_throw and not held
        return [Glimpse(now.at), still] if missed_a_throw else [still]

    def _remember(
        self, still: Still, now: Frame, reading: Reading, scenery: Array, usable: Array
    ) -> Still:
        if self._restless.mask is not None:
            usable = cv2.subtract(usable, self._restless.mask)
        if not still.repeat:
            self._restless.settle()
        self._last, self._looked = LastStill(still.dice, now, usable, scenery), now
        self._has_seen_dice = bool(still.dice) or (self._has_seen_dice and not still.new_view)
        self._check_at = now.at + CHECKS_EVERY
        self._stir = self._blind = None
        still = replace(still, picture=self._keep(now.picture, reading) if self._keep else None)
        return still if still.sure else replace(still, reason=reading.reason, doubts=reading.doubts)
