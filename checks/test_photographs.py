"""Holds the reader to its aims, on real photographs."""

import pytest

from farkle_pi import Game, Rules
from farkle_pi.recording.labels import Label, add_label, read_labels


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


def test_dice_that_people_own(farkle_pi, shared, tmp_path):
    folders = [shared / "photos/owned" / name for name in ("dark", "clutter", "emblem")]
    dark, *others = farkle_pi("grade", *folders, "--json", "--sheet", tmp_path / "misses.jpg").lines
    assert [line["sure_and_wrong"] for line in (dark, *others)] == [0, 0, 0]
    assert dark["right"] >= 0.98 * dark["throws"]
    assert dark["sure"] >= 0.9 * dark["throws"]


@pytest.mark.parametrize("first", [0, 4, 8])
def test_two_pictures_without_boxes_teach_an_emblem(farkle_pi, shared, tmp_path, first):
    folder, two = shared / "photos/owned/emblem", tmp_path / "two"
    two.mkdir()
    for label in read_labels(folder)[first : first + 2]:
        add_label(two, Label(str(folder / label.file), label.faces))
    assert farkle_pi("teach", two).status == 0
    (graded,) = farkle_pi("grade", folder, "--json", "--sheet", tmp_path / "misses.jpg").lines
    print(graded)
    assert graded["sure_and_wrong"] == 0
    assert graded["right"] >= 0.9 * graded["throws"]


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
