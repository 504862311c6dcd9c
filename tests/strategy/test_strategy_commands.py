from pathlib import Path

import pytest

from farkle_pi import Game, Rules
from farkle_pi.store.journal import Journal


@pytest.fixture
def house(tmp_path):
    (path := tmp_path / "house.toml").write_text('extends = "minimal"\ntarget = 600\n')
    return path


def test_odds(farkle_pi):
    (line,) = farkle_pi("odds", "--rules", "zilch", "--json").lines
    assert (line["farkle"][0], line["bank_at"][5], round(line["long_run"], 3)) == (
        4 / 6,
        None,
        620.855,
    )
    assert line["bank_at_after_farkles"][2][3] < line["bank_at"][3]
    assert "620.855" in farkle_pi("odds", "--rules", "zilch").out
    assert "510.20" in farkle_pi("odds", "--unopened").out


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--scores 0,200 --rules minimal", {"exact": True, "keep": None, "action": None}),
        ("--scores 0,0 6 1 5 2 3 3", {"exact": True, "keep": [1], "action": "roll"}),
        ("--scores 0,0,0 2 3", {"exact": False, "keep": None, "action": None}),
        ("--scores 9000,10000 2 3", {"win": 0, "exact": True}),
        ("--scores 9950,10000 --rules boxed 1 2 3", {"win": 1, "keep": [1], "action": "bank"}),
        ("--scores -500,0 --rules doubling --farkles 2", {"exact": False}),
        ("--scores 0,0 --rules spicy 1r 2r 3r 4r 5r 6r", {"win": 1, "action": None}),
    ],
)
def test_advise(farkle_pi, arguments, expected):
    ran = farkle_pi("advise", *arguments.split(), "--json")
    assert ({key: ran.lines[0][key] for key in expected}, ran.err) == (expected, "")
    assert "Chance of winning" in farkle_pi("advise", *arguments.split()).out


def test_advise_solves_what_is_quick_and_points_to_solve_for_the_rest(farkle_pi, house, data_dir):
    assert farkle_pi("advise", "--scores", "0,0", "--rules", house, "--json").lines[0]["exact"]
    assert len(list((data_dir / "solved").iterdir())) == 1
    slow = farkle_pi("advise", "--scores", "0,0", "--rules", "ten-thousand", "--json")
    assert (slow.lines[0]["exact"], "farkle-pi solve" in slow.err) == (False, True)


def test_solve_tells_its_progress_and_mends_a_damaged_table(farkle_pi, house):
    *steps, done = farkle_pi("solve", "--rules", house, "--json").lines
    progress = [step["progress"] for step in steps]
    assert (progress == sorted(progress), progress[-1], done["solved"]) == (True, 1, True)
    assert farkle_pi("solve", "--rules", house, "--json").lines == [done]
    Path(done["file"]).write_bytes(b"rot")
    assert farkle_pi("solve", "--rules", house, "--json").lines[1:] == [*steps[1:], done]
    assert (steps[0]["progress"], steps[0]["bytes"] > 0, "seconds" in steps[0]) == (0, True, True)


def test_solve_says_what_it_will_cost_and_shows_progress_in_a_log(farkle_pi, house):
    first, *progress = farkle_pi("solve", "--rules", house).err.splitlines()
    assert first.startswith("Solving house will take about")
    assert (len(progress) > 5, progress[-1]) == (True, "Solving: 100%")


@pytest.mark.parametrize(
    ("keys", "limit"),
    [
        ("single_five = 10", "the limit is 10 minutes"),
        ("single_five = 10\nadd_to_sets = true\nsix_of_a_kind = 10000", "MB is the most"),
    ],
)
def test_solve_refuses_what_is_past_its_limits(farkle_pi, house, data_dir, keys, limit):
    house.write_text(keys)
    ran = farkle_pi("solve", "--rules", house)
    assert (ran.status, limit in ran.err, "would take about" in ran.err) == (1, True, True)
    assert not (data_dir / "solved").exists()


def test_review_finds_the_latest_finished_game_or_the_one_asked_for(farkle_pi, data_dir):
    data_dir.mkdir()
    journal, rules = Journal(data_dir / "games.sqlite"), Rules.load("minimal")
    journal.begin(Game.start(["Ann", "Bob"], rules).throw([1, 2, 3, 4, 6, 6]).bank().enter(10_000))
    journal.begin(Game.start(["Cy", "Di"], rules).enter(300))
    journal.close()
    assert "Chose to keep 1 and bank; better to keep 1 and roll" in farkle_pi("review").out
    assert farkle_pi("review", 2, "--json").lines[0]["turns"] == ["Cy"]
    assert "no game 3" in farkle_pi("review", 3).err


def test_review_of_a_script(farkle_pi, tmp_path):
    (script := tmp_path / "game.txt").write_text("players Ann, Bob\ndice 1 2 3 4 5 6\npress BANK\n")
    (line,) = farkle_pi("review", script, "--json").lines
    assert (line["turns"], line["players"][0]["slips"][0]["dice"]) == (["Ann"], [1, 2, 3, 4, 5, 6])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("odds --rules flip", "played with cards"),
        ("advise --scores 0,0 --rules flip", "played with cards"),
        ("solve --rules spicy", "cannot be solved"),
        ("advise --scores 0,x", "'x' is not a whole number"),
        ("advise --scores 0,0 7", "'7' is not a die"),
        ("advise --scores 0,0 1 1 1 1 1 1 1", "1 to 6 dice, not 7"),
        ("advise --scores 0,0 --turn-points -50 1", "turn points must be 0"),
        ("advise --scores 0,0 --turn-points 50", "turn points need dice"),
        ("advise --scores 0,0 --farkles 3", "0 to 2, not 3"),
        ("advise --scores 10000,0", "leads the last round"),
        ("advise --scores 0,10000 --rules minimal", "game is over"),
        ("review", "no finished game"),
        ("review nope.txt", "nope.txt: No such file"),
    ],
)
def test_errors_name_their_cause(farkle_pi, arguments, message):
    ran = farkle_pi(*arguments.split())
    assert (ran.status, ran.out) == (1, "")
    assert message in ran.err


def test_a_file_with_a_key_that_can_never_apply_is_used_with_a_notice(farkle_pi, house):
    house.write_text("dice = 5\nsix_ones_win = true\n")
    ran = farkle_pi("odds", "--rules", house, "--json")
    assert (ran.status, "notice: in house, six_ones_win needs 6 dice" in ran.err) == (0, True)
