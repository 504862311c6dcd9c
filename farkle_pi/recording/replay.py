"""Plays scripts, bundles, folders of pictures and videos through a table with no devices."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from farkle_pi.events import actions
from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Still
from farkle_pi.events.events import Command, Event, Press, Tick
from farkle_pi.game.dice import either, spell
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.recording import unattended
from farkle_pi.recording.bundle import Bundle
from farkle_pi.recording.changes import Change, differences
from farkle_pi.recording.parse import SECONDS_A_STEP, Expect, See, Watch, parse
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.recording.recorder import Recorder
from farkle_pi.referee.referee import State
from farkle_pi.referee.story import Status, shown_by
from farkle_pi.store.journal import Journal
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.support.errors import FarkleError, InvalidInputError
from farkle_pi.support.text import read_text
from farkle_pi.table.debounce import Debouncer
from farkle_pi.table.table import Table
from farkle_pi.vision.suffixes import PICTURE_SUFFIXES, is_folder, is_video

if TYPE_CHECKING:
    from farkle_pi.vision.reader import Reader
    from farkle_pi.watching.video import Playback

HAS_NO_MOVES = "This recording holds no moves, so today's referee judges it. Scores may differ"

log = logging.getLogger(__name__)


class ReplayedGame:
    """One game at a table that saves nothing. `tell` is given each announcement."""

    def __init__(self, game: Game, tell: Callable[[Announcement], None]) -> None:
        self.table = Table(game, Journal(), Recorder(None, PictureCache()), SettingsStore())
        self.counts = Counter[AnnouncementKind]()
        self.differences: int | None = None  # from the recorded moves, if they were compared
        self._tell = tell
        self._recorded_question_is_open = False

    def announce(self, announcements: Iterable[Announcement]) -> None:
        """Count and tell each announcement."""
        for announcement in announcements:
            self.counts[announcement.kind] += 1
            self._tell(announcement)

    def repeat(self, changes: Iterable[Change]) -> None:
        """Make recorded moves as they were made, with no referee."""
        game = self.table.game
        for change in changes:
            game, announcements = change.made_in(game)
            self._recorded_question_is_open = change.asking
            self.announce(announcements)
        self.table.scorekeeper.switch_to(game)

    def compare_with(self, recorded: Game) -> None:
        """Say where this game differs from the one that was recorded."""
        found = list(differences(recorded, self.table.game))
        self.differences = len(found)
        scores = ", ".join(f"{name} {score}" for name, score in recorded.scores.items())
        verdict = f"The recorded scores: {scores}" if found else "Every move is as it was recorded"
        self.announce(map(Announcement.note, [*found, verdict]))

    def play(self, event: Event) -> None:
        """Give the table one event.

        Raises:
            FarkleError: The event is a command that is not allowed.
        """
        handled = self.table.handle(event)
        if handled.refusal:
            raise handled.refusal
        self.announce(handled.announcements)

    def result(self) -> dict[str, object]:
        """The state of the game, as `replay --json` prints it."""
        game = self.table.game
        return {
            "scores": game.scores,
            "turn": game.turn,
            "turn_points": game.turn_points,
            "winner": game.winner,
            "winners": game.winners,
            "asking": self._recorded_question_is_open or self.table.referee.question is not None,
            "questions": self.counts[AnnouncementKind.QUESTION],
            "refused": self.counts[AnnouncementKind.REFUSED],
            "differences": self.differences,
        }

    def check(self, expect: Expect) -> None:
        """Check an `expect` line of a script.

        Raises:
            InvalidInputError: The game is not as the line expects.
        """
        game = self.table.game
        if expect.what == "score":
            found: object = game.seat_named(expect.name).score
        else:
            found = self.result()[expect.what]
        wanted, got = (_as_typed(value) for value in (expect.value, found))
        if wanted.casefold() != got.casefold():
            what = f"{expect.what} {expect.name}".strip()
            raise InvalidInputError(f"expected {what} {wanted}, found {got}")


def _as_typed(value: object) -> str:
    """A value as a script would spell it."""
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


class Replayer:
    """Replays files, each as a game of its own.

    Args:
        players: Who plays, unless the file says. The same goes for `rules`.
        tell: Is given each announcement.
        make_reader: Is called only when there is a picture to read.
        reread: Whether to read a bundle's pictures again, and judge it from those readings.
        track: Wraps the pictures of a folder, to show progress.
        rejudge: Whether the referee judges a bundle again, in place of its stored moves.
    """

    def __init__(
        self,
        players: list[str],
        rules: Rules,
        tell: Callable[[Announcement], None],
        make_reader: Callable[[], "Reader"],
        reread: bool = False,
        track: Callable[[list[Path]], Iterable[Path]] = iter,
        rejudge: bool = False,
    ) -> None:
        self._players = players
        self._rules = rules
        self._tell = tell
        self._make_reader = make_reader
        self._reread = reread
        self._track = track
        self._rejudge = rejudge

    @cached_property
    def _reader(self) -> "Reader":
        return self._make_reader()

    def replay(self, path: Path) -> ReplayedGame:
        """Play a script, a bundle, a folder of pictures or a video to its end.

        Raises:
            FarkleError: The file cannot be read, or a line of it is wrong.
        """
        if path.suffix.lower() in PICTURE_SUFFIXES and not is_folder(path):
            raise InvalidInputError(f"{path}: one picture is no game. Give its folder instead")
        if is_folder(path):
            return self._folder(path)
        if is_video(path):
            return self._video(path)
        if path.suffix.lower() == ".zip":
            return self._bundle(Bundle(path))
        return self._script(path)

    def _script(self, path: Path) -> ReplayedGame:
        script = parse(read_text(path), str(path), path.parent, self._players, self._rules)
        game = Game.start(script.players, script.rules, roll_off=script.roll_off)
        replayed = ReplayedGame(game, self._tell)
        camera: Playback | None = None
        for number, step in script.steps:
            watched = camera.now if camera else 0.0
            try:
                if isinstance(step, Expect):
                    replayed.check(step)
                elif isinstance(step, Watch):
                    if (
                        not camera
                    ):  # As in live play, dice that lie there at the start are no throw.
                        camera, replayed.table.camera.tray_known = self._camera(), False
                    for at, _frame, events in camera.show(step.video):
                        for event in (*events, Tick(at)):
                            replayed.play(replace(event, at=round(step.at + max(at, 0), 3)))
                elif isinstance(step, See):
                    reading = self._reader.read(step.picture)
                    replayed.play(Still(step.at + watched, reading.dice, reading.sure))
                else:
                    replayed.play(replace(step, at=step.at + watched))
            except FarkleError as error:
                raise type(error)(f"{path}, line {number}: {error}") from error
        return replayed

    def _bundle(self, bundle: Bundle) -> ReplayedGame:
        replayed = ReplayedGame(bundle.game, self._tell)
        if bundle.changes is None:
            replayed.announce([Announcement.note(HAS_NO_MOVES)])
            self._judge(bundle, replayed)
        elif self._rejudge or self._reread:
            recorded = ReplayedGame(bundle.game, lambda announcement: None)
            recorded.repeat(bundle.changes)
            self._judge(bundle, replayed)
            replayed.compare_with(recorded.table.game)
        else:
            replayed.repeat(bundle.changes)
        return replayed

    def _judge(self, bundle: Bundle, replayed: ReplayedGame) -> None:
        """Give the script straight to the referee, since it holds only what got past the table."""
        debouncer = Debouncer()
        for number, step in bundle.script.steps:
            if isinstance(step, Expect | See | Watch):
                continue
            question = replayed.table.referee.question
            if isinstance(step, Press) and not debouncer.lets_through(step, question):
                continue
            if self._reread and isinstance(step, Still):
                step = self._read_again(step, bundle)
            try:
                handled = replayed.table.scorekeeper.handle(step)
                announcements = handled.announcements
                if handled.refusal:
                    announcements.append(Announcement.refusal(str(handled.refusal)))
            except FarkleError as error:  # The line was an answer to the game as it then stood.
                log.debug("A recorded line was refused", exc_info=True)
                announcements = [Announcement.refusal(f"line {number} is left out: {error}")]
            replayed.announce(announcements)

    def _read_again(self, still: Still, bundle: Bundle) -> Still:
        from farkle_pi.vision.pictures import open_shrunk

        jpeg = bundle.picture(still.picture) if still.picture else None
        if not still.picture or not jpeg:
            return still
        reading = self._reader.read(open_shrunk(jpeg, still.picture)[0])
        return replace(still, dice=reading.dice, sure=reading.sure)

    def _camera(self) -> "Playback":
        from farkle_pi.watching.video import Playback
        from farkle_pi.watching.watcher import Watcher

        return Playback(Watcher(self._reader))

    def _game_with_no_presses(self) -> ReplayedGame:
        if not self._rules.dice_tell_the_whole_game:
            raise InvalidInputError(
                f"Dice alone cannot tell a game of {self._rules.name}: use a script"
            )
        return ReplayedGame(Game.start(self._players, self._rules), self._tell)

    def _video(self, path: Path) -> ReplayedGame:
        """Score a video as in live play. A full set of dice, or the end, stands for BANK."""
        replayed, camera = self._game_with_no_presses(), self._camera()
        for event in [event for shown in camera.whole(path) for event in shown.events]:
            unattended.see(replayed, event)
        referee, end = replayed.table.referee, camera.now
        if referee.state is State.MOVING:  # BANK would wait for the dice to rest.
            unattended.see(replayed, Still(end, referee.tray))
        if replayed.table.referee.story.status is Status.UNSURE:
            replayed.play(Press(end, Button.ROLL))
        unattended.close_turn(replayed, end + SECONDS_A_STEP)
        unattended.guess_answers(replayed, end + 2 * SECONDS_A_STEP)
        return replayed

    def _folder(self, path: Path) -> ReplayedGame:
        """Score one throw for each picture. A full set of dice, or the end, closes a turn."""
        from farkle_pi.vision.pictures import files_in

        replayed, now = self._game_with_no_presses(), 0.0
        readings = [(each.name, self._reader.read(each)) for each in self._track(files_in(path))]
        for name, still in readings:
            game = replayed.table.game
            faces = shown_by(still.dice, game)
            now += 2 * SECONDS_A_STEP
            if len(faces) == game.rules.dice and len(faces) not in game.throw_sizes:
                unattended.close_turn(replayed, now - SECONDS_A_STEP)
                game = replayed.table.game
            if not still.sure:
                self._tell(
                    Announcement(
                        AnnouncementKind.UNSURE,
                        f"{name}: not sure of the dice; taken as {spell(faces) or 'none'}",
                    )
                )
            if len(faces) in game.throw_sizes:
                replayed.play(Command(now, actions.Dice(faces)))
            elif faces:
                why = (
                    f"{game.turn} can throw {either(game.throw_sizes)}"
                    if game.turn
                    else "the game is over"
                )
                self._tell(
                    Announcement(
                        AnnouncementKind.UNSURE,
                        f"{name}: left out, as it shows {len(faces)} dice and {why}",
                    )
                )
        unattended.close_turn(replayed, now + SECONDS_A_STEP)
        return replayed
