from farkle_pi.events.camera_events import Die, Still
from farkle_pi.events.events import Fault
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.support.faults import Device
from farkle_pi.view.screens import Banner, Listing, Scores
from tests.helpers import THROW, Seated

menu = Seated.menu
EVERYDAY = {
    "Game": ("New game", "Redo", "Pause", "Score sheet", "Change a score", "Give up the turn"),
    "Players": ("Add a player", "Name a player", "Away or back", "Remove a player", "Skip Ann"),
    "Box": ("Shut down", "Volume"),
    "Extras": ("Turn hints on", "Pair a phone"),
    "Rules": ("Ready-made rules", "Target", "Opening"),
}


def test_every_everyday_entry_is_within_six_presses():
    for group, entries in EVERYDAY.items():
        for entry in entries:
            assert 1 + menu(Seated(), group, entry).presses <= 6, entry


def test_an_evening_on_four_buttons():
    table = Seated(players=("Ann", "Bob", "Cy")).do(THROW, "bank", "points 300", "points 500")
    menu(table, "Game", "Score sheet", "Ann, round 1: 150")
    table.do("press NEXT")
    assert [die.face for die in table.screen.dice if die.kept] == [1, 5]
    table.choose("Put it right", "+500", "Done: 500")
    menu(table, "Players", "Away or back", "Ann is away")
    menu(table, "Players", "Add a player", "P4", "Level with the last: 300")
    assert (table.game.scores, table.game.turn) == (
        {"Ann": 500, "Bob": 300, "Cy": 500, "P4": 300},
        "Bob",
    )
    menu(table, "Game", "Last round now", "Yes").do("points 0", "points 50", "points 0")
    assert table.game.winners == ["Cy"]


def test_when_all_are_away_roll_brings_somebody_back():
    table = Seated().do("away Ann", "away Bob")
    assert table.screen.headline == "PAUSED"
    assert table.do("press ROLL").choose("Bob is back").game.turn == "Bob"


def test_holding_roll_shows_the_last_turns_dice():
    screen = Seated().do("dice 2 2 3 3 4 6", "hold ROLL").screen
    assert [die.face for die in screen.dice] == [2, 2, 3, 3, 4, 6]


def test_players_join_take_names_move_and_leave(tmp_path):
    table = menu(Seated(tmp_path), "Players", "Add a player", "P3")
    menu(table, "Players", "Name a player", "P3", "Spell a name")
    table.choose("A B C D", "C", "S T U V W X Y Z", "Y", "Done: Cy")
    menu(table, "Players", "Change the order", "Cy", "Seat 1")
    assert (list(table.game.scores), table.game.turn) == (["Cy", "Ann", "Bob"], "Cy")
    menu(table, "Players", "Skip Cy")
    menu(table, "Players", "Remove a player", "Cy")
    assert (list(table.game.scores), table.game.turn) == (["Ann", "Bob"], "Ann")
    assert "Cy" in menu(Seated(tmp_path), "Players", "Add a player").screen.items


def test_adjust_give_up_and_redo():
    table = menu(Seated(), "Game", "Change a score", "Bob", "+500", "-50", "Done: 450")
    menu(table.do(THROW), "Game", "Give up the turn")
    table.do("press UNDO", "press UNDO", "press UNDO")
    assert table.game.scores["Bob"] == 0
    for _ in range(3):
        menu(table, "Game", "Redo")
    assert (table.game.scores["Bob"], table.game.turn) == (450, "Bob")
    assert menu(table, "Game", "Redo").announcements[-1].text == "Nothing to redo"


def test_rules_change_between_turns():
    table = menu(menu(Seated(), "Rules", "Ready-made rules", "doubling"), "Rules", "Target", "5000")
    assert (table.game.rules.three_ones, table.game.rules.target) == (1000, 5000)
    assert (
        menu(table.do(THROW), "Rules", "Opening", "300").announcements[-1].text
        == "Rules change between turns"
    )


def test_a_new_game_asks_first_and_the_old_one_can_be_continued():
    table = Seated().do("points 350")
    assert menu(table, "Game", "New game", "No").game.scores["Ann"] == 350
    assert menu(table, "Game", "New game", "Yes").game.scores == {"Ann": 0, "Bob": 0}
    assert menu(table, "Game", "Continue a game", "Ann 350, Bob 0").game.turn == "Bob"


def test_after_a_win_two_presses_start_again():
    table = Seated(target=500).do("points 500", "points 0", "press ROLL", "press ROLL")
    assert (table.game.winner, table.game.rules.target, table.game.scores["Ann"]) == (None, 500, 0)


def test_a_pause_ignores_the_tray_until_a_press():
    table = menu(Seated(), "Game", "Pause").do(THROW)
    assert table.screen.headline == "PAUSED"
    assert table.do("press BANK", THROW).game.move_number == 0
    table.do("hold NEXT").choose("Read the tray now")
    assert table.do(THROW).game.dice == (1, 2, 3, 3, 5, 6)


def test_the_box_remembers_its_volume_confirm_mode_and_outline(tmp_path):
    (tmp_path / "settings.toml").write_text("# mine\nVolume = 1\n")
    table = menu(
        menu(Seated(tmp_path), "Box", "Volume", "Beeps", "Off"), "Extras", "Need ROLL to throw"
    )
    menu(table, "Box", "Tray outline", "Mark the corners").do("tray 1@20,20", "press ROLL")
    assert table.announcements[-1].kind == "refused"
    assert table.do(THROW, "press ROLL").announcements[-1].text == "Leave dice in the corners only"
    table.do("tray 1@20,20 1@180,20 1@20,180 1@180,180", "press ROLL")
    menu(table, "Box", "Tray outline", "Mark the corners").do("press UNDO")
    settings = SettingsStore(tmp_path / "settings.toml").current
    assert (settings.volume, settings.confirm) == (0, True)
    assert settings.outline == ((8, 8), (192, 8), (192, 192), (8, 192))
    assert (tmp_path / "settings.toml").read_text().startswith("# mine\n")
    assert table.game.move_number == 0


def test_a_fix_takes_two_presses_and_replaces_the_throw():
    table, odds = Seated(), (0.0, 0.0, 0.0, 0.6, 0.39, 0.01)
    others = [Die(face, 30 * n, 30) for n, face in enumerate([2, 2, 3, 3, 6])]
    table.send(Still(1, (*others, Die(4, 90, 90, sure=False, odds=odds)), sure=False))
    table.do("hold NEXT", "press ROLL")
    assert (table.game.dice, table.game.move_number) == ((2, 2, 3, 3, 5, 6), 1)
    assert [item.kind for item in table.announcements] == ["unsure", "throw"]


def test_a_fix_die_by_die_can_drop_a_die_and_revises_the_keep():
    table = Seated().do(
        THROW, "tray", "tray 1@50,70 3@95,100 4@140,30 5@9,9 6@170,170", "hold NEXT"
    )
    table.choose("Fix die by die", "1", "No such die", "1 4", "1 4 5", "1 4 5 6", "Done")
    assert (table.game.dice, table.game.turn_points) == ((1, 4, 5, 6), 150)


def test_a_whole_game_on_four_buttons_with_the_camera_dead():
    table = Seated(target=1000)
    table.send(Fault(0, Device.CAMERA, "No Pi camera was found"))
    assert table.screen.note == "No camera: press ROLL"
    table.do("press ROLL").choose("1", "1 1", "1 1 1", "1 1 1 2", "1 1 1 2 3", "1 1 1 2 3 4")
    table.do("press ROLL").choose("6", "6 6", "6 6 6", "Done").do("press BANK")
    table.do("hold NEXT").choose("Enter the points", "+1000", "+50", "Done: 1050")
    table.do("hold NEXT").choose("Enter the points", "Farkle: no points")
    assert (table.game.scores, table.game.winner) == ({"Ann": 900, "Bob": 1050}, "Bob")


def test_holding_roll_shows_the_state_and_the_last_turns():
    screen = Seated().do("points 350", "points 0", THROW, "hold ROLL").screen
    assert screen == Listing(
        "Ann's turn",
        ("This turn 150", "Ann 350", "Bob 0", "Bob, round 1: farkle", "Ann, round 1: 350"),
        0,
        report=True,
    )


def test_the_press_that_wakes_a_dim_panel_does_nothing_else():
    table = Seated().do(THROW, "wait 400")
    assert table.table.view(table.now).dim
    assert table.do("press BANK").game.scores["Ann"] == 0
    assert not table.table.view(table.now).dim
    assert table.do("press BANK").game.scores["Ann"] == 150


def test_all_twelve_scores_come_round_starting_with_the_movers():
    table = Seated(players=list("ABCDEFGHIJKL")).do(*["giveup"] * 7)
    screens = [table.table.view(table.now + 2 + 2.5 * n).screen for n in range(4)]
    assert all(isinstance(screen, Scores) for screen in screens)
    assert [screen.page for screen in screens] == [2, 3, 0, 1]


def test_a_bank_that_starts_the_last_round_shows_both_in_turn():
    table = Seated(target=500).do("points 500")
    first, second = (table.table.view(table.now + later).screen for later in (0, 2))
    assert (first, second.headline) == (Banner("+500", "Ann banks 500 and has 500"), "LAST ROUND")
    assert table.do(THROW).screen.to_lead == 550
