"""The commands and flags in the manual. A release may add to these lists, and never take away."""

import pytest
from typer.main import get_command

from farkle_pi.cli import app

EVERY_COMMAND_HAS = "--data-dir --json"
COMMANDS = {
    "play": "--demo --camera --players --rules --record --host --port",
    "pair": "--watch-only",
    "doctor": "--aim --bench --camera",
    "read": "--rules --annotate --weights",
    "keeps": "--rules",
    "replay": "--players --rules --reread --weights",
    "rules": "",
    "odds": "--rules --unopened",
    "advise": "--scores --turn-points --farkles --rules",
    "solve": "--rules --max-minutes",
    "review": "--players --rules",
    "history": "--as",
    "grade": "--sheet --weights",
    "export": "",
}
PRESETS = (
    "boxed doubling flip greed kingdom-come minimal spicy standard ten-thousand twisted zilch zonk"
)


def flags_of(command):
    return {flag for parameter in command.params for flag in parameter.opts}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_keeps_its_flags(name):
    released = {*COMMANDS[name].split(), *EVERY_COMMAND_HAS.split()}
    assert released <= flags_of(get_command(app).commands[name])


def test_the_program_keeps_its_own_flags():
    assert {"--version", "--verbose", "--install-completion"} <= flags_of(get_command(app))


def test_the_presets_keep_their_names(farkle_pi):
    assert set(PRESETS.split()) <= {line["name"] for line in farkle_pi("rules", "--json").lines}


def test_the_exit_statuses(farkle_pi):
    assert farkle_pi("keeps", 1).status == 0
    assert farkle_pi("keeps", 7).status == 1
    assert farkle_pi("keeps").status == 2
