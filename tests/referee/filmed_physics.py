"""Games whose dice obey physics, filmed for the real watcher and reader."""

from collections import Counter
from math import hypot

from msgspec.structs import asdict, replace

from farkle_pi.events.camera_events import Account, Die, Still
from farkle_pi.events.events import Event, Press
from farkle_pi.sim.acts import Act, Cube, Lay, Push
from farkle_pi.sim.film import FRAME, Film
from farkle_pi.sim.paint import Array
from farkle_pi.vision.reader import Reader
from farkle_pi.watching.watcher import Watcher
from tests.referee.evening import Evening, Figures, Onlooker
from tests.referee.physical_players import STYLES, PhysicalFamily

FRAMES_AT_REST = 7
# These players hurry far more than others do, since the account matters only with no still between.
HURRIED = {"no still between throws": 0.4}


class Camera(Onlooker):
    """Films each act for the real watcher and reader, and checks the accounts against the truth."""

    def __init__(self, seed: int, reader: Reader) -> None:
        self.film = Film(seed)
        self.watcher = Watcher(reader)
        self.filmed: list[tuple[float, list[Event]]] = []  # Each act's start, and its events.
        self.tally = Counter[tuple[str, str]]()  # By the account's word: true, said, and wrong.
        self._truth: dict[str, set[Cube]] = {word: set() for word in asdict(Account())}
        self._at_last_still: set[Cube] = set()
        self._last_still = Still(0, ())
        self._clock = -1.0
        self._watch([self.film.frame] * FRAMES_AT_REST)

    def _watch(self, frames: list[Array]) -> list[Event]:
        events: list[Event] = []
        for frame in frames:
            self._clock += FRAME
            events += self.watcher.feed(self._clock, frame)
        return events

    def events(self, act: Act, now: float) -> list[Event]:
        """What the watcher makes of the act's frames."""
        events: list[Event] = (
            [Press(now, act.button)] if isinstance(act, Push) else self._film(act, now)
        )
        self.filmed.append((now, events))
        return events

    def _film(self, lay: Lay, now: float) -> list[Event]:
        gone, came = set(self.film.dice) - set(lay.dice), set(lay.dice) - set(self.film.dice)
        self._truth["knocked" if lay.thrown else "lifted"] |= gone & self._at_last_still
        self._truth["rolled" if lay.thrown else "placed"] |= came
        frames = list(self.film.frames(lay))
        self._clock = max(self._clock, now)
        if lay.seen:
            frames += [self.film.frame] * FRAMES_AT_REST
        else:
            frames.pop()  # The next act follows with no frame at rest.
        events = self._watch(frames)
        for still in (event for event in events if isinstance(event, Still)):
            self._check(still)
        return events

    def _check(self, still: Still) -> None:
        self._truth["unmoved"] = self._at_last_still & set(self.film.dice)
        height, width = self.film.frame.shape[:2]
        for word, places in asdict(still.account or Account()).items():
            dice = self._truth[word]
            if word in ("rolled", "placed"):
                dice = dice & set(self.film.dice)
            true = [(x * width, y * height) for x, y in map(self.film.place_of, dice)]
            near = 0.8 * self.film.die_width
            right = sum(any(hypot(x - a, y - b) < near for a, b in true) for x, y in places)
            self.tally[word, "true"] += len(true)
            self.tally[word, "said"] += len(places)
            self.tally[word, "wrong"] += len(places) - right
            self._truth[word] = set()
        self._at_last_still = set(self.film.dice)
        self._last_still = still

    def lying(self, tray: list[Cube]) -> tuple[Die, ...]:
        """The dice of the last still."""
        return self._last_still.dice


class WithoutAccounts(Onlooker):
    """Gives the events that a camera gave before, with their accounts left out."""

    def __init__(self, camera: Camera) -> None:
        self._filmed = iter(camera.filmed)
        self._dice: tuple[Die, ...] = ()

    def events(self, act: Act, now: float) -> list[Event]:
        """The events of the next act that was filmed."""
        then, filmed = next(self._filmed)
        events: list[Event] = []
        for event in filmed:
            if isinstance(event, Still):
                self._dice = event.dice
                event = replace(event, account=None)
            events.append(replace(event, at=event.at + now - then))
        return events

    def lying(self, tray: list[Cube]) -> tuple[Die, ...]:
        """The dice of the last still."""
        return self._dice


def play(style: str, seed: int, turns: int, reader: Reader) -> tuple[Camera, Figures, Figures]:
    """Film one game. The figures are first with the accounts, and then without them."""
    camera = Camera(seed, reader)
    with_accounts = _figures(style, seed, turns, camera)
    return camera, with_accounts, _figures(style, seed, turns, WithoutAccounts(camera))


def _figures(style: str, seed: int, turns: int, onlooker: Onlooker) -> Figures:
    evening = Evening(STYLES[style] | HURRIED, seed, PhysicalFamily, onlooker)
    for _ in range(turns):
        evening.turn()
    return evening.figures
