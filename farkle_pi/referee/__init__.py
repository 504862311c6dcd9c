"""Turns stills and presses into moves. It knows no menu, screen or store."""
