import pytest

from farkle_pi.events.lessons import Lesson
from farkle_pi.store.lesson_book import MOST_A_FACE, LessonBook
from farkle_pi.support.errors import StorageError

BEAR, MOOSE = Lesson(1, b"a bear"), Lesson(6, b"a moose")


def test_lessons_are_kept_in_order_and_seen_by_a_book_that_is_already_open(tmp_path):
    in_play = LessonBook(tmp_path)
    assert list(in_play) == []
    LessonBook(tmp_path).add([MOOSE, BEAR])
    assert list(in_play) == [MOOSE, BEAR]


def test_taking_back_a_lesson_that_was_given_twice_leaves_the_first(tmp_path):
    book = LessonBook(tmp_path)
    book.add([BEAR])
    book.forget(book.add([BEAR, MOOSE]))
    assert list(book) == [BEAR]


def test_the_name_of_a_forgotten_lesson_does_not_take_back_a_later_one(tmp_path):
    book = LessonBook(tmp_path)
    names = book.add([BEAR])
    book.forget(names)
    book.add([Lesson(1, b"a pirate")])
    book.forget(names)
    assert len(list(book)) == 1


def test_only_lessons_can_be_forgotten(tmp_path):
    book = LessonBook(tmp_path)
    book.add([BEAR])
    for other in ("games.sqlite", "lessons/notes.png"):
        (tmp_path / other).touch()
    book.forget(["../games.sqlite", "notes.png", *book.by_name()])
    assert {path.name for path in tmp_path.rglob("*.*")} == {"games.sqlite", "notes.png"}


def test_a_face_keeps_its_newest_lessons_and_crowds_out_no_other(tmp_path):
    book, many = LessonBook(tmp_path), [Lesson(6, bytes([n])) for n in range(MOST_A_FACE + 3)]
    book.add([BEAR, *many])
    assert list(book) == [BEAR, *many[3:]]


def test_a_lesson_that_cannot_be_kept_says_so(tmp_path):
    (tmp_path / "lessons").touch()
    with pytest.raises(StorageError, match="lessons"):
        LessonBook(tmp_path).add([BEAR])
