"""The pictures of throws and of fixes, as a game goes back and forth."""

import json
import shutil
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest

from farkle_pi.recording.picture_cache import Picture, PictureCache
from farkle_pi.recording.recorder import Recorder
from farkle_pi.table.table import Table
from farkle_pi.vision.pictures import open_picture
from tests.helpers import ROOT, THROW, Seated

READ = (1, 2, 3, 3, 5, 6)


def thrown(table, jpeg=b"\xff\xd8 a picture"):
    table.picture = table.picture_cache.add(jpeg, READ)
    return table.do(f"{THROW} in {table.picture}")


def fixes(folder):
    path = folder / "fixes/labels.jsonl"
    labels = [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []
    assert sorted(path.name for path in folder.glob("fixes/*.jpg")) == sorted(
        label["file"] for label in labels
    )
    return ["".join(map(str, label["faces"])) for label in labels]


def restarted(table, folder):
    table.picture_cache = PictureCache()
    table.recorder = Recorder(folder, table.picture_cache, game_id=lambda: table.journal.game_id)
    game = table.journal.resume(table.journal.game_id)
    table.table = Table(game, table.journal, table.recorder, table.settings_store)
    return table


def test_a_played_throws_picture_outlasts_a_restart_and_is_private(tmp_path):
    table = thrown(Seated(tmp_path))
    unplayed = table.picture_cache.add(b"\xff\xd8 another", ())
    cache = restarted(table, tmp_path).picture_cache
    assert cache.get(table.game.last.picture).jpeg == b"\xff\xd8 a picture"
    assert [cache.get(name) for name in (unplayed, "../games.sqlite", None)] == [None] * 3
    table.do("fix 1 1 2 3 3 5")
    files = [*tmp_path.glob("pictures/*"), *tmp_path.glob("fixes/*")]
    assert [path.stat().st_mode & 0o007 for path in files] == [0] * 3


@pytest.mark.parametrize(
    ("steps", "labels"),
    [
        (["press BANK"], []),
        (["fix 1 1 2 3 3 5"], ["112335"]),
        (["fix 1 1 2 3 3 5", "fix 1 1 1 3 3 5"], ["111335"]),
        (["fix 1 1 2 3 3 5", "fix 1 2 3 3 5 6"], []),
        (["fix 1 1 2 3 3 5", "press UNDO", "press UNDO"], []),
        (["fix 1 1 2 3 3 5", "press BANK", "press UNDO"], ["112335"]),
        (["press BANK", "press UNDO", "fix 1 1 2 3 3 5"], ["112335"]),
        (["fix 1 1 2 3 3 5", "press UNDO", "redo"], ["112335"]),
        (["fix 1 1 2 3 3 5", "restart", "press UNDO"], []),
        (["fix 1 1 2 3 3 5", "restart", "press UNDO", "redo"], ["112335"]),
        (["restart", "fix 1 1 2 3 3 5"], ["112335"]),
    ],
)
def test_the_saved_fixes_are_those_that_stand_in_the_game(tmp_path, steps, labels):
    table = thrown(Seated(tmp_path))
    for step in steps:
        table = restarted(table, tmp_path) if step == "restart" else table.do(step)
    assert fixes(tmp_path) == labels


def test_a_label_names_the_dice_beside_the_throw_and_one_that_was_missed(tmp_path):
    table = thrown(Seated(tmp_path)).do("keep 1", "press ROLL")
    name = table.picture_cache.add(b"\xff\xd8 the next", (1, 4, 4, 4, 4))
    table.do("motion", f"tray 1@30,40 4@200,45 4@220,90 4@260,130 4@200,190 in {name}")
    table.do("fix 4 4 4 4 6")
    assert fixes(tmp_path) == ["144446"]


def test_undoing_a_fix_leaves_that_of_another_game_with_the_same_picture(tmp_path):
    thrown(Seated(tmp_path)).do("fix 1 1 2 3 3 5").journal.close()
    thrown(Seated(tmp_path)).do("fix 1 1 2 3 3 5", "press UNDO", "press UNDO")
    assert fixes(tmp_path) == ["112335"]


def test_a_folder_that_cannot_be_written_is_logged_and_play_goes_on(tmp_path, caplog):
    (tmp_path / "pictures").touch()
    assert thrown(Seated(tmp_path)).do("press BANK").game.scores["Ann"] == 150
    assert "could not be saved" in caplog.text


def test_export_blanks_what_a_release_saved_whole_and_leaves_the_originals(tmp_path, farkle_pi):
    folder = shutil.copytree(ROOT / "fixtures/formats/fdade77/data", tmp_path / "data")
    (folder / "fixes/damaged.jpg").write_bytes(b"\xff\xd8 cut short")
    kept = [*folder.glob("fixes/*"), *folder.glob("recordings/*")]
    originals = [path.read_bytes() for path in kept]
    assert farkle_pi("export", tmp_path / "out.zip", "--data-dir", folder).status == 0
    assert [path.read_bytes() for path in kept] == originals
    out = tmp_path / "out"
    shutil.unpack_archive(tmp_path / "out.zip", out)
    assert len(list(out.glob("*/*"))) == len(kept) - 1
    jpegs = [path.read_bytes() for path in out.glob("fixes/*.jpg")]
    for path in out.glob("recordings/*"):
        original = folder / "recordings" / path.name
        with ZipFile(path) as bundle, ZipFile(BytesIO(original.read_bytes())) as whole:
            assert sorted(bundle.namelist()) == sorted(whole.namelist())
            jpegs += [bundle.read(name) for name in bundle.namelist() if name.endswith(".jpg")]
        reread = (farkle_pi("replay", each, "--json", "--reread") for each in (path, original))
        assert next(reread).lines[-1] | {"file": ""} == next(reread).lines[-1] | {"file": ""}
    assert len(jpegs) > 3
    for jpeg in jpegs:
        grey = open_picture(jpeg)[..., 1]
        assert Picture.from_file(jpeg)
        assert (abs(np.diff(grey.astype(int))) > 1).mean() < 0.2
