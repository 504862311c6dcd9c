"""Sheets of the panel's screens, each reached by playing a script at a real table.

A script here has `|` between its lines. Its last lines may be `> LABEL`, to choose that item of
the open list. `new box` as its first line gives a live box, with its first start and its tips.
"""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from farkle_pi.box.panels.painters import Painter
from farkle_pi.events import actions
from farkle_pi.events.events import Command, Event, Fault, Tick
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.recording.parse import Expect, See, Watch, parse
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.recording.recorder import Recorder
from farkle_pi.store.journal import Journal
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.strategy.advice import Adviser
from farkle_pi.support.faults import Device
from farkle_pi.support.language import IN_ENGLISH, Language
from farkle_pi.support.words import _
from farkle_pi.table.ports import Host
from farkle_pi.table.table import Table
from farkle_pi.view.screens import Listing, Pairing, WifiCode
from farkle_pi.vision.pictures import open_picture

SMALL, SQUARE, WIDE = Painter(), Painter((240, 240), True), Painter((320, 240), True)
TRAY_PICTURE = Path(__file__).parents[1] / "fixtures/images/game/01.jpg"

THROW = "tray 1@30,40 5@80,45 2@120,60 3@60,110 3@150,130 6@100,160"
OPEN = "set opening = 0|"
ZOE = "Zoë-Françoise Łukasiewicz"
LONG = f"players {ZOE}, Ægir, Дмитрий, Di, Ed, Flo, G, H, I, J, K, L|set target = 1000000|"
NEXT, BANK = "|press NEXT", "|press BANK"
NEW_BOX = "new box|players P1, P2"
RULES = "hold UNDO|> Rules"
BANKED = "points 2350|points 1800|points 950|"
SCREENS = {
    "The first start": NEW_BOX,
    "Ready to play": f"{NEW_BOX}|> 3 players",
    "Spelling a name": f"{NEW_BOX}|> 2 players|> Enter names here|> Spell a name|> E F G H|> E",
    "A tip": f"new box|{OPEN}{THROW}",
    "Scores": f"{BANKED}wait 9",
    "Roll-off": "rolloff|tray 4@50,50",
    "A turn": f"{BANKED}{THROW}",
    "Its second throw": f"{OPEN}{THROW}|dice 4 4 4 2",
    "Not yet opened": THROW,
    "Unsure die": OPEN + THROW.replace("5@", "5?@"),
    "Hot dice": "dice 1 2 3 4 5 6",
    "Farkle": "dice 2 2 3 3 4 6",
    "Third farkle": "players Ann|rules doubling|points 0|points 0|dice 2 2 3 3 4 6",
    "Banked": "dice 4 4 4 1 5 2|press BANK",
    "Refused": f"{THROW}|press BANK",
    "Undone": f"{THROW}|press UNDO",
    "Last round": "points 10250|wait 2",
    "In the last round": f"points 10250|{THROW}",
    "Winner": "players Ann|points 10250|wait 5",
    "Waiting for a die": f"{OPEN}{THROW}|press ROLL|tray|tray 2@50,70 3?@95,100 4@140,30",
    "Keep revised": f"{OPEN}{THROW}|press ROLL|tray|tray 2@50,70 3@95,100 4@140,30 5@9,9 6@170,170",
    "Too many dice": f"{THROW} 4@170,20",
    "Blocked": f"{OPEN}{THROW}|motion|wait 3",
    "BANK waits": f"{OPEN}{THROW}|motion|press BANK",
    "Forgotten BANK": f"{OPEN}{THROW}|tray|tray 2@55,75 4@95,20 1@140,95 5@9,9 6@9,170 6@180,30",
    "Missed throw": f"{THROW}|tray|glimpse",
    "Confirm mode": f"confirm on|{THROW}|tray|tray 2@50,70 3@95,100 1@140,30 5@9,9",
    "Fix": f"{THROW.replace('5@', '5?@')}|hold NEXT",
    "Die by die": "hold NEXT|> Enter a throw|> 1|> 1 3",
    "Points": "hold NEXT|> Enter the points|> +500|> +50",
    "Status": f"{BANKED}{THROW}|hold ROLL",
    "The last turn": f"{OPEN}{THROW}|dice 4 4 4 2|bank|hold ROLL",
    "The score sheet": f"{BANKED}hold UNDO|> Game|> Score sheet",
    "A late player": f"{BANKED}hold UNDO|> Players|> Add a player|> P4",
    "All away": "away Ann|away Bob|away Cy|wait 9",
    "Menu": "hold UNDO",
    "A menu's second level": "hold UNDO|press ROLL|press BANK",
    "Paused": "hold UNDO|> Game|> Pause",
    "Red faces": f"rules spicy|{OPEN}dice 1r 5 2 3r 4 4",
    "Piggyback on offer": f"players Ann, Bob|rules spicy|{OPEN}dice 1r 5 2 3r 4 4{BANK}|wait 3",
    "Determinator": f"rules twisted|{THROW}{BANK}",
    "A tie": f"rules twisted|{THROW}{BANK}|determinator low score",
    "A shared win": "rules twisted|adjust Cy 10000|wait 10.5",
    "Farkle Flip": "players Ann, Bob|rules flip|points 0|points 1200|wait 3",
    "Five dice": "rules zonk|dice 1 2 3 4 5|wait 2",
    "A house rule": f"{RULES}|> More rules|> Prove sets",
    "The rules": f"{RULES}|> Opening|> 350",
    "Any number": f"{RULES}|> Target|> Another number|> 7_|> 75_",
    "Find our rules": f"{RULES}|> Find our rules|> Six dice",
    "Its next question": f"{RULES}|> Find our rules|> Six dice|> 300",
    "The rules card": f"{RULES}|> Show the rules",
    "Throwing for a bot": "make Ann, best play|wait 2",
    "Outline": "hold UNDO|> Box|> Tray outline|> Mark the corners",
    "Twelve players": f"{LONG}{BANKED}points 600|wait 40",
    "Long names, big scores": f"{LONG}adjust Ægir -100000|adjust Дмитрий 987650|wait 10",
    "A long turn": f"{LONG}adjust {ZOE} 987650|{'dice 2 2 2 3 3 3|' * 5}{THROW}",
}
NO_CAMERA = partial(
    Fault, device=Device.CAMERA, reason=_("No Pi camera was found. Check its ribbon cable")
)
IN_COLOUR = (
    *("The first start", "Scores", "Its second throw", "Unsure die", "Farkle"),
    *("Die by die", "The rules", "Find our rules", "Twelve players", "Aiming"),
)
ZOOM, COLUMNS, CAPTION, MARGIN = 2, 5, 20, 8


def picture_after(
    script: str,
    *last: Callable[[float], Event],
    later: float = 0,
    painter: Painter = SMALL,
    speaks: Language = IN_ENGLISH,
) -> Image.Image:
    """The panel `later` seconds after the script. `last` make events that no script can hold."""
    steps, *labels = script.removeprefix("new box|").split("|> ")
    parsed = parse(steps.replace("|", "\n"), "screen", Path(), ["Ann", "Bob", "Cy"], Rules.load())
    game = Game.start(parsed.players, parsed.rules, roll_off=parsed.roll_off)
    host = Host() if script.startswith("new box") else None
    table = Table(game, Journal(), Recorder(None, PictureCache()), SettingsStore(), host)
    now = 0.0
    for _line, step in parsed.steps:
        assert not isinstance(step, Expect | See | Watch)
        table.handle(step)
        now = step.at
    for label in labels:
        listing = table.view(now).steady
        assert isinstance(listing, Listing)
        table.handle(Command(now, actions.Choose(listing.items.index(label))))
    for event in (*last, Tick):
        table.handle(event(now))
    view = table.view(now + later)
    return painter.draw(view.steady if labels else view.screen, list(table.game.scores), speaks)


def lit(picture: Image.Image, zoom: int) -> Image.Image:
    """A picture for the small panel as it looks on an OLED, in its frame."""
    large = picture.convert("L").resize((128 * zoom, 64 * zoom), Image.Resampling.NEAREST)
    return ImageOps.expand(ImageOps.colorize(large, "black", "#d8f4ff"), 2 * zoom, "black")


def every_screen(painter: Painter, speaks: Language = IN_ENGLISH) -> dict[str, Image.Image]:
    """Each screen's picture, by its caption."""
    after = partial(picture_after, painter=painter, speaks=speaks)
    advice = Adviser(None).advise(Game.start(["Ann", "Bob"]).throw("1 2 3 3 5 6"))
    assert advice.keep
    hint = actions.Hint(
        advice.keep.dice, advice.action == "bank", advice.risk, advice.win, advice.exact
    )
    hinted = [
        partial(Command, action=action)
        for action in (actions.Prefer("hints", True), actions.ShowHint(hint))
    ]
    return {
        **{name: after(script) for name, script in SCREENS.items()},
        "Fault": after("wait 0", NO_CAMERA),
        "Playing with no camera": after(BANKED, NO_CAMERA, later=5),
        "A hint": after(f"players Ann, Bob|{THROW}", *hinted, later=3),
        "The advised keep": after(f"players Ann, Bob|{THROW}{NEXT}", *hinted, later=3),
        "Pairing": painter.draw(Pairing("http://192.168.178.120:8080/", "408215"), (), speaks),
        "Joining the hotspot": painter.draw(WifiCode("Farkle", "k7mp4xw9tr2c"), (), speaks),
        "Aiming": painter.viewfinder(open_picture(TRAY_PICTURE), speaks),
    }


def sheet_of(pictures: Mapping[str, Image.Image]) -> Image.Image:
    """The pictures in rows, each under its caption."""
    across = max(picture.width for picture in pictures.values()) + MARGIN
    down = max(picture.height for picture in pictures.values()) + CAPTION + MARGIN
    rows = ceil(len(pictures) / COLUMNS)
    sheet = Image.new("RGB", (COLUMNS * across + MARGIN, rows * down), "white")
    for place, (caption, picture) in enumerate(pictures.items()):
        row, column = divmod(place, COLUMNS)
        left, top = MARGIN + column * across, row * down
        ImageDraw.Draw(sheet).text((left, top + 4), caption, "black", font_size=13)
        sheet.paste(picture, (left, top + CAPTION))
    return sheet


def write(folder: Path) -> None:
    """Write the manual's pictures of the panels."""
    small = every_screen(SMALL)
    lit(small["A turn"], 3).save(folder / "panel.png", optimize=True)
    sheet = sheet_of({caption: lit(picture, ZOOM) for caption, picture in small.items()})
    sheet.save(folder / "screens.png", optimize=True)
    colour: dict[str, Image.Image] = {}
    for painter in (SQUARE, WIDE):
        pictures = every_screen(painter)
        width, height = painter.size
        colour |= {f"{name}, {width} x {height}": pictures[name] for name in IN_COLOUR}
    sheet_of(colour).save(folder / "colour.png", optimize=True)
