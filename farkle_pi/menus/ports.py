"""What the menus read from outside. They change nothing themselves, and only give actions."""

from collections.abc import Mapping
from typing import Protocol

from farkle_pi.game.rules import Rules
from farkle_pi.settings.settings import Settings


class SavedGames(Protocol):
    """The games that the menu can offer to continue."""

    def unfinished(self) -> Mapping[int, Mapping[str, int]]:
        """The scores of the other games that can be continued, by id, the latest first."""


class SavedSettings(Protocol):
    """The settings and rule sets that the menu shows."""

    @property
    def current(self) -> Settings:
        """The settings as they are now."""

    def rule_sets(self) -> Mapping[str, Rules]:
        """The family's saved rules, and then the presets, by name."""

    def next_rules(self) -> Rules | None:
        """The saved rules that wait for the next game, if any."""
