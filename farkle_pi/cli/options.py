"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option

from farkle_pi.camera.sources import Source, checked_source
from farkle_pi.cli.output import complain
from farkle_pi.events.script_words import names_in
from farkle_pi.game.rules import Rules
from farkle_pi.game.seating import seated
from farkle_pi.store import saved_rules
from farkle_pi.store.folders import data_folder
from farkle_pi.store.lesson_book import LessonBook
from farkle_pi.store.settings_store import SETTINGS_FILE, read_settings
from farkle_pi.support.errors import InvalidInputError

if TYPE_CHECKING:
    from farkle_pi.vision.reader import Reader

CAMERA_HELP = (
    "phone, pi, a webcam's number, a device path, a stream's URL, a video file or none. "
    "[default: the saved choice, or else pi on a Pi and phone elsewhere]"
)

Json = Annotated[bool, Option("--json", help="Print one JSON object a line, and nothing else.")]
RulesName = Annotated[
    str, Option("--rules", metavar="PRESET|FILE", help="A preset, saved rules or a TOML file.")
]
Players = Annotated[
    str | None, Option("--players", metavar="NAMES", help="In order of play: Ann,Bob")
]
DataDir = Annotated[
    Path | None,
    Option("--data-dir", metavar="DIR", readable=False, help="Where games and settings are kept."),
]
Camera = Annotated[str | None, Option("--camera", metavar="SOURCE", help=CAMERA_HELP)]
Weights = Annotated[
    Path | None,
    Option("--weights", metavar="DIR", help="Other weights, in place of those in the settings."),
]


def camera_choice(text: str | None) -> Source | None:
    """The camera that `--camera` names, or None if it was not given."""
    if text is None:
        return None
    try:
        return checked_source(text)
    except InvalidInputError as error:
        raise BadParameter(str(error), param_hint="--camera") from error


def player_names(players: str | None) -> list[str] | None:
    """The names that `--players` lists, checked, or None if it was not given."""
    if players is None:
        return None
    return [seat.name for seat in seated(names_in(players))]


def load_rules(source: str, data_dir: Path | None) -> Rules:
    """The rules that `--rules` names: a preset, rules saved in the data folder, or a file."""
    rules = saved_rules.load_rules(source, data_folder(data_dir))
    for notice in rules.notices:
        complain(f"notice: in {rules.name}, {notice}")
    return rules


def make_reader(weights: Path | None, data_dir: Path | None) -> "Reader":
    """A reader with the weights of `--weights`, or else those in the settings, and the lessons."""
    from farkle_pi.vision.reader import Reader

    folder = data_folder(data_dir)
    return Reader(weights or read_settings(folder / SETTINGS_FILE).weights, LessonBook(folder))
