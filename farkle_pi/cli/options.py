"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from farkle_pi.game.seating import seated
from farkle_pi.store.folders import data_folder
from farkle_pi.store.preferences import SETTINGS_FILE, read_settings
from farkle_pi.store.script import names_in

if TYPE_CHECKING:
    from farkle_pi.vision.reader import Reader

Json = Annotated[bool, Option("--json", help="Print one JSON object a line, and nothing else.")]
RulesName = Annotated[
    str, Option("--rules", metavar="PRESET|FILE", help="A preset or a TOML file.")
]
Players = Annotated[
    str | None, Option("--players", metavar="NAMES", help="In order of play: Ann,Bob")
]
DataDir = Annotated[
    Path | None, Option("--data-dir", metavar="DIR", help="Where games and settings are kept.")
]
Weights = Annotated[
    Path | None,
    Option("--weights", metavar="DIR", help="Tuned weights, in place of those in the settings."),
]


def player_names(players: str | None) -> list[str] | None:
    return None if players is None else [seat.name for seat in seated(names_in(players))]


def make_reader(weights: Path | None, data_dir: Path | None) -> "Reader":
    from farkle_pi.vision.reader import Reader

    return Reader(weights or read_settings(data_folder(data_dir) / SETTINGS_FILE).weights)
