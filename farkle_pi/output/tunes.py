"""A tune for each kind of news, as notes of hertz and seconds. 0 Hz is a rest."""

from typing import TypeAlias

from farkle_pi.view.move_announcements import Announcement, Kind

Tune: TypeAlias = tuple[tuple[int, float], ...]

TUNES: dict[Kind, Tune] = {
    "throw": ((1320, 0.04),),
    "picked": ((1760, 0.02),),
    "promised": ((1320, 0.03), (1760, 0.03)),
    "banked": ((1047, 0.08), (1568, 0.16)),
    "farkle": ((784, 0.16), (659, 0.16), (523, 0.16), (392, 0.4)),
    "hot dice": ((1047, 0.06), (1319, 0.06), (1568, 0.06), (2093, 0.2)),
    "last round": ((880, 0.2), (0, 0.08), (880, 0.2), (0, 0.08), (1175, 0.35)),
    "winner": ((784, 0.13), (1047, 0.13), (1319, 0.13), (1568, 0.3), (1319, 0.13), (1568, 0.6)),
    "unsure": ((988, 0.07), (1109, 0.1)),
    "question": ((880, 0.1), (0, 0.05), (880, 0.1), (1397, 0.25)),
    "refused": ((311, 0.25),),
    "undone": ((1319, 0.06), (988, 0.09)),
    "note": ((1175, 0.06),),
    "fault": ((440, 0.25), (330, 0.25)),
}
_BEEPS = {"NO CAMERA": 1, "NO PANEL": 2, "NO BUTTONS": 3, "NOT SAVED": 4, "STUCK": 5}


def tune_of(announcement: Announcement) -> Tune:
    """After a fault's tune, beeps count out which it is: the panel may be the thing that failed."""
    return TUNES[announcement.kind] + ((0, 0.15), (1568, 0.1)) * _BEEPS.get(
        announcement.headline, 0
    )
