import json
import shutil
from contextlib import closing
from datetime import datetime
from io import BytesIO
from unittest.mock import Mock
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from farkle_pi import InvalidInputError, Rules
from farkle_pi.store import dates
from farkle_pi.store.archive import Archive
from farkle_pi.store.backup_zip import container, games, preferences
from farkle_pi.store.backups import back_up
from farkle_pi.store.journal import Journal
from farkle_pi.store.saved_format import FORMAT
from farkle_pi.store.settings_store import SettingsStore
from tests.helpers import ROOT, Seated
from tests.store.test_backups import JUNK, evening, history, names, play, start

ROOM = 10**9


def backup_of(folder):
    store = SettingsStore(folder / "settings.toml")
    return b"".join(container.zipped(preferences.files(folder, store), games.files(folder)))


def restore(content, folder, room=ROOM):
    store = SettingsStore(folder / "settings.toml")
    with container.open_zip(BytesIO(content), room) as backup:
        preferred = preferences.Preferences(backup)
        counts = games.restore(folder, backup)
        preferred.restore_rules(folder, store)
        preferred.restore_settings(store)
    return counts


def parts_of(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def changed(content, parts, method=ZIP_DEFLATED):
    made = BytesIO()
    with ZipFile(made, "w", method) as archive:
        for name, part in {**parts_of(content), **parts}.items():
            if part is not None:
                archive.writestr(name, part)
    return made.getvalue()


def latest_first(folder):
    return "".join(next(iter(game.scores)) for game in Archive(folder).games())


@pytest.fixture(scope="module")
def three_games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("three")
    evening(folder, "ABC")
    return backup_of(folder)


@pytest.fixture
def new(tmp_path):
    (tmp_path / "new").mkdir()
    return tmp_path / "new"


@pytest.mark.parametrize("release", ["9ebff01", "fdade77"])
def test_an_empty_card_gets_every_game_with_its_number_and_day_and_only_once(release, new):
    old = shutil.copytree(ROOT / "fixtures/formats" / release / "data", new.with_name("old"))
    content = backup_of(old)
    restore(content, new)
    assert restore(content, new) == {}
    listed = [
        [(game.id, game.day, game.scores) for game in Archive(at).games()] for at in (old, new)
    ]
    assert listed[0] == listed[1]
    rule_sets = [SettingsStore(folder / "settings.toml").rule_sets() for folder in (old, new)]
    assert rule_sets[0] == rule_sets[1]


def test_play_goes_on_through_a_restore_and_the_card_then_backs_up_the_new_games(three_games, new):
    table = Seated(new, ["Z"]).do("points 50")
    back_up(new)
    assert restore(three_games, new) == {"added": 3}
    table.do("points 50")
    assert history(new) == {1: ("Z", 100), 2: ("B", 5000), 3: ("C", 5000), 4: ("A", 5000)}
    assert (latest_first(new), back_up(new)) == ("ZCBA", [])
    table.journal.close()
    (new / "games.sqlite").write_bytes(JUNK)
    assert (start(new)[0], names(new)) == (table.game, "ABCZ")


def test_a_game_that_is_set_up_but_not_begun_is_still_the_one_that_resumes(three_games, new):
    Seated(new, ["Z"]).journal.close()
    restore(three_games, new)
    assert (start(new)[0].scores, names(new)) == ({"Z": 0}, "ABC")


def test_the_games_of_two_boxes_are_listed_by_their_times(tmp_path, new, monkeypatch):
    for day, (folder, name) in enumerate(zip([new, tmp_path] * 3, "ABCDE", strict=False), 1):
        monkeypatch.setattr(dates, "now", lambda day=day: datetime(2026, 6, day))
        evening(folder, name, backed_up=False)
    restore(backup_of(tmp_path), new)
    assert latest_first(new) == "EDCBA"


def test_a_game_that_was_played_further_is_lengthened_and_never_shortened(tmp_path, new):
    Seated(new, ["Z"]).do("points 50").journal.close()
    with closing(Journal(tmp_path / "games.sqlite")) as journal:
        play(journal, "A", turns=3)
        earlier = backup_of(tmp_path)
        journal.commit(journal.latest().enter(100))
    for content in (earlier, backup_of(tmp_path), earlier):
        restore(content, new)
    assert history(new) == {1: ("Z", 50), 2: ("A", 400)}


def test_a_restore_that_is_cut_off_is_finished_by_the_next(three_games, new, monkeypatch):
    Seated(new, ["Z"]).do("points 50").journal.close()
    power, write = Mock(side_effect=[None, KeyboardInterrupt]), games.write_game
    with monkeypatch.context() as patch:
        patch.setattr(games, "BATCH", 1)
        patch.setattr(
            games, "write_game", lambda *given, **named: power() or write(*given, **named)
        )
        with pytest.raises(KeyboardInterrupt):
            restore(three_games, new)
    assert (start(new)[0].scores, names(new)) == ({"Z": 50}, "CZ")
    restore(three_games, new)
    assert (names(new), latest_first(new)[0]) == ("ABCZ", "Z")


def test_a_backup_of_a_damaged_card_has_the_games_of_its_other_files(tmp_path, new):
    evening(tmp_path, "AB")
    evening(tmp_path, "CD", backed_up=False)
    (tmp_path / "games.sqlite").write_bytes(JUNK)
    assert (restore(backup_of(tmp_path), new), names(new)) == ({"added": 4}, "ABCD")


def test_a_senseless_or_endless_game_is_counted_and_the_rest_come(three_games, new):
    c, b, a = parts_of(three_games)[games.GAMES].splitlines(keepends=True)
    senseless = b.replace(b'\\"mover\\":', b'\\"mover\\":9')
    odd = json.dumps({**json.loads(a), "number": 2**70, "day": "<b>", "scores": "?"}).encode()
    lines = c + senseless + b" " * (2 * games.LONGEST_GAME) + b"\n" + odd
    assert restore(changed(three_games, {games.GAMES: lines}), new) == {"added": 2, "unreadable": 2}
    assert history(new) == {1: ("A", 5000), 3: ("C", 5000)}


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda _: b"", "not a whole backup"),
        (lambda good: good[:-30], "not a whole backup"),
        (lambda good: changed(good, {container.LABEL: None}), "not a whole backup"),
        (lambda good: changed(good, {}, ZIP_BZIP2), "not a whole backup"),
        (lambda good: changed(good, {container.LABEL: f'{{"format":{FORMAT + 1}}}'}), "newer"),
        (lambda good: changed(good, {"zeros": bytes(3_000_000)}), "needs 4 MB.* has 2 MB"),
        (lambda good: changed(good, {"x": "abcdef"}, 0).replace(b"abcdef", b"abcdeg"), "damaged"),
        (lambda good: changed(good, {games.GAMES: parts_of(good)[games.GAMES] + b"{"}), "damaged"),
        (lambda good: changed(good, {"preferences.json": "[" * 99_999}), "damaged"),
        (lambda good: changed(good, {"preferences.json": '{"settings":{"roll_pin":6}}'}), "dama"),
        (lambda good: changed(good, {"preferences.json": '{"rules":{"x":{"extends":"/"}}}'}), "da"),
    ],
)
def test_a_wrong_zip_is_refused_and_changes_nothing(three_games, new, spoil, why):
    with pytest.raises(InvalidInputError, match=why):
        restore(spoil(three_games), new, room=2_000_000)
    assert list(new.iterdir()) == []


def test_a_zip_with_too_many_files_is_refused_from_its_end(three_games, new, monkeypatch):
    monkeypatch.setattr(container, "LARGEST_INDEX", 1000)
    with pytest.raises(InvalidInputError, match="too many files"):
        restore(changed(three_games, dict.fromkeys(map(str, range(50)), "")), new)


def test_what_was_chosen_here_stays_and_the_rest_is_added(tmp_path, new):
    old, here = (SettingsStore(folder / "settings.toml") for folder in (tmp_path, new))
    old.change(hints=True, volume=1, names=["Ann", "Cy"], pictures_mb=1, roll_pin=21)
    here.change(volume=2, names=["Bob", "Ann"], bank_pin=21)
    for store, target in ((old, 4000), (here, 6000)):
        store.save_rules("Oma", Rules.load().changed(target=target))
    for _ in range(2):
        restore(backup_of(tmp_path), new)
    here = SettingsStore(new / "settings.toml")
    names = ("Bob", "Ann", "Cy")
    assert here.chosen() == {"hints": True, "volume": 2, "names": names, "bank_pin": 21}
    targets = {name: rules.target for name, rules in here.rule_sets().items() if "Oma" in name}
    assert targets == {"Oma": 6000, "Oma 2": 4000}


def test_a_backup_cannot_choose_a_host_a_device_or_a_place_for_a_file(three_games, new):
    settings = dict.fromkeys(("camera", "weights", "speaker"), "/tmp/x")
    settings |= {"mqtt": "mqtt://localhost", "wled": "localhost"}
    sent = json.dumps({"settings": settings, "rules": {"../out": {}}})
    restore(changed(three_games, {"preferences.json": sent}), new)
    assert list(new.parent.rglob("*.toml")) == []
