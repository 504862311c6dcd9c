"""Holds the reader to its aims, on real photographs."""

from farkle_pi import Game, Rules
from farkle_pi.recording.labels import read_labels


def test_accuracy(farkle_pi, shared, tmp_path):
    folders = sorted((shared / "photos/check").iterdir())
    ran = farkle_pi("grade", *folders, "--json", "--sheet", tmp_path / "misses.jpg")
    graded = dict(zip((folder.name for folder in folders), ran.lines, strict=True))
    keys = ("throws", "right", "sure", "sure_and_wrong")
    throws, right, sure, silent = (sum(line[key] for line in graded.values()) for key in keys)
    assert silent == 0
    assert right >= 0.98 * throws
    assert sure >= 0.88 * throws


def test_accuracy_from_any_height(farkle_pi, shared, tmp_path):
    folders = [shared / "photos/wild" / name for name in ("top", "oblique", "none")]
    ran = farkle_pi("grade", *folders, "--json", "--sheet", tmp_path / "misses.jpg")
    wanted = [(0.98, 0.88), (0.95, 0.85), (0.9, 0.8)]
    for line, (right, sure) in zip(ran.lines, wanted, strict=True):
        assert line["sure_and_wrong"] == 0
        assert line["right"] >= right * line["throws"]
        assert line["sure"] >= sure * line["throws"]


def test_twenty_turns_from_the_rig_come_to_the_scores_that_the_labels_give(
    farkle_pi, shared, tmp_path
):
    rig = shared / "photos/check/rig"
    game = Game.start(["Ann", "Bob"], Rules.load().changed(dice=5, opening=0))
    lines = ["players Ann, Bob", "set dice = 5", "set opening = 0"]
    for label in read_labels(rig)[:20]:
        game = game.throw(label.faces)
        game = game.bank() if game.dice else game
        lines += [f"see {rig / label.file}", "press BANK", "tray"]
    (tmp_path / "rig.txt").write_text("\n".join(lines))
    result = farkle_pi("replay", tmp_path / "rig.txt", "--json").lines[-1]
    assert min(game.scores.values()) > 0
    assert (result["scores"], result["turn"], result["questions"]) == (game.scores, game.turn, 0)


def test_the_shared_scripts_are_those_in_the_tests(shared, pictures):
    scripts = list((shared / "cases").glob("*.txt"))
    assert scripts
    for script in scripts:
        assert (
            pictures.parents[2] / "tests/scripts" / script.name
        ).read_text() == script.read_text()
