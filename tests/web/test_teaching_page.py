"""Teaching the reader on the page, in a real browser."""

import cv2
import numpy as np
from playwright.sync_api import expect

from farkle_pi.events.lessons import Lesson
from farkle_pi.store.lesson_book import LessonBook
from farkle_pi.vision.pictures import to_jpeg
from tests.web.browser import PICTURE, acted, button, see
from tools.filmed import Shoot


def test_a_strange_face_is_shown_close_up_and_one_tap_names_it(box, visit):
    phone = visit(box.address)
    see(box, 2, 3, 3, 4, 6, 6, unknown=[4])
    picture = phone.get_by_alt_text("The die")
    expect(picture).to_have_js_property("complete", True)
    die = box.table.referee.question.die
    height, width = cv2.imdecode(np.frombuffer(PICTURE, np.uint8), cv2.IMREAD_GRAYSCALE).shape
    whole, window = picture.bounding_box(), phone.locator(".close-up").bounding_box()
    for axis, side, share in (("x", "width", die.x / width), ("y", "height", die.y / height)):
        assert abs(whole[axis] + share * whole[side] - window[axis] - window[side] / 2) < 1
    acted(phone, box, button(phone, "1").tap)
    expect(phone.locator("#bank")).to_have_text("Bank 100")


def test_teach_my_dice_pauses_the_game_and_its_lessons_can_be_forgotten(box, visit, tmp_path):
    def photograph(picture):
        with phone.expect_file_chooser() as chooser:
            button(dialog, "Take a photo").tap()
        file = {"name": "dice.jpg", "mimeType": "image/jpeg", "buffer": to_jpeg(picture)}
        chooser.value.set_files(file)

    plain = Shoot().wait(0.1).place(2, 2).wait(0.1).frames[-1]
    png = cv2.imencode(".png", plain[:64, :64])[1].tobytes()
    LessonBook(tmp_path).add([Lesson(1, png), Lesson(6, png)])

    phone = visit(f"{box.address}#setup/box")
    dialog = phone.get_by_role("dialog")
    acted(phone, box, button(phone, "Teach my dice").tap)
    assert box.table.snapshot.paused
    photograph(plain)
    expect(dialog).to_contain_text("One die shows 2")
    button(dialog, "Skip this face").tap()
    photograph(plain)
    expect(dialog).to_contain_text("The 2 was known already")
    acted(phone, box, button(dialog, "Close").tap)
    assert not box.table.snapshot.paused

    lessons = phone.locator(".lessons li")
    expect(lessons).to_have_text(["Read as 1", "Read as 6"])
    button(phone, "Forget this one: Read as 1").tap()
    expect(lessons).to_have_text(["Read as 6"])
    assert [lesson.face for lesson in LessonBook(tmp_path).by_name().values()] == [6]
