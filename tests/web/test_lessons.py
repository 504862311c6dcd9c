"""Dice with an emblem, from photographs through the routes to the score."""

from farkle_pi.vision.pictures import to_jpeg
from tests.vision.test_lessons import ANCHORS, throw
from tests.web.browser import bare_box, order, state, until


def photo(box, faces, turn=0.0, route="photo"):
    return box.client.post(route, content=to_jpeg(throw(ANCHORS, faces, turn)))


def lessons(box):
    return [lesson["face"] for lesson in box.client.get("lessons").json()["lessons"]]


def test_one_answer_names_every_such_die_and_outlasts_a_restart(tmp_path):
    with bare_box(tmp_path) as box:
        photo(box, [6, 6, 2, 3, 4, 4])
        question = state(box)["turn"]["question"]
        assert question["text"] == "Which face is this?"
        assert box.client.get(f"pictures/{question['picture']}").is_success
        assert order(box, "press", button="BANK").status_code == 409
        order(box, "answer", index=0)
        until(lambda: box.table.game.dice)
        assert box.table.game.dice == (1, 1, 2, 3, 4, 4)
        order(box, "press", button="BANK")
    with bare_box(tmp_path) as box:
        reply = photo(box, [2, 3, 6, 3, 4, 5], turn=0.7).json()
        assert (sorted(reply["faces"]), reply["sure"]) == ([1, 2, 3, 3, 4, 5], True)


def test_undo_takes_back_a_wrong_lesson(box):
    photo(box, [6, 2, 2, 3, 4, 4])
    order(box, "answer", index=4)
    until(lambda: lessons(box) == [5])
    order(box, "press", button="UNDO")
    until(lambda: not lessons(box))
    assert state(box)["turn"]["question"]["text"] == "Which face is this?"


def test_a_face_is_taught_from_a_photo_and_forgotten(box):
    assert photo(box, [6, 6, 3], route="lessons/6").status_code == 409
    assert photo(box, [3, 3], route="lessons/3").json() == {"dice": 2, "lessons": []}
    (name, *_) = photo(box, [6, 6], route="lessons/6").json()["lessons"]
    assert box.client.get(f"lessons/{name}").content.startswith(b"\x89PNG")
    box.client.post("lessons/forget", json={"names": None})
    assert lessons(box) == []
