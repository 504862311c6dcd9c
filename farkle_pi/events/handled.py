"""What came of one event."""

from dataclasses import dataclass, field

from farkle_pi.events.announcement import Announcement
from farkle_pi.support.errors import FarkleError


@dataclass(frozen=True)
class Handled:
    """What to announce. With a `refusal`, what was asked for has not been done."""

    announcements: list[Announcement] = field(default_factory=list)
    refusal: FarkleError | None = None
