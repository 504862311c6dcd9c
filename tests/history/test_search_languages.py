from datetime import date

import pytest

from farkle_pi.history.search import Findable, Search
from farkle_pi.support.language import language


@pytest.mark.parametrize(
    ("code", "text"),
    [("es", "2 enero"), ("de", "Samstag 10.150"), ("fr", "janv"), ("fr", "January")],
)
def test_a_date_or_a_score_is_found_as_the_table_writes_it(code, text):
    games = [
        Findable(7, ("2027-01-02",), "standard", {"Ann": 10_150}),
        Findable(8, ("2026-12-02",), "standard", {"Ann": 50}),
    ]
    assert Search(games, str, date(2027, 3, 1), language(code)).matching(text) == [7]
