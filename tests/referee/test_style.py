from farkle_pi.recording.bundle import Bundle
from farkle_pi.referee.style import Style
from farkle_pi.store.journal import Journal
from farkle_pi.table.table import Table
from tests.helpers import Seated

FIRST = "tray 1@100,100 2@80,45 2@120,60 3@60,150 4@150,130 6@30,30"
REST = "2@81,46 2@121,61 3@61,151 4@151,131 6@31,31"
SECOND = "5@20,170 2@170,30 3@170,170 4@50,60 6@130,20"
TURNS = {
    "out": [FIRST, f"tray {REST}", "tray", f"tray {SECOND}"],
    "aside": [FIRST, f"tray 1@12,100 {REST}", "tray 1@12,100", f"tray 1@12,100 {SECOND}"],
    "lying": [FIRST, "tray 1@100,100", f"tray 1@100,100 {SECOND}"],
    "scooped": [FIRST, "tray", f"tray {SECOND}"],
}
# With no still between, the kept 1 is tipped to a 2. Or else Bob has thrown, with no BANK.
TIPPED_UNSEEN = [FIRST, f"tray 2@115,105 {SECOND}"]


def played(*ways, **options):
    table = Seated(target=100_000, **options)
    for way in ways:
        table.do(*TURNS[way], "press BANK", "tray")
    return table


def test_each_way_is_learnt_for_the_seat_that_showed_it():
    game = played("out", "aside", "lying", "scooped").game
    assert Style.of(game).turns[::-1] == ((0, "out"), (1, "aside"), (0, "lying"), (1, "scooped"))


def test_nothing_is_learnt_without_a_still_of_the_pick_up_or_from_typed_dice():
    table = Seated().do(FIRST, f"tray {SECOND}", "press BANK", "tray")
    table.do("dice 1 2 2 3 4 6", "dice 5 2 3 4 6", "bank")
    assert table.game.scores == {"Ann": 150, "Bob": 150}
    assert Style.of(table.game).turns == ()


def test_a_family_that_leaves_its_dice_lying_is_not_asked_what_a_new_family_is():
    assert Seated().do(*TIPPED_UNSEEN).screen.asking
    assert played(*["out"] * 6).do(*TIPPED_UNSEEN).screen.items[0].startswith("Banked 100")
    assert played(*["lying"] * 6).do(*TIPPED_UNSEEN, "press BANK").game.scores["Ann"] == 600


def test_one_player_may_differ_from_the_rest():
    table = played(*["out", "out", "lying"] * 4, players=("Ann", "Bob", "Cy"))
    style = Style.of(table.game)
    ann, cy = style.ways_of(0), style.ways_of(2)
    assert ann.out > ann.lying + ann.aside
    assert cy.lying > cy.out + cy.aside
    newcomer = style.ways_of(9)
    assert newcomer.out > newcomer.lying > newcomer.aside


def test_undo_unlearns():
    table = played("lying").do("press UNDO", "press UNDO", "points 100")
    assert Style.of(table.game).turns == ()


def test_the_style_comes_back_after_a_restart(tmp_path):
    table = played(*["lying"] * 6, folder=tmp_path)
    table.journal.close()
    journal = Journal(tmp_path / "games.sqlite")
    table.table = Table(
        journal.latest(), journal, table.recorder, table.settings_store, now=table.now
    )
    assert table.do(*TIPPED_UNSEEN, "press BANK").game.scores["Ann"] == 600


def test_a_recording_that_starts_late_replays_with_the_style(tmp_path, farkle_pi):
    table = played(*["lying"] * 12, folder=tmp_path).do("wait 70", "motion", "tray", "wait 70")
    table.do(*TIPPED_UNSEEN, "press BANK").recorder.save_minute()
    [bundle] = table.recorder.written
    assert Bundle(bundle).game.scores == {"Ann": 900, "Bob": 900}
    result = farkle_pi("replay", bundle, "--json").lines[-1]
    assert (result["scores"], result["questions"]) == ({"Ann": 1050, "Bob": 900}, 0)
