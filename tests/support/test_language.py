"""All that a player can see is marked, and every catalogue translates all that is marked."""

import ast
import re
from datetime import date
from string import Formatter

import pytest

from farkle_pi.support.language import ENGLISH, LOCALES, codes, first_known, language
from farkle_pi.support.words import Series, Words, _, listed, plural
from farkle_pi.view.screens import reworded
from tests.box.test_words_fit import every_menu
from tools import screens
from tools.catalogues import marked_text, read_catalogue

OTHERS = [code for code in codes() if code != ENGLISH]
SOURCES = sorted(LOCALES.parent.rglob("*.py"))
SHOWN_TO_PLAYERS = re.compile(r"IllegalMoveError|StaleError|Announcement\.\w+|Banner|Choice|Menu")


def fields(template):
    return {(name, spec) for _text, name, spec, _how in Formatter().parse(template) if name}


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


@pytest.fixture(scope="module")
def marked():
    return {(message.id, message.context) for message in marked_text() if message.id}


@pytest.mark.parametrize("code", OTHERS)
def test_a_catalogue_has_every_marked_text_with_the_same_values(code, marked):
    """After marking more, run `python -m tools.catalogues`, and translate what it adds."""
    catalogue = read_catalogue(LOCALES / f"{code}.po")
    messages = [message for message in catalogue if message.id]
    assert {(message.id, message.context) for message in messages} == marked
    assert [each.id for each in messages if each.fuzzy or not all(forms(each.string))] == []
    for message in messages:
        wanted = [fields(form) for form in forms(message.id)]
        needed = {
            field
            for field in wanted[0] & wanted[-1]
            if field[0] != "count" or not message.pluralizable
        }
        for form in forms(message.string):
            assert needed <= fields(form) <= wanted[0] | wanted[-1], form
    assert "no native speaker" in catalogue.header_comment


def unmarked(text, names):
    """The words in a text that no catalogue would translate."""
    if isinstance(text, Words | Series):
        parts = text.values.values() if isinstance(text, Words) else text.items
        return {word for part in parts if isinstance(part, str) for word in unmarked(part, names)}
    rest = re.sub("|".join(map(re.escape, sorted(names, key=len, reverse=True))), "", text)
    return {text} if re.search("[a-z]{2}", rest, re.IGNORECASE) else set()


def test_every_screen_and_menu_is_marked(monkeypatch):
    from farkle_pi.game.rules import presets
    from farkle_pi.support.faults import FaultCode
    from farkle_pi.support.language import own_names
    from farkle_pi.view.player_colours import COLOURS

    names = {
        "Ann",
        "Bob",
        "Cy",
        "Di",
        "Ed",
        "Flo",
        screens.ZOE,
        "Ægir",
        "Дмитрий",
        "Bot",
        "Our rules",
    }
    names |= {
        "ROLL",
        "BANK",
        "NEXT",
        "UNDO",
        *COLOURS,
        *FaultCode,
        *presets(),
        *own_names().values(),
    }
    found = set()

    def look_at(text):
        found.update(unmarked(text, names))
        return text

    monkeypatch.setattr(
        screens.Painter, "draw", lambda self, screen, *rest: reworded(screen, look_at)
    )
    for script in screens.SCREENS.values():
        screens.picture_after(script)
    for menu in every_menu():
        for text in (
            menu.title,
            *(t for choice in menu.choices for t in (choice.label, choice.detail)),
        ):
            look_at(text)
    assert found == set()


def test_no_refusal_or_announcement_is_a_bare_string():
    found = []
    for path in (
        path for path in SOURCES if path.parent.name != "recording"
    ):  # `replay` is English.
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and SHOWN_TO_PLAYERS.fullmatch(ast.unparse(node.func)):
                parts = [
                    part
                    for text in node.args
                    for part in (text.values if isinstance(text, ast.JoinedStr) else [text])
                ]
                literals = [part.value for part in parts if isinstance(part, ast.Constant)]
                found += [
                    text
                    for text in literals
                    if re.search("[a-z]{2}", str(text)) and type(text) is str
                ]
    assert found == []


def test_no_function_that_marks_text_hides_the_marker():
    """`_, rest = ...` would make `_` a local name, and neither ruff nor mypy notices."""
    for path in SOURCES:
        for function in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
                calls = [n for n in ast.walk(function) if isinstance(n, ast.Call)]
                if any(isinstance(call.func, ast.Name) and call.func.id == "_" for call in calls):
                    assert "_" not in _locals_of(function), f"{path}: {function.name}"


def _locals_of(function):
    (code,) = (
        constant
        for constant in compile(ast.Module([function], []), "", "exec").co_consts
        if getattr(constant, "co_name", None) == function.name
    )
    return code.co_varnames + code.co_cellvars


def test_text_is_english_until_it_is_said_and_then_has_the_languages_forms():
    players = plural("{count} player", "{count} players", 2)
    assert (players, str(ValueError(players))) == ("2 players", "2 players")
    assert language("de").say(str(ValueError(players))) == "2 Spieler"
    assert language("es").say(listed(["Ann", "Bob", "Red"])) == "Ann, Bob y Rojo"
    figures = Words("{points:,} {day}", {"points": 10_250, "day": date(2027, 1, 2)})
    assert language("de").say(figures) == "10.250 2. Januar 2027"
    assert language("fr").say(_("{name} is back", name="{name}")).startswith("{name} ")


def test_a_locale_names_its_language():
    assert first_known(["C", "nl_NL.UTF-8", " fr-CH;q=0.9", "de"]) == "fr"
    assert first_known(["POSIX", ""]) is None
