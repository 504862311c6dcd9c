"""What programs and families rely on. A release may add to these lists, and never take away."""

import inspect
import shutil

import pytest
from typer.main import get_command

import farkle_pi
from farkle_pi import Game, Keep, Reader, Reading, Rules
from farkle_pi.cli import app
from farkle_pi.keys import about
from farkle_pi.settings import Settings
from farkle_pi.store.history import Archive
from farkle_pi.store.journal import Journal
from farkle_pi.store.preferences import Preferences
from farkle_pi.store.records import FORMAT
from farkle_pi.text import read_toml
from farkle_pi.web.orders import ORDERS
from farkle_pi.web.past import PastRoutes
from farkle_pi.web.phones import Phone, Phones
from farkle_pi.web.play import PlayRoutes
from tests.helpers import ROOT, Seated

EXPORTS = (
    "FarkleError Game IllegalMoveError InvalidInputError Keep "
    "PictureError Reader Reading Rules RulesError"
)
CALLS = {
    Game.start: "players rules=None roll_off=False",
    Game.throw: "self dice keep=None",
    Game.bank: "self keep=None",
    Game.enter: "self points",
    Game.determine: "self face",
    Game.give: "self name",
    Game.give_up: "self",
    Game.undo: "self",
    Rules.load: "source='standard'",
    Rules.changed: "self values",
    Keep: "dice points",
    Reader: "weights=None",
    Reader.read: "self picture die_size=None",
    Reading: "dice sure",
}
GAME_MEMBERS = "rules scores turn turn_points dice legal_keeps throw_sizes tied winner winners"
COMMANDS = {
    "play": "--demo --camera --players --rules --record --host --port",
    "doctor": "--aim --camera",
    "read": "paths --rules --annotate --weights",
    "keeps": "dice --rules",
    "replay": "paths --players --rules --reread --weights",
    "rules": "name",
    "odds": "--rules --unopened",
    "advise": "dice --scores --turn-points --farkles --rules",
    "solve": "--rules",
    "review": "game --players --rules",
    "history": "game --as",
    "grade": "folders --sheet --weights",
    "export": "file",
}
ROUTES = {
    "POST": "pair seat order tray",
    "GET": "me state events setup pictures/{name} live.jpg tray history export.zip "
    "games/{number} games/{number}/review games/{number}/{sheet}",
}
PAGE_ORDERS = (
    "tap,choose,keep,fix,dice,add,remove,rename,seat,make,"
    "rules,save rules,new game,prefer,confirm,outline"
)


def test_the_exported_names_and_their_arguments():
    assert farkle_pi.__all__ == EXPORTS.split()
    assert all(hasattr(Game.start(["Ann"]), member) for member in GAME_MEMBERS.split())
    for call, arguments in CALLS.items():
        parameters = inspect.signature(call).parameters.values()
        found = (p.name if p.default is p.empty else f"{p.name}={p.default!r}" for p in parameters)
        assert " ".join(found) == arguments


def test_the_commands_and_their_flags():
    commands = get_command(app).commands
    found = {
        name: {option for p in command.params for option in p.opts}
        for name, command in commands.items()
    }
    assert found == {
        name: {*flags.split(), "--data-dir", "--json"} for name, flags in COMMANDS.items()
    }


def test_the_routes_and_the_orders(tmp_path):
    desk = type("Desk", (), {"folder": tmp_path})
    routes = [*PlayRoutes(desk).routes(), *PastRoutes(desk).routes()]
    found = {(method, route.path_format) for route in routes for method in route.methods - {"HEAD"}}
    assert found == {
        (method, f"/api/{path}") for method, paths in ROUTES.items() for path in paths.split()
    }
    assert list(ORDERS) == PAGE_ORDERS.split(",")


@pytest.fixture
def format_1(data_dir):
    return shutil.copytree(ROOT / "fixtures/formats/1", data_dir)


def test_there_is_a_sample_of_every_format_with_every_key():
    samples = ROOT / "fixtures/formats"
    assert sorted(int(folder.name) for folder in samples.iterdir()) == list(range(1, FORMAT + 1))
    assert set(read_toml(samples / f"{FORMAT}/settings.toml")) == set(about(Settings))
    assert {"name", *read_toml(samples / f"{FORMAT}/rules/Oma.toml")} == set(about(Rules))


def test_format_1_games_open_whole_and_go_on(format_1, farkle_pi):
    games = [Archive(format_1).load(summary.id) for summary in Archive(format_1).games(9)]
    assert [(game.rules.name, game.step, game.scores, game.winners) for game in games] == [
        ("spicy", 16, {"Ann": 350, "Zoë": 550, "Eve": 0}, []),
        ("flip", 2, {"Ann": 0, "Zoë": 1000}, []),
        ("twisted", 11, {"Ann": 1003, "Zoë": 305, "Cy": 0, "Di": 200}, ["Cy"]),
    ]
    journal = Journal(format_1 / "games.sqlite")
    journal.commit(journal.latest().bank())
    assert Archive(format_1).load(4).scores["Zoë"] == 950
    assert farkle_pi("history").status == farkle_pi("review").status == 0


def test_format_1_bundles_settings_rules_and_phones_open(format_1, farkle_pi):
    for reread in ([], ["--reread"]):
        ran = farkle_pi("replay", format_1 / "bundle.zip", "--json", *reread)
        assert ran.lines[-1]["scores"] == {"Ann": 350, "Zoë": 550, "Eve": 0}
    settings = Preferences(format_1 / "settings.toml").now
    assert (settings.i2c_address, settings.voice, settings.outline[2]) == (0x3D, 3, (632, 552))
    assert Rules.load(format_1 / "house.toml").target == 5000
    assert Seated(format_1).menu("Rules", "Preset", "Oma").game.rules.piggyback
    assert Phones(format_1).find("sample") == Phone(seat="Eve")
