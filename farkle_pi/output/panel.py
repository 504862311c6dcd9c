"""Draws each kind of screen for the small panel, of 128x64 lit or dark pixels."""

from PIL import Image

from farkle_pi.output.canvas import DIE, HEIGHT, LARGE, MEDIUM, SMALL, WIDTH, Canvas
from farkle_pi.output.lettering import paragraph, width_of, wrapped
from farkle_pi.output.qr_codes import qr_code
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
    rows_a_page,
)

MIDDLE = WIDTH // 2
LAST_LINE = HEIGHT - 2  # its baseline
_SMALL_SIZES = (SMALL, SMALL - 1)
_ANY_SIZE = (LARGE, 20, 18, 16, MEDIUM, 12, SMALL)
_BESIDE_THE_CODE = WIDTH - HEIGHT - 2  # the room there


def draw(screen: Screen) -> Image.Image:
    """The screen as a picture for the small panel."""
    canvas = Canvas()
    match screen:
        case Turn():
            _turn(canvas, screen)
        case Scores():
            _scores(canvas, screen)
        case Listing():
            _listing(canvas, screen)
        case Banner():
            _banner(canvas, screen)
        case Pairing():
            _pairing(canvas, screen)
        case WifiCode():
            _wifi_code(canvas, screen)
        case Aiming():
            _banner(canvas, NO_PICTURE_YET)
    return canvas.image


def _last_line(canvas: Canvas, text: str) -> None:
    canvas.text(text, MIDDLE, LAST_LINE, _SMALL_SIZES, align=0.5)


def _turn(canvas: Canvas, turn: Turn) -> None:
    taken = canvas.number(turn.to_lead or turn.total, WIDTH - 1, 16, 72)
    if turn.to_lead:
        taken += canvas.text("need", WIDTH - taken - 2, 15, (SMALL,), align=1) + 2
    canvas.text(turn.player, 0, 13, (MEDIUM, 12), WIDTH - taken - 3)
    canvas.dice(turn.dice, 17)
    _last_line(canvas, turn.note)
    if turn.bank is None:
        return
    baseline = 53 if turn.note else 60
    taken = canvas.number(turn.bank, WIDTH - 1, baseline, 66)
    canvas.text("BANK", WIDTH - taken - 2, baseline, (SMALL,), align=1)
    room = WIDTH - taken - 3
    keep_line = 49 if turn.note else 48
    end = canvas.text(f"Keep {turn.keep}", 0, keep_line, (SMALL,), room)
    if turn.advised:
        canvas.star(end + 2, keep_line - 7)
    to_throw = f"Throw {turn.to_throw}"
    if not turn.note and width_of(to_throw, SMALL) < room - 29:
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
    title = wrapped(listing.title, SMALL, 1 if listing.dice else 2, WIDTH)
    for row, line in enumerate(title):
        canvas.text(line, 0, 9 + 10 * row, (12, *_SMALL_SIZES) if len(title) == 1 else _SMALL_SIZES)
    top = 2 + 10 * max(1, len(title))
    _last_line(canvas, "UNDO: go back" if listing.report else "ROLL: choose  UNDO: back")
    if listing.dice:
        canvas.dice(listing.dice, top)
        _item_under_dice(canvas, listing, top + DIE + 4)
        return
    _item(canvas, listing, top, bottom=42)
    place = f"{listing.index + 1}/{len(listing.items)}"
    taken = canvas.text(place, WIDTH, 52, (SMALL,), align=1)
    if len(listing.items) > 1:
        following = listing.items[(listing.index + 1) % len(listing.items)]
        canvas.text(f"NEXT: {following}", 0, 52, (SMALL,), WIDTH - taken - 4)


def _item_under_dice(canvas: Canvas, listing: Listing, top: int) -> None:
    right = WIDTH - canvas.text("NEXT", WIDTH, top + 13, (SMALL,), align=1) - 4
    canvas.box(0, top, right, top + 17)
    item = listing.items[listing.index]
    canvas.text(item, right // 2, top + 14, (16, MEDIUM, 12, *_SMALL_SIZES), right - 2, 0.5, False)


def _item(canvas: Canvas, listing: Listing, top: int, bottom: int) -> None:
    canvas.box(0, top, WIDTH - 1, bottom)
    item, room, height = listing.items[listing.index], WIDTH - 4, bottom - top
    middle = (top + bottom) // 2
    name, _, last_word = item.rpartition(" ")
    is_a_score = last_word.lstrip("+-").isdecimal() and "," not in name
    if listing.detail:
        item = f"{item}: {listing.detail}"
    elif is_a_score and width_of(item, MEDIUM) <= room < width_of(item, LARGE):
        taken = canvas.number(int(last_word), WIDTH - 3, middle + 8, 70, lit=False)
        canvas.text(name, 2, middle + 8, (16, MEDIUM, 12, SMALL), room - taken - 3, lit=False)
        return
    sizes = [size for size in (*_ANY_SIZE, SMALL - 1) if size < height]
    lines, size = paragraph(item, room, height, sizes, leading=1)
    first_baseline = middle - (len(lines) - 1) * (size + 1) // 2 + round(0.36 * size)
    for row, line in enumerate(lines):
        canvas.text(line, MIDDLE, first_baseline + row * (size + 1), (size,), room, 0.5, lit=False)


def _banner(canvas: Canvas, banner: Banner) -> None:
    top = 0
    if banner.headline:
        top = 23
        if banner.alarm:
            canvas.box(0, 0, WIDTH - 1, top - 2)
        sizes = _ANY_SIZE[:-1]
        canvas.text(banner.headline, MIDDLE, 19, sizes, WIDTH - 2, 0.5, lit=not banner.alarm)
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
    lines = ("Join Wi-Fi", code.network, "Password:", code.password[:half], code.password[half:])
    for row, line in enumerate(lines):
        _beside_the_code(canvas, line, 9 + 13 * row, *_SMALL_SIZES)
