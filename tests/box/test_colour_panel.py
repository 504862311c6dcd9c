import numpy as np
import pytest
from PIL import ImageColor

from farkle_pi.box.panels.painters import Painter
from farkle_pi.view.player_colours import COLOURS, colours_of
from farkle_pi.view.screens import Listing, Pairing, Scores, ShownDie, Turn, WifiCode

SMALL, SQUARE, WIDE = Painter(), Painter((240, 240), True), Painter((320, 240), True)
in_colour = pytest.mark.parametrize("painter", [SQUARE, WIDE])


def where(picture, colour):
    """The rows and columns of the pixels that have this colour."""
    return np.nonzero((np.asarray(picture) == ImageColor.getrgb(colour)).all(axis=2))


def test_twelve_players_have_twelve_colours_and_green_is_green():
    colours = colours_of(["Ann", "Green", *"ABCDEFGHIJ"])
    assert (colours["Ann"], colours["Green"]) == (COLOURS["Red"], COLOURS["Green"])
    assert len(set(colours.values())) == 12


@in_colour
def test_a_turn_has_its_players_colour_and_large_dice(painter):
    dice = (ShownDie(1, kept=True), *map(ShownDie, (2, 3, 3, 4, 6)))
    picture = painter.draw(Turn("Bob", 0, dice, 100, 100, 5, "A note"), ["Ann", "Bob"])
    assert picture.getpixel((0, 0)) == ImageColor.getrgb(COLOURS["Blue"])
    rows, _ = where(picture.crop((0, 40, picture.width, 160)), "#8b959e")
    assert np.ptp(rows) > 2 * 45  # two rows of grey dice


@in_colour
def test_kept_unsure_and_red_dice_each_look_different(painter):
    dice = [ShownDie(5), ShownDie(5, kept=True), ShownDie(5, unsure=True), ShownDie(5, red=True)]
    pictures = {painter.draw(Turn("Ann", 0, (die,) * 6, 50), ["Ann"]).tobytes() for die in dice}
    assert len(pictures) == len(dice)


@in_colour
def test_all_twelve_scores_show_at_once(painter):
    picture = painter.draw(Scores(tuple((name, 10250) for name in COLOURS), "Red", note="A note"))
    assert all(where(picture, colour)[0].size for colour in COLOURS.values())


@in_colour
@pytest.mark.parametrize("index", [0, 17, 29])
def test_the_highlighted_item_of_a_long_list_is_in_view(painter, index):
    items = tuple(map(str, range(30)))
    renamed = (*items[:index], "Other", *items[index + 1 :])
    one, other = (painter.draw(Listing("Title", labels, index)) for labels in (items, renamed))
    assert one.tobytes() != other.tobytes()


@in_colour
def test_aiming_shows_the_cameras_own_colours(painter):
    frame = np.full((480, 640, 3), (30, 90, 200), np.uint8)
    assert painter.viewfinder(frame).getpixel((120, 100)) == (200, 90, 30)


@pytest.mark.parametrize("painter", [SMALL, SQUARE, WIDE])
@pytest.mark.parametrize(
    ("screen", "text"),
    [
        (Pairing("http://192.168.178.120:8080/", "408215"), "http://192.168.178.120:8080/#408215"),
        (WifiCode("Farkle", "abcd2345efgh"), "WIFI:T:WPA;S:Farkle;P:abcd2345efgh;;"),
    ],
)
def test_a_scanner_reads_the_codes(painter, screen, text):
    import cv2

    picture = np.asarray(painter.draw(screen).convert("L"))
    if not painter.colour:  # OpenCV wants a wider light margin than a phone does.
        picture = np.pad(picture[:, :64], 8, constant_values=255)
    large = cv2.resize(picture, None, fx=3, fy=3, interpolation=cv2.INTER_NEAREST)
    assert cv2.QRCodeDetector().detectAndDecode(large)[0] == text
