"""The house rules at the table: what the panel and the voice say, and what is saved."""

from random import Random
from zipfile import ZipFile

import pytest

from farkle_pi import Game, Rules
from farkle_pi.box.sound.narrator import Narrator
from farkle_pi.box.sound.pronouncing import as_spoken
from farkle_pi.recording.write import script_of
from farkle_pi.sim.players import TIDY, Family
from farkle_pi.store.journal import Journal
from farkle_pi.store.saved_rules import write_rules
from farkle_pi.store.startup import game_to_play
from tests.helpers import ROOT, Seated

EXACT = {"exact_target": True, "target": 1000, "last_round": "none"}


@pytest.mark.parametrize(
    ("keys", "lines", "note"),
    [
        ({"last_die_tries": 3}, ["dice 1 1 1 5 5 2", "dice 3"], "2 more tries"),
        ({"straight_try": True}, ["dice 1 2 3 4 6 6"], "Or try 1 die for a 5"),
        ({"straight_try": True}, ["dice 1 2 3 4 6 6", "press NEXT"], "Straight needs a 5"),
        ({"straight_try": True, "single_five": 0}, ["dice 2 3 4 5 6 6"], "Try for a 1, or BANK"),
        ({"prove_sets": True}, ["dice 4 4 4 2 3 6"], "You must throw on"),
        (EXACT, ["points 900", "points 0"], "Need exactly 100"),
        (EXACT, ["points 900", "points 0", "dice 2 2 2 3 4 6"], "Too much: need 100"),
        (
            {"piggyback": True, "piggyback_hot_dice": True},
            ["dice 1 2 3 4 5 6", "bank"],
            "Go on from 1500",
        ),
    ],
)
def test_the_panel_and_the_voice_say_what_the_rule_asks(keys, lines, note):
    table = Seated(**keys).do(*lines)
    assert table.screen.note == note
    assert (
        as_spoken(note, "en").lower()
        in Narrator().said(table.table.view(table.now), []).full.lower()
    )


def test_neither_the_panel_nor_the_voice_offers_a_bank_that_would_be_refused():
    table = Seated(prove_sets=True).do("dice 4 4 4 2 3 6")
    assert table.screen.bank_label == "TURN"
    assert "bank" not in Narrator().said(table.table.view(table.now), []).full


def test_a_game_under_many_house_rules_is_saved_and_exported_whole(tmp_path, farkle_pi):
    switches = ["add_to_sets", "straight_try", "exact_target", "piggyback", "piggyback_hot_dice"]
    table = Seated(
        tmp_path,
        record=True,
        combinations={"a a a b b": 1500},
        five_of_a_kind="T+2000",
        last_die_tries=2,
        last_round="equal",
        **dict.fromkeys(switches, True),
    )
    table.do("dice 1 2 3 4 6 6", "dice 5", "bank", "dice 4 4 4 2 3 6", "bank", "points 9000")
    assert table.announcements[-1].text == "Too much! Ann needs exactly 8500"
    table.do("dice 4 4 4 2 3 6", "dice 4 1 2", "dice 3")
    assert (table.game.scores, table.game.tries_left) == ({"Ann": 1500, "Bob": 1900}, 1)
    table.journal.close()
    resumed = Journal(tmp_path / "games.sqlite").latest()
    assert resumed == table.game
    assert resumed.throw("4").bank().scores["Bob"] == 1900 + 2400 + 100

    table.recorder.finish()
    (tmp_path / "game.txt").write_text("\n".join(script_of(resumed)))
    for path in (*table.recorder.written, tmp_path / "game.txt"):
        result = farkle_pi("replay", path, "--json").lines[-1]
        assert (result["scores"], result["turn_points"]) == (resumed.scores, 1100)
    write_rules(resumed.rules, tmp_path / "standard.toml")
    assert Rules.load(tmp_path / "standard.toml") == resumed.rules


def test_an_old_recording_of_a_change_that_is_refused_today_still_plays(tmp_path, farkle_pi):
    with ZipFile(ROOT / "fixtures/formats/9ebff01/data/recordings/minute-20261225-1.zip") as old:
        parts = {name: old.read(name) for name in old.namelist()}
    parts["play.txt"] = b"giveup\nset six_ones_win = true\nset dice = 5\ndice 1 2 3 4 4\n"
    with ZipFile(tmp_path / "old.zip", "w") as bundle:
        for name, content in parts.items():
            bundle.writestr(name, content)
    assert "threw 1 2 3 4 4" in farkle_pi("replay", tmp_path / "old.zip").out
    (tmp_path / "new.txt").write_bytes(parts["play.txt"])
    assert "six_ones_win needs 6 dice" in farkle_pi("replay", tmp_path / "new.txt").err


@pytest.mark.parametrize("key", ["add_to_sets", "prove_sets", "straight_try", "exact_target"])
def test_the_simulated_family_plays_by_house_rules(key):
    rules = Rules.load().changed(target=3000, last_die_tries=2, **{key: True})
    family = Family(Random(key), TIDY, Game.start(["Ann", "Bob"], rules))
    for _ in range(200):
        if family.game.turn:
            list(family.turn())
    assert family.game.winner


@pytest.mark.parametrize("first", ["points 100", "points 1000"], ids=["in play", "after a win"])
def test_a_changed_rule_is_kept_for_the_next_game_and_over_a_restart(tmp_path, first):
    table = Seated(tmp_path, target=1000, last_round="none").do(first)
    table.menu("Rules", "Opening", "350").do("points 1000")
    assert table.game.winner
    table.journal.close()
    journal = Journal(tmp_path / "games.sqlite")
    assert game_to_play(journal, None, None, False)[0].rematch(False).rules.opening == 350
    assert game_to_play(journal, ["Cy"], None, False)[0].rules.opening == 350


def test_the_panel_refuses_a_contradiction_in_its_own_words_and_starts_no_game():
    table = Seated(target=1000, last_round="none").do("points 1000")
    table.menu("Rules", "More rules", "Piggyback hot dice", "On")
    reason = "Piggyback hot dice must be off, since piggyback is off"
    assert (table.announcements[-1].text, table.game.winner) == (reason, "Ann")


@pytest.mark.parametrize(
    ("throw", "line"),
    [
        ("1 2 3 4 6 6", "keep 1 2 3 4 6   and try for the straight"),
        ("3", "may be thrown again"),
        ("1 1 1 1 1 2", "wins the game"),
    ],
)
def test_the_keeps_command_explains_what_has_no_points(farkle_pi, tmp_path, throw, line):
    keys = 'straight_try = true\nlast_die_tries = 2\n[combinations]\n"1 1 1 1 1" = "win"\n'
    (tmp_path / "ours.toml").write_text(keys)
    assert line in farkle_pi("keeps", throw, "--rules", tmp_path / "ours.toml").out
