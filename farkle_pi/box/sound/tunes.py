"""A tune for each kind of announcement, as notes of hertz and seconds. 0 Hz is a rest."""

from typing import TypeAlias

from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.support.faults import FaultCode

Tune: TypeAlias = tuple[tuple[int, float], ...]

TUNES: dict[AnnouncementKind, Tune] = {
    AnnouncementKind.THROW: ((1320, 0.04),),
    AnnouncementKind.PICKED: ((1760, 0.02),),
    AnnouncementKind.PROMISED: ((1320, 0.03), (1760, 0.03)),
    AnnouncementKind.BANKED: ((1047, 0.08), (1568, 0.16)),
    AnnouncementKind.FARKLE: ((784, 0.16), (659, 0.16), (523, 0.16), (392, 0.4)),
    AnnouncementKind.HOT_DICE: ((1047, 0.06), (1319, 0.06), (1568, 0.06), (2093, 0.2)),
    AnnouncementKind.LAST_ROUND: ((880, 0.2), (0, 0.08), (880, 0.2), (0, 0.08), (1175, 0.35)),
    AnnouncementKind.WINNER: (
        (784, 0.13),
        (1047, 0.13),
        (1319, 0.13),
        (1568, 0.3),
        (1319, 0.13),
        (1568, 0.6),
    ),
    AnnouncementKind.UNSURE: ((988, 0.07), (1109, 0.1)),
    AnnouncementKind.QUESTION: ((880, 0.1), (0, 0.05), (880, 0.1), (1397, 0.25)),
    AnnouncementKind.REFUSED: ((311, 0.25),),
    AnnouncementKind.UNDONE: ((1319, 0.06), (988, 0.09)),
    AnnouncementKind.NOTE: ((1175, 0.06),),
    AnnouncementKind.FAULT: ((440, 0.25), (330, 0.25)),
}
_BEEP: Tune = ((0, 0.15), (1568, 0.1))
_BEEP_COUNTS: dict[FaultCode | None, int] = {
    FaultCode.NO_CAMERA: 1,
    FaultCode.NO_PANEL: 2,
    FaultCode.NO_BUTTONS: 3,
    FaultCode.NOT_SAVED: 4,
    FaultCode.STUCK: 5,
    FaultCode.NO_READER: 6,
}


def tune_of(announcement: Announcement) -> Tune:
    """The tune to play. Beeps after a fault's tune say which it is, in case the panel is dead."""
    beeps = _BEEP_COUNTS.get(announcement.fault_code, 0)
    return TUNES[announcement.kind] + beeps * _BEEP
