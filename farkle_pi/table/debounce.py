"""Drops the presses on the box that nobody can have meant. A page names its step instead."""

from math import inf

from farkle_pi.events.button import Button
from farkle_pi.events.events import Press
from farkle_pi.referee.questions import Question

DOUBLE_PRESS = 1.0  # seconds
QUESTION_IS_DEAF = 0.7  # seconds. A press as quick as this was on its way before the question.


class Debouncer:
    """Sits between the buttons and the game. Menus take every press."""

    def __init__(self) -> None:
        self.banked_at = -inf

    def lets_through(self, press: Press, question: Question | None) -> bool:
        """Whether this press counts. `question` is the one that is open, if any."""
        if press.held and press.button in (Button.ROLL, Button.UNDO):  # These only open a list.
            return True
        if question and press.at - question.asked_at < QUESTION_IS_DEAF:
            return False
        if press.button is Button.BANK:
            if press.at - self.banked_at < DOUBLE_PRESS:
                return False
            self.banked_at = press.at
        return True
