"""Scores in a line of text."""

from collections.abc import Mapping

from farkle_pi.support.words import joined


def score_line(scores: Mapping[str, int]) -> str:
    """Such as "Ann 350, Bob 0"."""
    return joined(", ", (joined(" ", pair) for pair in scores.items()))
