from queue import SimpleQueue

import pytest

from farkle_pi import IllegalMoveError, Rules
from farkle_pi.store.saved_rules import write_rules
from farkle_pi.strategy.advice import Adviser
from farkle_pi.table.solver_worker import SolverWorker

SHORT = Rules.load().changed(target=800)


def test_the_menu_solves_house_rules_in_another_process(tmp_path):
    told, adviser = SimpleQueue(), Adviser(tmp_path)
    solver = SolverWorker(tmp_path, write_rules, told.put)
    assert not adviser.solved(SHORT)
    solver.start(SHORT)
    with pytest.raises(IllegalMoveError, match="Still working it out"):
        solver.start(SHORT)
    assert told.get(timeout=120) == "Hints are now exact"
    assert (solver.progress, adviser.solved(SHORT)) == (None, True)


def test_it_says_why_it_will_not(tmp_path, monkeypatch):
    monkeypatch.setattr("farkle_pi.strategy.solver_cost.free_memory", lambda: 20_000_000)
    for rules, why in (
        (SHORT, "20 are free"),
        (Rules.load(), "already"),
        (Rules.load("spicy"), "estimates"),
    ):
        with pytest.raises(IllegalMoveError, match=why):
            SolverWorker(tmp_path, write_rules, print).start(rules)
