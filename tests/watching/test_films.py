"""From pixels to score. Ann keeps the 1 of 1 5, so a missed die looks like a larger keep."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from msgspec.structs import replace as changed

from farkle_pi import Game, Rules
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Still
from farkle_pi.events.events import Press
from farkle_pi.recording.replay import ReplayedGame
from farkle_pi.sim.acts import Cube, Lay
from farkle_pi.sim.film import FRAME, Film
from farkle_pi.view.notes import blind_note
from farkle_pi.watching.watcher import Watcher
from tests.sim.mishaps import MISHAPS
from tools.filmed import write_video

FIRST = tuple(
    Cube(face, 30 + 28 * n, 60 + 70 * (n % 2), n) for n, face in enumerate((1, 5, 2, 3, 3, 6))
)
SECOND = (
    Cube(2, 60, 40, 0.3),
    Cube(3, 110, 70, 1),
    Cube(4, 70, 110, 2),
    Cube(6, 90, 160),
    Cube(1, 165, 125),
)
RIGHT = 200


class Table:
    """A box that watches a film."""

    def __init__(self, reader, opening):
        game = Game.start(["Ann", "Bob"], Rules.load().changed(opening=0))
        self.replayed, self.watcher = ReplayedGame(game, lambda _: None), Watcher(reader)
        self.film, self.now, self.stills = Film(0), 0.0, []
        self.show(opening)

    def show(self, frames, spoil=lambda frame, at: frame):
        for number, frame in enumerate(frames):
            self.now += FRAME
            for event in self.watcher.feed(self.now, spoil(frame, number * FRAME)):
                self.replayed.play(event)
                self.stills += [event] if isinstance(event, Still) else []
        return self

    def act(self, lay, rest=0.7):
        return self.show([*self.film.frames(lay), *lasting(self.film.frame, rest)])

    @property
    def referee(self):
        return self.replayed.table.referee

    def bank(self):
        self.replayed.play(Press(self.now, Button.BANK))
        return self.outcome

    @property
    def outcome(self):
        """Ann's score, or the question that is asked in its place."""
        question = self.referee.question
        return question.text if question else self.referee.game.scores["Ann"]


def lasting(frame, seconds):
    return [frame] * round(seconds / FRAME)


def rolling(dice):
    """A throw from the left, in which the dice keep apart."""
    shares = (0.25, 0.5, 0.7, 0.85, 0.95)
    flight = tuple(
        tuple(replace(die, x=die.x * share, yaw=die.yaw + 9 * share, tip=0.4) for die in dice)
        for share in shares
    )
    flight = tuple(tuple(die for die in frame if die.x < 250) for frame in flight)
    return Lay(tuple(dice), 0, thrown=True, flight=flight)


@pytest.fixture(scope="module")
def opening():
    film, frames = Film(0), []
    for lay in (Lay(FIRST, 0, thrown=True), Lay((), 0)):
        frames += [*lasting(film.frame, 0.3), *film.frames(lay)]
    return frames + lasting(film.frame, 0.3)


@pytest.fixture(scope="module")
def second():
    film = Film(0)
    x, y = np.multiply(film.place_of(SECOND[-1]), (640, 480))
    return [*film.frames(rolling(SECOND)), *lasting(film.frame, 2.4)], (round(x), round(y))


@pytest.fixture
def table(reader, opening):
    return Table(reader, opening)


@pytest.mark.parametrize("mishap", MISHAPS.values(), ids=MISHAPS)
def test_a_plain_mishap_changes_nothing_and_one_that_hides_a_die_is_asked_about(
    table, second, mishap
):
    frames, die = second
    table.show(frames, lambda frame, at: mishap(frame, at, die)).bank()
    banked = table.show(
        frames[-8:], lambda frame, at: mishap(frame, at + len(frames) * FRAME, die)
    ).outcome
    assert banked == RIGHT if mishap.plain else isinstance(banked, str)


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("lens is covered", "The camera is covered"),
        ("lens mists over", "The picture is blurred"),
        ("sun burns out the table", "It is too bright to see"),
        ("finger covers half the lens", "Much of the table is hidden"),
    ],
)
def test_the_cause_is_said_within_a_second_and_goes_with_it(table, name, note):
    frames = lasting(table.film.frame, 1)
    table.show(frames, lambda frame, at: MISHAPS[name](frame, at, (500, 0)))
    assert blind_note(table.referee) == note
    assert not blind_note(table.show(frames).referee)


def test_dice_that_lie_as_they_did_before_the_lens_was_covered_are_banked(table, second):
    frames, _ = second
    table.show([*frames[:12], *lasting(frames[0] // 30, 3), *frames[-10:]])
    assert table.bank() == RIGHT


@pytest.mark.parametrize(
    "last", [Cube(1, 330, 125), Cube(1, 93, 162, 0.5, height=16)], ids=["rolls out", "stacked"]
)
def test_a_die_that_rolled_in_and_is_not_seen_is_not_taken_as_kept(table, last):
    lay = rolling([*SECOND[:-1], replace(last, y=125, height=0)])
    table.act(replace(lay, dice=(*SECOND[:-1], last) if last.height else SECOND[:-1]))
    assert not table.referee.game.turn_points
    assert isinstance(table.bank(), str)


def test_a_die_that_rolls_in_touching_the_others_and_goes_on_out_of_view_is_missed(table):
    lying = [
        Cube(face, 110 + 19 * (n % 2), 90 + 19 * (n // 2)) for n, face in enumerate((1, 2, 3, 4))
    ]
    huddle = [*lying, Cube(6, 148, 100)]
    flight = tuple(tuple(replace(die, x=die.x - back) for die in huddle) for back in (80, 50, 25))
    table.act(Lay(tuple(lying), 0, thrown=True, flight=flight))
    assert table.bank() == "Is a die missing from 1 2 3 4?"


class Overlooking:
    """The real reader, to which any 6 is only a thing that looks like a die."""

    def __init__(self, reader):
        self.reader, self.spot = reader, reader.spot

    def read(self, *given):
        reading = self.reader.read(*given)
        if len(reading.dice) != len(SECOND):
            return reading
        six = changed(reading.dice[-1], sure=False, odds=(0, 0, 0, 0, 0, 0.4))
        return replace(reading, dice=reading.dice[:-1], lookalikes=(six,))


def test_a_faint_die_that_came_with_the_others_is_counted(reader, opening, second):
    assert Table(Overlooking(reader), opening).show(second[0]).bank() == RIGHT


def test_a_die_that_rolled_out_is_thrown_again_with_no_question(table):
    table.act(replace(rolling([*SECOND[:-1], Cube(1, 330, 125)]), dice=SECOND[:-1]))
    assert table.act(Lay(SECOND, 0, thrown=True)).bank() == RIGHT


def test_a_spare_die_that_is_put_down_does_not_rewrite_the_throw(table):
    table.act(rolling(SECOND[1:])).act(Lay(SECOND, 0))
    assert table.referee.story.worth == 250
    assert table.bank() == "What did Ann throw?"


@pytest.mark.parametrize(("seconds", "outcome"), [(2, RIGHT), (6, "What did Ann throw?")])
def test_a_die_that_rolls_in_is_a_late_one_unless_it_is_very_late(table, seconds, outcome):
    table.act(rolling(SECOND[1:]), rest=seconds).act(Lay(SECOND, 0, thrown=True))
    assert table.bank() == outcome


def with_noise(frames):
    noise = np.random.default_rng(0).integers(0, 5, (7, *frames[0].shape), np.uint8)
    return [cv2.add(frame, noise[number % 7]) for number, frame in enumerate(frames)]


def repeated(frame, seconds):
    return [frame.copy() for _ in lasting(frame, seconds)]


def test_a_frozen_picture_is_said_and_asked_about(reader, opening, second):
    live = with_noise(lasting(opening[0], 1) + opening + second[0][:15])
    table = Table(reader, live + repeated(live[-1], 2))
    assert blind_note(table.referee) == "The picture has frozen"
    assert table.bank() == "I did not see. What did Ann throw?"


def test_a_picture_that_froze_and_hid_nothing_is_forgiven_and_may_freeze_for_longer(
    reader, opening, second
):
    live = with_noise(lasting(opening[0], 1) + opening + second[0][:25])
    table = Table(reader, live[:-10] + repeated(live[-11], 2) + live[-10:] + repeated(live[-1], 2))
    assert table.bank() == RIGHT


def test_a_camera_with_no_noise_may_repeat_its_frames(reader, opening, second):
    frames = repeated(opening[0], 1) + opening + second[0] + repeated(second[0][-1], 3)
    assert Table(reader, [frame.copy() for frame in frames]).bank() == RIGHT


def test_dice_that_hang_in_the_air_as_a_link_repeats_frames_are_not_at_rest(
    reader, opening, second
):
    throw = with_noise(second[0][:16])
    halting = [copy for frame in throw for copy in repeated(frame, 4 * FRAME)]
    assert Table(reader, with_noise(lasting(opening[0], 1) + opening) + halting).bank() == RIGHT


def test_a_black_table_is_not_dark_once_its_dice_are_gathered(reader, opening, second):
    def on_black(frame, at):
        table = cv2.absdiff(frame, opening[0]).max(2) < 25
        return np.where(table[..., None], np.uint8(12), frame)

    table = Table(reader, [on_black(frame, 0) for frame in opening])
    assert not table.referee.blind
    assert table.show(second[0], on_black).bank() == RIGHT


def test_a_game_s_first_throw_may_have_been_missed_in_the_dark(reader, opening):
    table = Table(reader, [*opening[:4], *lasting(opening[0] // 30, 4), *lasting(opening[0], 1)])
    assert table.act(rolling(FIRST)).bank() == "Did I miss a throw before 1 2 3 3 5 6?"


def test_a_throw_that_is_laid_down_die_by_die_counts(table):
    for count in range(1, 6):
        table.act(Lay(SECOND[:count], 0), rest=0.4)
    assert table.bank() == RIGHT


def test_a_mat_that_is_put_down_becomes_the_table(table, second):
    def on_a_mat(frame, at):
        felt = cv2.inRange(frame[:, 200:520], (0, 50, 0), (110, 150, 60))
        frame = frame.copy()
        frame[:, 200:520][felt > 0] = (40, 30, 130)
        return frame

    table.show([*lasting(table.film.frame, 0.8), *second[0]], on_a_mat)
    assert table.bank() == RIGHT


def test_a_die_in_the_fingers_is_no_throw(table):
    hand = list(table.film.frames(Lay((Cube(5, 100, 100),), 0)))[2].copy()
    hand[222:258, 302:338] = table.film.frame[222:258, 302:338]
    table.show(lasting(hand, 1.5))
    assert table.referee.tray == ()


def test_dice_that_a_move_of_the_camera_brings_into_view_are_no_throw(reader):
    wide = Film(0, (900, 480)).still(
        [replace(die, x=die.x / 5 + 275) for die in FIRST[:1]] + [Cube(5, 290, 140)]
    )
    views = [wide[:, left : left + 640] for left in (*[0] * 6, *range(20, 261, 20), *[260] * 12)]
    referee = Table(reader, views).referee
    assert (len(referee.tray), referee.story.landing) == (2, None)


def test_lying_dice_that_a_turn_of_the_camera_sweeps_past_did_not_roll(table, second):
    frames, die = second
    table.show(frames[:15])
    table.show(
        lasting(frames[-1], 4.5), lambda frame, at: MISHAPS["camera looks away"](frame, at, die)
    )
    assert not any(event.account.lost for event in table.stills if event.account)
    assert table.bank() == RIGHT


def test_a_script_watches_videos_as_one_camera(tmp_path, farkle_pi, opening, second):
    lying = Film(0).still(SECOND)
    write_video(tmp_path / "a.avi", [lying] * 4 + opening + second[0][:3])
    write_video(tmp_path / "b.avi", second[0][3:12])
    script = [
        "players Ann, Bob",
        "set opening = 0",
        "watch a.avi",
        "press BANK",
        "expect score Ann 0",
        "watch b.avi",
    ]
    (tmp_path / "game.txt").write_text("\n".join(script))
    result = farkle_pi("replay", tmp_path / "game.txt", "--json").lines[-1]
    assert (result["scores"], result["questions"]) == ({"Ann": RIGHT, "Bob": 0}, 0)
