"""Turns frames into motion, stills and sight. It knows no Farkle."""
