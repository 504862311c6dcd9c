import pytest

from tests.menus.person import at_the_buttons, new_table


@pytest.fixture(scope="session")
def buttons():
    with at_the_buttons() as person:
        yield person


@pytest.fixture
def person(buttons):
    """Somebody at a new box, whose presses go through gpiozero's mock pins."""
    return buttons.sit_at(new_table())
