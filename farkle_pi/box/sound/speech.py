"""What the voice says: the announcements, and then whatever has changed on the screen."""

import re
from collections.abc import Iterable, Sequence

from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.view.screens import (
    Aiming,
    Banner,
    Listing,
    Pairing,
    Scores,
    Screen,
    ShownDie,
    Turn,
    WifiCode,
)
from farkle_pi.view.view import View

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
_SAID_BY_THE_SCREEN = (AnnouncementKind.PICKED, AnnouncementKind.QUESTION, AnnouncementKind.UNSURE)
# After these the screen is read out even if it looks the same: equal faces can be a new throw.
_REPEAT_THE_SCREEN = {AnnouncementKind.THROW, AnnouncementKind.FAULT}
_WORDS_IN_CAPITALS = re.compile(r"\b(ROLL|BANK|NEXT|UNDO|NO \w+|NOT SAVED|STUCK|PAUSED|GOODBYE)\b")


class Narrator:
    """Turns each view into words. It remembers the last screen, and says only what is new."""

    def __init__(self) -> None:
        self._before: Screen | None = None
        self._said_with_the_throw: list[str] = []

    def words(self, view: View, announcements: Sequence[Announcement]) -> str:
        """What to say now, or "" if nothing is new."""
        screen, before = view.steady, self._before
        self._before = screen
        kinds = {announcement.kind for announcement in announcements}
        mover = next((seat for seat in view.board.seats if seat.id == view.board.mover), None)
        bot = mover if mover and mover.bot and isinstance(screen, Turn) else None
        bot_plays_alone = bool(bot and bot.box_throws)  # Its announcements then say it all.
        screen_says_the_dice = isinstance(screen, Turn) and not bot_plays_alone
        announced = [_of_announcement(item, screen_says_the_dice) for item in announcements]

        if AnnouncementKind.WINNER in kinds:
            return _speakable([*announced, "ROLL for a new game"])
        if bot_plays_alone or (screen == before and not kinds & _REPEAT_THE_SCREEN):
            return _speakable(announced)
        if not announcements and _interrupts_the_throw(screen, before, bool(bot)):
            return _speakable([*self._said_with_the_throw, *_of_screen(screen, None)])
        self._said_with_the_throw = announced
        if kinds & {*_REPEAT_THE_SCREEN, AnnouncementKind.UNDONE}:
            before = None
        return _speakable([*announced, *_of_screen(screen, before)])


def _interrupts_the_throw(screen: Screen, before: Screen | None, bots_turn: bool) -> bool:
    """A hint or a bot's keep comes a moment after the throw, so the throw is said again."""
    if not (isinstance(screen, Turn) and isinstance(before, Turn)):
        return False
    return (screen.hinting and not before.hinting) or (bots_turn and screen.dice != before.dice)


def _of_announcement(announcement: Announcement, screen_says_the_dice: bool) -> str:
    if announcement.kind in _SAID_BY_THE_SCREEN:
        return ""
    if announcement.kind is AnnouncementKind.THROW and screen_says_the_dice:
        return ""
    return str(announcement)


def _of_screen(screen: Screen, before: Screen | None) -> list[str]:
    match screen:
        case Turn():
            return _of_turn(screen, before)
        case Listing():
            return _of_listing(screen, before)
        case Scores(scores, mover, _, note):
            if isinstance(before, Scores) and (before.scores, before.mover) == (scores, mover):
                return [note]
            return [f"{mover}'s turn", note, ", ".join(f"{name} {score}" for name, score in scores)]
        case Banner(headline, text, dice):
            joined = f"{headline} {text}" if text[:1].islower() else f"{headline}. {text}"
            return [joined, _of_dice(dice)]
        case Pairing(address, pin):
            return [f"On the phone, go to {address}", f"The PIN is {' '.join(pin)}"]
        case WifiCode(network, password):
            return [f"Join the Wi-Fi called {network}", f"The password is {' '.join(password)}"]
        case Aiming():
            return ["The panel shows the camera's view", "Any button goes back"]


def _of_turn(turn: Turn, before: Screen | None) -> list[str]:
    if not isinstance(before, Turn) or _as_thrown(before) != _as_thrown(turn):
        return [_of_dice(turn.dice) or "nothing", *_of_keep(turn), turn.note]
    keep_changed = (before.dice, before.bank) != (turn.dice, turn.bank)
    sentences = _of_keep(turn) if keep_changed else []
    if before.note != turn.note:
        sentences.append(turn.note)
    return sentences


def _as_thrown(turn: Turn) -> object:
    return turn.player, [(die.face, die.red, die.unsure) for die in turn.dice]


def _of_keep(turn: Turn) -> list[str]:
    if turn.bank is None:
        return []
    kept = _of_dice((die for die in turn.dice if die.kept), " and")
    if not kept and turn.to_throw == 1:
        return ["Throw it again"]  # A lone die has another try.
    worth = f" for {turn.keep}" if turn.keep else ""
    sentences = [f"Keep {kept or 'nothing'}{worth}, throw any {_NUMBERS[turn.to_throw]}"]
    if not turn.must_throw:
        sentences.append(f"Bank gives {turn.bank}")
    if turn.to_lead:
        sentences.append(f"Need {turn.to_lead} to lead")
    return sentences


def _of_listing(listing: Listing, before: Screen | None) -> list[str]:
    item = listing.items[listing.index].rstrip("_")
    words = [item, listing.detail, f"{listing.index + 1} of {len(listing.items)}"]
    place = ", ".join(filter(None, words))
    item_is_the_dice = re.fullmatch(r"([1-6]r? ?)+", item)
    dice = "" if item_is_the_dice else _of_dice(listing.dice)
    if not isinstance(before, Listing):
        if listing.report:
            return [listing.title, *listing.items, "UNDO goes back"]
        return [listing.title, dice, place, "NEXT goes down, ROLL chooses, UNDO goes back"]
    if (before.title, before.items) == (listing.title, listing.items):
        return ["" if before.dice == listing.dice else dice, place]
    return [listing.title, *listing.items] if listing.report else [listing.title, dice, place]


def _of_dice(dice: Iterable[ShownDie], before_the_last: str = ",") -> str:
    faces = [_of_die(die) for die in dice]
    if len(faces) < 2:
        return "".join(faces)
    return f"{', '.join(faces[:-1])}{before_the_last} {faces[-1]}"


def _of_die(die: ShownDie) -> str:
    face = f"red {die.face}" if die.red else str(die.face)
    return f"perhaps {face}" if die.unsure else face


def _speakable(sentences: Iterable[str]) -> str:
    ended = (text if text[-1] in ".?!" else f"{text}." for text in sentences if text)
    # The voice would spell out a word in capitals.
    text = _WORDS_IN_CAPITALS.sub(lambda word: word[0].capitalize(), " ".join(ended))
    return re.sub(r"\b([1-6])r\b", r"red \1", text)
