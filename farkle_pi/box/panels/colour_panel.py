"""Draws each kind of screen for the colour panels, of 240x240 and 320x240 pixels."""

from collections.abc import Mapping
from math import ceil

from PIL import Image

from farkle_pi.box.panels.colour_canvas import (
    AMBER,
    DARK,
    GAP,
    QUIET,
    RAISED,
    TEXT,
    Area,
    ColourCanvas,
)
from farkle_pi.box.panels.lettering import width_of, wrapped
from farkle_pi.box.panels.qr_codes import qr_code
from farkle_pi.game.dice import spell
from farkle_pi.support.language import IN_ENGLISH, Language
from farkle_pi.support.words import _
from farkle_pi.view.screens import (
    NO_PICTURE_YET,
    Aiming,
    Banner,
    Listing,
    Pairing,
    Scores,
    Screen,
    Turn,
    WifiCode,
)

HEADER = 40  # heights, in pixels
CALLED = 26
NOTE = 34
ITEM = 32
BUTTON_HELP = 36
CODE = 180
MOST_SCORES_IN_A_COLUMN = 6
ALARM = "#ff6b5e"


def draw_in_colour(
    screen: Screen,
    size: tuple[int, int],
    colours: Mapping[str, str],
    language: Language = IN_ENGLISH,
    top: Image.Image | None = None,
) -> Image.Image:
    """The screen as a picture for a colour panel. `colours` has each player's."""
    canvas = ColourCanvas(size, language)
    match screen:
        case Turn():
            _turn(canvas, screen, colours.get(screen.player, TEXT))
        case Scores():
            _scores(canvas, screen, colours)
        case Listing():
            _listing(canvas, screen, top)
        case Banner():
            _banner(canvas, screen, colours)
        case Pairing():
            address = screen.address.removeprefix("http://").rstrip("/")
            _code(
                canvas,
                screen,
                _("Scan this with a phone"),
                _("{address}  PIN {pin}", address=address, pin=screen.pin),
            )
        case WifiCode():
            _code(
                canvas,
                screen,
                _("Join Wi-Fi {network}", network=screen.network),
                _("Password {password}", password=screen.password),
            )
        case Aiming():
            _banner(canvas, NO_PICTURE_YET, colours)
    return canvas.image


def _note(canvas: ColourCanvas, note: str) -> None:
    if note:
        canvas.fill(Area(0, canvas.height - NOTE, canvas.width, NOTE), RAISED)
        canvas.lines(note, canvas.strip(canvas.height - NOTE, NOTE), 19, AMBER)


def _turn(canvas: ColourCanvas, turn: Turn, colour: str) -> None:
    canvas.fill(Area(0, 0, canvas.width, HEADER), colour)
    total = _("need {points}", points=turn.to_lead) if turn.to_lead else str(turn.total)
    canvas.pair(turn.player, total, canvas.strip(0, HEADER), 28, DARK)
    _note(canvas, turn.note)
    top = HEADER + GAP
    if turn.called or turn.aside:
        strip = canvas.strip(HEADER, CALLED)
        kept = _("Kept {dice}", dice=spell(turn.aside)) if turn.aside else ""
        taken = canvas.line(kept, strip, 17, QUIET, align=0) + GAP if kept else 0
        rest = strip._replace(left=strip.left + taken, width=strip.width - taken)
        canvas.line(turn.called, rest, 20, TEXT, align=1 if kept else 0.5)
        top = HEADER + CALLED
    height = canvas.height - top - GAP - (NOTE if turn.note else 0)
    body = canvas.strip(top, height)
    if turn.bank is None:
        canvas.dice(turn.dice, body)
        return
    if canvas.width > canvas.height:  # The figures go beside the dice.
        column = Area(canvas.width - 98, top, 92, height // 2)
        dice, keep = body._replace(width=body.width - 98), column
        bank = column._replace(top=top + height // 2)
    else:
        dice = body._replace(height=height - 46)
        keep = Area(GAP, top + height - 44, 96, 46)
        bank = Area(108, keep.top, canvas.width - 108 - GAP, 46)
    canvas.dice(turn.dice, dice, kept_rim=colour)
    _keep(canvas, turn, keep)
    _bank(canvas, turn.bank_label, turn.bank, bank, colour)


def _keep(canvas: ColourCanvas, turn: Turn, area: Area) -> None:
    line = Area(area.left, area.top + area.height // 2 - 22, area.width, 22)
    room = line._replace(width=line.width - 16) if turn.advised else line
    width = canvas.line(_("Keep {points}", points=turn.keep), room, 19, TEXT, align=0)
    if turn.advised:
        canvas.star(line.left + width + 10, line.top + 11)
    canvas.line(
        _("Throw {dice}", dice=turn.to_throw),
        line._replace(top=line.top + 22),
        19,
        QUIET,
        align=0,
    )


def _bank(canvas: ColourCanvas, label: str, points: int, area: Area, colour: str) -> None:
    if area.height > 60:  # The word goes above the figure.
        canvas.line(label, area._replace(height=20), 19, QUIET, align=0)
        canvas.line(str(points), area._replace(top=area.top + 20, height=44), 44, colour, align=0)
        return
    figure = Area(area.left + 38, area.top, area.width - 38, area.height)
    width = canvas.line(str(points), figure, 42, colour, align=1)
    canvas.line(label, area._replace(width=area.width - width - 2), 13, QUIET, align=1)


def _scores(canvas: ColourCanvas, scores: Scores, colours: Mapping[str, str]) -> None:
    """Every score at once, so the pages that a small panel turns are not needed."""
    _note(canvas, scores.note)
    columns = ceil(len(scores.scores) / MOST_SCORES_IN_A_COLUMN)
    rows = ceil(len(scores.scores) / columns)
    room = canvas.height - (NOTE if scores.note else 0)
    width, height = canvas.width // columns, min(80, room // rows)
    top = (room - rows * height) // 2
    for place, (name, score) in enumerate(scores.scores):
        column, row = divmod(place, rows)
        cell = Area(column * width + 2, top + row * height + 1, width - 4, height - 3)
        is_mover = name == scores.mover
        canvas.fill(cell, colours[name] if is_mover else RAISED, radius=6)
        ink = DARK if is_mover else colours[name]
        inside = Area(cell.left + GAP, cell.top, cell.width - 2 * GAP, cell.height)
        if columns == 1:
            canvas.pair(name, str(score), inside, min(38, height * 2 // 3), ink)
        else:
            half = inside._replace(height=inside.height // 2)
            canvas.line(name, half, height * 2 // 5, ink, align=0)
            canvas.line(str(score), half._replace(top=half.top + half.height), height // 2, ink, 1)


def _listing(canvas: ColourCanvas, listing: Listing, die: Image.Image | None) -> None:
    is_long = len(wrapped(listing.title, 17, 3, canvas.width - 2 * GAP)) > 2
    top = HEADER + ITEM if is_long else HEADER
    canvas.lines(listing.title, canvas.strip(0, top), 22, AMBER if listing.asking else TEXT)
    if die:
        side = 3 * ITEM - GAP
        canvas.image.paste(die.resize((side, side)), ((canvas.width - side) // 2, top))
        top += 3 * ITEM
    elif listing.dice:
        canvas.dice(listing.dice, canvas.strip(top + 2, 54))
        top += 2 * ITEM
    _items(canvas, listing, Area(2, top, canvas.width - 10, canvas.height - BUTTON_HELP - top))
    _button_help(canvas, listing)


def _items(canvas: ColourCanvas, listing: Listing, area: Area) -> None:
    """The items around the highlighted one, which takes two rows if it is too long for one."""
    details = listing.details or ("",) * len(listing.items)
    whole = ": ".join(filter(None, (listing.items[listing.index], listing.detail)))
    takes_two_rows = width_of(whole, 16) > area.width - 2 * GAP
    count = len(listing.items)
    shown = area.height // ITEM - (1 if takes_two_rows else 0)
    first = max(0, min(listing.index - shown // 2, count - shown))
    top = area.top
    for index in range(first, min(count, first + shown)):
        is_highlighted = index == listing.index
        height = 2 * ITEM if is_highlighted and takes_two_rows else ITEM
        if is_highlighted:
            canvas.fill(Area(area.left, top, area.width, height), AMBER, radius=6)
        inside = Area(area.left + GAP, top, area.width - 2 * GAP, height)
        ink = DARK if is_highlighted else TEXT
        if height > ITEM:
            canvas.lines(whole, inside, 21, ink)
        else:
            canvas.pair(listing.items[index], details[index], inside, 19, ink)
        top += height
    if count > shown:  # a scroll bar
        bar_top = area.top + area.height * first // count
        canvas.fill(Area(canvas.width - 5, bar_top, 4, max(4, area.height * shown // count)), QUIET)


def _button_help(canvas: ColourCanvas, listing: Listing) -> None:
    top = canvas.height - BUTTON_HELP
    canvas.fill(Area(0, top, canvas.width, BUTTON_HELP), RAISED)
    meanings = {"ROLL": _("choose"), "BANK": _("up"), "NEXT": _("down"), "UNDO": _("back")}
    if listing.asking:
        del meanings["BANK"]  # What it does depends on the question.
    if listing.report:
        del meanings["ROLL"]
    width = canvas.width // len(meanings)
    for place, (button, meaning) in enumerate(meanings.items()):
        canvas.line(button, Area(place * width, top + 2, width, 16), 14, TEXT)
        canvas.line(meaning, Area(place * width, top + 17, width, 16), 14, QUIET)


def _banner(canvas: ColourCanvas, banner: Banner, colours: Mapping[str, str]) -> None:
    """The headline has the colour of the player that the banner is about, if it starts with one."""
    about = [name for name in colours if f"{banner.text} ".startswith(f"{name} ")]
    player = max(about, key=len, default=banner.headline)
    colour = colours.get(player, ALARM if banner.alarm else AMBER)
    top = GAP
    if banner.headline:
        top = 76
        if banner.alarm:
            canvas.fill(Area(0, 0, canvas.width, 70), colour)
        canvas.line(banner.headline, canvas.strip(0, 70), 54, DARK if banner.alarm else colour)
    if banner.dice:
        canvas.dice(banner.dice, canvas.strip(top, 100))
        top += 100 + GAP
    canvas.lines(banner.text, canvas.strip(top, canvas.height - top - GAP), 30, TEXT)


def _code(canvas: ColourCanvas, screen: Pairing | WifiCode, title: str, words: str) -> None:
    canvas.line(title, canvas.strip(0, 26), 19, TEXT)
    canvas.image.paste(qr_code(screen, CODE, least_margin=3), ((canvas.width - CODE) // 2, 26))
    canvas.lines(words, canvas.strip(26 + CODE, canvas.height - 26 - CODE), 18, AMBER)
