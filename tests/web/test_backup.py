"""A backup goes from one running box to another, through the routes."""

import os
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from farkle_pi.events.lessons import Lesson
from farkle_pi.history.spellings import Spellings
from farkle_pi.recording.labels import Label, add_label, read_labels
from farkle_pi.recording.picture_cache import Picture
from farkle_pi.store.backup_zip import container
from farkle_pi.store.lesson_book import LessonBook
from farkle_pi.vision.tops import SIDE
from farkle_pi.web import access
from farkle_pi.web.phones import Phone
from tests.store.test_backup_zip import changed, parts_of
from tests.store.test_backups import evening
from tests.web.browser import bare_box, order, state

THROW = "pictures/0123456789abcdef.jpg"


def picture(kind, side=SIDE):
    file = BytesIO()
    Image.new("RGB", (side, side), "red").save(file, kind)
    return file.getvalue()


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    evening(folder, "AB")
    Spellings(folder).merge("B", "A")
    LessonBook(folder).add([Lesson(1, picture("PNG"))])
    for name in (THROW, "fixes/one.jpg"):
        (folder / name).parent.mkdir()
        (folder / name).write_bytes(Picture(picture("JPEG"), (1,)).as_file())
    add_label(folder / "fixes", Label("one.jpg", [5]))
    (folder / "camera-page.pem").write_text("secret")
    with bare_box(folder) as box:
        box.settings_store.change(hints=True, mqtt="mqtt://ann:secret@localhost")
        box.page.phones.remember(None, Phone(seat="secret"))
        return box.client.get("backup.zip").raise_for_status().content


def test_a_backup_holds_no_password_pairing_or_key(backup):
    assert [name for name, content in parts_of(backup).items() if b"secret" in content] == []


def test_a_new_box_gets_everything_while_its_game_goes_on(backup, box, tmp_path):
    order(box, "points", points=500)
    reply = box.client.post("restore", content=backup).json()
    assert (reply["games"], reply["lessons"], reply["pictures"]) == (2, 1, 2)
    assert ("hints" in reply["settings"], reply["to_set_again"]) == (True, ["mqtt"])
    assert order(box, "points", points=600).status_code == 200
    assert [seat["score"] for seat in state(box)["board"]["seats"]] == [500, 600]
    history = box.client.get("history").json()
    assert [game["scores"] for game in history["games"]] == [
        {"Ann": 500, "Bob": 600},
        {"B": 5000},
        {"A": 5000},
    ]
    assert max(player["wins"] for player in history["players"]) == 2
    assert box.client.get(THROW).content == picture("JPEG")
    assert read_labels(tmp_path / "fixes") == [Label("one.jpg", [5])]
    again = box.client.post("restore", content=backup).json()
    assert [key for key, value in again.items() if value] == ["to_set_again"]


def test_restored_pictures_push_out_none_that_are_here(backup, box, tmp_path):
    box.settings_store.change(pictures_mb=1)
    (tmp_path / "recordings").mkdir(exist_ok=True)
    (tmp_path / "recordings/ours.zip").write_bytes(bytes(999_999))
    reply = box.client.post("restore", content=backup).json()
    assert (reply["pictures"], reply["pictures_left_out"]) == (0, 2)


def test_only_the_files_that_a_backup_can_have_are_written(backup, box, tmp_path):
    names = ("../x.jpg", "pictures/../x.jpg", "pictures/a\\..\\x.jpg", "phones.json", "fixes/x.py")
    lessons = {"lessons/7-face-2.png": "text", "lessons/8-face-2.png": picture("PNG", 999)}
    sent = changed(backup, {**dict.fromkeys(names, "{}"), **lessons})
    reply = box.client.post("restore", content=sent).json()
    assert (reply["pictures"], reply["lessons"]) == (2, 1)
    assert [*tmp_path.parent.glob("x.*"), *tmp_path.rglob("*x.*"), *tmp_path.glob("phones*")] == []


def test_a_wrong_or_huge_file_is_refused_with_the_reason(backup, box, monkeypatch):
    other = BytesIO()
    with ZipFile(other, "w") as archive:
        archive.writestr("holiday.jpg", "")
    monkeypatch.setattr(container, "LARGEST_ZIP", 1_000_000)
    for content, why in (
        (other.getvalue(), "not a whole backup"),
        (changed(backup, {"zeros": bytes(1_000_000)}), "1 MB at most"),
        (iter([os.urandom(1_000_001)]), "1 MB at most"),
        (changed(backup, {"same-players.json": "[]"}), "damaged"),
    ):
        reply = box.client.post("restore", content=content)
        assert (reply.status_code, why in reply.json()["error"]) == (400, True)
    assert box.client.get("history").json()["games"] == []


def test_only_a_phone_that_plays_for_the_table_may(backup, box, monkeypatch):
    monkeypatch.setattr(access, "same_machine", lambda _: False)
    for phone, status in (
        (None, 401),
        (Phone(watch_only=True), 403),
        (Phone(seat="Ann"), 403),
        (Phone(), 200),
    ):
        token = box.page.phones.remember(None, phone) if phone else ""
        headers = {"cookie": f"{access.COOKIE}={token}"}
        assert box.client.get("backup.zip", headers=headers).status_code == status
        assert box.client.post("restore", content=backup, headers=headers).status_code == status
