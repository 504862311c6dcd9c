"""What the voice says: the news, and then whatever has changed on the screen."""

import re
from collections.abc import Iterable, Sequence

from farkle_pi.table.news import News
from farkle_pi.table.screens import Aiming, Banner, Listing, Pairing, Scores, Screen, ShownDie, Turn
from farkle_pi.table.view import View

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
_SAID_BY_THE_SCREEN = ("picked", "question", "unsure")


def _faces(dice: Iterable[ShownDie], last: str = ",") -> str:
    *most, final = [f"{'perhaps ' * d.unsure}{'red ' * d.red}{d.face}" for d in dice] or ["nothing"]
    return f"{', '.join(most)}{last} {final}" if most else final


def _turn(turn: Turn, before: Screen | None) -> list[str]:
    def as_thrown(screen: Turn) -> object:
        return screen.player, [(die.face, die.red, die.unsure) for die in screen.dice]

    same = before if isinstance(before, Turn) and as_thrown(before) == as_thrown(turn) else None
    parts = [] if same else [_faces(turn.dice)]
    if turn.bank is not None and not (same and (same.dice, same.bank) == (turn.dice, turn.bank)):
        kept = _faces((die for die in turn.dice if die.kept), " and")
        parts += [f"Keep {kept} for {turn.keep}, throw any {_NUMBERS[turn.to_throw]}"]
        parts += [
            f"Bank gives {turn.bank}",
            *([f"Need {turn.to_lead} to lead"] if turn.to_lead else []),
        ]
    return [*parts, "" if same and same.note == turn.note else turn.note]


def _listing(listing: Listing, before: Screen | None) -> list[str]:
    moved = isinstance(before, Listing) and (before.title, before.items) == (
        listing.title,
        listing.items,
    )
    if listing.report and not moved:
        return [listing.title, *listing.items]
    place = (
        f"{listing.items[listing.index].rstrip('_')}, {listing.index + 1} of {len(listing.items)}"
    )
    return [place] if moved else [listing.title, place]


def _parts(screen: Screen, before: Screen | None) -> list[str]:
    match screen:
        case Turn():
            return _turn(screen, before)
        case Listing():
            return _listing(screen, before)
        case Scores(scores, mover, _, note):
            if isinstance(before, Scores) and (before.scores, before.mover) == (scores, mover):
                return [note]
            return [f"{mover}'s turn", note, ", ".join(f"{name} {score}" for name, score in scores)]
        case Banner(headline, text, dice):
            joined = f"{headline} {text}" if text[:1].islower() else f"{headline}. {text}"
            return [joined, _faces(dice) if dice else ""]
        case Pairing(address, pin):
            return [f"On the phone, go to {address}", f"The PIN is {' '.join(pin)}"]
        case Aiming():
            return ["The panel shows the camera's view", "Any button goes back"]


def _of_news(news: News, screen: Screen) -> str:
    if news.kind in _SAID_BY_THE_SCREEN or (news.kind == "throw" and isinstance(screen, Turn)):
        return ""
    return str(news)


def _speakable(parts: Iterable[str]) -> str:
    text = " ".join(f"{part}{'.' * (part[-1] not in '.?!')}" for part in parts if part)
    # Capitals would be spelt out.
    text = re.sub(
        r"\b(ROLL|BANK|NEXT|UNDO|NO \w+|NOT SAVED|STUCK|PAUSED|GOODBYE)\b",
        lambda word: word[0].capitalize(),
        text,
    )
    return re.sub(r"\b([1-6])r\b", r"red \1", text)


class Narrator:
    def __init__(self) -> None:
        self._before: Screen | None = None

    def words(self, view: View, news: Sequence[News]) -> str:
        """Empty when there is nothing new to say."""
        screen, before = view.steady, self._before
        self._before = screen
        if any(item.kind in ("throw", "undone") for item in news):
            before = None  # the same faces again are a new throw
        told = [_of_news(item, screen) for item in news]
        return _speakable([*told, *(_parts(screen, before) if screen != before else [])])
