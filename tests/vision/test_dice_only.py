"""What is left of a picture when it is kept."""

from dataclasses import replace

import numpy as np

from farkle_pi.events.camera_events import Die
from farkle_pi.vision.dice_only import FADES_TO, dice_only, dice_only_jpeg, worth_keeping
from farkle_pi.vision.pictures import open_picture
from farkle_pi.vision.reader import Reading


def test_the_dice_read_as_before_and_in_the_same_places(pictures, reader):
    picture = open_picture(pictures / "01.jpg")
    before = reader.read(picture)
    after = reader.read(dice_only_jpeg(picture, before))
    assert (after.faces, after.sure) == (before.faces, True)
    assert all(a.widths_from(b) < 0.1 for a, b in zip(before.dice, after.dice, strict=True))


def test_nothing_beyond_the_margin_is_left_even_round_a_die_at_the_edge():
    picture = np.random.default_rng(0).integers(0, 256, (200, 300, 3), np.uint8)
    dice = [Die(1, 100, 100, 20), Die(2, 298, 2, 20)]
    kept = dice_only(picture, dice)
    y, x = np.indices(picture.shape[:2])
    widths = np.min([np.hypot(x - die.x, y - die.y) / die.size for die in dice], axis=0)
    another_room = np.where(widths[..., None] > FADES_TO + 0.1, 255 - picture, picture)
    assert np.array_equal(dice_only(another_room, dice), kept)
    assert np.array_equal(kept[widths < 1], picture[widths < 1])
    assert len(np.unique(dice_only(picture, []).reshape(-1, 3), axis=0)) == 1


def test_what_may_be_a_missed_die_is_kept_only_if_it_lies_on_the_table():
    picture = np.full((200, 400, 3), (40, 110, 30), np.uint8)
    picture[:, 280:] = 120, 150, 210
    die, missed = Die(1, 50, 100, 20), Die(1, 150, 100, 22)
    eye, plate = Die(1, 340, 100, 20), Die(1, 150, 100, 60)
    reading = Reading((die,), True, lookalikes=(eye, plate, missed))
    assert worth_keeping(picture, reading) == [die, missed]
    assert worth_keeping(picture, replace(reading, dice=())) == []
