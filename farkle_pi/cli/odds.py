"""`farkle-pi odds`: the risk of a farkle, and when to bank."""

from typing import Annotated

import msgspec
import typer

from farkle_pi.cli.options import DataDir, Json, RulesName, load_rules
from farkle_pi.cli.output import emit


def odds(
    rules: RulesName = "standard",
    unopened: Annotated[
        bool, typer.Option("--unopened", help="For a player who has yet to open.")
    ] = False,
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Show the risk of a farkle, and when to bank. Example: farkle-pi odds --rules zilch"""
    from farkle_pi.strategy.odds import long_run, odds_of, thresholds_by_farkles
    from farkle_pi.strategy.throws import require_dice

    rule_set = load_rules(rules, data_dir)
    require_dice(rule_set)
    found, run = odds_of(rule_set, not unopened), long_run(rule_set)
    by_count = thresholds_by_farkles(rule_set, not unopened) if rule_set.third_farkle else []
    if as_json:
        penalty = {"long_run": run.average, "bank_at_after_farkles": by_count} if by_count else {}
        emit(msgspec.structs.asdict(found) | penalty)
        return

    about = "" if found.exact else "about "
    print(f"A turn played for the most points is worth {about}{found.turn_value:,.2f}.")
    if by_count:
        print(f"With the penalty for a third farkle, the long-run average is {run.average:,.3f}.")
    headings = ["Dice", "Farkle", "Bank at", *(f"{n} in a row" for n in range(len(by_count)))]
    print("".join(f"{heading:>12}" for heading in headings)[8:])
    for dice, (risk, *at) in enumerate(zip(found.farkle, found.bank_at, *by_count, strict=True), 1):
        totals = ("never" if total is None else f"{total:,}" for total in at)
        print(f"{dice:>4}{risk:>12.2%}" + "".join(f"{total:>12}" for total in totals))
