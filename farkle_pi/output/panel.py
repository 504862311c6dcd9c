"""Draws each kind of screen."""

from PIL import Image

from farkle_pi.output.canvas import HEIGHT, LARGE, MEDIUM, SMALL, WIDTH, Canvas, width_of, wrapped
from farkle_pi.view.screens import (
    ROWS_A_PAGE,
    Aiming,
    Banner,
    Listing,
    Pairing,
    Scores,
    Screen,
    Turn,
)

MIDDLE = WIDTH // 2
_ANY_SIZE = (LARGE, 20, 18, 16, MEDIUM, 12, SMALL)


def _note(canvas: Canvas, note: str) -> None:
    canvas.text(note, MIDDLE, HEIGHT - 2, (SMALL, SMALL - 1), align=0.5)


def _turn(canvas: Canvas, turn: Turn) -> None:
    taken = canvas.number(turn.to_lead or turn.total, WIDTH - 1, 16, 72)
    if turn.to_lead:
        taken += canvas.text("need", WIDTH - taken - 2, 15, (SMALL,), align=1) + 2
    canvas.text(turn.player, 0, 13, (MEDIUM, 12), WIDTH - taken - 3)
    canvas.dice(turn.dice, 17)
    if turn.bank is not None:
        base = 53 if turn.note else 60
        taken = canvas.number(turn.bank, WIDTH - 1, base, 66)
        canvas.text("BANK", WIDTH - taken - 2, base, (SMALL,), align=1)
        room = WIDTH - taken - 3
        keep_line = 49 if turn.note else 48
        end = canvas.text(f"Keep {turn.keep}", 0, keep_line, (SMALL,), room)
        if turn.advised:
            canvas.star(end + 2, keep_line - 7)
        if not turn.note and width_of(then := f"Throw {turn.to_throw}", SMALL) < room - 29:
            canvas.text(then, 0, 60, (SMALL,))
    _note(canvas, turn.note)


def _scores(canvas: Canvas, scores: Scores) -> None:
    rows = ROWS_A_PAGE - bool(scores.note)
    for row, (name, score) in enumerate(scores.scores[scores.page * rows :][:rows]):
        top, lit = row * (24 if scores.note else 21), name != scores.mover
        if not lit:
            canvas.box(0, top, WIDTH - 1, top + 20)
        taken = canvas.number(score, WIDTH - 2, top + 18, 76, lit)
        canvas.text(name, 2, top + 16, (16, MEDIUM, 12), WIDTH - taken - 5, lit=lit)
    _note(canvas, scores.note)


def _listing(canvas: Canvas, listing: Listing) -> None:
    place = f"{listing.index + 1}/{len(listing.items)}"
    taken = canvas.text(place, WIDTH, HEIGHT - 3, (SMALL,), align=1)
    canvas.text(listing.title, 0, 11, (12, SMALL))
    canvas.box(0, 16, WIDTH - 1, 48)
    item = listing.items[listing.index]
    if width_of(item, MEDIUM) <= WIDTH - 4:
        name, _, last = item.rpartition(" ")
        if width_of(item, LARGE) > WIDTH - 4 and last.lstrip("+-").isdecimal() and "," not in name:
            number = canvas.number(int(last), WIDTH - 3, 40, 70, lit=False)
            canvas.text(name, 2, 40, _ANY_SIZE[3:], WIDTH - number - 7, lit=False)
        else:
            canvas.text(item, MIDDLE, 40, _ANY_SIZE, WIDTH - 4, 0.5, lit=False)
    else:
        for row, line in enumerate(wrapped(item, MEDIUM, 2, WIDTH - 4)):
            canvas.text(line, MIDDLE, 29 + 15 * row, _ANY_SIZE[4:], WIDTH - 4, 0.5, lit=False)
    if len(listing.items) > 1:
        following = listing.items[(listing.index + 1) % len(listing.items)]
        canvas.text(f"NEXT: {following}", 0, HEIGHT - 3, (SMALL,), WIDTH - taken - 4)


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
        top += 20
    for size in (16, MEDIUM, 12, SMALL, SMALL - 1):
        most = (HEIGHT - top) // (size + 1)
        lines = wrapped(banner.text, size, most)
        if all(width_of(line, size) <= WIDTH for line in lines):
            break
    top += (HEIGHT - top - len(lines) * (size + 1)) // 2
    for row, line in enumerate(lines, 1):
        canvas.text(line, MIDDLE, top + row * (size + 1) - 2 - size // 8, (size,), align=0.5)


def _pairing(canvas: Canvas, pairing: Pairing) -> None:
    import segno

    code = segno.make_qr(f"{pairing.address}#{pairing.pin}", error="l")
    rows = [bytes(255 * (not dark) for dark in row) for row in code.matrix_iter(border=0)]
    side = len(rows) * (HEIGHT // (len(rows) + 2))
    modules = Image.frombytes("L", (len(rows), len(rows)), b"".join(rows))
    canvas.box(0, 0, HEIGHT - 1, HEIGHT - 1)  # scanners want dark on light, with a light margin
    canvas.image.paste(
        modules.resize((side, side), Image.Resampling.NEAREST), ((HEIGHT - side) // 2,) * 2
    )
    middle, room = (WIDTH + HEIGHT + 2) // 2, WIDTH - HEIGHT - 2
    host, _, port = pairing.address.removeprefix("http://").rstrip("/").rpartition(":")
    cut = host.find(".", 5) + 1
    lines = (host[:cut], f"{host[cut:]}:{port}")
    for row, line in enumerate(lines):
        canvas.text(line, middle, 8 + 11 * row, (SMALL, SMALL - 1), room, align=0.5)
    for row, digits in enumerate((pairing.pin[:3], pairing.pin[3:])):
        canvas.text(digits, middle, 42 + 20 * row, (LARGE,), room, align=0.5)


def draw(screen: Screen) -> Image.Image:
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
        case Aiming():  # until there is a frame to show
            _banner(canvas, Banner("AIM", "No picture yet. Any button goes back."))
    return canvas.image
