"""The latest state of the table, for the pages. A slow page misses states, and holds up nobody."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import count

import msgspec

from farkle_pi.announcement import Announcement, AnnouncementKind
from farkle_pi.game.rules_card import conditions
from farkle_pi.view.screens import Banner, Pairing
from farkle_pi.view.view import View

ANNOUNCEMENTS_KEPT = 8
_PAIRING = Banner("PAIRING", "The code is on the box")


class PageState:
    """One state of the table, as the pages are sent it."""

    def __init__(self, view: View, news: tuple[Announcement, ...], said: tuple[int, str]) -> None:
        self.view, self._news, self._said = view, news, said

    @cached_property
    def json(self) -> str:
        """Made once, on the page's thread."""
        view, (number, words) = self.view, self._said
        # A PIN is for somebody at the table: a phone that may only watch could use it to play.
        screen, passing = (
            _PAIRING if isinstance(s, Pairing) else s for s in (view.steady, view.screen)
        )
        state = {
            "step": view.step,
            "board": view.board,
            "screen": screen,
            "banner": passing if isinstance(passing, Banner) and passing != screen else None,
            "conditions": list(conditions(view.board.rules)),
            "news": [str(news) for news in self._news],
            "said": {"number": number, "words": words},
        }
        return msgspec.json.encode(state).decode()


class Feed:
    """Holds the latest state, and calls `changed` when there is a new one."""

    def __init__(self) -> None:
        self.latest: PageState | None = None
        self.changed: Callable[[], object] = lambda: None
        self._news, self._numbers, self._said = (
            deque[Announcement](maxlen=ANNOUNCEMENTS_KEPT),
            count(1),
            (0, ""),
        )

    def post(self, view: View, news: Sequence[Announcement], words: str) -> None:
        """Called on the game's thread, so it does as little as it can."""
        self._news.extend(
            item
            for item in news
            if item.kind not in (AnnouncementKind.PICKED, AnnouncementKind.PROMISED)
        )
        if words:
            self._said = (
                next(self._numbers),
                _PAIRING.text if isinstance(view.steady, Pairing) else words,
            )
        self.latest = PageState(view, tuple(self._news), self._said)
        self.changed()
