"""Draws each kind of screen for the small panel, of 128x64 lit or dark pixels."""

import re

from PIL import Image, ImageOps

from farkle_pi.box.panels.canvas import DIE, HEIGHT, LARGE, MEDIUM, SMALL, WIDTH, Canvas
from farkle_pi.box.panels.lettering import paragraph, width_of
from farkle_pi.box.panels.qr_codes import qr_code
from farkle_pi.game.dice import plain, spell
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
    reworded,
    rows_a_page,
)

STAR = 11  # the room that it takes
TOP = 40  # the side of a die's picture
MIDDLE = WIDTH // 2
LAST_LINE = HEIGHT - 2  # its baseline
LOWEST_ITEM_WITH_A_PREVIEW = 22  # Any lower, and the next item has no room under it.
_SMALL_SIZES = (SMALL, SMALL - 1)
_ANY_SIZE = (LARGE, 20, 18, 16, MEDIUM, 12, SMALL)
_BESIDE_THE_CODE = WIDTH - HEIGHT - 2  # the room there


def draw(
    screen: Screen, language: Language = IN_ENGLISH, top: Image.Image | None = None
) -> Image.Image:
    """The screen as a picture for the small panel."""
    canvas = Canvas(language)
    match screen:
        case Turn():
            _turn(canvas, screen)
        case Scores():
            _scores(canvas, screen)
        case Listing() if top:
            _about_a_die(canvas, screen, top)
        case Listing():
            _listing(canvas, screen)
        case Banner():
            _banner(canvas, screen)
        case Pairing():
            _pairing(canvas, screen)
        case WifiCode():
            _wifi_code(canvas, screen)
        case Aiming():
            _banner(canvas, reworded(NO_PICTURE_YET, language.say))
    return canvas.image


def _last_line(canvas: Canvas, text: str) -> None:
    canvas.text(text, MIDDLE, LAST_LINE, _SMALL_SIZES, align=0.5)


def _turn(canvas: Canvas, turn: Turn) -> None:
    taken = canvas.number(turn.to_lead or turn.total, WIDTH - 1, 16, 72)
    if turn.to_lead:
        taken += canvas.text(_("need"), WIDTH - taken - 2, 15, (SMALL,), align=1) + 2
    canvas.text(turn.player, 0, 13, (MEDIUM, 12), WIDTH - taken - 3)
    canvas.dice(turn.dice, 17, aside=spell(plain(turn.aside)))
    _last_line(canvas, turn.note)
    if turn.bank is None:
        return
    baseline = 53 if turn.note else 60
    taken = canvas.number(turn.bank, WIDTH - 1, baseline, 66)
    label = canvas.text(turn.bank_label, WIDTH - taken - 2, baseline, (SMALL,), align=1)
    room = WIDTH - taken - 3
    keep_line = 49 if turn.note else 48
    keep_room = room - (label + STAR if turn.advised else 0)
    end = canvas.text(_("Keep {points}", points=turn.keep), 0, keep_line, _SMALL_SIZES, keep_room)
    if turn.advised:
        canvas.star(end + 2, keep_line - 7)
    to_throw = canvas.say(_("Throw {dice}", dice=turn.to_throw))
    if not turn.note and width_of(to_throw, SMALL) < room - label - 2:
        canvas.text(to_throw, 0, 60, (SMALL,))


def _scores(canvas: Canvas, scores: Scores) -> None:
    rows = rows_a_page(scores.note)
    row_height = 24 if scores.note else 21
    for row, (name, score) in enumerate(scores.scores[scores.page * rows :][:rows]):
        top = row * row_height
        lit = name != scores.mover  # The mover's row is dark on light.
        if not lit:
            canvas.box(0, top, WIDTH - 1, top + 20)
        taken = canvas.number(score, WIDTH - 2, top + 18, 76, lit)
        canvas.text(name, 2, top + 16, (16, MEDIUM, 12), WIDTH - taken - 5, lit=lit)
    _last_line(canvas, scores.note)


def _listing(canvas: Canvas, listing: Listing) -> None:
    """From the top: the title, any dice, the highlighted item, the next one and the buttons."""
    title, item = listing.title, listing.items[listing.index]
    if listing.dice and listing.detail:  # a line of the rules card
        title, item = item, listing.detail
    elif listing.detail:
        item = canvas.say(_("{title}: {text}", title=item, text=listing.detail))
    top = _title(canvas, title, most_lines=2 if listing.dice else 3)
    _last_line(canvas, _("UNDO: go back") if listing.report else _("ROLL: choose  UNDO: back"))
    if listing.dice:
        canvas.dice(listing.dice, top)
        top += DIE + (4 if any(die.red for die in listing.dice) else 1)
    if top > LOWEST_ITEM_WITH_A_PREVIEW:
        taken = canvas.text("NEXT", WIDTH, (top + 52) // 2 + 4, (SMALL,), align=1)
        _item(canvas, item, top, bottom=52, width=WIDTH - taken - 3)
        return
    _item(canvas, item, top, bottom=42, width=WIDTH)
    _next_and_bank(canvas, listing, baseline=52)


def _about_a_die(canvas: Canvas, listing: Listing, top: Image.Image) -> None:
    """The highlighted answer, beside the camera's picture of the die."""
    canvas.text(listing.title, 0, 9, (12, *_SMALL_SIZES))
    _item(canvas, listing.items[listing.index], 13, bottom=52, width=WIDTH - TOP - 3)
    grey = ImageOps.autocontrast(top.convert("L").resize((TOP, TOP)), cutoff=2)
    canvas.image.paste(grey.convert("1", dither=Image.Dither.NONE), (WIDTH - TOP, 13))
    _last_line(canvas, _("NEXT: other  ROLL: choose"))


def _next_and_bank(canvas: Canvas, listing: Listing, baseline: int) -> None:
    """Write the item that NEXT goes to, and that BANK goes up if there is room left."""
    count = len(listing.items)
    if count == 1:
        return
    following = _("NEXT: {item}", item=listing.items[(listing.index + 1) % count])
    taken = canvas.text(following, 0, baseline, _SMALL_SIZES)
    if taken > WIDTH - 34:
        return
    if listing.asking:  # BANK does not move in a question.
        canvas.text(f"{listing.index + 1}/{count}", WIDTH, baseline, (SMALL,), align=1)
    else:
        canvas.text("BANK", WIDTH - 6, baseline, (SMALL - 1,), align=1)
        canvas.up_arrow(WIDTH - 5, baseline - 7)


def _title(canvas: Canvas, title: str, most_lines: int) -> int:
    """Write a list's title, and return the top of the room that is left."""
    if width_of(title, SMALL) <= WIDTH:
        canvas.text(title, 0, 9, (12, SMALL))
        return 13
    lines, size = paragraph(title, WIDTH, 10 * most_lines, _SMALL_SIZES, leading=0)
    for row, line in enumerate(lines):
        canvas.text(line, 0, 7 + 10 * row, (size,))
    return 10 * len(lines)


def _item(canvas: Canvas, item: str, top: int, bottom: int, width: int) -> None:
    """Write the highlighted item, dark on a lit box, as large as fits."""
    canvas.box(0, top, width - 1, bottom)
    room, height, middle = width - 4, bottom - top + 1, (top + bottom + 1) // 2
    name, _, last_word = item.rpartition(" ")
    is_a_score = re.fullmatch(r"[+-]?[1-9]\d+", last_word) and "," not in name and height > LARGE
    if is_a_score and width_of(item, MEDIUM) <= room < width_of(item, LARGE):
        taken = canvas.number(int(last_word), width - 3, middle + 8, 70, lit=False)
        canvas.text(name, 2, middle + 8, (16, MEDIUM, 12, SMALL), room - taken - 3, lit=False)
        return
    sizes = [size for size in (*_ANY_SIZE, SMALL - 1) if size < height] or [SMALL - 1]
    lines, size = paragraph(item, room, height, sizes, leading=1)
    first_baseline = middle - (len(lines) - 1) * (size + 1) // 2 + size // 3
    for row, line in enumerate(lines):
        baseline = first_baseline + row * (size + 1)
        canvas.text(line, width // 2, baseline, (size,), room, align=0.5, lit=False)


def _banner(canvas: Canvas, banner: Banner) -> None:
    top = 0
    if banner.headline:
        top = 23
        if banner.alarm:
            canvas.box(0, 0, WIDTH - 1, top - 2)
        canvas.text(
            banner.headline, MIDDLE, 19, _ANY_SIZE[:-1], WIDTH - 2, 0.5, lit=not banner.alarm
        )
    if banner.dice:
        canvas.dice(banner.dice, top + 1)
        top += DIE + 1
    sizes = (16, MEDIUM, 12, *_SMALL_SIZES)
    lines, size = paragraph(banner.text, WIDTH, HEIGHT - top, sizes, leading=1)
    top += (HEIGHT - top - len(lines) * (size + 1)) // 2
    for row, line in enumerate(lines, 1):
        canvas.text(line, MIDDLE, top + row * (size + 1) - 2 - size // 8, (size,), align=0.5)


def _beside_the_code(canvas: Canvas, text: str, baseline: int, *sizes: int) -> None:
    canvas.text(text, WIDTH - _BESIDE_THE_CODE // 2, baseline, sizes, _BESIDE_THE_CODE, align=0.5)


def _pairing(canvas: Canvas, pairing: Pairing) -> None:
    canvas.image.paste(qr_code(pairing, HEIGHT, least_margin=1))
    host, _, port = pairing.address.removeprefix("http://").rstrip("/").rpartition(":")
    cut = host.find(".", 5) + 1
    _beside_the_code(canvas, host[:cut], 8, *_SMALL_SIZES)
    _beside_the_code(canvas, f"{host[cut:]}:{port}", 19, *_SMALL_SIZES)
    _beside_the_code(canvas, pairing.pin[:3], 42, LARGE)
    _beside_the_code(canvas, pairing.pin[3:], 62, LARGE)


def _wifi_code(canvas: Canvas, code: WifiCode) -> None:
    canvas.image.paste(qr_code(code, HEIGHT, least_margin=1))
    half = (len(code.password) + 1) // 2
    lines = (
        _("Join Wi-Fi"),
        code.network,
        _("Password:"),
        code.password[:half],
        code.password[half:],
    )
    for row, line in enumerate(lines):
        _beside_the_code(canvas, line, 9 + 13 * row, *_SMALL_SIZES)
