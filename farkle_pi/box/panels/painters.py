"""Chooses how screens are drawn: for the small panel, or in colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PIL import Image

from farkle_pi.box.panels.canvas import HEIGHT, WIDTH
from farkle_pi.box.panels.colour_panel import draw_in_colour
from farkle_pi.box.panels.lettering import can_draw
from farkle_pi.box.panels.small_panel import draw
from farkle_pi.box.panels.viewfinder import colour_viewfinder, viewfinder
from farkle_pi.settings.settings import Settings
from farkle_pi.support.language import IN_ENGLISH, Language
from farkle_pi.view.player_colours import colours_of, stand_ins, with_colours_for
from farkle_pi.view.screens import Scores, Screen, reworded

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array


@dataclass(frozen=True)
class Painter:
    """Makes the pictures for one kind of panel. By default, that is the small one."""

    size: tuple[int, int] = (WIDTH, HEIGHT)
    colour: bool = False

    def draw(
        self,
        screen: Screen,
        players: Sequence[str] = (),
        language: Language = IN_ENGLISH,
        top: Image.Image | None = None,
    ) -> Image.Image:
        """The screen's picture. `players` are the names in the order of their seats.

        `top` is the picture of the die that a question asks about.
        """
        if isinstance(screen, Scores):
            players = [name for name, _ in screen.scores]
        say = partial(with_colours_for, stand_ins(players, can_draw), language)
        shown = reworded(screen, say)
        if not self.colour:
            return draw(shown, language, top)
        colours = {say(name): colour for name, colour in colours_of(players).items()}
        return draw_in_colour(shown, self.size, colours, language, top)

    def viewfinder(self, frame: "Array", language: Language = IN_ENGLISH) -> Image.Image:
        """The picture for aiming and focusing, from one of the camera's frames."""
        return (
            colour_viewfinder(frame, self.size, language)
            if self.colour
            else viewfinder(frame, language)
        )


def painter_for(settings: Settings) -> Painter:
    """The painter for the panel that the settings name."""
    return Painter(settings.panel_size, settings.has_colour_panel)
