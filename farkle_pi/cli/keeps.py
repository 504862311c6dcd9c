"""`farkle-pi keeps` lists the ways to score a throw."""

import sys
from collections.abc import Iterator
from functools import partial
from io import TextIOWrapper
from typing import Annotated

import typer

from farkle_pi.cli.options import DataDir, Json, RulesName, load_rules
from farkle_pi.cli.output import complain, dice_as_json, emit, print_keeps
from farkle_pi.game.dice import faces_of, plain, spell
from farkle_pi.game.scoring import legal_keeps, wins_at_once
from farkle_pi.recording.parse import LONGEST_LINE
from farkle_pi.support.errors import InvalidInputError


def _typed_lines() -> Iterator[tuple[str, str]]:
    """Each throw on standard input, after the words that say where it is."""
    if not sys.stdin:
        raise InvalidInputError("standard input is closed")
    lines = TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "replace")
    for number, line in enumerate(iter(partial(lines.readline, LONGEST_LINE), ""), 1):
        if line.strip():
            yield f"line {number}: ", line.strip()


def keeps(
    dice: Annotated[
        list[str], typer.Argument(help="Faces, or - for one throw a line on standard input.")
    ],
    rules: RulesName = "standard",
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """List a throw's legal keeps, best first. Example: farkle-pi keeps 1 1 5 2 3 4"""
    rule_set = load_rules(rules, data_dir)
    if rule_set.turns_are_entered:
        raise InvalidInputError(f"{rule_set.name} is played with cards, so it has no keeps")
    throws = _typed_lines() if dice == ["-"] else [("", " ".join(dice))]
    failed = False
    for where, throw in throws:
        try:
            faces = faces_of(throw) if rule_set.red_faces else plain(faces_of(throw))
            if not 1 <= len(faces) <= rule_set.dice:
                raise InvalidInputError(f"a throw has 1 to {rule_set.dice} dice, not {len(faces)}")
        except InvalidInputError as error:
            complain(f"{where}{error}")
            failed = True
            continue
        found = legal_keeps(rule_set, faces)
        if as_json:
            listed = [
                {**dice_as_json(keep.dice), "points": keep.points} for keep in found if keep.dice
            ]
            emit({**dice_as_json(faces), "keeps": listed})
        else:
            print(spell(faces))
            if wins_at_once(rule_set, faces):
                print("  This throw wins the game")
            else:
                print_keeps(found)
    raise typer.Exit(failed)
