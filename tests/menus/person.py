"""Somebody who works a real table's buttons, on gpiozero's mock pins."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations_with_replacement
from pathlib import Path
from queue import SimpleQueue

from gpiozero.pins.mock import MockFactory

from farkle_pi.box import gpio
from farkle_pi.events.announcement import Announcement
from farkle_pi.events.button import Button
from farkle_pi.events.events import Event, Fault, Press
from farkle_pi.game.dice import Faces, is_red, pips, spell
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.game.seating import UNNAMED
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.recording.recorder import Recorder
from farkle_pi.settings.settings import Settings
from farkle_pi.store.journal import Journal
from farkle_pi.store.settings_store import SETTINGS_FILE, SettingsStore
from farkle_pi.support.faults import Device
from farkle_pi.table.ports import Host
from farkle_pi.table.table import Table
from farkle_pi.view.screens import Listing, Screen

SECONDS_A_PRESS = 2.0


class Person:
    """Somebody at a live box, who reads its screen and works its buttons. `presses` counts."""

    def __init__(self, pins: MockFactory) -> None:
        self.felt = SimpleQueue[tuple[Button, bool]]()  # what the box made of each push
        self._pins = {button: pins.pin(pin) for button, pin in gpio.button_pins(Settings()).items()}
        self.sit_at(new_table())

    def sit_at(self, table: Table) -> "Person":
        """Start again at another table. The buttons stay, since they are slow to close."""
        self.table = table
        self.presses = 0
        self.now = 0.0
        self.announcements: list[Announcement] = []
        return self

    @property
    def screen(self) -> Screen:
        """The screen, once any banner has gone."""
        return self.table.view(self.now).steady

    @property
    def listing(self) -> Listing:
        """The list that is on the screen."""
        screen = self.screen
        assert isinstance(screen, Listing), screen
        return screen

    def happen(self, event: Callable[[float], Event]) -> None:
        """Give the table an event, a moment later."""
        self.now += SECONDS_A_PRESS
        self.announcements += self.table.handle(event(self.now)).announcements

    def press(self, button: Button, held: bool = False) -> None:
        """Push a button's pin low, and let go: at once, or when the box has felt the hold."""
        pin = self._pins[button]
        pin.drive_low()
        while held and self.felt.empty():
            time.sleep(0.01)
        pin.drive_high()
        pin.clear_states()
        self.presses += 1
        self.happen(lambda at: Press(at, *self.felt.get(timeout=10)))

    def choose(self, *labels: str, held: bool = False) -> None:
        """For each label, walk the list the shorter way round and press ROLL."""
        for label in labels:
            items = self.listing.items
            down = (items.index(label) - self.listing.index) % len(items)
            up = len(items) - down
            for _ in range(min(up, down)):
                self.press(Button.BANK if up < down else Button.NEXT)
            self.press(Button.ROLL, held)

    def spell(self, name: str) -> None:
        """Spell a name, and stop as soon as the list has it."""
        for letter in name.upper():
            if f"Done: {name}" in self.listing.items:
                break
            self.choose(next(item for item in self.listing.items if letter in item.split()), letter)
        self.choose(f"Done: {name}")

    def enter(self, faces: Faces) -> None:
        """Enter a throw, lowest die first as the screen says."""
        entered: Faces = ()
        for face in sorted(faces, key=pips):
            self.choose(spell((*entered, pips(face))), held=is_red(face))
            entered = (*entered, face)

    def say_how_many(self, count: int) -> None:
        """Answer a new box's first question."""
        label = "1 player" if count == 1 else f"{count} players"
        if label not in self.listing.items:
            self.choose("More players")
        self.choose(label)


def new_table(
    players: Sequence[str] = UNNAMED,
    rules: Rules | None = None,
    folder: Path | None = None,
    host: Host | None = None,
) -> Table:
    """The table of a live box. By default the box is new, and saves nothing."""
    settings_store = SettingsStore(folder / SETTINGS_FILE if folder else None)
    game = Game.start(players, rules, roll_off=players == UNNAMED)
    journal = Journal()
    journal.begin(game)
    return Table(game, journal, Recorder(None, PictureCache()), settings_store, host or Host())


@contextmanager
def at_the_buttons() -> Iterator[Person]:
    """A person at a new box."""
    pins = MockFactory()
    person = Person(pins)
    with gpio.buttons(Settings(), lambda *press: person.felt.put(press), pins):
        yield person


def presses_for_each_throw(person: Person) -> list[int]:
    """For every throw of six dice with no camera, counting the ROLL that opens the list."""
    person.sit_at(new_table(["Ann", "Bob"])).happen(lambda at: Fault(at, Device.CAMERA, "None"))
    counts = []
    for faces in combinations_with_replacement(range(1, 7), 6):
        before = person.presses
        person.announcements.clear()
        person.press(Button.ROLL)
        person.enter(faces)
        counts.append(person.presses - before)
        assert person.announcements[0].text == f"Ann threw {spell(faces)}"
        person.press(Button.UNDO)
    return counts


def presses_to_start(person: Person, count: int) -> int:
    """From a new box to a game of so many players, which a throw would score."""
    person.sit_at(new_table()).say_how_many(count)
    assert len(person.table.game.scores) == count
    return person.presses
