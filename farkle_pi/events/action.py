"""An action is one thing that a menu, the page, a script or a bot can ask for."""

from enum import IntEnum
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import astuple

from farkle_pi.events.forms import Form


class Asker(IntEnum):
    """Who may ask for an action. Each may ask for whatever those after it may."""

    BOX = 0  # Its menus, its devices and its bots. There is no order for it.
    TABLE = 1  # A page that plays for the whole table.
    MOVER = 2  # A remote seat, in its own turn.
    SEAT = 3  # A remote seat at any time, about itself.


class Action(Struct, frozen=True, tag_field="do"):
    """The base of every action. Its tag is its order, and without spaces its script step."""

    asker: ClassVar[Asker] = Asker.BOX
    line: ClassVar[Form | None] = None  # How a script spells its fields. With None, it has no step.
    needs_step: ClassVar[bool] = False  # It would mean something else a moment later.
    in_a_question: ClassVar[bool] = False  # It may be asked for while a question is open.
    in_a_bots_turn: ClassVar[bool] = True

    @classmethod
    def order(cls) -> str:
        """Its name, as the page sends it in `do`."""
        return str(cls.__struct_config__.tag)

    @classmethod
    def step(cls) -> str:
        """The first word of its script line."""
        return (cls.line and cls.line.step) or cls.order().replace(" ", "")

    @classmethod
    def parse(cls, words: str) -> Self:
        """The action that the words after its step stand for.

        Raises:
            InvalidInputError: The words are wrong.
        """
        assert cls.line
        return cls(*cls.line.read(words))

    def __str__(self) -> str:
        """Its script line."""
        return (
            f"{self.step()} {self.line.write(*astuple(self))}".strip() if self.line else repr(self)
        )
