"""The costs of the first release. `farkle_pi.referee.costs` says what a cost is."""

# Dice that move without being thrown
NUDGE = 1.3
EACH_NUDGED = 0.15
ALL_NUDGED_OR_TAKEN = 1.15  # so that a quick throw which repeats its faces stays a close rival
KNOCKED = 1.0
KNOCK_REACH = 3.0  # die widths
KNOCKED_FAR = 4.0
TIPPED = 3.6
EACH_WIDTH_TIPPED = 0.5
PUSHED_INTO_A_ROW = 0.5
ROW_GAP = 1.7  # die widths, and twice that along a wall
ROW_WOBBLE = 0.35
PUSHED = 1.5
PUSHED_OUT_OF_A_FULL_SET = 4.2  # so that it is asked: a forgotten BANK looks the same

# What the camera did not see
NO_STILL_BETWEEN = 2.5
LANDED_ON_ITS_TWIN = 4.5
PHANTOM = 2.0
SECOND_SHORT_THROW = 3.5
NEVER_COMPLETED = 3.0

# Dice that arrive
LATE_DIE = 3.9
EACH_MORE_LATE = 0.6
LATE_AFTER_TOUCHING = 4.0
FEWER_THAN_PROMISED = 2.0
COCKED = 1.0
ONLY_THE_UNSURE_UNKEPT = 2.6
SURE_DIE_RETHROWN = 5.5
DROPPED_BACK = 1.4
FIRST_HANDFUL = 4.2  # dearer than a late die, until the second handful comes
DROPPED_IN_AN_EMPTY_TRAY = 3.0
DROPPED_BEFORE_BANK = 3.6
STRAY = 8.0
LEFTOVERS = 1.0
FORGOT_BANK = 3.9

# Signs of the keep that disagree with it
UNKEPT_DIE_LEFT_LYING = 5.0
CHANGED_MIND = 2.6
KEPT_IN_TWO_PLACES = 2.0
TAKEN_OUT_LAST = 0.5
PARTLY_TAKEN_OUT = 1.5
OTHERS_TAKEN_OUT = 2.5
NOT_AS_PICKED = 0.4
NOT_AS_PROMISED = 1.0
NOT_THE_HIGHEST = 0.4
HOT_DICE_DECLINED = 2.8

CLOSE_RIVAL = 1.4
