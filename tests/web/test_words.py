"""The pages speak the table's language, and show no text that is not from its catalogue."""

import re
from string import ascii_letters

import pytest
from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from playwright.sync_api import expect

from farkle_pi import Rules
from farkle_pi.game.rules import presets
from farkle_pi.support import language as languages
from farkle_pi.support.words import Words, listed
from farkle_pi.web import words as route
from tests.web.browser import EXPLORER, acted, bare_box, order, state
from tests.web.scenes import SCENES
from tests.web.test_layout import EXPLORE, FILM
from tools.catalogues import marked_text

# In the pseudo-language every letter is a wide one, so a plain letter is from somewhere else.
WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
CODE = "de"  # It has German's numbers, dates and lists.
PLAYERS = ["Дима", "Оля", "Юра"]
TEXTS = """async (paths) => {
  await explorer.catchUp();
  const texts = [];
  for (const path of paths) {
    await explorer.follow(path);
    const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode()) texts.push(nodes.currentNode.data);
    for (const name of ["aria-label", "alt", "title", "placeholder"]) {
      document.querySelectorAll(`[${name}]`).forEach((each) => texts.push(each.getAttribute(name)));
    }
  }
  return texts;
}"""
BEFORE_FILMING = """async () => {
  const { certificateSteps, refusal } = await import("/camera/steps.js");
  const { pairingForm } = await import("/shared/pairing.js");
  document.body.append(certificateSteps(""), refusal("", () => {}), pairingForm());
}"""
UNPAIRED = {"X-Forwarded-For": "192.0.2.1"}  # The box then does not take it for its own browser.


def widened(text):
    if not isinstance(text, str):
        return tuple(map(widened, text))
    parts = re.split(r"(\{[^}]*\})", text)
    return "".join(part if part.startswith("{") else part.translate(WIDE) for part in parts)


@pytest.fixture(scope="module", autouse=True)
def pseudo_language(tmp_path_factory):
    folder, catalogue = tmp_path_factory.mktemp("locales"), Catalog(CODE, fuzzy=False)
    for message in marked_text():
        if message.id:
            catalogue.add(message.id, widened(message.id), context=message.context)
    with (folder / f"{CODE}.po").open("wb") as file:
        write_po(file, catalogue)
    caches = (languages.language, languages.own_names, route._for_the_page)
    with pytest.MonkeyPatch.context() as patch:
        for module in (languages, route):
            patch.setattr(module, "LOCALES", folder)
        for cached in caches:
            cached.cache_clear()
        yield
    for cached in caches:
        cached.cache_clear()


def never_translated():
    german = Locale(CODE)
    names = [*presets(), *(Rules.load(preset).name for preset in presets())]
    names += [*languages.own_names().values(), "Farkle Pi", "Robo", "ROLL", "BANK", "NEXT", "UNDO"]
    names += [*german.days["format"]["wide"].values(), *german.months["format"]["wide"].values()]
    names += ["und", "oder", "buzzer", "No picture", "Plug it in"]  # The doctor speaks English.
    listed_names = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    typed = r'https?://\S+|"[a-z ]+"'  # an address, or a value of a rule
    return re.compile(rf"{typed}|\b(?:{listed_names})\b", re.IGNORECASE)


def test_every_text_is_from_the_catalogue(tmp_path, visit):
    with bare_box(tmp_path, PLAYERS, language=CODE) as box:
        phone, television = (visit(box.address + path, before=EXPLORER) for path in ("", "tv"))
        texts, places = set(), {}
        for scene in SCENES:
            scene(box, PLAYERS)
            found = phone.evaluate(EXPLORE)
            places.update(found)
            texts.update(phone.evaluate(TEXTS, [*found.values(), ["#play"]]))
            texts.update(television.evaluate(TEXTS, [["#play"]]))
        phone.evaluate(FILM)
        phone.evaluate(BEFORE_FILMING)
        texts.update(phone.evaluate(TEXTS, [["#play"]]))
    assert sum(place.startswith("dialog") for place in places) >= 10, "the dialogs were not found"
    exempt = never_translated()
    assert {text for text in texts if re.search("[A-Za-z]{2}", exempt.sub("", text))} == set()


def test_the_page_fills_a_template_as_python_does(tmp_path, visit):
    template, values = "{points:,} {risk:.0%} {name}", {"points": 1250, "risk": 0.25, "name": "$&"}
    with bare_box(tmp_path, language=CODE) as box:
        page = visit(box.address)
        expect(page.locator("html")).to_have_attribute("lang", CODE)
        said = page.evaluate(
            """async ([template, values]) => {
              const { _, listed, plural } = await import("/shared/words.js");
              const dice = [0, 1, 2, 101].map((n) => plural("{count} die", "{count} dice", n));
              return [_(template, values), listed([1, 2, 3, 4]), listed([1, 2], "or"), ...dice];
            }""",
            [template, values],
        )
    dice = [Words("{count} die", {"count": count}, "{count} dice") for count in (0, 1, 2, 101)]
    wanted = [Words(template, values), listed([1, 2, 3, 4]), listed([1, 2], either=True), *dice]
    assert said == [languages.language(CODE).say(text) for text in wanted]


def test_a_change_reaches_an_open_page_and_the_boxs_own_names_go_back_unchanged(tmp_path, visit):
    with bare_box(tmp_path, ["Red", "Ann"], language="en") as box:
        page = visit(box.address + "#setup")
        first_name = page.locator(".players input").first
        expect(first_name).to_have_value("Red")
        page.evaluate("window.isTheSamePage = true")
        order(box, "prefer", key="language", value=CODE).raise_for_status()
        expect(first_name).to_have_value(widened("Red"))
        expect(page.locator("ul.bullets li").first).not_to_contain_text(re.compile("[a-z]"))
        acted(page, box, page.locator(".start button").click)
        assert [seat["name"] for seat in state(box)["board"]["seats"]] == ["Red", "Ann"]
        assert page.evaluate("window.isTheSamePage")


def test_pairing_is_in_the_browsers_language_until_the_table_has_one(box, visit):
    page = visit(box.address, locale="de-AT", extra_http_headers=UNPAIRED)
    expect(page.locator("h2")).to_have_text(widened("Pair this phone"))
    order(box, "prefer", key="language", value="en").raise_for_status()
    page.reload()
    expect(page.locator("h2")).to_have_text("Pair this phone")
    assert box.client.get("words?language=../de").status_code == 404


def test_a_number_can_be_typed_as_any_language_writes_it(box, visit):
    typed = ["2,000", "2.000", " 2\u202f000", "1.000.000", "T+1,000", "2.5", "1 1 1"]
    read = visit(box.address).evaluate(
        "async (typed) => typed.map((await import('/shared/words.js')).ungrouped)", typed
    )
    assert read == ["2000", "2000", "2000", "1000000", "T+1000", "2.5", "1 1 1"]
