from farkle_pi import Rules
from farkle_pi.events.camera_events import Die, Still
from farkle_pi.game.rules import SENDINGS
from farkle_pi.view.screens import ShownDie
from tests.helpers import THROW, Seated


def test_house_rules_are_made_on_the_buttons_saved_and_used_by_name(tmp_path, farkle_pi):
    table = Seated(tmp_path).do("points 100").menu("Rules", "More rules", "Toxic twos", "On")
    table.menu("Rules", "More rules", "Four of a kind", "2 times the triple")
    table.menu("Rules", "Save these rules", "Spell our family's name")
    table.choose("N O P Q R", "O", "I J K L M", "M", "A B C D", "A", "Done: Oma")
    assert table.do("dice 2 2 2 2 1 5").announcements[-1].kind == "farkle"
    assert Rules.load(tmp_path / "rules/Oma.toml") == table.game.rules.changed(name="Oma")
    assert not table.do(*["press UNDO"] * 3).game.rules.toxic_twos
    assert Seated(tmp_path).menu("Rules", "Ready-made rules", "Oma").game.rules.toxic_twos
    ran = farkle_pi("keeps", "3", "3", "3", "3", "--rules", "OMA", "--data-dir", tmp_path, "--json")
    assert ran.lines[0]["keeps"][0]["points"] == 600


def test_a_contradiction_from_the_menu_is_refused_and_changes_nothing():
    table = Seated(preset="twisted").menu("Rules", "More rules", "Piggyback", "On")
    assert (table.announcements[-1].kind, table.game.move_number) == ("refused", 0)


def test_a_red_face_is_shown_and_fixed_by_hand():
    table = Seated(preset="spicy").do(THROW.replace("1@", "1r@"))
    assert (table.screen.dice[0], table.screen.bank) == (ShownDie(1, kept=True, red=True), 250)
    table.do("hold NEXT").choose("Fix a red face", "1 is not red")
    table.do("hold NEXT").choose("Fix a red face", "5 is red")
    assert (table.game.dice, table.game.move_number) == ((1, 2, 3, 3, "5r", 6), 1)
    table.do(THROW.replace(" 5@80,45", ""), "tray", "tray 1@9,9 2@50,9 3@90,9 4@130,9 6@170,9")
    assert table.game.turn_points == 100


def test_red_pips_are_plain_pips_under_other_rules():
    table = Seated()
    table.send(Still(1, tuple(Die(face, 30 * face, 30, red=True) for face in range(1, 7))))
    assert (table.game.dice, table.game.winner) == ((1, 2, 3, 4, 5, 6), None)


def test_the_box_throws_the_determinator_and_its_recording_holds_the_face(tmp_path, farkle_pi):
    table = Seated(tmp_path, record=True, preset="twisted").do("adjust Bob 50")
    for _ in range(30):
        table.do("points 100").choose("Throw it for me")
        if table.game.tied:
            table.choose(table.game.tied[0])
    faces = {item.text.partition("shows ")[2] for item in table.announcements} - {""}
    assert (faces, sum(table.game.scores.values())) == (set(SENDINGS), 3050)
    table.recorder.finish()
    assert (
        farkle_pi("replay", *table.recorder.written, "--json").lines[-1]["scores"]
        == table.game.scores
    )


def test_flip_is_scored_on_the_buttons_and_ignores_the_tray():
    table = Seated(preset="flip", opening=1000).do(THROW)
    assert (table.game.move_number, table.screen.note) == (0, "ROLL enters the turn")
    table.do("press ROLL").choose("Farkle card").do("press BANK").choose("+500", "Done: 500")
    assert table.announcements[-1].text == "Need 1000 for a first bank, you have 500"
    table.do("press ROLL").choose("+1000", "Done: 1000")
    assert table.screen.note == "Farkle cards add 100"
    table.do("press ROLL").choose("+500", "+500", "Done: 1000")
    assert table.game.scores == {"Ann": 1100, "Bob": 1000}


def test_twisted_names_who_was_given_a_bank_and_has_the_menu_wait_for_the_answer():
    table = Seated(preset="twisted").do("points 300").menu("Game", "Give up the turn")
    assert table.announcements[-1].text == "Answer first: Who gets the 300?"
    table.choose("Left one").do("points 0", "hold ROLL")
    assert table.screen.items[-2:] == ("Bob, round 1: farkle +500", "Ann, round 1: 300 to Bob")


def test_a_throw_after_hot_dice_is_handed_over_in_twisted_too():
    table = Seated(preset="twisted").do("dice 1 2 3 4 5 6", "dice 4 4 4 2 3 6", "hold NEXT")
    table.choose("It was Bob's throw", "Left two")
    assert (table.game.scores["Ann"], table.game.turn, table.screen.bank) == (1500, "Bob", 400)


def test_a_new_penalty_counts_farkles_from_then_on():
    table = Seated(players=["Ann"]).do("points 0", "points 0").menu("Rules", "Third farkle", "500")
    assert table.announcements[-1].text == "Third farkle: 500"
    assert table.do("points 0", "points 0").game.scores["Ann"] == 0
    assert table.do("points 0").game.scores["Ann"] == -500
