import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.browser import bare_box

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# The address bar's pop-ups cost a second for each page. This list replaces Playwright's own.
UNUSED_FEATURES = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,MediaRouter,DialMediaRouteProvider,"
    "GlobalMediaControls,HttpsUpgrades,OptimizationHints,PaintHolding,Translate"
)
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("sudo apt install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[UNUSED_FEATURES])


@pytest.fixture
def visit(browser):
    """Opens an address on a new device. A script error or an outside request fails the test."""
    contexts, complaints = [], []

    def visit(address, size=(360, 640), before="", **options):
        viewport = {"width": size[0], "height": size[1]}
        options = {"reduced_motion": "reduce", "has_touch": True, **options}
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.add_init_script(before)
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or complaints.append(sent.url))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not complaints


@pytest.fixture
def box(tmp_path):
    with bare_box(tmp_path) as box:
        yield box
