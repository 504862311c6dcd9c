from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from farkle_pi import Game, IllegalMoveError, Rules, RulesError
from farkle_pi.game import moves
from farkle_pi.game.box_dice import fair_throw
from farkle_pi.game.rules import SENDINGS, presets
from farkle_pi.history.score_sheets import Sheet, written_as
from farkle_pi.store.journal import Journal
from farkle_pi.support.schema import about

FARKLE = "2 2 3 3 4 6"


def start(preset, players=("Ann", "Bob", "Cy"), roll_off=False, **rules):
    return Game.start(players, Rules.load(preset).changed(**rules), roll_off=roll_off)


def test_red_counts_only_where_the_rules_say():
    assert start("spicy").throw("1r 1 1 5r 2 3").legal_keeps[0].points == 700
    assert start("boxed").throw("1R 1 1 5r 2 3").dice == (1, 1, 1, 2, 3, 5)


@pytest.mark.parametrize(
    ("preset", "dice"), [("spicy", "1r 2r 3r 4r 5r 6r"), ("ten-thousand", "1 1 1 1 1 1")]
)
def test_an_instant_win_overrides_the_last_round(preset, dice):
    game = start(preset, target=1000).enter(2000).throw(dice)
    assert (game.winners, game.turn, game.undo().turn) == (["Bob"], None, "Bob")


def test_a_piggyback_goes_on_from_the_bank_and_counts_towards_opening():
    offered = start("spicy").throw("5 5 5 2 3 4").bank()
    assert offered.throw_sizes == {3, 6}
    assert offered.throw("1 2 3").bank().scores == {"Ann": 500, "Bob": 600, "Cy": 0}
    assert offered.throw("1 2 3 3 4 6").turn_points == 0
    farkled = offered.throw("2 3 4")
    assert (farkled.scores["Bob"], farkled.turn, farkled.throw_sizes) == (0, "Cy", {6})


def test_there_is_no_piggyback_on_hot_dice_or_on_oneself():
    assert start("spicy").throw("1 2 3 4 5 6").bank().throw_sizes == {6}
    assert start("spicy", ["Ann"]).throw("5 5 5 2 3 4").bank().throw_sizes == {6}


def test_hot_dice_must_be_thrown():
    game = start("ten-thousand").throw("1 1 1 5 5 5")
    assert game.throw_sizes == {6}
    with pytest.raises(IllegalMoveError, match="must be thrown"):
        game.bank()


def test_every_bank_of_zilch_needs_300_and_a_floor_holds_the_penalty():
    with pytest.raises(IllegalMoveError, match="Need 300 to bank, you have 250"):
        start("zilch", ["Ann"]).enter(400).enter(250)
    for floor, score in ((False, -100), (True, 0)):
        game = start("zilch", ["Ann"], zero_floor=floor).enter(400).enter(0).enter(0).enter(0)
        assert game.scores["Ann"] == score


def test_the_first_to_the_target_wins_where_there_is_no_last_round():
    assert start("kingdom-come").enter(3950).turn == "Bob"
    assert start("kingdom-come").enter(4000).winner == "Ann"


@pytest.mark.parametrize(("face", "name"), list(zip(SENDINGS, "ECBCED", strict=True)))
def test_the_determinator_sends_the_bank(face, name):
    game = start("twisted", "ABCDE")
    for seat, points in enumerate((20, 30, 10, 40, 50)):
        game = game.play(moves.Adjust(seat, points))
    given = game.enter(300).determine(face)
    assert (given.scores[name] - game.scores[name], given.turn) == (300, "B")


def test_the_thrower_settles_a_tie_and_the_lowest_share_the_win():
    waiting = start("twisted", target=800).throw(FARKLE).enter(350).determine("low score")
    assert (waiting.scores["Ann"], waiting.tied, waiting.throw_sizes) == (500, ["Bob", "Cy"], set())
    with pytest.raises(IllegalMoveError, match="Ann is not tied"):
        waiting.give("Ann")
    assert waiting.give("Cy").scores["Cy"] == 350
    assert waiting.undo().determine("high score").winners == ["Bob", "Cy"]


def test_the_twisted_roll_off_leaves_the_starter_highest_even_after_a_tie():
    game = start("twisted", roll_off=True)
    for face in (5, 4, 5, 1, 2):
        game = game.throw([face])
    assert (game.turn, game.scores) == ("Cy", {"Ann": 6, "Bob": 4, "Cy": 7})


@pytest.mark.parametrize(("cards", "bonus"), [(0, 0), (3, 300), (4, 1000), (6, 3000), (7, 3100)])
def test_farkle_cards_add_to_the_next_bank_and_are_then_spent(cards, bonus):
    game = start("flip", ["Ann"])
    for _ in range(cards):
        game = game.enter(0)
    assert game.enter(1000).enter(50).scores["Ann"] == 1050 + bonus
    with pytest.raises(IllegalMoveError, match="cards, not dice"):
        game.throw(FARKLE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            'extends = "twisted"\nlast_round = "once"',
            'last_round must be "none", since a determinator',
        ),
        ('extends = "twisted"\npiggyback = true', "piggyback must be false"),
        ('extends = "flip"\nred_faces = true', "red_faces must be false, since card_bonus"),
        ("farkle_gift = 500", "farkle_gift must be 0"),
        ("dice = 1\nthrow_hot_dice = true", "dice must be 2 or more"),
        ('determinator = ["up"]', 'determinator cannot be .*"high score"'),
        ('extends = ""', "unknown preset ''"),
    ],
)
def test_contradictions_are_refused_with_the_file_the_key_and_what_is_allowed(
    tmp_path, text, message
):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(RulesError, match=f"bad.toml: {message}"):
        Rules.load(tmp_path / "bad.toml")


def test_the_boxs_dice_are_fair_and_a_kept_red_face_cannot_come_again():
    rng, game = Random(0), start("spicy").throw("1r 2 3 3 4 6")
    faces = Counter(face for _ in range(6000) for face in fair_throw(rng, game, 5, ("1r",)))
    assert "1r" not in faces
    assert all(4750 < faces[face] + faces[f"{face}r"] < 5250 for face in range(1, 7))
    assert all(900 < faces[f"{face}r"] < 1100 for face in range(2, 7))


def any_mix(rng):
    rules = Rules.load(rng.choice(presets()))
    for key, meta in about(Rules).items():
        if meta.examples and rng.random() < 0.4:
            with suppress(RulesError):
                rules = rules.changed(**{key: rng.choice(meta.examples)})
    return rules


def any_move(rng, game):
    seat = rng.choice(game.position.seats).id
    if rng.random() < 0.03 and not game.position.gift:  # The referee settles a gift first.
        odd = [
            moves.GiveUp(),
            moves.Join(f"N{game.move_number}", "cautious"),
            moves.Leave(seat),
            moves.Adjust(seat, 50),
        ]
        odd += [
            moves.Rename(seat, f'"R", {game.move_number}'),
            moves.NewRules(any_mix(rng).changed(target=2500)),
        ]
        return game.play(rng.choice(odd))
    if game.position.gift:
        return (
            game.give(rng.choice(game.tied)) if game.tied else game.determine(rng.choice(SENDINGS))
        )
    if game.rules.cards:
        return game.enter(rng.choice([0, 300, 1100]))
    keep = rng.choice(game.legal_keeps) if game.dice else None
    if keep and rng.random() < 0.5:
        return game.bank(keep)
    sizes = (
        [game.dice_after(keep)]
        if keep
        else [1]
        if game.position.roll_off
        else sorted(game.throw_sizes)
    )
    return game.throw(fair_throw(rng, game, rng.choice(sizes), keep.dice if keep else ()), keep)


@pytest.mark.parametrize("seed", range(60))
def test_random_games_end_and_can_be_undone_saved_resumed_and_replayed(seed, tmp_path, farkle_pi):
    rng = Random(seed)
    rules = Rules.load(presets()[seed % 12]) if seed < 24 else any_mix(rng)
    games = [
        Game.start("ABCDE"[: 1 + seed % 5], rules.changed(target=2500), roll_off=seed % 3 == 0)
    ]
    journal = Journal()
    journal.begin(games[0])
    while games[-1].turn:
        assert len(games) < 5000
        with suppress(IllegalMoveError):
            games.append(any_move(rng, games[-1]))
            journal.commit(games[-1])
    end, last = games[-1], games[-1].last
    at_once = isinstance(last.move, moves.Throw) and not last.outcome.ending
    best = (min if end.rules.points_are_bad else max)(end.scores.values())
    is_over = max(end.scores.values()) >= 2500 or end.round >= end.final_round > 0
    assert at_once or (end.scores[end.winner] == best and is_over)
    assert list(journal.latest().history()) == list(end.history()) == games[::-1]
    (tmp_path / "game.txt").write_text(written_as(Sheet.SCRIPT, end), "utf-8")
    ran = farkle_pi("replay", tmp_path / "game.txt", "--json")
    assert (ran.err, ran.lines[-1]["scores"], ran.lines[-1]["winners"]) == (
        "",
        end.scores,
        end.winners,
    )
