import copy

import msgspec
import pytest

from farkle_pi import Rules, RulesError
from farkle_pi.events import actions
from farkle_pi.events.events import Command
from farkle_pi.game.rule_editing import rule_editing
from farkle_pi.game.rules import presets
from farkle_pi.game.rules_card import Row, conditions, rows
from farkle_pi.recording.write import script_of
from tests.helpers import Seated


def test_a_house_rule_overrides_its_preset(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "doubling"\ntarget = 5000\n')
    (tmp_path / "ours.toml").write_text('extends = "base.toml"\nopening = 350\n')
    rules = Rules.load(tmp_path / "ours.toml")
    assert (rules.name, rules.target, rules.opening, rules.three_ones) == ("ours", 5000, 350, 1000)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it(tmp_path, encoding):
    text = '# Zoë\r\nExtends = "Doubling"\r\n\r\nTARGET = "5,000"\r\nlast_round = "Repeating"\r\n'
    (tmp_path / "ours.toml").write_bytes(text.encode(encoding))
    expected = Rules.load("doubling").changed(name="ours", target=5000, last_round="repeating")
    assert Rules.load(tmp_path / "ours.toml") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("targte = 5", "unknown key 'targte': did you mean 'target'"),
        ("target = 0", "target cannot be 0: it takes a whole number, 1 to 1,000,000"),
        ("opening = true", "opening cannot be True"),
        ('four_of_a_kind = "double"', 'such as "2T"'),
        ('extends = "standrad"', "did you mean 'standard'"),
        ('extends = "bad.toml"', "loop"),
        ("extends = 4", "extends cannot be 4"),
        ("target 5", "not valid TOML.*line 1"),
    ],
)
def test_a_bad_file_names_itself_and_the_cause(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(RulesError, match=f"bad.toml.*{message}"):
        Rules.load(tmp_path / "bad.toml")


@pytest.mark.parametrize(
    "given",
    [
        {"1 1 1 1": 1500, "a a a b b": "win"},
        {"A,A,A,B,B": " Win", "1111": "1,500"},
        '{"1 1 1 1" = 1500, "a a a b b" = "win"}',
        '{"1 1 1 1": 1500, "a a a b b": "win"}',
    ],
)
def test_a_table_of_combinations_as_people_write_it(given):
    rules = Rules.load().changed(combinations=given)
    assert rules.combinations == {"1 1 1 1": 1500, "a a a b b": "win"}
    stored = msgspec.json.decode(msgspec.json.encode(rules), type=Rules)
    assert {rules, stored, copy.deepcopy(rules)} == {rules}
    with pytest.raises(TypeError):
        rules.combinations["5"] = 1


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"combinations": {"1 7": 5}}, 'cannot have "1 7"'),
        ({"combinations": {"1 1": -5}}, '"1 1" worth -5'),
        ({"combinations": {"1 1": True}}, "worth True"),
        ({"combinations": "four ones"}, "it is like"),
        ({"combinations": {"a a b": 5, "a b b": 10}}, "same dice twice"),
        ({"combinations": {"a": 50}}, "might never end"),
        ({"combinations": {"a a a b b b": 50}, "dice": 5}, "needs 6 dice"),
        ({"four_of_a_kind": "T-100"}, '"T\\+1000"'),
        ({"last_die_tries": 0}, "1 to 10"),
        ({"last_die_tries": 2, "single_one": 0, "single_five": 0}, "no die scores by itself"),
        ({"six_ones_win": True, "dice": 5}, "six_ones_win needs 6 dice"),
        ({"six_ones_win": True, "dice": 5, "name": "x", "toxic_twos": False}, "needs 6 dice"),
        ({"toxic_twos": True, "dice": 3}, "toxic_twos needs 4 dice"),
        ({"straight_try": True, "dice": 5}, "straight_try needs 6 dice"),
        ({"straight_try": True, "straight": 0}, "a straight is worth nothing"),
        ({"add_to_sets": True, "dice": 3}, "needs 4 dice"),
        ({"prove_sets": True, "dice": 4, "single_one": 0, "single_five": 0}, "ever be banked"),
        ({"piggyback_hot_dice": True}, "piggyback is off"),
        ({"piggyback_needs_opening": True}, "piggyback is off"),
        ({"piggyback": True, "piggyback_hot_dice": True, "throw_hot_dice": True}, "nobody bank"),
        ({"exact_target": True, "target": 1025}, "a multiple of 50"),
        ({"exact_target": True, "target": 400}, "an opening that is no more"),
        ({"exact_target": True, "least_bank": 300}, "could never finish"),
        ({"card_bonus": [100], "prove_sets": True}, "game of cards"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(keys, reason):
    with pytest.raises(RulesError, match=reason):
        Rules.load().changed(**keys)


def test_a_stored_key_that_can_never_apply_opens_with_a_notice(tmp_path):
    (tmp_path / "old.toml").write_text('extends = "ten-thousand"\ndice = 5\n')
    old = Rules.load(tmp_path / "old.toml")
    assert old.notices == ["six_ones_win needs 6 dice, so it can never happen with 5"]
    assert [line for line in conditions(old) if "1s" in line or "ones" in line] == [
        "Notice: Six 1s win needs 6 dice, so it can never happen with 5."
    ]
    assert old.changed(target=500).target == 500
    assert [name for name in presets() if Rules.load(name).notices] == []


def test_a_family_can_choose_and_go_on_with_stored_rules_that_have_a_notice(tmp_path, farkle_pi):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/Old.toml").write_text('extends = "ten-thousand"\ndice = 5\n')
    table = Seated(tmp_path).do(
        "confirm off", f'rules "{tmp_path / "rules/Old.toml"}"', "set target = 3000"
    )
    table.do("points 1000")
    (tmp_path / "game.txt").write_text("\n".join(script_of(table.game)))
    assert farkle_pi("replay", tmp_path / "game.txt").status == 0
    rules = table.game.rules
    assert rules.notices
    for draft in (actions.NewGame(), actions.NewGame(rules=actions.NewRules.to(rules).values)):
        table.do("points 1000").send(Command(table.now, draft))
        assert (table.game.rules, table.game.begun) == (rules, False)


def test_the_box_refuses_a_change_that_would_bring_a_notice(tmp_path, farkle_pi):
    (tmp_path / "game.txt").write_text("rules ten-thousand\npoints 1000\nset dice = 5")
    assert "line 3: six_ones_win needs 6 dice" in farkle_pi("replay", tmp_path / "game.txt").err


def test_the_card_has_the_familys_own_combinations_in_place_of_the_usual():
    table = {"a a a a": 900, "1 1 1 1": 1500, "6 6 6 a a": "win"}
    card = list(rows(Rules.load("greed").changed(combinations=table, five_of_a_kind="T+2000")))
    assert card[-4:] == [
        Row("five_of_a_kind", "Five of a kind", "The triple and 2,000", (4,) * 5, 2400),
        Row("combinations", "Four 1s", "1,500", (1,) * 4),
        Row("combinations", "Four of a kind", "900", (4,) * 4),
        Row("combinations", "Three 6s + A pair", "Wins the game", (4, 4, 6, 6, 6)),
    ]


def test_every_key_shows_on_the_card_and_can_be_edited():
    base = Rules.load().changed(piggyback=True, third_farkle=500)
    for key in rule_editing():
        assert 0 < len(key.label) <= 18
        assert (key.most is not None) == (key.kind in ("number", "of a kind"))
        for value in set(key.offered) - {getattr(base, key.name)}:
            other = base.changed(**{key.name: value})
            assert [*rows(other), *conditions(other)] != [*rows(base), *conditions(base)]
