"""The functions that `farkle_pi` exports for other programs. docs/library.md describes them."""
