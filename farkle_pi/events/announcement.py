"""An announcement is one thing to tell the players, such as a bank, a question or a fault."""

from dataclasses import dataclass, field
from enum import StrEnum

from farkle_pi.game.game import Game
from farkle_pi.support.faults import FaultCode
from farkle_pi.support.words import _


class AnnouncementKind(StrEnum):
    """What an announcement is about. `play --json` prints the value as `event`."""

    THROW = "throw"
    PICKED = "picked"  # NEXT chose a keep.
    PROMISED = "promised"  # ROLL confirmed a keep.
    BANKED = "banked"
    FARKLE = "farkle"
    HOT_DICE = "hot dice"
    LAST_ROUND = "last round"
    WINNER = "winner"
    UNSURE = "unsure"
    QUESTION = "question"
    REFUSED = "refused"
    UNDONE = "undone"
    NOTE = "note"
    FAULT = "fault"


_TITLES = {
    AnnouncementKind.QUESTION: _("Question"),
    AnnouncementKind.REFUSED: _("Refused"),
    AnnouncementKind.HOT_DICE: _("Hot dice"),
    AnnouncementKind.LAST_ROUND: _("Last round"),
}


@dataclass(frozen=True)
class Announcement:
    """One thing to tell the players. Each kind has its own tune, and some have a banner."""

    kind: AnnouncementKind
    text: str
    headline: str = ""  # The few letters that a banner shows large.
    after: Game | None = field(default=None, compare=False)  # If it tells of a move: the game then.

    @classmethod
    def note(cls, text: str) -> "Announcement":
        """Something worth knowing that changes no score."""
        return cls(AnnouncementKind.NOTE, text)

    @classmethod
    def refusal(cls, reason: str) -> "Announcement":
        """Why a press did nothing."""
        return cls(AnnouncementKind.REFUSED, reason)

    @classmethod
    def fault(cls, code: FaultCode, reason: str) -> "Announcement":
        """A failure, with its cause."""
        return cls(AnnouncementKind.FAULT, reason, code)

    @property
    def fault_code(self) -> FaultCode | None:
        """Which fault this announces, if any."""
        return FaultCode(self.headline) if self.kind is AnnouncementKind.FAULT else None

    def __str__(self) -> str:
        """The announcement as one line of text."""
        title = self.fault_code.value if self.fault_code else _TITLES.get(self.kind, "")
        return _("{title}: {text}", title=title, text=self.text) if title else self.text
