"""Our own parsers, fed spoilt copies of good input. FUZZ=100000 makes it a long run."""

import io
import json
import os
import re
import zipfile
from random import Random

import pytest

from farkle_pi import FarkleError, Rules
from farkle_pi.box.panels.small_panel import draw
from farkle_pi.box.sound.narrator import Narrator
from farkle_pi.events.events import Command
from farkle_pi.events.orders import read_order
from farkle_pi.game.rules import PRESETS
from farkle_pi.game.rules_card import combinations, conditions
from farkle_pi.history.score_sheets import Sheet, written_as
from farkle_pi.recording.labels import read_labels
from farkle_pi.recording.replay import Replayer
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.web.feed import Heard, PageState
from tests.helpers import ROOT, THROW, Seated

CASES = int(os.environ.get("FUZZ", 300))
SAMPLES = ROOT / "fixtures/formats/9ebff01"
NUMBERS = b"-1 0 1 7 12 99999999999999999999".split()
ODD = [
    *NUMBERS,
    *rb'1e999 nan 0.5 "" " null true [] {} [[1]] 1r \ \u0000 \ud800 ~x / # , ; = @'.split(),
    *(b"\x00", b"\xff\xfe", b"\n", b"\r"),
]
ORDERS = [
    {"do": "tap", "button": "ROLL", "held": False},
    {"do": "tap", "button": "UNDO", "held": True},
    {"do": "tap", "button": "BANK"},
    {"do": "choose", "index": 1},
    {"do": "keep", "faces": [1]},
    {"do": "fix", "faces": [1, 1, 2, "3r", 4, 5]},
    {"do": "dice", "faces": [1, 2, 3, 3, 5, 6]},
    {"do": "add", "name": "Cy", "bot": "cautious", "box_throws": True},
    {"do": "make", "name": "Bob", "box_throws": True},
    {"do": "remove", "name": "Cy"},
    {"do": "rename", "name": "Ann", "new_name": "Di"},
    {"do": "seat", "name": "Bob", "place": 1},
    {"do": "rules", "values": [["target", 500], ["piggyback", True], ["card_bonus", []]]},
    {"do": "save rules", "name": "Ours"},
    {"do": "prefer", "key": "voice", "value": 2},
    {"do": "outline", "corners": [[0, 0], [90, 0], [0, 90]]},
    {"do": "new game"},
    {"do": "new game", "players": [{"name": "Ann"}, {"name": "Bob"}], "rules": [["dice", 6]]},
    {"do": "press", "button": "UNDO"},
    {"do": "fix die", "die": 1, "face": 5},
    {"do": "answer", "index": 0},
    {"do": "points", "points": 350},
    {"do": "adjust", "name": "Ann", "points": -50},
]


def spoilt(rng, data, others):
    """Mostly word by word, so that it gets past the first check."""
    words = re.findall(rb"\w+|\W", data) or [b""]
    donor = re.findall(rb"\w+|\W", rng.choice(others))
    for _ in range(rng.choice([1, 1, 2, 4])):
        at, start = rng.randrange(len(words) + 1), rng.randrange(len(donor))
        numbers = [n for n, word in enumerate(words) if word.isdigit()]
        if numbers and rng.random() < 0.5:
            words[rng.choice(numbers)] = rng.choice(NUMBERS)
        else:
            new = rng.choice(
                [
                    [rng.choice(ODD)],
                    [rng.randbytes(1)],
                    donor[start : start + rng.choice([1, 30])],
                    [],
                ]
            )
            words[at : at + rng.choice([0, 1, 1, 8])] = new
    return b"".join(words)


def show(table, at):
    view = table.view(at)
    draw(view.screen)
    return Narrator().said(view, []), PageState(view, table.snapshot, (), (), Heard(), "").json


def fuzz(samples, use):
    """Anything but our own error fails the test. Some inputs must get through, and some not."""
    refused = 0
    for seed in range(CASES):
        rng = Random(seed)
        data = spoilt(rng, rng.choice(samples), samples)
        try:
            use(data)
        except FarkleError:
            refused += 1
        except Exception as error:
            pytest.fail(f"seed {seed}: {error!r} from {data[:3000]!r}")
    assert 0 < refused < CASES


@pytest.fixture
def file(tmp_path):
    def file(name, data):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return file


@pytest.fixture
def replay(reader):
    def replay(path):
        table = (
            Replayer(["A", "B"], Rules.load(), lambda news: None, lambda: reader, True)
            .replay(path)
            .table
        )
        return show(table, 10**6), [written_as(sheet, table.game) for sheet in Sheet]

    return replay


def test_scripts(file, replay):
    scripts = [
        re.sub(rb"(expect|#).*\n", b"", p.read_bytes())
        for p in sorted(ROOT.glob("tests/scripts/*"))
    ]
    fuzz(scripts, lambda data: replay(file("game.txt", data)))


def test_rules(file):
    def use(data):
        rules = Rules.load(file("ours.toml", data))
        return list(combinations(rules)), list(conditions(rules))

    fuzz(
        [
            path.read_bytes()
            for path in [*sorted(PRESETS.iterdir()), SAMPLES / "data/rules/Oma.toml"]
        ],
        use,
    )


def test_settings(file):
    fuzz(
        [(SAMPLES / "every-setting.toml").read_bytes()],
        lambda data: SettingsStore(file("s.toml", data)).change(volume=1),
    )


def test_labels(file, pictures):
    fuzz(
        [(pictures / "labels.jsonl").read_bytes()],
        lambda data: read_labels(file("labels.jsonl", data).parent),
    )


@pytest.mark.parametrize("part", [None, "journal.jsonl", "play.txt"])
def test_bundles(part, file, replay):
    with zipfile.ZipFile(SAMPLES / "data/recordings/minute-20261225-1.zip") as bundle:
        parts = {name: bundle.read(name) for name in ("journal.jsonl", "play.txt")}

    def zipped(parts):
        with zipfile.ZipFile(memory := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as bundle:
            for name, data in parts.items():
                bundle.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        return memory.getvalue()

    sample = parts[part] if part else zipped(parts)
    fuzz(
        [sample], lambda data: replay(file("b.zip", zipped(parts | {part: data}) if part else data))
    )


def test_requests(tmp_path):
    table = Seated(tmp_path).do(THROW)

    def use(data):
        action = read_order(data).action
        table.send(Command(table.now + 2, action, "page"))
        return show(table.table, table.now)

    fuzz([json.dumps({**order, "step": 1}).encode() for order in ORDERS], use)
