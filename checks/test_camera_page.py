"""The camera page in a real browser, whose fake camera shows a real video."""

import cv2
from playwright.sync_api import expect

from farkle_pi.watching.video_file import video_frames
from tests.cli.test_play_sources import playing
from tests.web.test_camera_page import browser_with, follow_the_code
from tools.filmed import fake_camera_flags

THROWN = [1, 1, 2, 3, 4]


def test_a_real_throw_is_marked_scored_and_banked(shared, data_dir, tmp_path):
    # The video goes on to gather the dice, so its last frame at rest is held instead.
    timed = video_frames(shared / "videos/tirada_1.mp4", 15)
    frames = [
        cv2.resize(frame, (622, 1280), interpolation=cv2.INTER_AREA)
        for at, frame in timed
        if at < 2.85
    ]
    film = frames[:1] * 68 + frames + frames[-1:] * 300
    (tmp_path / "rules.toml").write_text("opening = 0\ndice = 5")
    flags = ("--players", "Ann,Bob", "--rules", tmp_path / "rules.toml")
    with (
        playing(data_dir, "phone", *flags) as play,
        browser_with(fake_camera_flags(tmp_path / "film.mjpeg", film)) as browser,
    ):
        phone = follow_the_code(browser, play.says("Scan this")["url"])
        assert play.says(" threw ")["text"] == "Ann threw 1 1 2 3 4"
        expect(phone.locator("#viewfinder text")).to_have_text([str(face) for face in THROWN])
        phone.get_by_role("button", name="Bank 200").click()
        assert play.says(" banks ")["text"].startswith("Ann banks 200")
