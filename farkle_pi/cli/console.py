"""Runs a box for `farkle-pi play`, and tells the person who started it what happens."""

import signal
from collections.abc import Callable, Mapping
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue
from socket import socket
from threading import Event, Thread
from typing import TYPE_CHECKING

from farkle_pi.cli.output import complain, emit, print_announcement, print_result, report
from farkle_pi.cli.phone_code import show_phone_code
from farkle_pi.events.announcement import Announcement
from farkle_pi.events.button import Button
from farkle_pi.smart_home.game_event import GameEvent
from farkle_pi.support.errors import StorageError
from farkle_pi.support.faults import Device
from farkle_pi.support.language import language
from farkle_pi.support.logs import log_held_back
from farkle_pi.web.address import page_address

if TYPE_CHECKING:
    from farkle_pi.app import Box
    from farkle_pi.box.terminal import Terminal

STOP_SIGNALS = ("SIGTERM", "SIGINT", "SIGHUP")  # Windows lacks the last.


def _stop_on_signals(stop: Event) -> None:
    """A handler can interrupt another, or `stop.set`, so it must take no lock."""
    signals = SimpleQueue[int]()
    for name in STOP_SIGNALS:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: signals.put(number))

    def wait() -> None:
        signals.get()
        stop.set()

    Thread(target=wait, name="signals", daemon=True).start()


def _print_event(event: GameEvent) -> None:
    kind = event.announcement.kind if event.announcement else event.event_type
    emit({"event": kind, **event.as_json()})


@dataclass(frozen=True)
class Console:
    """Where `play` reports: a whole terminal, plain lines or JSON.

    Args:
        terminal: The terminal to take over, or None to print lines.
        listening: The page's socket.
        host: The address that the socket was asked to listen on.
    """

    terminal: "Terminal | None"
    as_json: bool
    listening: socket
    host: str

    def run(
        self,
        box: "Box",
        press: Callable[[Button, bool], None],
        keys: Mapping[str, Callable[[], None]],
    ) -> None:
        """Play until the box is stopped, and then print the scores.

        Args:
            press: Presses a button for a key in the terminal.
            keys: What other keys do.

        Raises:
            StorageError: Not all of the game could be saved.
        """
        _stop_on_signals(box.stop)
        terminal = self.terminal
        all_keys = {"q": box.stop.set, **keys}
        with ExitStack() as screen:
            if terminal:
                screen.enter_context(log_held_back())
                screen.enter_context(terminal.taken_over())
                box.threads.attach(
                    Device.KEYBOARD, nullcontext, lambda _: terminal.listen(press, all_keys)
                )
            self._tell_players(box)
            box.serve(self.listening, self.host)
            self._tell_address()
            show_phone_code(
                box, terminal, self.as_json, page_address(self.listening, from_here=True)
            )
            box.run(partial(self._tell, box), _print_event if self.as_json else None)
        if box.unsaved:
            raise StorageError(box.unsaved)
        self._tell_result(box)

    def _tell(self, box: "Box", announcement: Announcement) -> None:
        if self.terminal:
            self.terminal.say(language(box.table.presenter.language).say(str(announcement)))
        elif announcement.fault_code and not self.as_json:
            complain(str(announcement))
        else:
            print_announcement(announcement, self.as_json)

    def _tell_players(self, box: "Box") -> None:
        game = box.table.game
        start = "Resuming" if game.move_number else "New game"
        self._tell(box, Announcement.note(f"{start}: {', '.join(game.scores)}"))

    def _tell_address(self) -> None:
        address = page_address(self.listening)
        line = f"The page is at {address}"
        if self.terminal:
            self.terminal.pin(line)
        else:
            report({"event": "page", "text": line, "url": address}, line, self.as_json)

    def _tell_result(self, box: "Box") -> None:
        for path in box.recorder.written:
            report({"event": "recorded", "text": str(path)}, f"Recorded {path}", self.as_json)
        game = box.table.game
        result = {"scores": game.scores, "turn": game.turn, "winner": game.winner}
        print_result(game, result, self.as_json)
