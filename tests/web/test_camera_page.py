"""The camera page in a real browser, whose camera shows what the test chooses."""

import json
import shutil
from contextlib import contextmanager
from threading import Thread

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

import farkle_pi
from farkle_pi.library import phone_events
from farkle_pi.vision.pictures import to_jpeg
from farkle_pi.web.address import listen
from tests.cli.test_play_sources import playing
from tests.test_faults import until
from tools.filmed import HOST_NAME, Shoot, fake_camera_flags

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="sudo apt install chromium")
expect.set_options(timeout=60_000)

PHONE = {"viewport": {"width": 390, "height": 700}, "ignore_https_errors": True}
# A headless page is never hidden, and is given no wake lock.
STAND_INS = """
window.setHidden = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
if (navigator.wakeLock) navigator.wakeLock.request = async () => (window.lock = new EventTarget());
"""
# The browser's fake camera must open as ever. Its film runs by the clock, so a canvas replaces it.
PICTURE_BY_THE_TEST = """
const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
let picture = null;
setInterval(() => picture && canvas.getContext("2d").drawImage(picture, 0, 0), 100);
window.show = async (jpeg) => {
  picture = await createImageBitmap(new Blob([new Uint8Array(jpeg)]));
};
if (navigator.mediaDevices) {
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    (await open(wanted)).getTracks()[0].stop();
    return canvas.captureStream();
  };
}
"""


@contextmanager
def browser_with(flags):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def follow_the_code(browser, link, script=""):
    """Open the QR code's address as a phone would, and go on until the camera page."""
    phone = browser.new_context(**PHONE).new_page()
    phone.add_init_script(STAND_INS + script)
    phone.goto(link.replace("127.0.0.1", HOST_NAME))
    expect(phone.get_by_text("visit this website")).to_be_visible()
    assert phone.context.cookies()
    phone.context.clear_cookies()  # As a browser that keeps a cookie to its own port would.
    phone.get_by_role("link", name="Continue").click()
    return phone


def throw(phone, film, has_counted):
    """Show the empty tray, and then the dice. A slow machine can lose one, as poor Wi-Fi does."""
    for _ in range(10):
        for frame, dice in ((film[0], ""), (film[-1], "123356")):
            phone.evaluate("(jpeg) => show(jpeg)", list(to_jpeg(frame)))
            expect(phone.locator("#viewfinder text")).to_have_text(list(dice))
            phone.wait_for_timeout(500)
        expect(phone.locator("#coach")).to_have_text("Ready")
        if has_counted():
            return
    raise AssertionError("no throw was counted")


@pytest.fixture(scope="module")
def film():
    return Shoot().wait(0.1).place(1, 2, 3, 3, 5, 6).wait(0.1).frames


@pytest.fixture(scope="module")
def browser(tmp_path_factory, film):
    path = tmp_path_factory.mktemp("film") / "empty.mjpeg"
    with browser_with(fake_camera_flags(path, film[:1])) as browser:
        yield browser


def test_the_whole_path_from_the_code_to_a_banked_score(browser, film, data_dir, tmp_path):
    (tmp_path / "rules.toml").write_text("opening = 0")
    with playing(data_dir, "phone", "--rules", tmp_path / "rules.toml") as play:
        link = play.says("Scan this")["url"]
        laptop = browser.new_page()
        laptop.goto(link.partition("camera")[0])
        code = laptop.get_by_alt_text("The QR code")
        expect(code).to_have_js_property("complete", True)
        picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_COLOR)
        assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == link

        phone = follow_the_code(browser, link, PICTURE_BY_THE_TEST)
        phone.get_by_label("Names").fill("Ann and Bob")
        phone.get_by_role("button", name="Start").click()
        assert phone.url.startswith("https://")
        throw(phone, film, lambda: play.api.get("state").json()["board"]["worth"])
        assert phone.evaluate("Boolean(window.lock)")
        expect(code).to_be_hidden()
        phone.get_by_role("button", name="Bank 150").click()
        expect(phone.locator("#scores li")).to_have_text(["Ann150", "Bob0"])

        # It is the whole page, and the camera runs on through all of it.
        phone.evaluate("window.stream = video.srcObject")
        phone.get_by_role("link", name="Set up").click()
        phone.get_by_role("button", name="Start", exact=True).click()
        expect(phone.locator("#scores li")).to_have_text(["Ann0", "Bob0"])
        phone.get_by_role("button", name="More").click()
        phone.get_by_role("button", name="Take a photo").click()
        expect(phone.locator("#bank")).to_have_text("Bank 150")
        phone.get_by_role("button", name="Bank 150").click()
        expect(phone.locator("#scores li")).to_have_text(["Ann150", "Bob0"])
        for code in ("fr", "en"):
            play.api.post("order", json={"do": "prefer", "key": "language", "value": code})
            expect(phone.locator("html")).to_have_attribute("lang", code)
        assert phone.evaluate("video.srcObject === stream && stream.active")

        phone.context.set_offline(True)
        expect(phone.locator("#coach")).to_contain_text("No connection")
        expect(laptop.locator("#camera-away")).to_contain_text("Check its Wi-Fi")
        phone.context.set_offline(False)
        expect(phone.locator("#viewfinder text")).to_have_count(6)
        expect(laptop.locator("#camera-away")).to_be_hidden()
        phone.evaluate("setHidden(true)")
        play.says("camera page is hidden")
        phone.evaluate("setHidden(false)")
        play.says("The camera is back")
        phone.context.close()
        laptop.close()
    assert json.dumps(play.lines).count(" threw ") == 2
    assert link[-6:] not in (data_dir.parent / "log.txt").read_text()


def test_a_photo_and_the_choice_of_a_camera_on_the_ordinary_page(browser, data_dir, pictures):
    with playing(data_dir, "none", "--players", "Ann,Bob") as play:
        page = browser.new_page(viewport=PHONE["viewport"])
        page.goto(str(play.api.base_url).removesuffix("api/"))
        for file, shown in ((__file__, "not a JPEG"), (pictures / "01.jpg", "Bank 150")):
            with page.expect_file_chooser() as chooser:
                page.get_by_role("button", name="Take a photo").click()
            chooser.value.set_files(file)
            expect(page.get_by_text(shown).first).to_be_visible()
        expect(page.locator("#error")).to_be_empty()
        page.get_by_role("link", name="Set up").click()
        page.get_by_role("link", name="The box").click()
        page.get_by_label("Pictures come from").select_option(label="A phone")
        expect(page.get_by_alt_text("The QR code")).to_be_visible()
        page.close()
    assert 'camera = "phone"' in (data_dir / "settings.toml").read_text()


def test_a_program_gets_a_phone_s_throws(browser, film, monkeypatch, capsys, reader):
    monkeypatch.setattr(phone_events, "listen", lambda *_: listen("127.0.0.1", 0))
    throws, got, printed = farkle_pi.throws("phone", reader=reader), [], []
    Thread(target=lambda: got.append(next(throws)), daemon=True).start()
    until(lambda: printed.extend(capsys.readouterr().err.split()) or "#" in "".join(printed))
    phone = browser.new_page()
    phone.add_init_script(PICTURE_BY_THE_TEST)
    phone.goto(printed[-1])
    throw(phone, film, lambda: got)
    phone.close()
    throws.close()
    assert got[0].faces == [1, 2, 3, 3, 5, 6]
