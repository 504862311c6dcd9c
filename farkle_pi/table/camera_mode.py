"""Camera modes: playing, paused, aiming and setting the outline. Only play reaches the referee."""

from enum import Enum, auto

from farkle_pi.events import actions
from farkle_pi.events.action import Action
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Blind, Blindness, CameraEvent, Still
from farkle_pi.events.events import Command, Event
from farkle_pi.game.game import Game
from farkle_pi.support.words import _, plural
from farkle_pi.table import outline
from farkle_pi.view.screens import Aiming, Banner, Screen


class CameraMode(Enum):
    """What the camera's pictures are used for."""

    PLAYING = auto()
    PAUSED = auto()
    OUTLINING = auto()
    AIMING = auto()


class CameraFilter:
    """Decides what the referee is told of each event from the camera.

    Args:
        tray_known: Whether the referee knows what lies in the tray. Until it does, the next
            still only shows dice that were lying there already, and is not a throw.
    """

    def __init__(self, tray_known: bool) -> None:
        self.mode = CameraMode.PLAYING
        self.tray_known = tray_known
        self.outline_before: outline.Corners = ()  # It comes back if outlining is cancelled.
        self._last_still = Still(0, ())

    @property
    def screen(self) -> Screen | None:
        """The screen of this mode, or None during play."""
        match self.mode:
            case CameraMode.PAUSED:
                return Banner(_("PAUSED"), _("Press any button to play on"))
            case CameraMode.OUTLINING:
                headline = plural("{count} die", "{count} dice", len(self._last_still.dice))
                return Banner(headline, _("Put a die in each corner, then press ROLL"))
            case CameraMode.AIMING:
                return Aiming()
        return None

    def for_referee(self, event: CameraEvent, game: Game) -> Event | None:
        """The event that the referee should get for this one, if any."""
        if isinstance(event, Still):
            self._last_still = event
        if self.mode is not CameraMode.PLAYING:
            return None
        # While the box throws, a still may yet bring the last die of the turn before.
        may_be_late_die = isinstance(event, Still | Blind) and not game.rules.turns_are_entered
        if self.tray_known and (game.may_be_thrown_in_the_tray or may_be_late_die):
            return event
        return self.dice_are_lying(event.at) if isinstance(event, Still) else None

    def dice_are_lying(self, at: float) -> Command:
        """A command that tells the referee that the dice last seen are not a throw."""
        self.tray_known = True
        return Command(at, actions.Lying(self._last_still.dice))

    def lose_sight(self, at: float) -> Event:
        """The event that tells the referee that the camera sends nothing."""
        if self.tray_known:
            return Blind(at, Blindness.NO_PICTURES)
        self._last_still = Still(at, ())
        return Command(at, actions.Lying(()))

    def action_of(self, button: Button) -> Action:
        """What a press means outside play: it ends the pause, the aiming or the outlining.

        Raises:
            IllegalMoveError: The dice in the tray do not mark the corners of an outline.
        """
        if self.mode is CameraMode.OUTLINING and button is Button.ROLL:
            return actions.Outline(outline.around(self._last_still.dice))
        return actions.Resume()
