"""`farkle-pi solve`: works out exact advice for two players."""

import sys

from farkle_pi.cli.options import DataDir, Json, RulesName, load_rules
from farkle_pi.cli.output import emit
from farkle_pi.store.folders import data_folder, writing


def solve(rules: RulesName = "standard", data_dir: DataDir = None, as_json: Json = False) -> None:
    """Work out exact advice for two players. Example: farkle-pi solve --rules house.toml"""
    from farkle_pi.strategy import solver, table_files

    rule_set, folder = load_rules(rules, data_dir), data_folder(data_dir)
    told = -1

    def tell(progress: float) -> None:
        nonlocal told
        if (percent := int(100 * progress)) == told:
            return
        told = percent
        if as_json:
            emit({"progress": percent / 100})
        elif sys.stderr.isatty():
            print(f"Solving: {percent}%", end="\r", file=sys.stderr, flush=True)

    if found := table_files.find(rule_set, folder):
        path, solution = found
    else:
        solver.require_solvable(rule_set)
        with writing(path := table_files.place_for(rule_set, folder)) as draft:
            draft.touch()  # a folder that cannot be written to should fail before the long wait
            solution = solver.solve(rule_set, tell)
            draft.write_bytes(table_files.packed(solution))
    first = float(solution.wins[0, 0])
    if as_json:
        emit({"file": str(path), "solved": True, "first_player_wins": first})
    else:
        print(f"{rule_set.name} is solved: the first of two players wins {first:.2%} of games.")
        print(f"The table is {path}")
