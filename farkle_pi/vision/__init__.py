"""Turns one picture into dice. It knows no Farkle."""
