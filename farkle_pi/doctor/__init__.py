"""`farkle-pi doctor`: checks of a box, each of which says what to do when it fails."""
