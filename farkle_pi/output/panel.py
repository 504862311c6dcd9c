"""Draws each kind of screen."""

from PIL import Image

from farkle_pi.output.canvas import HEIGHT, LARGE, MEDIUM, SMALL, WIDTH, Ink, width_of, wrapped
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


def _note(ink: Ink, note: str) -> None:
    ink.text(note, MIDDLE, HEIGHT - 2, (SMALL, SMALL - 1), align=0.5)


def _turn(ink: Ink, turn: Turn) -> None:
    taken = ink.number(turn.to_lead or turn.total, WIDTH - 1, 16, 72)
    if turn.to_lead:
        taken += ink.text("need", WIDTH - taken - 2, 15, (SMALL,), align=1) + 2
    ink.text(turn.player, 0, 13, (MEDIUM, 12), WIDTH - taken - 3)
    ink.dice(turn.dice, 17)
    if turn.bank is not None:
        base = 53 if turn.note else 60
        taken = ink.number(turn.bank, WIDTH - 1, base, 66)
        ink.text("BANK", WIDTH - taken - 2, base, (SMALL,), align=1)
        room = WIDTH - taken - 3
        keep_line = 49 if turn.note else 48
        end = ink.text(f"Keep {turn.keep}", 0, keep_line, (SMALL,), room)
        if turn.advised:
            ink.star(end + 2, keep_line - 7)
        if not turn.note and width_of(then := f"Throw {turn.to_throw}", SMALL) < room - 29:
            ink.text(then, 0, 60, (SMALL,))
    _note(ink, turn.note)


def _scores(ink: Ink, scores: Scores) -> None:
    rows = ROWS_A_PAGE - bool(scores.note)
    for row, (name, score) in enumerate(scores.scores[scores.page * rows :][:rows]):
        top, lit = row * (24 if scores.note else 21), name != scores.mover
        if not lit:
            ink.box(0, top, WIDTH - 1, top + 20)
        taken = ink.number(score, WIDTH - 2, top + 18, 76, lit)
        ink.text(name, 2, top + 16, (16, MEDIUM, 12), WIDTH - taken - 5, lit=lit)
    _note(ink, scores.note)


def _listing(ink: Ink, listing: Listing) -> None:
    place = f"{listing.index + 1}/{len(listing.items)}"
    taken = ink.text(place, WIDTH, HEIGHT - 3, (SMALL,), align=1)
    ink.text(listing.title, 0, 11, (12, SMALL))
    ink.box(0, 16, WIDTH - 1, 48)
    item = listing.items[listing.index]
    if width_of(item, MEDIUM) <= WIDTH - 4:
        name, _, last = item.rpartition(" ")
        if width_of(item, LARGE) > WIDTH - 4 and last.lstrip("+-").isdecimal() and "," not in name:
            number = ink.number(int(last), WIDTH - 3, 40, 70, lit=False)
            ink.text(name, 2, 40, _ANY_SIZE[3:], WIDTH - number - 7, lit=False)
        else:
            ink.text(item, MIDDLE, 40, _ANY_SIZE, WIDTH - 4, 0.5, lit=False)
    else:
        for row, line in enumerate(wrapped(item, MEDIUM, 2, WIDTH - 4)):
            ink.text(line, MIDDLE, 29 + 15 * row, _ANY_SIZE[4:], WIDTH - 4, 0.5, lit=False)
    if len(listing.items) > 1:
        following = listing.items[(listing.index + 1) % len(listing.items)]
        ink.text(f"NEXT: {following}", 0, HEIGHT - 3, (SMALL,), WIDTH - taken - 4)


def _banner(ink: Ink, banner: Banner) -> None:
    top = 0
    if banner.headline:
        top = 23
        if banner.alarm:
            ink.box(0, 0, WIDTH - 1, top - 2)
        ink.text(banner.headline, MIDDLE, 19, _ANY_SIZE[:-1], WIDTH - 2, 0.5, lit=not banner.alarm)
    if banner.dice:
        ink.dice(banner.dice, top + 1)
        top += 20
    for size in (16, MEDIUM, 12, SMALL, SMALL - 1):
        most = (HEIGHT - top) // (size + 1)
        lines = wrapped(banner.text, size, most)
        if all(width_of(line, size) <= WIDTH for line in lines):
            break
    top += (HEIGHT - top - len(lines) * (size + 1)) // 2
    for row, line in enumerate(lines, 1):
        ink.text(line, MIDDLE, top + row * (size + 1) - 2 - size // 8, (size,), align=0.5)


def _pairing(ink: Ink, pairing: Pairing) -> None:
    import segno

    code = segno.make_qr(f"{pairing.address}#{pairing.pin}", error="l")
    rows = [bytes(255 * (not dark) for dark in row) for row in code.matrix_iter(border=0)]
    side = len(rows) * (HEIGHT // (len(rows) + 2))
    modules = Image.frombytes("L", (len(rows), len(rows)), b"".join(rows))
    ink.box(0, 0, HEIGHT - 1, HEIGHT - 1)  # scanners want dark on light, with a light margin
    ink.image.paste(
        modules.resize((side, side), Image.Resampling.NEAREST), ((HEIGHT - side) // 2,) * 2
    )
    middle, room = (WIDTH + HEIGHT + 2) // 2, WIDTH - HEIGHT - 2
    host, _, port = pairing.address.removeprefix("http://").rstrip("/").rpartition(":")
    cut = host.find(".", 5) + 1
    lines = (host[:cut], f"{host[cut:]}:{port}")
    for row, line in enumerate(lines):
        ink.text(line, middle, 8 + 11 * row, (SMALL, SMALL - 1), room, align=0.5)
    for row, digits in enumerate((pairing.pin[:3], pairing.pin[3:])):
        ink.text(digits, middle, 42 + 20 * row, (LARGE,), room, align=0.5)


def draw(screen: Screen) -> Image.Image:
    ink = Ink()
    match screen:
        case Turn():
            _turn(ink, screen)
        case Scores():
            _scores(ink, screen)
        case Listing():
            _listing(ink, screen)
        case Banner():
            _banner(ink, screen)
        case Pairing():
            _pairing(ink, screen)
        case Aiming():  # until there is a frame to show
            _banner(ink, Banner("AIM", "No picture yet. Any button goes back."))
    return ink.image
