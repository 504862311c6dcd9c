"""Dice with an emblem, numerals or words: found, doubted, taught and then read."""

from dataclasses import replace

import cv2
import pytest
from msgspec.structs import replace as with_fields

from farkle_pi import Reader
from farkle_pi.events.camera_events import About
from farkle_pi.events.lessons import NOT_A_DIE, Lesson
from farkle_pi.game.rules import SENDINGS
from farkle_pi.recording.labels import Label, add_label
from farkle_pi.sim.acts import Cube
from farkle_pi.sim.film import IVORY, Film
from farkle_pi.sim.paint import floats
from farkle_pi.vision.teaching import example_of, lessons_from, lessons_of_dice
from farkle_pi.vision.tops import lesson_of, top_of

ANCHORS = replace(IVORY, logo=6)
NUMERALS = replace(IVORY, words=tuple("123456"))
WORDS = replace(IVORY, words=("LEFT ONE",) * 6)
PLACES = [(40, 40), (100, 45), (160, 50), (45, 140), (105, 130), (155, 150)]


def throw(look, faces, turn=0.0):
    cubes = [Cube(face, *PLACES[n], turn + 1.1 * n) for n, face in enumerate(faces)]
    return Film(0, (800, 600), [look]).still(cubes)


def answered(reader, frame, face):
    """The lessons from saying that every unknown die shows this face."""
    unknown = [with_fields(die, face=face) for die in reader.read(frame).dice if die.unknown]
    return lessons_of_dice(reader, frame, unknown)


def read(lessons, frame):
    reading = Reader(lessons=lessons).read(frame)
    return reading.faces, reading.sure


@pytest.mark.parametrize("die_size", [None, 44])
@pytest.mark.parametrize(
    ("look", "faces", "unknown"),
    [(ANCHORS, [2, 6, 5], 1), (ANCHORS, [6], 1), (NUMERALS, [1, 2, 3, 4, 5, 6], 6)],
)
def test_a_top_without_pips_is_counted_and_doubted(reader, look, faces, unknown, die_size):
    reading = reader.read(throw(look, faces), die_size)
    doubted = {(die.x, die.y) for die in reading.dice if die.unknown and not die.sure}
    assert (len(reading.dice), len(doubted), reading.sure) == (len(faces), unknown, False)
    assert {(doubt.x, doubt.y) for doubt in reading.doubts} == doubted
    assert {doubt.about for doubt in reading.doubts} == {About.UNKNOWN_FACE}


def test_one_answer_teaches_a_face_at_every_angle_until_it_is_taken_back(reader):
    lessons = answered(reader, throw(ANCHORS, [2, 6]), 1)
    taught, later = Reader(lessons=lessons), throw(ANCHORS, [6, 6, 6, 6, 6, 3], turn=0.5)
    reading = taught.read(later)
    assert (reading.faces, reading.sure) == ([1, 1, 1, 1, 1, 3], True)
    lessons.clear()
    assert not taught.read(later).sure


def test_numerals_are_taught_a_face_at_a_time(reader):
    shown = {face: throw(NUMERALS, [face, face], turn=face) for face in range(1, 7)}
    lessons = [lesson for face in shown for lesson in answered(reader, shown[face], face)]
    for turn in (0.4, 2, 4.1):
        assert read(lessons, throw(NUMERALS, [4, 2, 6, 1, 5, 3], turn)) == (list(shown), True)


@pytest.mark.parametrize("taught", range(1, 7))
def test_a_numeral_is_not_taken_for_another_that_was_taught(reader, taught):
    lessons = answered(reader, throw(NUMERALS, [taught]), taught)
    dice = Reader(lessons=lessons).read(throw(NUMERALS, [1, 2, 3, 4, 5, 6], turn=2)).dice
    assert [die.face for die in dice if die.sure] == [taught]


def test_lessons_that_contradict_each_other_leave_the_face_unknown(reader):
    frame = throw(ANCHORS, [2, 6])
    assert not read(answered(reader, frame, 1) + answered(reader, frame, 6), frame)[1]


def test_no_lesson_makes_a_plain_die_read_wrong(reader):
    frame = throw(IVORY, [1, 2, 3, 4, 5, 6])
    wrong = [with_fields(die, face=die.face % 6 + 1) for die in reader.read(frame).dice]
    assert lessons_of_dice(reader, frame, wrong) == []
    forced = [lesson_of(top_of(frame, die), die.face) for die in wrong]
    assert read(forced, frame) == ([1, 2, 3, 4, 5, 6], True)


def test_a_cube_that_was_called_no_die_is_left_out(reader):
    def with_a_determinator(turn):
        cubes = [Cube(3, 50, 50), Cube(5, 150, 60), Cube(1, 100, 140, turn, owner=1)]
        return Film(0, (800, 600), [IVORY, WORDS]).still(cubes)

    lessons = answered(reader, with_a_determinator(0), NOT_A_DIE)
    assert read(lessons, with_a_determinator(2)) == ([3, 5], True)


@pytest.mark.parametrize("ink", ["dark", "light"])
def test_two_lines_of_print_are_no_6(reader, ink):
    look = replace(IVORY, words=tuple(face.upper() for face in SENDINGS))
    look = look if ink == "dark" else replace(look, body=floats([0.1, 0.1, 0.7]), ink=look.body)
    dice = reader.read(throw(look, [1, 2, 3, 4, 5, 6], turn=0.3)).dice
    assert {die.unknown for die in dice} == {True}


@pytest.mark.parametrize("png", [b"", b"junk"])
def test_a_damaged_lesson_spoils_no_other(reader, png):
    frame = throw(ANCHORS, [2, 6])
    assert read([Lesson(1, png), *answered(reader, frame, 6)], frame) == ([2, 6], True)


def test_labels_without_places_teach_what_follows_from_them_and_nothing_else(reader):
    def taught_by(*throws):
        examples = [example_of(reader, throw(NUMERALS, faces), faces) for faces in throws]
        return lessons_from(examples)

    assert taught_by([2, 4]) == []
    lessons = taught_by([2, 4], [4, 1])
    assert read(lessons, throw(NUMERALS, [1, 4, 4, 2], turn=1)) == ([1, 2, 4, 4], True)


def test_the_teach_command_is_followed_by_read_and_grade(farkle_pi, tmp_path):
    for name, faces in (("a.png", [6, 2, 5]), ("b.png", [3, 6, 6])):
        cv2.imwrite(str(tmp_path / name), throw(ANCHORS, faces))
        add_label(tmp_path, Label(name, faces))
    assert "farkle-pi teach" in farkle_pi("read", tmp_path / "a.png").out
    (taught,) = farkle_pi("teach", tmp_path, "--json").lines
    assert (set(taught["lessons"]), taught["tops"], taught["unknown"]) == ({6}, 3, 0)
    (reading,) = farkle_pi("read", tmp_path / "a.png", "--json").lines
    assert (reading["faces"], reading["sure"], reading["doubts"]) == ([2, 5, 6], True, [])
    (graded,) = farkle_pi("grade", tmp_path, "--json").lines
    assert (graded["right"], graded["sure"]) == (2, 2)
    assert "New lessons: none" in farkle_pi("teach", tmp_path).out


def test_teaching_plain_dice_says_that_there_is_nothing_to_learn(farkle_pi, pictures, data_dir):
    assert "Nothing to learn" in farkle_pi("teach", pictures).out
    assert not list(data_dir.glob("lessons/*"))
