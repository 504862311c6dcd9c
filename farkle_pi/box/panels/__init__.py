"""The panels: their drivers, and the painters that draw each screen."""
