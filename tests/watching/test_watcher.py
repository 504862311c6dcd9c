from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest

from farkle_pi import Reading
from farkle_pi.events.camera_events import Glimpse, Motion, Still
from farkle_pi.sim.acts import Cube, Lay
from farkle_pi.sim.film import FRAME, Film
from farkle_pi.watching.size_tracker import new_among
from farkle_pi.watching.watcher import Watcher
from tests.watching import camera_moves

DICE = (Cube(1, 40, 50, 0.2), Cube(3, 100, 90, 1.0), Cube(5, 150, 60, 0.5), Cube(6, 70, 150, 2.0))
FACES = [1, 3, 5, 6]


class Scene:
    """A watcher that has seen the empty tray."""

    def __init__(self, reader, spoil=lambda frame, at: frame, outline=(), keep=None):
        self.film, self.watcher = Film(0), Watcher(reader, keep)
        self.now, self.spoil, self.outline = 0.0, spoil, outline
        assert [still.dice for still in self.rest(0.4)] == [()]

    def show(self, frames):
        events = []
        for frame in frames:
            self.now += FRAME
            events += self.watcher.feed(self.now, self.spoil(frame, self.now), self.outline)
        return events

    def rest(self, seconds):
        return self.show([self.film.frame] * round(seconds / FRAME))

    def throw(self, dice=DICE):
        return self.show(self.film.frames(Lay(dice, 0, thrown=True)))


def faces(still):
    return [die.face for die in still.dice]


def flicker(frame, at):
    bands = 1 + 0.1 * np.sin(np.arange(len(frame)) / 25 + at * 90)[:, None, None]
    return cv2.convertScaleAbs(frame * bands, alpha=1 + 0.15 * np.sin(at * 130))


def drift(frame, at):
    return cv2.convertScaleAbs(frame, alpha=1 - 0.15 * at)


def noise(frame, at):
    return np.clip(
        frame + np.random.default_rng(round(at * 99)).normal(0, 8, frame.shape), 0, 255
    ).astype(np.uint8)


def shake(frame, at):
    x, y = np.random.default_rng(round(at * 99)).uniform(-2.5, 2.5, 2)
    return cv2.warpAffine(
        frame, np.array([[1, 0, x], [0, 1, y]]), frame.shape[1::-1], borderMode=cv2.BORDER_REFLECT
    )


def shadow(frame, at):
    return (
        frame * (1 - 0.45 * np.exp(-(((np.arange(640) - 300 * at) / 70) ** 2)))[:, None]
    ).astype(np.uint8)


@pytest.mark.parametrize("spoil", [lambda frame, at: frame, flicker, drift, noise, shake, shadow])
def test_a_throw_gives_one_sure_still_by_the_second_frame_of_its_rest(reader, spoil):
    scene = Scene(reader, spoil)
    assert [type(event) for event in scene.throw()] == [Motion]
    rested = scene.now
    (still,) = scene.rest(2)
    assert (faces(still), still.sure) == (FACES, True)
    assert still.at - rested <= 0.15


def test_a_spinning_die_gives_no_still(reader):
    scene = Scene(reader)
    scene.throw()
    spinning = (scene.film.still([replace(DICE[1], yaw=1.2 + n * 0.2), DICE[0]]) for n in range(12))
    assert scene.show(spinning) == []
    assert faces(scene.rest(0.3)[0]) == [1, 3]


def test_a_passing_hand_is_no_glimpse_and_nor_is_gathering(reader):
    scene = Scene(reader)
    scene.throw(), scene.rest(0.4)
    motion, still = scene.show(scene.film.frames(Lay(DICE, 0))) + scene.rest(0.4)
    assert (type(motion), still.repeat) == (Motion, True)
    _, still = scene.show(scene.film.frames(Lay((), 0))) + scene.rest(0.4)
    assert (still.dice, still.repeat) == ((), False)


def test_a_throw_gathered_before_it_rests_is_a_glimpse(reader):
    scene = Scene(reader)
    events = scene.throw()
    landed, (hand_coming, *gathering) = scene.film.frame, scene.film.frames(Lay((), 0))
    # The hand is already in view, so the tray is never quiet.
    hand_nearly_in = np.vstack([landed[:-40], hand_coming[-40:]])
    events += scene.show([hand_nearly_in, hand_coming, *gathering]) + scene.rest(0.4)
    assert [type(event) for event in events] == [Motion, Glimpse, Still]


def test_a_hand_held_still_over_the_dice_changes_none_of_them(reader):
    scene = Scene(reader)
    scene.throw(), scene.rest(0.4)
    at_rest, reaching = scene.film.frame, list(scene.film.frames(Lay(DICE[:1], 0)))
    assert len(reader.read(reaching[2]).dice) < len(DICE)
    _, under_the_hand = scene.show(reaching[:2] + reaching[2:3] * 40)
    assert (sorted(faces(under_the_hand)), under_the_hand.repeat) == (FACES, True)
    assert under_the_hand.hidden > 0.05
    _, after = scene.show([at_rest] * 8)
    assert (faces(after), after.hidden) == (FACES, 0)


class Doubting:
    """The real reader, whose first few looks at dice are unsure."""

    def __init__(self, reader, doubts):
        self.reader, self.doubts = reader, doubts
        self.spot = reader.spot

    def read(self, *given):
        reading = self.reader.read(*given)
        self.doubts -= bool(reading.dice)
        return Reading(reading.dice, reading.sure and (self.doubts < 0 or not reading.dice))


@pytest.mark.parametrize(("doubts", "told"), [(1, [True]), (5, [False, True]), (99, [False])])
def test_an_unsure_reading_gets_more_looks(reader, doubts, told):
    scene = Scene(Doubting(reader, doubts))
    scene.throw()
    assert [still.sure for still in scene.rest(3)] == told


def test_the_die_size_is_learnt_again_when_the_dice_change(reader):
    scene = Scene(reader)
    scene.throw(), scene.rest(0.4)
    large = cv2.resize(scene.film.frame[160:280, 240:400], (640, 480))
    assert faces(scene.show([large] * 30)[-1]) == [3]


def test_only_the_inside_of_the_outline_is_watched_read_or_kept(reader):
    kept = []
    triangle = ((110, 40), (520, 40), (110, 330))
    scene = Scene(
        reader, outline=triangle, keep=lambda picture, reading: kept.append(picture) or "name"
    )
    scene.throw((DICE[0], DICE[3]))
    assert faces(scene.rest(0.4)[0]) == [1]
    assert kept[-1].shape == (291, 411, 3)
    assert not kept[-1][200:, 200:].any()
    assert (
        scene.show(scene.film.still([DICE[0], Cube(2, 100 + 8 * n, 130)]) for n in range(6)) == []
    )


def test_read_and_replay_take_a_video(tmp_path, farkle_pi):
    film, path = Film(0), tmp_path / "throw.AVI"
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, (640, 480))
    for lay in (Lay(DICE, 0, thrown=True), Lay(DICE, 0), Lay(DICE[1:], 0), Lay((), 0)):
        for frame in [film.frame] * 8 + list(film.frames(lay)):
            video.write(frame)
    video.release()
    lines = farkle_pi("read", path, "--json").lines
    assert [line["faces"] for line in lines] == [FACES, FACES[1:]]
    assert 11 / 15 <= lines[0]["time"] <= 11 / 15 + 0.3
    (tmp_path / "four.toml").write_text("dice = 4\nopening = 0")
    assert (
        farkle_pi("replay", path, "--rules", tmp_path / "four.toml", "--json").lines[-1]["scores"][
            "P1"
        ]
        == 150
    )
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert "cut short" in farkle_pi("read", path).err


@pytest.mark.parametrize(
    "camera", [camera_moves.drifting, camera_moves.hand_held, camera_moves.knocked_at(1.5)]
)
def test_dice_that_lie_still_are_the_same_dice_however_the_camera_moves(reader, camera):
    scene = Scene(reader, partial(camera_moves.seen_by, camera))
    scene.throw()
    (thrown,) = scene.rest(0.6)
    events = scene.rest(1.5) + scene.show(scene.film.frames(Lay(DICE[1:], 0))) + scene.rest(0.6)
    known = thrown.dice
    for still in (event for event in events if isinstance(event, Still)):
        assert not new_among(still.dice, still.carried(known))
        assert not still.new_view
        known = still.dice
    assert [die.face for die in known] == FACES[1:]
    assert new_among(known, thrown.dice), "the camera did not move far enough to matter"


def test_a_lone_die_on_a_plain_table_is_the_same_die_after_a_knock(reader):
    scene = Scene(reader)
    lone = scene.film.still([Cube(5, 100, 100)])[120:360, 200:440]
    knocked = np.roll(cv2.blur(lone, (9, 1)), 20, axis=1)
    events = scene.show([lone] * 8 + [knocked] + [np.roll(lone, 45, axis=1)] * 8)
    assert [event.repeat for event in events if isinstance(event, Still)] == [False, True]


def test_a_die_thrown_again_to_the_same_face_is_a_new_die(reader):
    scene = Scene(reader)
    scene.throw([Cube(5, 100, 100)]), scene.rest(0.4)
    scene.throw([Cube(5, 125, 100)])
    (still,) = scene.rest(0.4)
    assert (still.repeat, still.view_shift) == (False, None)


def test_a_camera_that_is_put_elsewhere_gives_a_new_view(reader):
    def on_a_patterned_cloth(seed, frame):
        cloth = np.random.default_rng(seed).integers(0, 255, (24, 32, 3), np.uint8)
        cloth = cv2.resize(cloth, (640, 480), interpolation=cv2.INTER_NEAREST)
        cloth[100:380, 180:460] = frame[100:380, 180:460]
        return cloth

    scene = Scene(reader, lambda frame, at: on_a_patterned_cloth(int(at > 1), frame))
    scene.rest(0.6)
    scene.film.still([DICE[1]])
    assert [still.new_view for still in scene.rest(1) if isinstance(still, Still)] == [True]
