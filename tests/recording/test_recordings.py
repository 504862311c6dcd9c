import os
import time
from random import Random
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from farkle_pi.events import actions
from farkle_pi.events.camera_events import Still
from farkle_pi.events.events import Command
from farkle_pi.recording.bundle import Bundle
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.sim.acts import as_events, seconds_of
from farkle_pi.sim.players import UNTIDY, Family
from tests.helpers import THROW, Seated


def replayed(farkle_pi, bundle, *options):
    ran = farkle_pi("replay", bundle, "--json", *options)
    assert ran.status == 0, ran.err
    return ran.lines[-1]


@pytest.mark.parametrize("seed", range(4))
def test_bundles_of_an_untidy_game_replay_to_the_same_scores(tmp_path, farkle_pi, seed):
    table, rng, now = Seated(tmp_path, record=True), Random(seed), 0.0
    family = Family(rng, UNTIDY, table.game)
    for _ in range(14):
        for act in family.turn():
            for event in as_events(rng, act, now):
                if isinstance(event, Still):  # to a tenth of a pixel, as the reader gives them
                    event = replace(
                        event,
                        dice=tuple(
                            replace(d, x=round(d.x, 1), y=round(d.y, 1)) for d in event.dice
                        ),
                    )
                table.send(replace(event, at=round(event.at, 3)))
            now += seconds_of(act)
    table.recorder.save_minute()
    table.recorder.finish()
    minute, whole = table.recorder.written
    assert len(Bundle(minute).script.steps) < len(Bundle(whole).script.steps)
    for bundle in (minute, whole):
        result = replayed(farkle_pi, bundle)
        assert (result["scores"], result["turn"]) == (table.game.scores, table.game.turn)
        assert replayed(farkle_pi, bundle, "--rejudge") == {**result, "differences": 0}


def test_every_command_has_a_script_line(tmp_path, farkle_pi):
    table = Seated(tmp_path, record=True)
    table.send(Command(1, actions.Join('O\'Neil, "Jr" #2')))
    table.do(
        "confirm on",
        "dice 1 2 3 4 5 6",
        "dice 1 1 2 3 4 6",
        "handover",
        "fix 1 5 2 3 4 4",
        "keep 5",
    )
    table.do(
        "press BANK", "giveup", "press UNDO", "redo", "points 300", "rename Bob, Zoë", "seat Zoë 1"
    )
    table.do(
        "adjust Ann -50", "add Di", "remove Di", "rules doubling", "dice 1 1 1 2 3 4", "press BANK"
    )
    table.recorder.finish()
    result = replayed(farkle_pi, table.recorder.written[0], "--rejudge")
    assert (result["scores"], result["differences"]) == (table.game.scores, 0)
    assert table.game.scores == {"Zoë": 1050, "Ann": 1750, 'O\'Neil, "Jr" #2': 0}


def misread(table, pictures):
    """The first fixture picture, whose 1 was taken for a 4."""
    name = table.picture_cache.add((pictures / "01.jpg").read_bytes(), (2, 3, 3, 4, 5, 6))
    return table.do(f"{THROW.replace('1@', '4@')} in {name}")


def test_replay_keeps_the_stored_reading_unless_told_to_read_again(tmp_path, farkle_pi, pictures):
    table = (
        misread(Seated(tmp_path), pictures)
        .do("press BANK", "hold UNDO")
        .choose("Game", "Save a bug report")
    )
    (bundle,) = (tmp_path / "recordings").iterdir()
    assert bundle.name in table.announcements[-1].text
    assert replayed(farkle_pi, bundle)["scores"]["Ann"] == 50
    result = replayed(farkle_pi, bundle, "--reread")
    assert (result["scores"]["Ann"], result["differences"]) == (150, 1)


def recorded(folder, *lines, parts=()):
    """A bundle of these steps, with some parts then replaced, or left out if they are None."""
    table = Seated(folder, record=True).do(*lines)
    table.recorder.finish()
    path = folder / "edited.zip"
    with ZipFile(*table.recorder.written) as source, ZipFile(path, "w") as target:
        stored = {name: source.read(name) for name in source.namelist()}
        for name, part in (stored | dict(parts)).items():
            if part is not None:
                target.writestr(name, part)
    return path


def texts(ran):
    assert ran.status == 0, ran.err
    return [line["text"] for line in ran.lines[:-1]]


def test_replay_shows_the_stored_moves_and_rejudging_says_where_they_differ(tmp_path, farkle_pi):
    lines = ["points 300", "points 400", "points 500"]
    bundle = recorded(tmp_path, *lines, parts={"play.txt": "points 300\npoints 450\npoints 500"})
    assert replayed(farkle_pi, bundle)["scores"] == {"Ann": 800, "Bob": 400}
    ran = farkle_pi("replay", bundle, "--json", "--rejudge")
    assert ran.lines[-1]["scores"] == {"Ann": 800, "Bob": 450}
    assert texts(ran)[3:] == [
        "Move 2 differs. Recorded: Bob banks 400 and has 400. Now: Bob banks 450 and has 450",
        "The recorded scores: Ann 800, Bob 400",
    ]


def test_the_stored_moves_tell_of_undoing_refusals_and_an_open_question(tmp_path, farkle_pi):
    lines = ["press UNDO", "points 300", "press UNDO", THROW, "glimpse"]
    bundle = recorded(tmp_path, *lines)
    shown, judged = (farkle_pi("replay", bundle, "--json", *flag) for flag in ([], ["--rejudge"]))
    assert shown.lines[:-1] == judged.lines[:-2]
    assert [shown.lines[-1][key] for key in ("asking", "questions", "refused")] == [True, 1, 1]


def test_a_bank_that_the_clock_made_is_stored(tmp_path, farkle_pi):
    bundle = recorded(tmp_path, THROW, "motion", "press BANK", "wait 9")
    assert replayed(farkle_pi, bundle)["scores"]["Ann"] == 150


def test_a_bundle_with_no_moves_says_so_and_goes_past_a_refused_line(tmp_path, farkle_pi):
    parts = {"moves.jsonl": None, "play.txt": "points 300\nkeep 1 5\npoints 400"}
    ran = farkle_pi("replay", recorded(tmp_path, "points 50", parts=parts), "--json")
    notice, _, refusal, _ = texts(ran)
    assert "today's referee" in notice
    assert refusal.startswith("line 2 is left out")
    assert ran.lines[-1]["scores"] == {"Ann": 300, "Bob": 400}


def test_a_recorded_change_of_rules_holds_though_the_box_would_now_refuse_it(tmp_path, farkle_pi):
    script = "confirm off\nset six_ones_win = true\nset dice = 5\ndice 1 1 2 3 4\nbank"
    bundle = recorded(tmp_path, "points 50", parts={"moves.jsonl": None, "play.txt": script})
    assert replayed(farkle_pi, bundle)["scores"]["Ann"] == 200


@pytest.mark.parametrize("moves", ["{", '{"back": 3}', '{"said": [["shout", "Hi"]]}'])
def test_damaged_moves_are_an_error(tmp_path, farkle_pi, moves):
    ran = farkle_pi("replay", recorded(tmp_path, "points 50", parts={"moves.jsonl": moves}))
    assert (ran.status, "is damaged" in ran.err) == (1, True)


def test_a_fix_keeps_its_picture_for_grade_and_export(tmp_path, farkle_pi, pictures):
    misread(Seated(tmp_path), pictures).do("fix 2 2 3 3 5 6", "fix 1 2 3 3 5 6")
    (graded,) = farkle_pi("grade", tmp_path / "fixes", "--json").lines
    assert (graded["throws"], graded["right"]) == (1, 1)
    assert farkle_pi("export", tmp_path / "out.zip", "--data-dir", tmp_path).status == 0
    with ZipFile(tmp_path / "out.zip") as archive:
        assert [name.rpartition(".")[2] for name in archive.namelist()] == ["jpg", "jsonl"]
    assert "already exists" in farkle_pi("export", tmp_path / "out.zip", "--data-dir", tmp_path).err


def test_a_bundle_cannot_reach_outside_itself_and_a_cut_one_is_an_error(
    tmp_path, farkle_pi, pictures
):
    table = Seated(tmp_path).do(THROW)
    table.recorder.save_minute()
    (good,), bad = table.recorder.written, tmp_path / "bad.zip"
    with ZipFile(good) as source, ZipFile(bad, "w") as target:
        target.writestr("journal.jsonl", source.read("journal.jsonl"))
        target.writestr("play.txt", f"see {pictures / '01.jpg'}")
    assert "cannot name a file" in farkle_pi("replay", bad).err
    bad.write_bytes(good.read_bytes()[:-40])
    assert "cut short" in farkle_pi("replay", bad).err


def test_the_album_forgets_its_oldest_pictures():
    picture_cache = PictureCache(most_bytes=25)
    names = [picture_cache.add(bytes([n] * 10), ()) for n in range(4)]
    assert [bool(picture_cache.get(name)) for name in names] == [False, False, True, True]


def test_recording_and_export_work_with_the_clock_at_1970(tmp_path, farkle_pi, monkeypatch):
    epoch = time.gmtime(0)
    monkeypatch.setattr(time, "localtime", lambda *_: epoch)
    table = Seated(tmp_path, record=True)
    picture = table.picture_cache.add(b"a picture", ())
    table.do(f"{THROW} in {picture}", "press BANK").recorder.finish()
    [bundle] = table.recorder.written
    os.utime(bundle, (0, 0))
    assert farkle_pi("export", tmp_path / "out.zip", "--data-dir", tmp_path).status == 0
    with ZipFile(tmp_path / "out.zip") as archive:
        unzipped = archive.extract(f"recordings/{bundle.name}", tmp_path / "unzipped")
    assert replayed(farkle_pi, unzipped)["scores"]["Ann"] == 150
