"""Odds, solvers, advice and bots. It knows the game, and nothing of the table."""
