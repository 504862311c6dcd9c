"""Names as people give them, from a file or a phone to the terminal."""

import sqlite3
import sys
import unicodedata
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from farkle_pi import Game, InvalidInputError, Rules
from farkle_pi.recording.parse import parse
from farkle_pi.store.saved_rules import load_rules, rule_files, save_rules
from farkle_pi.support.errors import RulesError
from farkle_pi.support.printable import printable
from farkle_pi.support.text import read_text
from tests.helpers import Seated

FAMILY = "👨\u200d👩\u200d👧"
HARMFUL = ["\x1b[2J", "\x9b2J", "\u2028", "\u202e", "\u2066", "\x07", "\x08"]


def players_of(line):
    return parse(line, "script", None, [], Rules.load()).players


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufeff")))
def test_any_valid_utf_8_is_read_as_utf_8(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(text.encode())
    assert read_text(path) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Дима", "✨Ann✨", "Zoë", "李", FAMILY, "می\u200cنو", "❤\ufe0f"])
def test_a_name_in_any_script_is_read_and_printed_as_it_is(name, encoding, tmp_path, farkle_pi):
    (tmp_path / "game.txt").write_text(f"players Ann, {name}\n", encoding)
    assert f"  {name} " in farkle_pi("replay", tmp_path / "game.txt").out


@pytest.mark.parametrize(
    ("line", "players"),
    [
        ("players Player #1, Player #2", ["Player #1", "Player #2"]),
        ("players #1 Dad, Mum # at last", ["#1 Dad", "Mum"]),
        ("players Ann, Bob # the twins", ["Ann", "Bob"]),
        ("players Ann, Bob #the twins", ["Ann", "Bob"]),
        ("players Ann, Bob # 2 of them, today", ["Ann", "Bob"]),
        ("players C#, “Bob, Jr”, „Di # 2“, «Eve; X»", ["C#", "Bob, Jr", "Di # 2", "Eve; X"]),
        ("players Ann, Bob #2nd game", ["Ann", "Bob"]),
        ("players \u2018Al, Jr\u2019, O\u2019Neil", ["Al, Jr", "O\u2019Neil"]),
        ("players \u2018O\u2019Neil, Jr\u2019, Al", ["O\u2019Neil, Jr", "Al"]),
        ("players \u2018Iolani, O\u2019Neil", ["\u2018Iolani", "O\u2019Neil"]),
        ('players "Bob, Jr”, "Ann" "Cy"', ["Bob, Jr", "Ann", "Cy"]),
        ('players “Big” Al, "Bob “Ace”, Jr"', ["“Big” Al", "Bob “Ace”, Jr"]),
    ],
)
def test_hashes_and_quotes_in_a_list_of_players(line, players):
    assert players_of(line) == players


def test_a_numbered_player_can_be_named_in_every_step(tmp_path, farkle_pi):
    (tmp_path / "game.txt").write_text(
        "players Player #1, Player #2\nadd Player #3 # late\nrename Player #2, Player #4\n"
        "adjust Player #4 50 #1 bonus\npoints 500 #1 turn\n"
        "expect score Player #4 50 #2\nexpect turn Player #4\n"
    )
    ran = farkle_pi("replay", tmp_path / "game.txt", "--json")
    assert ran.lines[-1]["scores"] == {"Player #1": 500, "Player #4": 50, "Player #3": 0}


def test_rules_pasted_from_a_web_page_or_a_word_processor(tmp_path):
    (tmp_path / "ours.toml").write_text("extends = “zilch” # ours\ntarget\xa0=\xa05000", "utf-8")
    assert Rules.load(tmp_path / "ours.toml") == Rules.load("zilch").changed(
        name="ours", target=5000
    )


def test_own_combinations_take_curly_quotes_and_commas_in_numbers(tmp_path):
    typed = "{“1 1 1 1” = 1,500,“1 1 1 1 1” = “win”, 222 = 1,000}"
    (tmp_path / "ours.toml").write_text(f"combinations = {typed}", "utf-8")
    meant = {"1 1 1 1": 1500, "1 1 1 1 1": "win", "2 2 2": 1000}
    assert Rules.load(tmp_path / "ours.toml").combinations == meant
    assert Rules.load().changed(combinations=typed).combinations == meant


@pytest.mark.parametrize("names", ["Team #A, Team #B", "Player # 1, Player # 2"])
def test_a_hash_that_could_be_either_is_refused(names):
    with pytest.raises(InvalidInputError, match=r"line 1: .*put the name in quotes"):
        players_of(f"players {names}")


@pytest.mark.parametrize(
    "name", ["\u200b", "\u200d \u2060", "\ufe0f", "\u3164", "Ann\u200b", "B\u202eob", "B\x1b[2J"]
)
def test_a_name_that_cannot_be_seen_or_told_from_another_is_refused(name):
    with pytest.raises(InvalidInputError):
        Game.start(["Ann", name])


def assert_harmless(ran):
    printed = ran.out + ran.err
    assert not [text for text in HARMFUL if text[0] in printed]
    assert "Bad" in printed


@pytest.mark.parametrize("harm", HARMFUL, ids=ascii)
def test_no_input_acts_on_the_terminal(harm, tmp_path, data_dir, farkle_pi):
    in_json = "".join(f"\\u{ord(letter):04x}" for letter in harm)
    (tmp_path / "ours.toml").write_text(f'name = "Bad{in_json}"')
    assert_harmless(farkle_pi("rules", tmp_path / "ours.toml"))
    (tmp_path / "game.txt").write_text(f"expect turn Bad{harm}x", "utf-8")
    assert_harmless(farkle_pi("replay", tmp_path / "game.txt"))
    assert_harmless(farkle_pi("replay", tmp_path / f"Bad{harm}.txt"))

    data_dir.mkdir()
    Seated(data_dir).do("points 50").journal.close()
    with closing(sqlite3.connect(data_dir / "games.sqlite")) as db, db:  # as it could once be saved
        db.execute("UPDATE games SET start = replace(start, 'Ann', ?)", (f"Bad{in_json}",))
        db.execute("UPDATE steps SET step = replace(step, 'Ann', ?)", (f"Bad{in_json}",))
    for words in ([], [1], [1, "--as", "csv"], [1, "--as", "script"]):
        assert_harmless(farkle_pi("history", *words))


def test_of_all_control_characters_only_tabs_and_line_ends_are_printed():
    every = "".join(map(chr, range(sys.maxunicode + 1)))[:0x3000] + "\r\n"
    left = [c for c in printable(every) if unicodedata.category(c) in ("Cc", "Zl", "Zp")]
    assert left == ["\t", "\n", "\r", "\n"]


@pytest.mark.parametrize(
    "name", ["Oma\u2019s rules", "Mum & Dad", "St. Ives", "घर के नियम", "Why not?", FAMILY, "[v2.0]"]
)
def test_a_rule_set_can_have_any_ordinary_name(name, data_dir, farkle_pi):
    save_rules(name, Rules.load().changed(target=777), data_dir)
    assert list(rule_files(data_dir)) == [name]
    [card] = farkle_pi("rules", name.upper().replace("\u2019", "'"), "--json").lines
    assert (card["name"], card["target"]) == (name, 777)
    assert load_rules(name, data_dir).name == name


@pytest.mark.parametrize(
    "name", ["../up", "a/b", "a\\b", ".hidden", "", "\u200b", "a\x1b", "x" * 41]
)
def test_a_rule_set_cannot_have_a_name_that_is_no_file_or_cannot_be_shown(name, tmp_path):
    with pytest.raises(RulesError):
        save_rules(name, Rules.load(), tmp_path)
    assert not list(tmp_path.iterdir())
