from hypothesis import given, settings
from hypothesis import strategies as st

from farkle_pi import Game
from farkle_pi.box.panels.small_panel import draw
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Die, Glimpse, Motion, Still
from farkle_pi.events.events import Fault, Press, Tick
from farkle_pi.sim.players import TIDY
from farkle_pi.support.faults import Device
from tests.helpers import THROW, Seated
from tests.referee.evening import ALL, measure


def test_tidy_players_are_never_asked_and_never_wronged():
    figures = measure(TIDY, 300, seed=5)
    assert (figures.turns[ALL], figures.questions[ALL], figures.wrong[ALL]) == (300, 0, 0)


def test_the_highlight_follows_the_dice_taken_out_but_bank_gives_the_highest():
    screen = Seated().do(THROW, THROW.replace("5@80,45", "")).screen
    assert [die.face for die in screen.dice if die.kept] == [5]
    assert (screen.keep, screen.to_throw, screen.bank) == (50, 5, 150)


def test_the_screen_says_what_the_referee_is_waiting_for():
    def note(*lines):
        return Seated().do(THROW, *lines).screen.note

    five = "tray 2@50,70 3@95,100 4@140,30 5@9,9 6@170,170"
    assert note("press ROLL", "tray", five) == "Keep changed to 1"
    assert note("press ROLL", "tray", "tray 2@50,70 3@95,100 4@140,30") == "3 of 4 dice"
    assert note("motion") == "The tray is blocked"
    assert note("press BANK", "tray", f"{five} 1@20,150 1@60,20") == "7 dice are too many"


def test_a_close_rival_that_would_change_the_bank_is_asked_about():
    table = Seated().do(
        THROW, "tray", "tray 1@50,70 5@95,100 3@140,30 4@20,170", "tray", "tray 1@30,30 5@90,140"
    )
    table.do("tray 5@170,30", "press BANK")  # the 1 went and the 5 moved: nudged, or thrown?
    assert table.game.scores["Ann"] == 450  # either way
    # The kept 1 was tipped. It is now the 5 or the 3, which lie about as far from its place.
    table = Seated().do(
        "tray 1@100,100 2@80,45 2@120,60 3@60,150 4@150,130 6@30,30", "tray 1@100,100"
    )
    table.do("tray 3@120,100 5@75,100 1@20,20 2@170,30 4@30,170 6@170,170", "press BANK")
    assert table.screen.title == "What did Ann throw?"
    assert table.screen.items == (
        "Kept 1, threw 1 2 4 5 6: 250 points",
        "Kept 1, threw 1 2 3 4 6: 200 points",
    )
    assert table.choose(table.screen.items[1]).game.scores["Ann"] == 200


def test_each_answer_to_a_full_set_in_mid_turn():
    def after(answer):
        six = "tray 2@50,70 2@95,100 2@140,30 4@70,150 6@170,170 3@20,110"
        game = Seated().do(THROW, "tray", six).choose(answer).game
        return game.scores["Ann"], game.turn, game.legal_keeps[0].points

    assert after("Banked 150 with 1 2 3 3 5 6") == (150, "Bob", 200)
    assert after("Stopped with 0 points") == (0, "Bob", 200)
    assert after("Started again. Threw 2 2 2 3 4 6: 200 points") == (0, "Ann", 200)
    assert after("Nobody threw. 1 2 3 3 5 6 stays: 150 points") == (0, "Ann", 150)


def test_a_missed_throw_is_entered_from_the_question():
    table = Seated().do(THROW, "tray", "glimpse", "tray").choose("Enter the throw")
    table.choose("4", "4 4", "4 4 4", "4 4 4 6", "Done").do("press BANK")
    assert table.game.scores["Ann"] == 550


def test_after_a_restart_of_the_camera_the_tray_is_old():
    table = Seated()
    table.send(Fault(1, Device.CAMERA, "unplugged"))
    table.send(Fault(2, Device.CAMERA, None))
    assert table.do(THROW).game.dice == ()
    assert table.do("tray", THROW).game.dice == (1, 2, 3, 3, 5, 6)


dice = st.builds(
    Die, st.integers(1, 6), st.just(0), st.just(0), sure=st.sampled_from([True] * 9 + [False])
)
changes = st.tuples(st.sets(st.integers(0, 11)), st.lists(dice, max_size=7))
happenings = st.one_of(
    changes,
    st.tuples(st.just(set(range(12))), st.lists(dice, min_size=6, max_size=6)),
    st.sampled_from([Motion, Glimpse, Tick]),
    st.builds(
        lambda b, held: lambda at: Press(at, b, held),
        st.sampled_from(Button),
        st.sampled_from([False] * 5 + [True]),
    ),
    st.builds(
        lambda reason: lambda at: Fault(at, Device.CAMERA, reason),
        st.sampled_from([None, None, "gone"]),
    ),
)


@settings(max_examples=120)
@given(st.lists(st.tuples(st.sampled_from([0.1, 1.5, 9]), happenings), min_size=15, max_size=60))
def test_any_order_of_events_is_safe_and_undo_leads_back(steps):
    table, tray = Seated(target=1000), {}
    for pause, happening in steps:
        if callable(happening):
            table.send(happening(table.now + pause))
        else:
            taken, thrown = happening
            tray = {spot: die for spot, die in tray.items() if spot not in taken}
            free = [spot for spot in range(12) if spot not in tray]
            for spot, die in zip(free[len(taken) % 3 :], thrown, strict=False):
                tray[spot] = Die(die.face, 30 * (spot % 4), 30 * (spot // 4), sure=die.sure)
            table.send(
                Still(table.now + pause, tuple(tray.values()), all(d.sure for d in tray.values()))
            )
        assert draw(table.table.view(table.now).screen).getbbox()

    first, *later = reversed(list(table.game.history()))
    judged = Game(first.rules, first.position)
    for game in later:
        judged = judged.play(game.last.move)
        assert judged == game
    assert table.journal.latest() == table.game

    for _ in range(len(later) + len(steps) + 5):
        table.send(Press(table.now + 2, Button.UNDO))
    assert (table.game, table.game.move_number) == (first, 0)
