"""What the voice says: the news, and then whatever has changed on the screen."""

import re
from collections.abc import Iterable, Sequence

from farkle_pi.announcement import Announcement, AnnouncementKind
from farkle_pi.view.screens import Aiming, Banner, Listing, Pairing, Scores, Screen, ShownDie, Turn
from farkle_pi.view.view import View

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
_SAID_BY_THE_SCREEN = (AnnouncementKind.PICKED, AnnouncementKind.QUESTION, AnnouncementKind.UNSURE)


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


def _of_news(news: Announcement, dice_are_said: bool) -> str:
    return (
        ""
        if news.kind in _SAID_BY_THE_SCREEN
        or (news.kind == AnnouncementKind.THROW and dice_are_said)
        else str(news)
    )


def _speakable(parts: Iterable[str]) -> str:
    text = " ".join(f"{part}{'.' * (part[-1] not in '.?!')}" for part in parts if part)
    # Capitals would be spelt out.
    text = re.sub(
        r"\b(ROLL|BANK|NEXT|UNDO|NO \w+|NOT SAVED|STUCK|PAUSED|GOODBYE)\b",
        lambda word: word[0].capitalize(),
        text,
    )
    return re.sub(r"\b([1-6])r\b", r"red \1", text)


def _on_the_heels(screen: Screen, before: Screen | None, bot: bool) -> bool:
    """A hint or a bot's keep comes a moment after the throw, and must not cut it off."""
    if not (isinstance(screen, Turn) and isinstance(before, Turn)):
        return False
    return (screen.hinting and not before.hinting) or (bot and screen.dice != before.dice)


class Narrator:
    def __init__(self) -> None:
        self._before: Screen | None = None
        self._told: list[str] = []  # the news that came with this throw

    def words(self, view: View, news: Sequence[Announcement]) -> str:
        """Empty when there is nothing new to say."""
        screen, before, kinds = view.steady, self._before, {item.kind for item in news}
        self._before = screen
        mover = next((seat for seat in view.board.seats if seat.id == view.board.mover), None)
        bot = isinstance(screen, Turn) and mover is not None and mover.bot is not None
        by_itself = bot and mover is not None and mover.box_throws  # so its news says it all
        told = [_of_news(item, isinstance(screen, Turn) and not by_itself) for item in news]
        if AnnouncementKind.WINNER in kinds:
            return _speakable([*told, "ROLL for a new game"])
        if by_itself or (
            screen == before and not kinds & {AnnouncementKind.THROW, AnnouncementKind.FAULT}
        ):
            return _speakable(told)
        if not news and _on_the_heels(screen, before, bot):
            return _speakable([*self._told, *_parts(screen, None)])
        self._told = told
        afresh = kinds & {
            AnnouncementKind.THROW,
            AnnouncementKind.UNDONE,
            AnnouncementKind.FAULT,
        }  # the same faces again are a new throw
        return _speakable([*told, *_parts(screen, None if afresh else before)])
