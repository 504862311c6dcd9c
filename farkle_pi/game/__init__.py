"""Farkle itself: rules, scoring and the game. It knows no camera, button or file of games."""
