"""Works out what there is to say after each event, in both forms, and says nothing twice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from farkle_pi.box.sound import caller, full_form
from farkle_pi.box.sound.pronouncing import as_spoken, can_say
from farkle_pi.box.sound.screen_words import of_screen
from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.game import moves
from farkle_pi.support.language import language
from farkle_pi.support.words import _
from farkle_pi.view.hints import advice_in
from farkle_pi.view.player_colours import stand_ins, with_colours_for
from farkle_pi.view.screens import Listing, Turn
from farkle_pi.view.view import View

# What these have to say is on the screen, which is read out in their place.
_SAID_BY_THE_SCREEN = (
    AnnouncementKind.PICKED,
    AnnouncementKind.PROMISED,
    AnnouncementKind.QUESTION,
    AnnouncementKind.UNSURE,
)


@dataclass(frozen=True)
class Said:
    """What is new to say, in the table's language. Any of it may be empty."""

    words: str = ""  # by the voice, in the form that is set
    full: str = ""  # for a screen reader, which has no use for the box's own menus
    throw: str = ""  # the last throw in full, for whoever asks to hear it again
    cuts_in: bool = True  # If not, the voice first finishes what it is saying.


class Narrator:
    """Follows one table. Give it every view, in order."""

    def __init__(self) -> None:
        self._before: View | None = None
        self._throw: list[str] = []

    def said(self, view: View, announcements: Sequence[Announcement], form: str = "caller") -> Said:
        """What to say now. `form` is the setting `voice_form`."""
        before, self._before = self._before, view
        calls, full = self._of_announcements(announcements)
        more_calls, more_full = self._of_play(view, before, announcements)
        calls, full = calls + more_calls, full + more_full
        voice = list(full if form == "full" else calls)
        cuts_in = bool(announcements)
        cover, covered = view.cover, before.cover if before else None
        if cover and cover != covered:
            is_a_report = isinstance(cover, Listing) and cover.report and not covered
            voice += self._throw if is_a_report else []
            voice += of_screen(cover, covered, with_buttons=form == "full")
            if isinstance(cover, Listing) and cover.asking:
                full += [cover.title] if not isinstance(covered, Listing) else []
            cuts_in = True
        names = [seat.name for seat in view.board.seats]
        return Said(
            _sentences(voice, view, stand_ins(names, can_say)),
            _sentences(full, view, {}),
            _sentences(self._throw, view, {}),
            cuts_in,
        )

    def _of_announcements(
        self, announcements: Sequence[Announcement]
    ) -> tuple[list[str], list[str]]:
        calls: list[str] = []
        full: list[str] = []
        for game, group in groupby(announcements, key=lambda each: each.after):
            told = list(group)
            if game and game.last:
                calls += caller.of_move(game, told)
                in_full = list(full_form.of_move(game, told))
                full += in_full
                if isinstance(game.last.move, moves.Throw):
                    self._throw = in_full
            else:
                others = [each.text for each in told if each.kind not in _SAID_BY_THE_SCREEN]
                calls += others
                full += others
        return calls, full

    def _of_play(
        self, view: View, before: View | None, announcements: Sequence[Announcement]
    ) -> tuple[list[str], list[str]]:
        """What has changed on the table, beyond the moves."""
        calls: list[str] = []
        full: list[str] = []
        kinds = {announcement.kind for announcement in announcements}
        turn, earlier = view.turn, before.turn if before else None
        afresh = not before or AnnouncementKind.UNDONE in kinds
        if turn and (afresh or AnnouncementKind.THROW in kinds or _dice(turn) != _dice(earlier)):
            self._throw = [full_form.of_throw(turn), turn.rule]
            full += self._throw
            if turn.bank is None or any(die.unsure for die in turn.dice):
                calls.append(view.note)
                full.append(view.note)
        elif turn and earlier and (turn.dice, turn.bank) != (earlier.dice, earlier.bank):
            calls += caller.of_keep(turn) if turn.bank != earlier.bank else []
            full += [*full_form.of_keep(turn), turn.rule if turn.rule != earlier.rule else ""]
        elif turn and AnnouncementKind.PROMISED in kinds:
            full += full_form.of_keep(turn)
        mover = next((seat for seat in view.board.seats if seat.id == view.board.mover), None)
        has_passed = afresh or earlier or kinds & {AnnouncementKind.BANKED, AnnouncementKind.FARKLE}
        if mover and not turn and (has_passed or (before and before.board.mover != mover.id)):
            whose = _("{name}'s turn, with {points}", name=mover.name, points=mover.score)
            full += [mover.name if view.board.to_lead else whose, view.note]
        for news, old in zip(_asides(view), _asides(before), strict=True):
            if news and news != old and not any(news == each.text for each in announcements):
                calls.append(news)
                full.append(news)
        return calls, full


def _dice(turn: Turn | None) -> object:
    return turn and (turn.player, [(die.face, die.red, die.unsure) for die in turn.dice])


def _asides(view: View | None) -> tuple[str, str, str]:
    """What is said once when it comes up: a guess, a hint, and why the box cannot see."""
    if not view:
        return "", "", ""
    assumption, hint = view.board.assumption, view.board.hint
    return assumption.text if assumption else "", advice_in(hint) if hint else "", view.blind


def _sentences(parts: Iterable[str], view: View, colours: dict[str, str]) -> str:
    said = (with_colours_for(colours, language(view.language), part).rstrip("_") for part in parts)
    ended = (text if text[-1] in ".?!" else f"{text}." for text in said if text)
    return as_spoken(" ".join(ended), view.language)
