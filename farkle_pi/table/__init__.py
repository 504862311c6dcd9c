"""Turns what happens at the table into moves, and says what to show."""
