"""`farkle-pi rules`: lists the rule sets, or prints one's card."""

from textwrap import fill
from typing import Annotated

import typer
from msgspec import to_builtins

from farkle_pi.cli.options import DataDir, Json
from farkle_pi.cli.output import complain, emit
from farkle_pi.game.rules import Rules, presets
from farkle_pi.game.rules_card import combinations, conditions
from farkle_pi.store.folders import data_folder
from farkle_pi.store.saved_rules import load_rules, rule_files
from farkle_pi.support.errors import RulesError


def _print_card(rule_set: Rules) -> None:
    print(rule_set.name)
    for name, worth in combinations(rule_set):
        print(f"  {name:<28}{worth}")
    print(*conditions(rule_set), sep="\n")


def _print_entry(rule_set: Rules) -> None:
    print(
        fill(
            " ".join(conditions(rule_set)),
            96,
            initial_indent=f"{rule_set.name:<13} ",
            subsequent_indent=" " * 14,
        )
    )


def rules(
    name: Annotated[
        str | None, typer.Argument(help="A preset, saved rules or a TOML file.")
    ] = None,
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """List the rule sets, or print one's scoring card. Example: farkle-pi rules zilch"""
    failed = False
    for source in [*presets(), *rule_files(data_folder(data_dir))] if name is None else [name]:
        try:
            rule_set = load_rules(source, data_folder(data_dir))  # Its card has any notice.
        except RulesError as error:
            complain(error)
            failed = True
            continue
        if as_json:
            emit(
                {
                    **to_builtins(rule_set),
                    "card": dict(combinations(rule_set)),
                    "conditions": list(conditions(rule_set)),
                }
            )
        elif name is None:
            _print_entry(rule_set)
        else:
            _print_card(rule_set)
    raise typer.Exit(1 if failed else 0)
