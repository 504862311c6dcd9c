"""A drawn tray and people who play at it, for the demo, the tests and training."""
