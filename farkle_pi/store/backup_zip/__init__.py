"""The backup that leaves the card: one zip, which a phone can download and restore."""
