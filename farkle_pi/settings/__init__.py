"""How this box is wired, and what its family prefers. `store` saves them."""
