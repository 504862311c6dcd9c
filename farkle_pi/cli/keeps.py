"""farkle-pi keeps"""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from farkle_pi.cli.options import Json, RulesName
from farkle_pi.cli.output import complain, emit, print_keeps
from farkle_pi.errors import InvalidInputError
from farkle_pi.game.dice import faces_of, spell
from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import legal_keeps


def _typed_lines() -> Iterator[tuple[str, str]]:
    for number, line in enumerate(sys.stdin.buffer, 1):
        if text := line.decode("utf-8-sig", "replace").strip():
            yield f"line {number}: ", text


def keeps(
    dice: Annotated[
        list[str], typer.Argument(help="Faces, or - for one throw a line on standard input.")
    ],
    rules: RulesName = "standard",
    as_json: Json = False,
) -> None:
    """List a throw's legal keeps, best first. Example: farkle-pi keeps 1 1 5 2 3 4"""
    rule_set, failed = Rules.load(rules), False
    for where, throw in _typed_lines() if dice == ["-"] else [("", " ".join(dice))]:
        try:
            faces = faces_of(throw)
            if not 1 <= len(faces) <= rule_set.dice:
                raise InvalidInputError(f"a throw has 1 to {rule_set.dice} dice, not {len(faces)}")
        except InvalidInputError as error:
            complain(f"{where}{error}")
            failed = True
            continue
        found = legal_keeps(rule_set, faces)
        if as_json:
            emit(
                {
                    "dice": faces,
                    "keeps": [{"dice": keep.dice, "points": keep.points} for keep in found],
                }
            )
        else:
            print(spell(faces))
            print_keeps(found)
    raise typer.Exit(failed)
