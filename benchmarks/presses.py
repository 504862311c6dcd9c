"""Counts the presses that a first evening takes, on gpiozero's mock pins.

`python -m benchmarks.presses`. The names are Faker's, and not those that the menu knows.
"""

from collections.abc import Sequence
from importlib import import_module
from statistics import mean

from farkle_pi.game.seating import MOST_PLAYERS
from farkle_pi.menus.first_names import FIRST_NAMES
from tests.menus.person import (
    Person,
    at_the_buttons,
    new_table,
    presses_for_each_throw,
    presses_to_start,
)

LOCALES = ("en_US", "en_GB", "de_DE", "fr_FR", "es_ES", "it_IT", "nl_NL", "pl_PL", "en_IN")


def first_names(locale: str, most: int) -> list[str]:
    """Faker's names in a to z: the commonest if it knows how common they are, else a spread."""
    listed = import_module(f"faker.providers.person.{locale}").Provider.first_names
    names = sorted(name for name in set(listed) if name.isascii() and name.isalpha())
    names = [name for name in names if name == name.capitalize()]
    if isinstance(listed, dict):
        return sorted(names, key=lambda name: -listed[name])[:most]
    return names[:: max(1, len(names) // most)][:most]


def presses_a_letter(person: Person, names: Sequence[str]) -> float:
    """From choosing "Spell a name" to the name being taken, with no name remembered."""
    presses = 0
    for name in names:
        person.sit_at(new_table()).choose("2 players", "Enter names here")
        before = person.presses
        person.choose("Spell a name")
        person.spell(name)
        assert person.table.game.turn == name
        presses += person.presses - before
    return presses / sum(map(len, names))


def main() -> None:
    """Print each figure."""
    with at_the_buttons() as person:
        counts = range(1, MOST_PLAYERS + 1)
        print("Players 1 to 12:", [presses_to_start(person, count) for count in counts])
        throws = presses_for_each_throw(person)
        print(f"Six dice: {mean(throws):.1f} on average, {max(throws)} at most")
        for locale in LOCALES:
            names = first_names(locale, 200)
            unknown = [name for name in names if name not in FIRST_NAMES]
            print(
                f"{locale}: {presses_a_letter(person, names):.2f} a letter over {len(names)} names,"
                f" {presses_a_letter(person, unknown):.2f} over the {len(unknown)} not in the menu"
            )


if __name__ == "__main__":
    main()
