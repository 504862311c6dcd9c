"""Scripts, recorded games and labelled pictures: writing them, and reading them back."""
