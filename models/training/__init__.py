"""Trains the reader. `python -m models.training --help` lists the commands."""
