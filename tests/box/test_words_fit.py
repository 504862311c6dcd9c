"""No title, highlighted item or note is cut short."""

import pytest
from msgspec.structs import replace

from farkle_pi import Game, Rules
from farkle_pi.box.panels import canvas, colour_canvas, lettering
from farkle_pi.box.panels.painters import Painter
from farkle_pi.game.finder_questions import topics
from farkle_pi.game.rules import presets
from farkle_pi.menus.lists import Choice, Menu, MenuStack
from farkle_pi.menus.main_menu import MainMenu
from farkle_pi.menus.rule_cards import card_menu
from farkle_pi.store.journal import Journal
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.support.language import codes, language
from farkle_pi.view.screens import Listing, ShownDie
from tools.screens import SCREENS, picture_after

SMALL, SQUARE = Painter(), Painter((240, 240), True)


@pytest.fixture
def cut(monkeypatch):
    """The texts that were cut short."""
    texts = set()

    def fitted(text, room, sizes):
        assert lettering.can_draw(text), text
        shown, size = lettering.fitted(text, room, sizes)
        if shown != text and not text.startswith(
            ("NEXT:", "NEXT\N{NO-BREAK SPACE}:", "NEXT :")
        ):  # That is only a look ahead.
            texts.add(text)
        return shown, size

    for module in (canvas, colour_canvas):
        monkeypatch.setattr(module, "fitted", fitted)
    return texts


def menus_under(menu, depth):
    yield menu
    for choice in menu.choices:
        opens_a_menu = depth and callable(choice.effect)
        if opens_a_menu and isinstance(following := choice.effect(), Menu):
            yield from menus_under(following, depth - 1)


def every_menu():
    main = MainMenu(Game.start(["Ann", "Bob"]), SettingsStore(), Journal())
    yield from menus_under(main.menu(), 3)
    yield from (card_menu(Rules.load(name)) for name in presets())
    for topic in topics():
        choices = tuple(Choice(answer.label) for answer in topic.answers)
        yield Menu(topic.text, choices, dice=tuple(map(ShownDie, topic.dice)))


@pytest.mark.parametrize("code", codes())
def test_every_title_and_highlighted_item_fits(cut, code):
    seen = set()
    for menu in every_menu():
        for choice in menu.choices:
            stack = MenuStack()
            stack.open(Menu(menu.title, (choice,), report=menu.report, dice=menu.dice))
            if stack.screen not in seen:
                seen.add(stack.screen)
                SMALL.draw(stack.screen, (), language(code))
                if len(menu.title + choice.label) > 50:
                    SQUARE.draw(stack.screen, (), language(code))
    assert len(seen) > 300
    assert cut == set()


@pytest.mark.parametrize("code", codes())
def test_every_screen_of_the_manual_fits_but_for_long_names(cut, code, monkeypatch):
    draw = Painter.draw

    def highlighted_only(painter, screen, *rest):
        if isinstance(screen, Listing):  # The other items are shown whole in their turn.
            item = slice(screen.index, screen.index + 1)
            screen = replace(
                screen, items=screen.items[item], details=screen.details[item], index=0
            )
        return draw(painter, screen, *rest)

    monkeypatch.setattr(Painter, "draw", highlighted_only)
    for painter in (SMALL, SQUARE):
        for script in SCREENS.values():
            picture_after(script, painter=painter, speaks=language(code))
    assert {text for text in cut if "Zoë" not in text and "Дмитрий" not in text} == set()
