"""How rare each thing at the table is. A cost is minus the natural logarithm of a chance.

So 0.7 is one time in 2, 2.3 is one in 10, 3.9 is one in 50 and 5.3 is one in 200. A story's cost
is the sum of the costs in it. A thrown die may land anywhere, and its place costs nothing. So a
place that another cause explains better than a throw does has a cost below zero.

`first_release` shares the costs of presses and of a wrong number of dice. To change one of those,
first copy it there.

The costs of knocks come from a physics engine. The rest are estimates of an untidy family.
"""

from math import factorial, log

# Dice that a hand moves
NUDGE = 1.9
NUDGED_LATE = 1.5  # after the keep was made, or the turn was over
NUDGED_WITH_A_TRY_LEFT = 5.0  # A lone die that has missed is there to be thrown again.
NUDGED_WITH_ODD_DICE_GONE = 3.5  # Neither those that went nor those that are left are a keep.
NUDGE_REACH = 2.2  # die widths
EACH_NUDGED_NEARBY = -2.0
PUSHED = 0.5
PUSHED_AFTER_PICKING_UP = 3.0
EACH_IN_A_ROW = -2.0
EACH_ROUGHLY_IN_A_ROW = -0.3
EACH_OUT_OF_THE_ROW = 2.0
PUSHED_TO_THE_EDGE = -0.5
PUSHED_TO_THE_MIDDLE = 1.2
ROW_GAP = 1.7  # die widths
ROW_WOBBLE = 0.35  # die widths
TURNED_BACK = -2.5
TURNED_BACK_AFTER_A_FARKLE = 0.0
TIPPED_BY_HAND = 4.5
EACH_WIDTH_TIPPED_BY_HAND = 0.5
TIP_REACH = 3.0  # die widths
TRAY_SLID = 5.0
EACH_SLID_IN_PLACE = -3.5
EACH_SHIFTED_IN_THE_TRAY = 1.5
EACH_SLID_OUT_OF_VIEW = 2.0
TRAY_TURNED = 2.5  # Dice fit by chance more easily when the tray may have turned as well.
SLIDE_WOBBLE = 0.75  # die widths

# Dice that a throw hits
USUAL_HANDFUL = 3  # The costs of knocks are for a throw of this many dice.
TIPPED_RIGHT_OVER = 1.5
FARTHEST_KNOCK = 8.0  # No die is taken to have been hit at a greater cost.

# What the camera did not see
NO_STILL_BETWEEN = 2.3
DROPPED_OUT = 5.0
EACH_MORE_DROPPED_OUT = 0.5
PARTLY_CAME_BACK = 4.0
CAME_BACK_WITH_A_THROW = 5.0
LEFTOVER_CAME_BACK_WITH_A_THROW = 10.0
PHANTOM = 2.0
MISSED_THROW = 7.2
SECOND_SHORT_THROW = 3.5
NEVER_COMPLETED = 3.0
AGAINST_THE_ACCOUNT = 4.0  # for each die

THROWN_UNSEEN = 3.5  # It is too rare to be asked about, unless play goes on from it.

# Dice that arrive
LATE_DIE = 3.9
EACH_MORE_LATE = 0.6
LATE_AFTER_TOUCHING = 4.0
FEWER_THAN_PROMISED = 2.0
COCKED = 1.0
ONLY_THE_UNSURE_UNKEPT = 2.6
SURE_DIE_RETHROWN = 5.3
DROPPED_BACK = 1.4
FIRST_HANDFUL = 4.2  # It costs more than a late die, until the second handful comes.
EACH_HIT_BY_DROPPING = 2.2  # Dice that are dropped hit others less than thrown dice do.
DROPPED_AFTER_LIFTING = 3.0
DROPPED_IN_AN_EMPTY_TRAY = 3.0
DROPPED_BEFORE_BANK = 4.2
DROPPED_BESIDE_THE_KEEP = 2.5
PLAYED_ON_AFTER_DROPPING = 3.0
TOO_MANY = 5.3
STRAY = 9.5
SPARE_DIE_ROLLED = 5.6  # A late die is likelier, but by so little that BANK asks.
LEFTOVERS = 2.5
FORGOT_BANK = 3.9

# Dice that a hand puts down
STILL_BEING_LAID = 1.0
EACH_LAID_NEXT = 0.2
ROLLED_TO_LAID_DICE = 5.0
KEEP_PUT_DOWN = 0.3
LAID_BESIDE_A_KEEP = 4.5  # Likelier, the first dice began the throw.
SPARE_DIE = 3.4  # It is so close to a late die that BANK asks.

# Dice that go
KEPT_DIE_TAKEN = 4.0
PARTLY_GATHERED = 2.5

# Signs of the keep that disagree with it
UNKEPT_DIE_LEFT_LYING = 6.0
CHANGED_MIND = 2.6
KEPT_IN_TWO_PLACES = 3.5
TAKEN_OUT_LAST = 0.5
PARTLY_TAKEN_OUT = 1.5
OTHERS_TAKEN_OUT = 3.5
NOT_AS_PUSHED = 3.5
NOT_AS_PICKED = 0.4
NOT_AS_PROMISED = 1.0
NOT_THE_HIGHEST = 0.7
POORER_KEEP = 2.0  # Another keep of as many dice is worth more.
HOT_DICE_DECLINED = 2.8
RASH_THROW = 1.2
GOOD_BANK = 450  # points

# Presses
BANK_TOO_SMALL = 2.0
BANK_AFTER_PICKING_UP = 3.0
STRAY_BANK = 4.5

# How far behind the best story a rival may be
CLOSE_RIVAL = 2.4  # to be asked about at BANK
CLOSE_TO_FORGETTING = 1.8  # to be asked about, if in it BANK was forgotten
WORTH_A_LINE = 4.0  # to be offered as the other reading
HOPELESS = 9.0  # to be kept at all


def of_faces(count: int) -> float:
    """The cost that so many thrown dice show just what they do, in any order."""
    return count * log(6) - log(factorial(count))


def of_slide(travel: float) -> float:
    """The cost that a throw knocks a die so many die widths along, on the same face."""
    return min(2.5 * travel - 2.8, 0.8 * travel + 1.5)


def of_tip(travel: float) -> float:
    """The cost that a throw tips a die onto one given side, so many die widths away."""
    return max(1.7, min(1.7 * travel - 0.2, 1.0 * travel + 2.0))


def of_same_place(travel: float) -> float:
    """The cost that a thrown die lands so many die widths from where another lay.

    It is relative to the die not having moved, and so falls as the error of measuring is passed.
    """
    return max(1.0, 8.5 - 170 * travel**2)
