"""Which devices are down, and what to say of them."""

from farkle_pi.events import Fault
from farkle_pi.game.game import Game
from farkle_pi.view.move_announcements import Announcement

_HEADLINES = {"storage": "NO BACKUP"}


class Faults:
    def __init__(self) -> None:
        self.reasons: dict[str, str] = {}  # replaced whole, since other threads read it

    def note(self, fault: Fault) -> list[Announcement]:
        device, reason = fault.device, fault.reason
        if self.reasons.get(device) == reason:
            return []
        others = {name: why for name, why in self.reasons.items() if name != device}
        self.reasons = others | ({device: reason} if reason else {})
        if not reason:
            return [
                Announcement("note", f"The {device} {'are' if device.endswith('s') else 'is'} back")
            ]
        headline = (
            "STUCK" if _is_a_button(device) else _HEADLINES.get(device, f"NO {device.upper()}")
        )
        return [Announcement("fault", reason, headline)]

    def reminder(self, game: Game) -> str:
        """A note for as long as a fault changes how people must play."""
        real_dice = game.mover and not game.mover.box_throws and not game.rules.cards
        if "camera" in self.reasons and real_dice:
            return "No camera: press ROLL"
        return next((f"{device} is stuck" for device in self.reasons if _is_a_button(device)), "")


def _is_a_button(device: str) -> bool:
    return device.endswith(" button")
