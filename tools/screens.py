"""A sheet of every screen, each reached by playing a script at a real table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from farkle_pi import intents
from farkle_pi.events import Command, Event, Fault, Tick
from farkle_pi.faults import Device
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.output.panel import draw
from farkle_pi.output.viewfinder import viewfinder
from farkle_pi.recording.parse import Expect, See, parse
from farkle_pi.replay import ReplayedGame
from farkle_pi.strategy.advice import Adviser
from farkle_pi.view.screens import Pairing
from farkle_pi.vision.pictures import open_picture

THROW = "tray 1@30,40 5@80,45 2@120,60 3@60,110 3@150,130 6@100,160"
OPEN = "set opening = 0|"
ZOE = "Zoë-Françoise Łukasiewicz"
LONG = f"players {ZOE}, Ægir, Дмитрий, Di, Ed, Flo, G, H, I, J, K, L|set target = 1000000|"
N, B, R = "|press NEXT", "|press BANK", "|press ROLL"
BANKED = "points 2350|points 1800|points 950|"
SCREENS = {
    "Scores": f"{BANKED}wait 9",
    "Roll-off": "rolloff|tray 4@50,50",
    "A turn": f"{BANKED}{THROW}",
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
    "Forgotten BANK": f"{OPEN}{THROW}|tray|{THROW}",
    "Missed throw": f"{THROW}|tray|glimpse",
    "Confirm mode": f"confirm on|{THROW}|tray|tray 2@50,70 3@95,100 1@140,30 5@9,9",
    "Fix": f"{THROW.replace('5@', '5?@')}|hold NEXT",
    "Die by die": f"hold NEXT{N}{R}{R}{N}{N}{R}",
    "Points": f"hold NEXT{B}{R}{R}{N}{N}{R}{B}",
    "Status": f"{BANKED}{THROW}|hold ROLL",
    "Menu": "hold UNDO",
    "A menu's second level": "hold UNDO|press ROLL|press BANK",
    "Paused": f"hold UNDO{R}{N}{N}{R}",
    "Red faces": f"rules spicy|{OPEN}dice 1r 5 2 3r 4 4",
    "Piggyback on offer": f"players Ann, Bob|rules spicy|{OPEN}dice 1r 5 2 3r 4 4{B}|wait 3",
    "Determinator": f"rules twisted|{THROW}{B}",
    "A tie": f"rules twisted|{THROW}{B}|determinator low score",
    "A shared win": "rules twisted|adjust Cy 10000|wait 10.5",
    "Farkle Flip": "players Ann, Bob|rules flip|points 0|points 1200|wait 3",
    "Five dice": "rules zonk|dice 1 2 3 4 5|wait 2",
    "A house rule": f"hold UNDO{B}{R}{N}{N}{N}{R}{N}{N}{N}{R}{B}",
    "Throwing for a bot": "make Ann, best play|wait 2",
    "Outline": f"hold UNDO{N}{N}{R}{B}{R}{R}|tray 1@9,9 2@190,9 3@9,190 4@190,190",
    "Twelve players": f"{LONG}{BANKED}points 600|wait 40",
    "Long names, big scores": f"{LONG}adjust Ægir -100000|adjust Дмитрий 987650|wait 10",
    "A long turn": f"{LONG}adjust {ZOE} 987650|{'dice 2 2 2 3 3 3|' * 5}{THROW}",
}
NO_CAMERA = partial(
    Fault, device=Device.CAMERA, reason="No Pi camera was found. Check its ribbon cable"
)
ZOOM, COLUMNS, CAPTION = 2, 5, 20


def picture_after(script: str, *last: Callable[[float], Event], later: float = 0) -> Image.Image:
    """`last` make events that no script can hold."""
    parsed = parse(script.replace("|", "\n"), "screen", Path(), ["Ann", "Bob", "Cy"], Rules.load())
    game = Game.start(parsed.players, parsed.rules, roll_off=parsed.roll_off)
    replayed, now = ReplayedGame(game, lambda news: None), 0.0
    for _, step in parsed.steps:
        assert not isinstance(step, Expect | See)
        replayed.play(step)
        now = step.at
    for event in (*last, Tick):
        replayed.play(event(now))
    return draw(replayed.table.view(now + later).screen)


def lit(picture: Image.Image, zoom: int) -> Image.Image:
    """As it looks on an OLED, in its frame."""
    large = picture.convert("L").resize((128 * zoom, 64 * zoom), Image.Resampling.NEAREST)
    return ImageOps.expand(ImageOps.colorize(large, "black", "#d8f4ff"), 2 * zoom, "black")


def sheet() -> Image.Image:
    pictures = {name: picture_after(script) for name, script in SCREENS.items()}
    pictures["Fault"] = picture_after("wait 0", NO_CAMERA)
    pictures["Playing with no camera"] = picture_after(BANKED, NO_CAMERA, later=5)
    advice = Adviser(None).advise(Game.start(["Ann", "Bob"]).throw("1 2 3 3 5 6"))
    assert advice.keep
    hint = intents.Hint(
        advice.keep.dice, advice.action == "bank", advice.risk, advice.win, advice.exact
    )
    hinted = [partial(Command, intent=intent) for intent in (intents.Prefer("hints", True), hint)]
    pictures["A hint"] = picture_after(f"players Ann, Bob|{THROW}", *hinted, later=3)
    pictures["The advised keep"] = picture_after(f"players Ann, Bob|{THROW}{N}", *hinted, later=3)
    pictures["Pairing"] = draw(Pairing("http://192.168.178.120:8080/", "408215"))
    pictures["Aiming"] = viewfinder(
        open_picture(Path(__file__).parents[1] / "fixtures/images/game/01.jpg")
    )
    across, down = 132 * ZOOM + 8, 68 * ZOOM + CAPTION + 6
    page = Image.new(
        "RGB", (COLUMNS * across + 8, -(-len(pictures) // COLUMNS) * down + 4), "white"
    )
    for place, (name, picture) in enumerate(pictures.items()):
        left, top = 8 + place % COLUMNS * across, place // COLUMNS * down
        ImageDraw.Draw(page).text((left, top + 4), name, "black", font_size=13)
        page.paste(lit(picture, ZOOM), (left, top + CAPTION))
    return page
